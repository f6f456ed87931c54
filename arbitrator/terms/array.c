/* Arrays of kept terms, and sets made from them. */
#include <stdlib.h>

#include "terms/order.h"

void terms_extend(struct store *store, term_array *array, const ckit_term *list)
{
    for (uint32_t i = 0; list && i < list->count; i++)
        terms_push(store, array, list->args[i]);
}

static int compare_items(const void *a, const void *b)
{
    return term_compare(*(const ckit_term *const *)a, *(const ckit_term *const *)b);
}

const ckit_term *terms_as_set(struct store *store, term_array *array)
{
    uint32_t distinct = 0;

    if (array->count > 1)
        qsort(array->items, array->count, sizeof *array->items, compare_items);
    for (uint32_t i = 0; i < array->count; i++)
        if (distinct > 0 && term_compare(array->items[distinct - 1], array->items[i]) == 0)
            term_release(store, array->items[i]);
        else
            array->items[distinct++] = array->items[i];
    array->count = distinct;
    return term_list(store, distinct, array->items);
}

const ckit_term *terms_union(struct store *store, const term_array *sets)
{
    term_array items = {0};

    if (sets->count == 1)
        return term_borrow(store, sets->items[0]);
    for (uint32_t i = 0; i < sets->count; i++)
        terms_extend(store, &items, sets->items[i]);

    const ckit_term *all = terms_as_set(store, &items);
    terms_free(store, &items);
    return all;
}

void terms_free(struct store *store, term_array *array)
{
    for (uint32_t i = 0; i < array->count; i++)
        term_release(store, array->items[i]);
    ARRAY_FREE(store, array);
}
