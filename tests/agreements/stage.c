/* See stage.h. */
#include "stage.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

ckit *kit;
char story[1 << 18];

static struct {
    char agent[16];
    ckit_role *role;
} minds[8];

void narrate(const char *format, ...)
{
    size_t used = strlen(story);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(story + used, sizeof story - used, format, arguments);
    va_end(arguments);
}

static void on_note(const ckit_event *event, void *context)
{
    (void)context;
    narrate("%s %s %s\n", event->agent, event->name, ckit_text(kit, event->term));
}

void stage_open(const ckit_sim_options *options)
{
    kit = ckit_sim_create(options);
    ckit_observe(kit, CKIT_EVENT_BIT(CKIT_EVENT_NOTE), on_note, NULL);
}

void stage_close(void)
{
    ckit_destroy(kit);
    kit = NULL;
    *story = '\0';
    memset(minds, 0, sizeof minds);
}

static size_t place_of(const char *agent)
{
    size_t i = 0;
    while (*minds[i].agent && strcmp(minds[i].agent, agent) != 0)
        i++;
    snprintf(minds[i].agent, sizeof minds[i].agent, "%s", agent);
    return i;
}

ckit_role *make_mind(ckit_agent *agent)
{
    return minds[place_of(ckit_agent_name(agent))].role =
               ckit_role_create(agent, &(ckit_role_options){.name = "mind"});
}

ckit_role *mind_of(const char *agent)
{
    return minds[place_of(agent)].role;
}

void run_for(double seconds)
{
    cr_assert_eq(ckit_run(kit, ckit_now(kit) + CKIT_SECONDS(seconds)), CKIT_OK, "%s",
                 ckit_last_error(kit)->message);
}

static void on_report(ckit_role *role, const ckit_report *report, void *context)
{
    (void)role, (void)context;
    narrate("%s: %s%s%s\n", ckit_text(kit, report->task), ckit_outcome_name(report->outcome),
            report->reason ? ": " : "", report->reason ? report->reason : "");
}

ckit_id order(const char *agent, const char *task)
{
    ckit_id id = ckit_act(mind_of(agent), ckit_parse(kit, task), NULL, on_report, NULL);
    cr_assert(id, "%s: %s", task, ckit_last_error(kit)->message);
    return id;
}

ckit_id say(const char *agent, const char *task)
{
    ckit_id id = order(agent, task);
    run_for(0.1);
    return id;
}

void tell(const char *agent, const char *key, const char *value)
{
    cr_assert_eq(ckit_tell(mind_of(agent), ckit_parse(kit, key), ckit_parse(kit, value)), CKIT_OK);
}

enum { LISTING_BYTES = 1 << 16 };

static int by_key(const void *a, const void *b)
{
    return ckit_compare(((const ckit_fact *)a)->key, ((const ckit_fact *)b)->key);
}

static void on_answer(ckit_role *role, const ckit_answer *answer, void *context)
{
    (void)role;
    ckit_fact *sorted = calloc(answer->count + 1, sizeof *sorted);
    char *out = context, *end = out + LISTING_BYTES;
    for (size_t i = 0; i < answer->count; i++)
        sorted[i] = answer->solutions[i].facts[0];
    qsort(sorted, answer->count, sizeof *sorted, by_key);
    *out = '\0';
    for (size_t i = 0; i < answer->count && out < end; i++)
        out += snprintf(out, (size_t)(end - out), "%s = %s\n", ckit_text(kit, sorted[i].key),
                        ckit_text(kit, sorted[i].value));
    free(sorted);
}

const char *facts(const char *agent, const char *pattern)
{
    static char listings[2][LISTING_BYTES];
    static size_t calls;
    char *listing = listings[calls++ % 2];
    snprintf(listing, LISTING_BYTES, "no answer");
    cr_assert(ckit_ask(mind_of(agent), ckit_parse(kit, pattern), &(ckit_ask_options){.fresh = true},
                       on_answer, listing));
    run_for(0.01);
    return listing;
}

void assert_story(const char *const *parts)
{
    for (const char *rest = story; *parts; parts++) {
        rest = strstr(rest, *parts);
        cr_assert_not_null(rest, "no \"%s\" in its place in:\n%s", *parts, story);
        rest += strlen(*parts);
    }
}
