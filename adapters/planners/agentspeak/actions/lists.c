/* Internal actions on lists. Several take a string too, as the list of its characters. */
#include "actions/action.h"

#include "terms/order.h"
#include "terms/unify.h"

#include <string.h>

static term *call_sequence(const struct call *call, uint32_t index)
{
    const term *given = call->args[index];
    return given->kind == TERM_STRING ? characters_of(call->heap, given) : call_list(call, index);
}

/* Gives the list as the last argument, in the form that the argument at `like` has. */
static term *give_sequence(const struct call *call, uint32_t like, term *list)
{
    bool is_text = call->args[like]->kind == TERM_STRING;
    return call_gives(call, call->count - 1, is_text ? joined(call->heap, list) : list);
}

static term *member(const struct call *call)
{
    term *list = call->args[1];
    return MAKE(call->heap, TERM_AMONG, call->args[0], is_list(list) ? list : call_list(call, 1));
}

static term *length(const struct call *call)
{
    return call_gives(call, 1,
                      number_term(call->heap, (double)length_of(call->heap, call->args[0])));
}

static term *empty(const struct call *call)
{
    return call_truth(call, length_of(call->heap, call->args[0]) == 0);
}

static term *nth(const struct call *call)
{
    struct heap *heap = call->heap;
    term *list = call_sequence(call, 1), *item;
    bool is_known = call->args[0]->kind != TERM_VARIABLE;
    double wanted = is_known ? call_number(call, 0) : -1;
    size_t base = heap->scratch.count;
    for (size_t index = 0; (item = list_next(&list)) && (double)index != wanted; index++)
        if (!is_known)
            scratch_push(heap, MAKE(heap, TERM_TUPLE, number_term(heap, (double)index), item));
    if (is_known)
        return item ? call_gives(call, 2, item) : call_truth(call, false);
    return call_among(call, MAKE(heap, TERM_TUPLE, call->args[0], call->args[2]), base);
}

static term *reverse(const struct call *call)
{
    term *reversed = call->heap->constants.nil;
    for (term *list = call_sequence(call, 0), *item; (item = list_next(&list));)
        reversed = list_prepend(call->heap, item, reversed);
    return give_sequence(call, 0, reversed);
}

static term *sort(const struct call *call)
{
    return call_gives(call, 1, list_sorted(call->heap, call_list(call, 0)));
}

static term *shuffle(const struct call *call)
{
    struct stack *scratch = &call->heap->scratch;
    size_t base = list_to_scratch(call->heap, call_list(call, 0));
    term **items = scratch->items;
    for (size_t end = scratch->count; end > base + 1; end--) {
        size_t other = base + (size_t)(mind_random(call->mind) * (double)(end - base));
        term *last = items[end - 1];
        items[end - 1] = items[other];
        items[other] = last;
    }
    return call_gives(call, 1, list_from_scratch(call->heap, base));
}

static term *extreme(const struct call *call)
{
    int sign = strcmp(call->name, ".max") == 0 ? 1 : -1;
    term *list = call_list(call, 0), *best = list_next(&list);
    for (term *item; (item = list_next(&list));)
        if (compare_terms(call->heap, item, best) * sign > 0)
            best = item;
    return best ? call_gives(call, 1, best) : call_truth(call, false);
}

/* By position, by a range of positions, or else all that unify. */
static term *delete_items(const struct call *call)
{
    struct heap *heap = call->heap;
    uint32_t from = call->count - 2;
    term *unwanted = call->args[0];
    if (call->args[from]->kind == TERM_STRING && unwanted->kind == TERM_STRING)
        return STRUCTURE(heap, ".replace", call->args[from], unwanted, text_term(heap, ""),
                         call->args[from + 1]);
    bool by_position = call->count == 4 || unwanted->kind == TERM_NUMBER;
    double first = by_position ? call_number(call, 0) : 0;
    double end = call->count == 4 ? call_number(call, 1) : first + 1;
    term *list = call_sequence(call, from), *item;
    size_t base = heap->scratch.count;
    for (size_t i = 0; (item = list_next(&list)); i++)
        if (by_position ? (double)i < first || (double)i >= end : !unifiable(heap, unwanted, item))
            scratch_push(heap, item);
    return give_sequence(call, from, list_from_scratch(heap, base));
}

/* ---- Parts of a list ---- */

/* The longest first, and not the empty one. */
static void push_prefixes(struct heap *heap, term *list)
{
    for (size_t count = list_length(list); count; count--) {
        size_t base = heap->scratch.count;
        term *rest = list;
        for (size_t i = 0; i < count; i++)
            scratch_push(heap, list_next(&rest));
        heap_spend(heap);
        scratch_push(heap, list_from_scratch(heap, base));
    }
}

static term *parts_of_list(const struct call *call, bool from_any_item, bool to_any_item)
{
    struct heap *heap = call->heap;
    size_t base = heap->scratch.count;
    for (term *rest = call_list(call, 1); rest->kind == TERM_LIST; rest = rest->args[1]) {
        if (to_any_item)
            push_prefixes(heap, rest);
        else
            scratch_push(heap, rest);
        if (!from_any_item)
            break;
    }
    scratch_push(heap, heap->constants.nil);
    return call_among(call, call->args[0], base);
}

/* A list of known length is looked for as the beginning of another, which makes no copies. */
static term *open_tail(const struct call *call)
{
    size_t base = list_to_scratch(call->heap, call->args[0]);
    return chain_from_scratch(call->heap, base, TERM_LIST, variable_term(call->heap, NULL));
}

static term *prefix(const struct call *call)
{
    if (!list_is_proper(call->args[0]))
        return parts_of_list(call, false, true);
    return call_truth(call, unify(call->heap, open_tail(call), call_list(call, 1)));
}

static term *suffix(const struct call *call)
{
    return parts_of_list(call, true, false);
}

static term *sublist(const struct call *call)
{
    if (!list_is_proper(call->args[0]))
        return parts_of_list(call, true, true);
    return STRUCTURE(call->heap, ".suffix", open_tail(call), call->args[1]);
}

/* ---- Lists as sets ---- */

static term *set_operation(const struct call *call)
{
    struct heap *heap = call->heap;
    term *some = call_list(call, 0), *others = call_list(call, 1);
    return call_gives(call, 2, set_combine(heap, call->name + 1, some, others));
}

term *set_combine(struct heap *heap, const char *operation, term *some, term *others)
{
    bool keeps_shared = strcmp(operation, "intersection") == 0;
    size_t base = heap->scratch.count;
    if (strcmp(operation, "union") == 0)
        return list_as_set(
            heap, chain_from_scratch(heap, list_to_scratch(heap, some), TERM_LIST, others));
    for (term *item; (item = list_next(&some));)
        if (list_contains(heap, others, item) == keeps_shared)
            scratch_push(heap, item);
    return list_as_set(heap, list_from_scratch(heap, base));
}

/* ---- Numbers ---- */

static term *range(const struct call *call)
{
    struct heap *heap = call->heap;
    double first = call_number(call, 1), last = call_number(call, 2);
    double step = call->count == 4 ? call_number(call, 3) : 1;
    if (call->args[0]->kind == TERM_NUMBER && step == 1)
        return call_truth(call, call->args[0]->number >= first && call->args[0]->number <= last);
    if (step == 0)
        call_reject(call, 3, "a step that moves");
    if (step > 0 ? first > last : first < last)
        return call_truth(call, false);
    term *here = MAKE(heap, TERM_UNIFY, call->args[0], call->args[1]);
    if (step > 0 ? first + step > last : first + step < last)
        return here;
    return MAKE(heap, TERM_OR, here,
                STRUCTURE(heap, ".range", call->args[0], number_term(heap, first + step),
                          call->args[2], number_term(heap, step)));
}

/* .random([List,] X [, Count]), where a count of 0 has no end. */
static term *random_value(const struct call *call)
{
    struct heap *heap = call->heap;
    uint32_t result = call->count > 1 && is_list(call->args[0]);
    double chance = mind_random(call->mind);
    double count = call->count > result + 1 ? call_number(call, result + 1) : 1;
    term *value = number_term(heap, chance), *list = result ? call_list(call, 0) : NULL;
    for (size_t i = (size_t)(chance * (double)list_length(list)) + 1; result && i; i--)
        value = list_next(&list);
    term *once = value ? MAKE(heap, TERM_UNIFY, call->args[result], value) : heap->constants.no;
    if (!value || (count && count <= 1))
        return once;
    term *again = compound_term(heap, TERM_LITERAL, call->name, call->count, call->args);
    again->args[result + 1] = number_term(heap, count ? count - 1 : 0);
    return MAKE(heap, TERM_OR, once, term_seal(again));
}

const struct action list_actions[] = {
    {".delete", 3, 4, .run = delete_items},
    {".difference", 3, 3, .run = set_operation},
    {".empty", 1, 1, .run = empty},
    {".intersection", 3, 3, .run = set_operation},
    {".length", 2, 2, .run = length},
    {".max", 2, 2, .run = extreme},
    {".member", 2, 2, .run = member},
    {".min", 2, 2, .run = extreme},
    {".nth", 3, 3, .run = nth},
    {".prefix", 2, 2, .run = prefix},
    {".random", 1, 3, .run = random_value},
    {".range", 3, 4, .run = range},
    {".reverse", 2, 2, .run = reverse},
    {".shuffle", 2, 2, .run = shuffle},
    {".sort", 2, 2, .run = sort},
    {".sublist", 2, 2, .run = sublist},
    {".suffix", 2, 2, .run = suffix},
    {".union", 3, 3, .run = set_operation},
    {0},
};
