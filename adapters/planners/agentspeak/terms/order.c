/* Compares and sorts terms. */
#include "terms/order.h"

#include <string.h>

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int rank_of(const term *given)
{
    if (given->kind <= TERM_STRING)
        return given->kind;
    if (is_list(given))
        return 2;
    if (given->kind == TERM_LITERAL)
        return 3;
    return given->kind == TERM_VARIABLE ? UINT8_MAX : 4 + given->kind;
}

static size_t count_items(struct heap *heap, term *list)
{
    size_t count = 0;
    for (; list_next(&list); count++)
        heap_spend(heap);
    return count;
}

static int compare_shapes(const term *left, const term *right)
{
    if (rank_of(left) != rank_of(right))
        return COMPARE(rank_of(left), rank_of(right));
    if (left->kind == TERM_NUMBER)
        return COMPARE(left->number, right->number);
    if (left->kind == TERM_VARIABLE || left->kind == TERM_SLOT)
        return COMPARE(left->hash, right->hash);
    if (left->negated != right->negated)
        return COMPARE(left->negated, right->negated);
    if (left->arity != right->arity)
        return COMPARE(left->arity, right->arity);
    return left->name == right->name ? 0 : strcmp(left->name->text, right->name->text);
}

static int compare_annotations(struct heap *heap, const term *left, const term *right)
{
    if (!left->annotations || !right->annotations)
        return COMPARE(left->annotations != NULL, right->annotations != NULL);
    return compare_terms(heap, list_as_set(heap, left->annotations),
                         list_as_set(heap, right->annotations));
}

static int compare_along(struct heap *heap, term *left, term *right)
{
    for (bool in_list = false; left != right;) {
        heap_spend(heap);
        int order = compare_shapes(left, right);
        if (!order && left->kind == TERM_LIST && !in_list) {
            size_t some = count_items(heap, left), others = count_items(heap, right);
            order = COMPARE(some, others);
        }
        in_list = left->kind == TERM_LIST;
        bool loops = left->arity && !left->annotations && !right->annotations;
        for (uint32_t i = 0; !order && i + loops < left->arity; i++)
            order = compare_terms(heap, left->args[i], right->args[i]);
        if (order || !loops)
            return order ? order : compare_annotations(heap, left, right);
        left = deref(left->args[left->arity - 1]);
        right = deref(right->args[right->arity - 1]);
    }
    return 0;
}

int compare_terms(struct heap *heap, term *left, term *right)
{
    heap_descend(heap);
    int order = compare_along(heap, deref(left), deref(right));
    heap_ascend(heap);
    return order;
}

bool list_contains(struct heap *heap, term *list, term *item)
{
    for (term *found; (found = list_next(&list));) {
        heap_spend(heap);
        if (compare_terms(heap, found, item) == 0)
            return true;
    }
    return false;
}

/* Not qsort(), which has no place for the heap, and would leak when a comparison raises. */
static void merge_sort(struct heap *heap, term **items, term **spare, size_t count)
{
    size_t half = count / 2, left = 0, right = half;
    if (count < 2)
        return;
    merge_sort(heap, items, spare, half);
    merge_sort(heap, items + half, spare, count - half);
    memcpy(spare, items, half * sizeof(term *));
    for (size_t out = 0; left < half; out++) {
        bool takes_left = right == count || compare_terms(heap, spare[left], items[right]) <= 0;
        items[out] = takes_left ? spare[left++] : items[right++];
    }
}

term *list_sorted(struct heap *heap, term *list)
{
    size_t count = count_items(heap, list);
    term **items = heap_borrow(heap, 2 * count * sizeof(term *)), *sorted = heap->constants.nil;
    for (size_t i = 0; i < count; i++)
        items[i] = list_next(&list);
    merge_sort(heap, items, items + count, count);
    while (count)
        sorted = list_prepend(heap, items[--count], sorted);
    return sorted;
}

term *list_as_set(struct heap *heap, term *list)
{
    term *sorted = list_sorted(heap, list), *last = NULL;
    size_t base = heap->scratch.count;
    for (term *item; (item = list_next(&sorted)); last = item)
        if (!last || compare_terms(heap, last, item) != 0)
            scratch_push(heap, item);
    return list_from_scratch(heap, base);
}
