/* Proves formulas. What is left to prove and where to go back to are kept in the heap, so a rule
 * can recurse far deeper than the C stack would let it. */
#include "mind/query.h"

#include "actions/action.h"
#include "mind/arithmetic.h"
#include "mind/beliefs.h"
#include "mind/relation.h"
#include "syntax/format.h"
#include "terms/unify.h"

struct obligation {
    term *formula;
    struct obligation *next;
    uint32_t depth; /* in rules */
};

/* The alternatives are beliefs, or else items of a list, or else the formula `wanted` itself. */
struct choice {
    struct choice *earlier;
    struct obligation *obligations;
    size_t trail_height;
    uint32_t depth;
    term *wanted, *items;
    struct filing *beliefs;
};

static void oblige(struct query *query, term *formula, uint32_t depth)
{
    struct obligation *obligation = heap_borrow(&query->mind->heap, sizeof *obligation);
    *obligation = (struct obligation){formula, query->obligations, depth};
    query->obligations = obligation;
}

/* Notes a choice, which is then taken up by going back to it. */
static void offer_choice(struct query *query, struct choice alternatives)
{
    struct heap *heap = &query->mind->heap;
    struct choice *choice = heap_borrow(heap, sizeof *choice);
    *choice = alternatives;
    choice->earlier = query->choices;
    choice->obligations = query->obligations;
    choice->trail_height = heap->trail.count;
    query->choices = choice;
}

/* Each annotation is a choice of its own, so p[source(A)] has a solution for each source. */
static bool match(struct query *query, term *wanted, term *found, uint32_t depth)
{
    struct heap *heap = &query->mind->heap;
    term *annotations = wanted->kind == TERM_VARIABLE ? NULL : wanted->annotations;
    if (!annotations || found->kind != TERM_LITERAL || list_length(found->annotations) < 2 ||
        !list_is_proper(annotations))
        return unify(heap, wanted, found);
    if (!unify_bare(heap, wanted, found))
        return false;
    for (term *annotation; (annotation = list_next(&annotations));)
        oblige(query, MAKE(heap, TERM_AMONG, annotation, found->annotations), depth);
    return true;
}

static bool try_belief(struct query *query, const struct choice *choice, struct stencil belief)
{
    struct heap *heap = &query->mind->heap;
    if (belief.term->kind != TERM_RULE)
        return match(query, choice->wanted, instance_of(heap, belief), choice->depth);
    term *environment = environment_create(heap, belief.slots);
    if (choice->wanted->kind != TERM_LITERAL ||
        !unify(heap, choice->wanted, thaw(heap, belief.term->args[0], environment)))
        return false;
    if (choice->depth >= query->mind->options.max_depth)
        heap_raise(heap, "limit", "rules are nested more than %u deep, at %s", choice->depth,
                   format_briefly(heap, choice->wanted));
    oblige(query, thaw(heap, belief.term->args[1], environment), choice->depth + 1);
    return true;
}

/* Tries the next alternative of the latest choice. */
static bool go_back(struct query *query)
{
    struct choice *choice = query->choices;
    heap_undo(&query->mind->heap, choice->trail_height);
    query->obligations = choice->obligations;
    if (choice->beliefs) {
        const struct entry *entry = index_next(&choice->beliefs);
        query->choices = choice->beliefs ? choice : choice->earlier;
        return entry && try_belief(query, choice, entry->stencil);
    }
    if (choice->items) {
        term *item = list_next(&choice->items);
        query->choices = item ? choice : choice->earlier;
        return item && match(query, deref(choice->wanted), item, choice->depth);
    }
    query->choices = choice->earlier;
    oblige(query, choice->wanted, choice->depth);
    return true;
}

static bool prove_literal(struct query *query, term *literal, uint32_t depth)
{
    struct mind *mind = query->mind;
    if (is_named(literal, "true", 0) || is_named(literal, "false", 0))
        return is_named(literal, "true", 0);
    if (is_internal_action(literal)) {
        oblige(query, action_run(mind, literal, false), depth);
        return true;
    }
    term *wanted = evaluate(mind, literal);
    struct filing *beliefs = beliefs_like(&mind->beliefs, wanted);
    if (beliefs)
        offer_choice(query, (struct choice){.wanted = wanted, .beliefs = beliefs, .depth = depth});
    return false;
}

static bool is_relation(const term *formula)
{
    return formula->kind >= TERM_UNIFY && formula->kind <= TERM_AT_LEAST;
}

/* False means that the query must go back, perhaps to a choice that this has just offered. */
static bool prove(struct query *query, term *formula, uint32_t depth)
{
    struct heap *heap = &query->mind->heap;
    term **parts = formula->args;
    switch (formula->kind) {
    case TERM_LITERAL:
    case TERM_VARIABLE:
    case TERM_DECORATED:
        return prove_literal(query, formula, depth);
    case TERM_NOT:
        return !is_provable(query->mind, parts[0]);
    case TERM_AND:
        oblige(query, parts[1], depth);
        oblige(query, parts[0], depth);
        return true;
    case TERM_OR:
        offer_choice(query, (struct choice){.wanted = parts[1], .depth = depth});
        oblige(query, parts[0], depth);
        return true;
    case TERM_AMONG:
        offer_choice(query, (struct choice){.wanted = parts[0], .items = parts[1], .depth = depth});
        return false;
    default:
        if (!is_relation(formula))
            heap_raise(heap, "wrong_arguments", "%s is not a condition",
                       format_briefly(heap, formula));
        return relation_holds(query->mind, formula);
    }
}

struct query query_open(struct mind *mind, term *formula)
{
    struct query query = {.mind = mind, .trail_height = mind->heap.trail.count};
    oblige(&query, formula, 0);
    return query;
}

bool query_next(struct query *query)
{
    struct heap *heap = &query->mind->heap;
    bool goes_on = !query->begun;
    query->begun = true;
    heap_descend(heap);
    while (goes_on ? query->obligations != NULL : query->choices != NULL) {
        heap_spend(heap);
        if (goes_on) {
            const struct obligation *first = query->obligations;
            query->obligations = first->next;
            goes_on = prove(query, deref(first->formula), first->depth);
        } else {
            goes_on = go_back(query);
        }
    }
    heap_ascend(heap);
    if (!goes_on)
        heap_undo(heap, query->trail_height);
    return goes_on;
}

bool holds(struct mind *mind, term *formula)
{
    if (formula == mind->heap.constants.yes)
        return true;
    struct query query = query_open(mind, formula);
    return query_next(&query);
}

bool is_provable(struct mind *mind, term *formula)
{
    size_t height = mind->heap.trail.count;
    bool proved = holds(mind, formula);
    heap_undo(&mind->heap, height);
    return proved;
}

size_t count_solutions(struct mind *mind, term *formula)
{
    struct query query = query_open(mind, formula);
    size_t count = 0;
    while (query_next(&query))
        count++;
    return count;
}

term *collect_solutions(struct mind *mind, term *pattern, term *formula)
{
    struct heap *heap = &mind->heap;
    struct query query = query_open(mind, formula);
    size_t base = heap->scratch.count;
    while (query_next(&query))
        scratch_push(heap, rename_apart(heap, evaluate(mind, pattern)));
    return list_from_scratch(heap, base);
}
