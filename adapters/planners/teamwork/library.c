/* Loading a library, and looking things up in it. */
#include "library.h"

#include "plumbing/file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const ckit_term *ckit_plans_load(ckit *kit, const char *path, ckit_diagnostic_fn report,
                                 void *context)
{
    size_t size;
    char *text = read_file(path, CKIT_MAX_PLANS_BYTES, &size);
    const ckit_term *plans = NULL;
    if (text) {
        plans = ckit_plans_parse(kit, path, text, size, report, context);
    } else if (report) {
        char message[128];
        snprintf(message, sizeof message, "cannot read the file: %s", strerror(errno));
        report(
            &(ckit_diagnostic){
                .severity = CKIT_ERROR, .file = path, .line = 0, .column = 0, .message = message},
            context);
    }
    free(text);
    return plans;
}

const ckit_term *ckit_plan_steps(const ckit_term *plans, const char *name)
{
    const ckit_term *all = item(plans, LIBRARY_PLANS);
    for (size_t i = 0; i < count_of(all); i++)
        if (is_word(item(item(all, i), PLAN_NAME), name))
            return item(item(all, i), PLAN_STEPS);
    return NULL;
}

const char *find_unquoted(const char *text, const char *wanted)
{
    for (bool in_quotes = false; *text; text++) {
        if (!in_quotes && strncmp(text, wanted, strlen(wanted)) == 0)
            return text;
        if (in_quotes && text[0] == '\\' && text[1])
            text++;
        else if (*text == '"')
            in_quotes = !in_quotes;
    }
    return NULL;
}

header header_split(ckit *kit, const char *text)
{
    const char *in = *text == '?' ? find_unquoted(text, " in ") : NULL;
    const char *taking = find_unquoted(text, " taking ");
    const char *as = taking ? find_unquoted(taking + strlen(" taking"), " as ") : NULL;
    if (in)
        return (header){.element = formatted(kit, "%.*s", (int)(in - text), text),
                        .list = ckit_string(kit, in + strlen(" in "))};
    if (!as)
        return (header){.condition = strcmp(text, ALWAYS) == 0 ? NULL : ckit_string(kit, text)};
    const char *limit = taking + strlen(" taking");
    return (header){.condition = formatted(kit, "%.*s", (int)(taking - text), text),
                    .limit = formatted(kit, "%.*s", (int)(as - limit), limit),
                    .batch = formatted(kit, "[%s]", as + strlen(" as "))};
}

const ckit_term *head_match(ckit *kit, const ckit_term *head, const ckit_term *task)
{
    return ckit_match(kit, unquoted(kit, head), task);
}

bool library_has_plan_for(ckit *kit, const ckit_term *library, const ckit_term *task)
{
    const ckit_term *plans = item(library, LIBRARY_PLANS);
    for (size_t i = 0; i < count_of(plans); i++)
        if (head_match(kit, item(item(plans, i), PLAN_HEAD), task))
            return true;
    return false;
}

const ckit_term *library_actions_in(ckit *kit, const ckit_term *library, const ckit_term *steps)
{
    const ckit_term *actions = item(library, LIBRARY_ACTIONS);
    const ckit_term *tasks = steps_tasks(kit, steps, empty_list(kit));
    builder used = {0};
    for (size_t a = 0; a < count_of(actions); a++) {
        const char *name = word(unquoted(kit, item(item(actions, a), ACTION_HEAD)));
        size_t t = 0;
        while (t < count_of(tasks) && !is_word(item(tasks, t), name))
            t++;
        if (t < count_of(tasks))
            builder_add(&used, item(actions, a));
    }
    return builder_finish(&used, kit, NULL);
}
