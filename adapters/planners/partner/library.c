/* Reads a library of strategies, and checks it against its domain. */
#include "library.h"

#include "planning.h"

#include <string.h>

enum { MAX_GOALS = 256, MAX_WAYS = 8 };

static const keyword grammar[] = {
    {"strategy", NULL, "ascending"},       {"for", "strategy", "tower"},
    {"goal", "strategy", "on(a, b)"},      {"state", NULL, "capped(?cube)"},
    {"holds", "state", "on(cone, ?cube)"}, {"unless", "state", "holding(?person, cone)"},
    {"perceive", NULL, "on(_, _)"},        {"observe", NULL, "did(?person)"},
    {"assume", NULL, "flat(a)"},           {"object", NULL, "cube(a, b)"},
    {"can", NULL, "put(?self, _)"},        {"helps", NULL, "give(?self, _, ?person)"},
    {"expects", NULL, "put(?person, _)"},  {0},
};

/* ---- Using ---- */

static const ckit_term *named(const library *known, const clause *line)
{
    return ckit_substitute(known->text.kit, line->term, known->names);
}

const ckit_term *library_list(const library *known, const char *name)
{
    builder terms = {0};
    for (const clause *line = NULL; (line = outline_next(&known->text, line, name));)
        builder_add(&terms, named(known, line));
    return builder_finish(&terms, known->text.kit, NULL);
}

bool any_matches(ckit *kit, const ckit_term *patterns, const ckit_term *term)
{
    for (size_t i = 0; i < count_of(patterns); i++) {
        const ckit_term *pattern = item(patterns, i);
        if (is_word(pattern, word(term)) && (!count_of(pattern) || ckit_match(kit, pattern, term)))
            return true;
    }
    return false;
}

/* The terms with this keyword, under the first `state` that matches the goal. */
static const ckit_term *described(const library *known, const ckit_term *goal, const char *name)
{
    ckit *kit = known->text.kit;
    const clause *line = NULL;
    const ckit_term *bindings = NULL;
    while (!bindings && (line = outline_next(&known->text, line, "state")))
        bindings = ckit_match(kit, named(known, line), goal);
    builder terms = {0};
    while (line && (line = outline_under(&known->text, line)))
        if (clause_is(line, name))
            builder_add(&terms, ckit_substitute(kit, named(known, line), bindings));
    return builder_finish(&terms, kit, NULL);
}

static void add_conjuncts(builder *facts, const ckit_term *condition)
{
    if (!condition || ckit_kind_of(condition) != CKIT_OPERATOR || !is_word(condition, "and"))
        builder_add(facts, condition);
    else
        for (size_t i = 0; i < count_of(condition); i++)
            add_conjuncts(facts, item(condition, i));
}

static const ckit_term *conjuncts(ckit *kit, const ckit_term *condition)
{
    builder facts = {0};
    add_conjuncts(&facts, condition);
    return builder_finish(&facts, kit, NULL);
}

const ckit_term *goal_ways(const library *known, const ckit_term *goal)
{
    ckit *kit = known->text.kit;
    const ckit_term *conditions = described(known, goal, "holds");
    if (count_of(conditions) == 0)
        return LIST(kit, LIST(kit, goal));
    builder ways = {0};
    for (size_t i = 0; i < count_of(conditions); i++)
        builder_add(&ways, conjuncts(kit, item(conditions, i)));
    return builder_finish(&ways, kit, NULL);
}

const ckit_term *goal_exceptions(const library *known, const ckit_term *goal)
{
    return described(known, goal, "unless");
}

/* ---- Checking ---- */

static bool is_named(const ckit_term *term)
{
    return term && (ckit_kind_of(term) == CKIT_STRING || ckit_kind_of(term) == CKIT_COMPOUND);
}

static bool is_all_facts(const ckit_term *condition)
{
    if (ckit_kind_of(condition) != CKIT_OPERATOR)
        return is_named(condition);
    for (size_t i = 0; i < count_of(condition); i++)
        if (!is_all_facts(item(condition, i)))
            return false;
    return is_word(condition, "and");
}

static void check_form(library *read, const clause *line)
{
    const ckit_term *term = named(read, line);
    bool is_label = clause_is(line, "goal") || clause_is(line, "state") || clause_is(line, "for");
    bool is_ground = clause_is(line, "goal") || clause_is(line, "strategy") ||
                     clause_is(line, "assume") || clause_is(line, "object");
    if (!term)
        outline_fault(&read->text, line, "%s", ckit_last_error(read->text.kit)->message);
    else if (clause_is(line, "holds") ? !is_all_facts(term)
             : is_label               ? ckit_kind_of(term) == CKIT_OPERATOR
                                      : !is_named(term))
        outline_fault(&read->text, line, "expected %s, as in: %s %s",
                      clause_is(line, "holds") ? "facts joined by `and`" : "one term",
                      line->keyword->name, line->keyword->example);
    else if (is_ground && !ckit_is_ground(term))
        outline_fault(&read->text, line, "its only variables can be ?self and ?person");
}

static bool check_against_domain(library *read, const clause *line, const ckit_term *facts)
{
    ckit_pddl_error error;
    bool is_sound = planning_admits(read, facts, &error);
    if (!is_sound)
        outline_fault(&read->text, line, "%s", error.message);
    return is_sound;
}

static void check_goal(library *read, const clause *line, const ckit_term *believable)
{
    ckit *kit = read->text.kit;
    const ckit_term *ways = goal_ways(read, named(read, line));
    if (count_of(ways) > MAX_WAYS)
        outline_fault(&read->text, line, "a state may have %d lines of `holds`", MAX_WAYS);
    for (size_t i = 0; i < count_of(ways) && i < MAX_WAYS; i++) {
        for (size_t f = 0; f < count_of(item(ways, i)); f++) {
            const ckit_term *fact = item(item(ways, i), f);
            const char *fault = NULL;
            if (!is_named(fact))
                fault = "is neither a fact nor a `state` with `holds`";
            else if (!ckit_is_ground(fact))
                fault = "has a variable that its `state` does not bind";
            else if (!check_against_domain(read, line, LIST(kit, fact)))
                return;
            else if (!any_matches(kit, believable, fact))
                fault = "could never be believed; add a `perceive` that matches it";
            if (fault) {
                outline_fault(&read->text, line, "%s %s", ckit_text(kit, fact), fault);
                return;
            }
        }
    }
}

static void check_strategy(library *read, const clause *strategy, const ckit_term *believable)
{
    size_t goals = 0;
    for (const clause *line = strategy; (line = outline_under(&read->text, line));)
        if (clause_is(line, "goal") && ++goals <= MAX_GOALS)
            check_goal(read, line, believable);
    if (goals == 0 || goals > MAX_GOALS)
        outline_fault(&read->text, strategy, "a strategy needs from 1 to %d goals", MAX_GOALS);
    const clause *first = NULL;
    while ((first = outline_next(&read->text, first, "strategy")) != strategy)
        if (same(first->term, strategy->term)) {
            outline_fault(&read->text, strategy, "line %u has a strategy of this name",
                          first->line);
            return;
        }
}

static void check_arity(library *read, const clause *line, const ckit_term *pattern, int arity)
{
    if (count_of(pattern) != (size_t)arity)
        outline_fault(&read->text, line, "\"%.60s\" takes %d argument%s, but here it has %zu",
                      word(pattern), arity, arity == 1 ? "" : "s", count_of(pattern));
}

static void check_step(library *read, const clause *line)
{
    const ckit_term *step = named(read, line);
    int arity = ckit_pddl_action_arity(read->domain, word(step));
    if (strpbrk(word(step), "ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
        outline_fault(&read->text, line, "write the action's name in lower case");
    else if (arity < 0)
        outline_fault(&read->text, line, "the domain has no action \"%.60s\"", word(step));
    else if (count_of(step) > 0) /* a bare name stands for any arguments */
        check_arity(read, line, step, arity);
}

static void check_perception(library *read, const clause *line)
{
    const ckit_term *pattern = named(read, line);
    int arity = ckit_pddl_predicate_arity(read->domain, word(pattern));
    if (arity < 0)
        outline_fault(&read->text, line,
                      "unknown predicate \"%.60s\"; declare it in the domain's :predicates",
                      word(pattern));
    else
        check_arity(read, line, pattern, arity);
}

static void check(library *read)
{
    outline *text = &read->text;
    for (size_t i = 0; i < text->count; i++)
        check_form(read, &text->clauses[i]);
    /* A wrong type would be blamed on every fact, so each is tried alone first. */
    for (const clause *line = NULL; !text->faults && (line = outline_next(text, line, "object"));) {
        library before = *read;
        before.text.count = (size_t)(line - text->clauses) + 1;
        ckit_pddl_error error;
        if (!planning_admits(&before, empty_list(text->kit), &error))
            outline_fault(text, line, "%s", error.message);
    }
    /* Likewise, a wrong `perceive` would be blamed on every goal. */
    for (const clause *line = NULL; !text->faults && (line = outline_next(text, line, "perceive"));)
        check_perception(read, line);
    if (text->faults)
        return;
    const ckit_term *believable =
        joined(text->kit, library_list(read, "perceive"), library_list(read, "assume"));
    for (const clause *line = text->clauses; line < text->clauses + text->count; line++) {
        if (clause_is(line, "strategy"))
            check_strategy(read, line, believable);
        else if (clause_is(line, "assume"))
            check_against_domain(read, line, LIST(text->kit, named(read, line)));
        else if (clause_is(line, "can") || clause_is(line, "helps") || clause_is(line, "expects"))
            check_step(read, line);
    }
    if (!outline_next(text, NULL, "strategy"))
        outline_fault(text, NULL, "it has no strategy");
}

/* ---- Its life ---- */

static void read_domain(library *read, const char *path, const char *text)
{
    ckit_pddl_error error;
    read->domain =
        ckit_pddl_domain_read((ckit_pddl_source){path, text, text ? strlen(text) : 0}, &error);
    if (!read->domain)
        read->text.report(&(ckit_diagnostic){.severity = CKIT_ERROR,
                                             .file = path ? path : "domain",
                                             .line = error.line,
                                             .column = error.column,
                                             .message = error.message},
                          read->text.context);
}

bool library_read(library *read, const ckit_partner_options *sources, const char *self,
                  const char *person)
{
    ckit *kit = read->text.kit;
    read->names = ckit_keep(LIST(kit, variable_named(kit, "self"), ckit_string(kit, self),
                                 variable_named(kit, "person"), ckit_string(kit, person)));
    read->text.path = sources->strategies ? sources->strategies : "strategies";
    read->text.text = sources->strategies_text;
    read_domain(read, sources->domain, sources->domain_text);
    if (outline_read(&read->text, grammar) && read->domain)
        check(read);
    return read->domain && read->text.faults == 0;
}

void library_free(library *read)
{
    ckit_release(read->text.kit, read->names);
    ckit_pddl_domain_free(read->domain);
    outline_free(&read->text);
}
