/* Retrieves a strategy by what has been observed, and adopts its states as goals. */
#include "strategy.h"

static bool holds_all(const ckit_term *state, const ckit_term *facts)
{
    for (size_t i = 0; i < count_of(facts); i++)
        if (!contains(state, item(facts, i)))
            return false;
    return true;
}

/* The facts by which the goal holds, or NULL. */
static const ckit_term *evidence(const library *known, const ckit_term *goal,
                                 const ckit_term *state)
{
    const ckit_term *ways = goal_ways(known, goal);
    for (size_t i = 0; i < count_of(ways); i++)
        if (holds_all(state, item(ways, i)))
            return item(ways, i);
    return NULL;
}

standing goal_standing(const library *known, const ckit_term *goal, const ckit_term *state)
{
    if (evidence(known, goal, state))
        return REACHED;
    const ckit_term *exceptions = goal_exceptions(known, goal);
    for (size_t i = 0; i < count_of(state); i++)
        if (any_matches(known->text.kit, exceptions, item(state, i)))
            return IRRELEVANT;
    return RELEVANT;
}

/* ---- Retrieving ---- */

static const ckit_term *listed_under(const library *known, const clause *strategy, const char *name)
{
    builder terms = {0};
    for (const clause *line = strategy; (line = outline_under(&known->text, line));)
        if (clause_is(line, name))
            builder_add(&terms, ckit_substitute(known->text.kit, line->term, known->names));
    return builder_finish(&terms, known->text.kit, NULL);
}

static bool serves(const library *known, const clause *strategy, const ckit_term *objective)
{
    const ckit_term *served = listed_under(known, strategy, "for");
    for (size_t i = 0; i < count_of(served); i++)
        if (ckit_match(known->text.kit, item(served, i), objective))
            return true;
    return count_of(served) == 0;
}

typedef struct score {
    size_t observed, unobserved;
    bool is_present;
} score;

static bool beats(score a, score b)
{
    if (a.observed != b.observed)
        return a.observed > b.observed;
    return a.unobserved != b.unobserved ? a.unobserved < b.unobserved : a.is_present;
}

static const clause *retrieve(const library *known, const ckit_term *objective,
                              const clause *present, const ckit_term *state)
{
    const clause *best = NULL;
    score to_beat = {0};
    for (const clause *each = NULL; (each = outline_next(&known->text, each, "strategy"));) {
        if (!serves(known, each, objective))
            continue;
        const ckit_term *goals = listed_under(known, each, "goal");
        score scored = {.is_present = each == present};
        for (size_t i = 0; i < count_of(goals); i++)
            scored.observed += evidence(known, item(goals, i), state) != NULL;
        scored.unobserved = count_of(goals) - scored.observed;
        if (!best || beats(scored, to_beat)) {
            best = each;
            to_beat = scored;
        }
    }
    return best;
}

/* ---- Assessing ---- */

static bool has_one_named(const ckit_term *facts, const char *name)
{
    for (size_t i = 0; i < count_of(facts); i++)
        if (is_word(item(facts, i), name))
            return true;
    return false;
}

static const ckit_term *strays_of(const library *known, const assessment *made,
                                  const ckit_term *given)
{
    builder all = {0}, strays = {0};
    for (size_t i = 0; i < count_of(made->goals); i++) {
        const ckit_term *ways = goal_ways(known, item(made->goals, i));
        for (size_t w = 0; w < count_of(ways); w++)
            builder_add_all(&all, item(ways, w));
    }
    const ckit_term *foreseen = builder_finish(&all, known->text.kit, NULL);
    for (size_t i = 0; i < count_of(made->state); i++) {
        const ckit_term *fact = item(made->state, i);
        if (has_one_named(foreseen, word(fact)) && !contains(foreseen, fact) &&
            !contains(given, fact))
            builder_add(&strays, fact);
    }
    return builder_finish(&strays, known->text.kit, NULL);
}

assessment strategy_assess(const library *known, const ckit_term *objective, const clause *present,
                           const ckit_term *state, const ckit_term *given)
{
    assessment made = {.strategy = retrieve(known, objective, present, state), .state = state};
    if (!made.strategy)
        return made;
    made.goals = listed_under(known, made.strategy, "goal");
    builder kept = {0};
    for (; made.reached < count_of(made.goals); made.reached++) {
        const ckit_term *facts = evidence(known, item(made.goals, made.reached), state);
        if (!facts)
            break;
        builder_add_all(&kept, facts);
    }
    made.kept = builder_finish(&kept, known->text.kit, NULL);
    made.strays = strays_of(known, &made, given);
    return made;
}
