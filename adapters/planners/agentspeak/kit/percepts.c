/* Hooks facts, and keeps the beliefs with source(percept) the same as they are. A fact's value is
 * the belief's last argument, except that `true` is left out and `false` is strong negation. So
 * reading fuel(R, F) hooks both fuel(_) and fuel(_, _). */
#include "kit/percepts.h"

#include "kit/convert.h"
#include "mind/beliefs.h"
#include "mind/cycle.h"
#include "mind/event.h"
#include "syntax/survey.h"

#include <string.h>

struct percept {
    const ckit_fact *fact;
    bool holds;
};

static term *belief_of(struct heap *heap, const ckit_fact *fact)
{
    term *key = literal_from_kit(heap, fact->key);
    bool is_truth = ckit_kind_of(fact->value) == CKIT_BOOL;
    term *belief = term_create(heap, TERM_LITERAL, key->arity + !is_truth);
    belief->name = key->name;
    belief->negated = key->negated != !ckit_as_bool(fact->value);
    belief->annotations = heap->constants.from_percept;
    memcpy(belief->args, key->args, key->arity * sizeof(term *));
    if (!is_truth)
        belief->args[key->arity] = term_from_kit(heap, fact->value);
    return term_seal(belief);
}

static void revise(struct mind *mind, void *context)
{
    const struct percept *percept = context;
    term *belief = belief_of(&mind->heap, percept->fact);
    if (percept->holds)
        believe(mind, belief, false, NULL);
    else
        disbelieve(mind, belief, NULL);
}

static void hear_hook(struct mind *mind, void *context)
{
    const ckit_answer *answer = context;
    term *record = STRUCTURE(&mind->heap, "silent", number_term(&mind->heap, (double)answer->id));
    mind->silent_hooks -= beliefs_remove(&mind->heap, &mind->records, record) != NULL;
}

static void on_change(ckit_role *role, const ckit_answer *answer, void *context)
{
    struct mind *mind = context;
    (void)role;
    for (size_t i = 0; i < answer->removed_count; i++)
        cycle_input(mind, revise, &(struct percept){answer->removed[i].facts, false});
    for (size_t i = 0; i < answer->count; i++)
        cycle_input(mind, revise, &(struct percept){answer->solutions[i].facts, true});
    if (mind->silent_hooks)
        cycle_input(mind, hear_hook, (void *)answer);
}

/* The kit refuses a pattern only if no fact could match it, so that is no fault. */
static void hook(struct mind *mind, const char *name, uint32_t arity)
{
    struct heap *heap = &mind->heap;
    term *pattern = term_create(heap, TERM_LITERAL, arity), *blank = variable_term(heap, NULL);
    term *record = STRUCTURE(heap, "hooked", text_term(heap, name), number_term(heap, arity));
    if (!beliefs_add(heap, &mind->records, record, true))
        return;
    pattern->name = record->args[0]->name;
    for (uint32_t i = 0; i < arity; i++)
        pattern->args[i] = blank;
    ckit_id id = ckit_watch(mind->role, pattern_to_kit(mind->kit, term_seal(pattern)), NULL,
                            on_change, mind);
    if (id) {
        record = STRUCTURE(heap, "silent", number_term(heap, (double)id));
        mind->silent_hooks += beliefs_add(heap, &mind->records, record, true);
    }
}

static void hook_use(void *context, enum use use, const term *literal)
{
    struct mind *mind = context;
    bool is_goal_judged = use == USE_GOAL && mind->options.commitment != CKIT_AGENTSPEAK_BLIND;
    if ((use != USE_BELIEF && !is_goal_judged) || is_named(literal, "true", 0) ||
        is_named(literal, "false", 0))
        return;
    const char *names[] = {literal->name->text, name_in_kit(mind->kit, literal)};
    for (size_t i = 0; i < 2 && names[i]; i++) {
        hook(mind, names[i], literal->arity);
        if (literal->arity)
            hook(mind, names[i], literal->arity - 1);
    }
    if (is_goal_judged)
        hook(mind, "impossible", 1);
}

void perceive_for_clause(struct mind *mind, const term *clause)
{
    survey_clause(&(struct survey){&mind->heap, hook_use, mind}, clause);
}

void perceive_for_formula(struct mind *mind, const term *formula)
{
    survey_formula(&(struct survey){&mind->heap, hook_use, mind}, formula);
}
