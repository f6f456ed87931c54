/* The plan language, by recursive descent over lines:
 *
 *     library = {"action" HEAD {clause} "end" | "plan" HEAD ["as" NAME] {clause} steps "end"}
 *     steps   = {ROLE ":" [VERB] PHRASE | "skip" | "parallel" steps {"and" steps} "end"
 *               | ("while" | "each") HEADER steps "end"
 *               | "if" HEADER steps {"elif" HEADER steps} ["else" steps] "end"}
 */
#include "reader.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_MISTAKES = 100 };

/* Where in a plan the reader is. */
typedef struct setting {
    const ckit_term *scope, *roles;
    unsigned nesting;
} setting;

static bool is_at(const reader *in, const char *keyword)
{
    reader ahead = *in;
    return reader_take(&ahead, keyword);
}

/* `in: go` is a step of the role `in`, whatever else that word may be. */
static bool is_at_step(const reader *in)
{
    const char *after = in->at + strcspn(in->at, " :(\"");
    return after[strspn(after, " ")] == ':';
}

static bool is_at_definition(const reader *in)
{
    return is_at(in, "plan") || is_at(in, "action");
}

static bool take_end(reader *in, const char *block, uint32_t line)
{
    if (!reader_take_line(in, "end"))
        reader_fail(in, in->at, "expected the `end` of the `%s` on line %u, but %s%s", block, line,
                    in->at ? "found " : "the file ends",
                    in->at ? ckit_text(in->kit, ckit_string(in->kit, in->at)) : "");
    return !in->failed;
}

/* ---- Steps ---- */

static const ckit_term *read_steps(reader *in, setting here);

static const ckit_term *read_phrase_of(reader *in, const char *verb, const ckit_term *scope)
{
    if (strcmp(verb, "wait") == 0)
        return read_condition(in, NULL, &scope);
    if (strcmp(verb, "tell") == 0)
        return read_fact(in, scope);
    if (strcmp(verb, "forget") == 0)
        return read_pattern(in, scope);
    if (strcmp(verb, "pause") != 0)
        return read_task(in, scope);
    const char *duration = in->at;
    return read_duration(in) ? ckit_string(in->kit, duration) : NULL;
}

static const ckit_term *read_step(reader *in, setting here)
{
    static const char *const verbs[] = {"wait", "pause", "tell", "forget", "try", "desire", "do"};
    ckit *kit = in->kit;
    const char *place = in->at;
    const ckit_term *role = reader_take_text(in, ":");
    if (!contains(here.roles, role))
        return reader_fail(in, place, "unknown role %s; this plan has %s", ckit_text(kit, role),
                           ckit_text(kit, here.roles));
    in->at += 1 + strspn(in->at + 1, " ");
    const char *const *verb = verbs;
    while (!reader_take(in, *verb) && strcmp(*verb, "do") != 0)
        verb++;
    const ckit_term *step = TERM(kit, "step", ckit_int(kit, in->line_number), role,
                                 ckit_string(kit, *verb), read_phrase_of(in, *verb, here.scope));
    reader_advance(in);
    return step;
}

static const ckit_term *read_parallel(reader *in, setting here, uint32_t line)
{
    builder branches = {0};
    do
        builder_add(&branches, read_steps(in, here));
    while (reader_take_line(in, "and"));
    take_end(in, "parallel", line);
    return steps_compose(in->kit, "parallel", &branches);
}

static const ckit_term *read_block(reader *in, setting here, const char *kind)
{
    uint32_t line = in->line_number;
    bool is_if = strcmp(kind, "if") == 0;
    builder fields = {0};
    builder_add(&fields, ckit_int(in->kit, line));
    do {
        setting inside = here;
        builder_add(&fields, read_header(in, kind, &inside.scope));
        reader_advance(in);
        builder_add(&fields, read_steps(in, inside));
    } while (is_if && !in->failed && reader_take(in, "elif"));
    if (is_if && reader_take_line(in, "else")) {
        builder_add(&fields, ckit_string(in->kit, ALWAYS));
        builder_add(&fields, read_steps(in, here));
    }
    take_end(in, kind, line);
    return steps_block(in->kit, kind, &fields);
}

static const ckit_term *read_statement(reader *in, setting here)
{
    static const char *const blocks[] = {"if", "while", "each"};
    const char *place = in->at;
    uint32_t line = in->line_number;
    if (is_at_step(in))
        return read_step(in, here);
    if (reader_take_line(in, "skip"))
        return ckit_string(in->kit, "skip");
    if (++here.nesting > CKIT_MAX_PLAN_DEPTH)
        return reader_fail(in, place,
                           "blocks can be nested at most %d deep; make this a plan of its own",
                           CKIT_MAX_PLAN_DEPTH);
    if (reader_take_line(in, "parallel"))
        return read_parallel(in, here, line);
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
        if (reader_take(in, blocks[i]))
            return read_block(in, here, blocks[i]);
    return reader_fail(
        in, place, "expected `ROLE: TASK`, if, while, each, parallel, skip or end, but found %s",
        ckit_text(in->kit, reader_take_text(in, NULL)));
}

static const ckit_term *read_steps(reader *in, setting here)
{
    builder parts = {0};
    while (!in->failed && in->at && !is_at(in, "end") && !is_at(in, "and") && !is_at(in, "elif") &&
           !is_at(in, "else") && !is_at_definition(in))
        builder_add(&parts, read_statement(in, here));
    return steps_compose(in->kit, "sequence", &parts);
}

/* ---- Definitions ---- */

/* Takes the keyword of a clause that may stand once. */
static bool take_clause(reader *in, const char *keyword, const ckit_term *earlier)
{
    const char *place = in->at;
    if (!reader_take(in, keyword))
        return false;
    if (earlier)
        reader_fail(in, place, "this is a second `%s`; write it once", keyword);
    return true;
}

static const ckit_term *definition(ckit *kit, const char *kind, const ckit_term **fields,
                                   size_t count)
{
    for (size_t i = 0; i < count; i++)
        fields[i] = fields[i] ? fields[i] : ckit_string(kit, "");
    return ckit_compound(kit, kind, count, fields);
}

static const ckit_term *read_action(reader *in)
{
    ckit *kit = in->kit;
    uint32_t line = in->line_number;
    const ckit_term *scope = scope_with(kit, empty_list(kit), variable_named(kit, "self"));
    const ckit_term *fields[ACTION_FIELDS] = {[ACTION_HEAD] = read_head(in, NULL, &scope)};
    builder adds = {0}, deletes = {0};
    for (reader_advance(in); !in->failed && in->at; reader_advance(in))
        if (take_clause(in, "needs", fields[ACTION_NEEDS]))
            fields[ACTION_NEEDS] = read_condition(in, NULL, &scope);
        else if (reader_take(in, "adds"))
            builder_add(&adds, read_fact(in, scope));
        else if (reader_take(in, "deletes"))
            builder_add(&deletes, read_pattern(in, scope));
        else if (is_at(in, "end") || is_at_definition(in))
            break;
        else
            reader_fail(in, in->at, "expected needs, adds, deletes or end");
    fields[ACTION_ADDS] = builder_finish(&adds, kit, NULL);
    fields[ACTION_DELETES] = builder_finish(&deletes, kit, NULL);
    return take_end(in, "action", line) ? definition(kit, "action", fields, ACTION_FIELDS) : NULL;
}

static const ckit_term *read_name(reader *in, const char *separator)
{
    const char *place = in->at;
    const ckit_term *name = reader_take_text(in, separator);
    if (!in->failed && (!*word(name) || !is_word(variable_named(in->kit, word(name)), word(name))))
        reader_fail(in, place, "expected a name of one word, but found %s",
                    ckit_text(in->kit, name));
    return name;
}

/* Roles are cast independently, so a role's requirement sees `common`, and not other roles. */
static const ckit_term *read_role(reader *in, const ckit_term *common, setting *plan)
{
    ckit *kit = in->kit;
    const char *place = in->at;
    const ckit_term *name = read_name(in, " "), *needs = NULL, *priced = ckit_string(kit, "");
    const ckit_term *scope = scope_with(kit, common, variable_named(kit, word(name)));
    if (count_of(plan->roles) > CKIT_MAX_PLAN_ROLES)
        return reader_fail(in, place, "a plan can have at most %d roles", CKIT_MAX_PLAN_ROLES);
    if (reader_take(in, "needs"))
        needs = read_condition(in, " priced by ", &scope);
    if (reader_take(in, "priced") && reader_take(in, "by"))
        priced = read_task(in, common);
    if (*in->at)
        return reader_fail(in, in->at, "expected `needs CONDITION` or `priced by TASK`");
    for (size_t i = count_of(common); plan->scope && i < count_of(scope); i += 2) {
        if (ckit_bound(plan->scope, word(item(scope, i))))
            reader_fail(in, place, "%s is bound already; a role's variables must be its own",
                        ckit_text(kit, item(scope, i)));
        plan->scope = scope_with(kit, plan->scope, item(scope, i));
    }
    plan->roles = joined(kit, plan->roles, LIST(kit, name));
    return TERM(kit, "role", name,
                formatted(kit, "teammate(?%s) and not lent(?%s, _, ?" LEADER ")%s%s", word(name),
                          word(name), needs ? " and " : "", word(needs)),
                priced);
}

static void read_clauses(reader *in, const ckit_term **fields, setting *plan)
{
    const ckit_term *common = plan->scope;
    builder roles = {0};
    for (; !in->failed && in->at; reader_advance(in)) {
        const ckit_term *scope = plan->scope;
        if (is_at(in, "when") && roles.count > 0) {
            reader_fail(in, in->at, "`when` comes before the roles, which may use its variables");
        } else if (take_clause(in, "when", fields[PLAN_WHEN])) {
            fields[PLAN_WHEN] = read_condition(in, NULL, &plan->scope);
            common = plan->scope;
        } else if (reader_take(in, "role")) {
            builder_add(&roles, read_role(in, common, plan));
        } else if (take_clause(in, "achieves", fields[PLAN_ACHIEVES])) {
            fields[PLAN_ACHIEVES] = read_condition(in, NULL, &scope);
        } else if (take_clause(in, "takes", fields[PLAN_TAKES])) {
            fields[PLAN_TAKES] = read_duration(in);
        } else if (take_clause(in, "within", fields[PLAN_WITHIN])) {
            fields[PLAN_WITHIN] = read_duration(in);
        } else {
            break;
        }
    }
    fields[PLAN_ROLES] = builder_finish(&roles, in->kit, NULL);
}

static const ckit_term *read_plan(reader *in)
{
    ckit *kit = in->kit;
    uint32_t line = in->line_number;
    setting plan = {.scope = scope_with(kit, empty_list(kit), variable_named(kit, LEADER)),
                    .roles = LIST(kit, ckit_string(kit, LEADER))};
    const char *place = in->at;
    const ckit_term *fields[PLAN_FIELDS] = {[PLAN_HEAD] = read_head(in, " as ", &plan.scope)};
    const char *task = word(unquoted(kit, fields[PLAN_HEAD]));
    if (strcmp(task, "dial") == 0 || strcmp(task, "lend") == 0 || strcmp(task, "play") == 0)
        reader_fail(in, place, "the task `%s` is the kit's own; give this plan another", task);
    fields[PLAN_NAME] = reader_take(in, "as") ? read_name(in, NULL) : ckit_string(kit, task);
    reader_advance(in);
    read_clauses(in, fields, &plan);
    fields[PLAN_STEPS] = read_steps(in, plan);
    return take_end(in, "plan", line) ? definition(kit, "plan", fields, PLAN_FIELDS) : NULL;
}

/* After a mistake it goes on from the next definition. */
static const ckit_term *read_library(reader *in)
{
    builder actions = {0}, plans = {0};
    unsigned mistakes = 0;
    for (reader_advance(in); in->at && mistakes < MAX_MISTAKES; in->failed = false) {
        if (reader_take(in, "action"))
            builder_add(&actions, read_action(in));
        else if (reader_take(in, "plan"))
            builder_add(&plans, read_plan(in));
        else
            reader_fail(in, in->at, "expected `plan TASK` or `action TASK`");
        mistakes += in->failed;
        while (in->failed && in->at && !is_at_definition(in))
            reader_advance(in);
    }
    ckit *kit = in->kit;
    const ckit_term *library =
        TERM(kit, "library", ckit_string(kit, in->file), builder_finish(&actions, kit, NULL),
             builder_finish(&plans, kit, NULL));
    if (mistakes == 0 && !library)
        reader_fail(in, NULL, "%s", ckit_last_error(kit)->message);
    return mistakes == 0 ? library : NULL;
}

const ckit_term *ckit_plans_parse(ckit *kit, const char *name, const char *text, size_t size,
                                  ckit_diagnostic_fn report, void *context)
{
    reader in = {.kit = kit, .file = name, .report = report, .context = context};
    if (size > CKIT_MAX_PLANS_BYTES)
        return reader_fail(&in, NULL, "the file is larger than the limit of %d MiB",
                           CKIT_MAX_PLANS_BYTES >> 20);
    if (memchr(text, '\0', size))
        return reader_fail(&in, NULL, "the file has a NUL byte; save it as UTF-8 text");
    char *copy = strndup(text, size);
    if (!copy)
        return reader_fail(&in, NULL, "out of memory");
    in.rest = copy + byte_order_mark_length(copy, size);
    const ckit_term *library = read_library(&in);
    free(copy);
    return library;
}
