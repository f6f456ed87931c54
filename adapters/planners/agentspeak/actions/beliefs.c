/* Internal actions that question and change the belief base. */
#include "actions/action.h"

#include "mind/arithmetic.h"
#include "mind/beliefs.h"
#include "mind/event.h"
#include "mind/query.h"
#include "syntax/format.h"
#include "terms/order.h"
#include "terms/unify.h"

#include <string.h>

static term *findall(const struct call *call)
{
    return call_gives(call, 2, collect_solutions(call->mind, call->args[0], call->args[1]));
}

static term *setof(const struct call *call)
{
    term *all = collect_solutions(call->mind, call->args[0], call->args[1]);
    return call_gives(call, 2, list_as_set(call->heap, all));
}

static term *count(const struct call *call)
{
    double number = (double)count_solutions(call->mind, call->args[0]);
    return call_gives(call, 1, number_term(call->heap, number));
}

static term *eval(const struct call *call)
{
    return call_gives(call, 0, call_truth(call, holds(call->mind, call->args[1])));
}

static term *abolish_matching(const struct call *call)
{
    abolish(call->mind, call->args[0]);
    return call_truth(call, true);
}

static term *assert_belief(const struct call *call)
{
    require_room(call->mind);
    believe(call->mind, call->args[0], strcmp(call->name, ".assertz") == 0, NULL);
    return call_truth(call, true);
}

/* Pushes the beliefs, or else the rules, that match a pattern. */
static size_t push_matching(const struct call *call, term *pattern, bool rules)
{
    struct heap *heap = call->heap;
    struct filing *cursor = beliefs_like(&call->mind->beliefs, pattern);
    size_t base = heap->scratch.count;
    for (const struct entry *entry; (entry = index_next(&cursor));) {
        heap_spend(heap);
        if ((entry->stencil.term->kind == TERM_RULE) != rules)
            continue;
        term *clause = instance_of(heap, entry->stencil);
        if (unifiable(heap, pattern, rules ? clause->args[0] : clause))
            scratch_push(heap, clause);
    }
    return base;
}

static term *belief(const struct call *call)
{
    term *pattern = evaluate(call->mind, call->args[0]);
    return call_among(call, pattern, push_matching(call, pattern, false));
}

static term *relevant_rules(const struct call *call)
{
    return call_gives(call, 1,
                      list_from_scratch(call->heap, push_matching(call, call->args[0], true)));
}

static term *list_rules(const struct call *call)
{
    struct heap *heap = call->heap;
    term *rules = list_from_scratch(heap, push_matching(call, variable_term(heap, NULL), true));
    for (term *rule; (rule = list_next(&rules));)
        mind_note(call->mind, "print", as_string(heap, rule)->name->text);
    return call_truth(call, true);
}

const struct action belief_actions[] = {
    {".abolish", 1, 1, .run = abolish_matching},
    {".asserta", 1, 1, .run = assert_belief},
    {".assertz", 1, 1, .run = assert_belief},
    {".belief", 1, 1, .run = belief, .formula = 1},
    {".count", 2, 2, .run = count, .formula = 1},
    {".eval", 2, 2, .run = eval, .formula = 2},
    {".findall", 3, 3, .run = findall, .formula = 2},
    {".list_rules", 0, 0, .run = list_rules},
    {".relevant_rules", 2, 2, .run = relevant_rules},
    {".setof", 3, 3, .run = setof, .formula = 2},
    {0},
};
