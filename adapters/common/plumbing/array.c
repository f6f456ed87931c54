/* Arrays that grow. */
#include "array.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 8 };

void *grow_items(void *items, size_t *capacity, size_t needed, size_t item_size)
{
    size_t doubled = *capacity ? 2 * *capacity : FIRST_CAPACITY;
    size_t room = needed > doubled ? needed : doubled;
    void *moved = realloc(items, room * item_size);
    if (!moved)
        return items;
    *capacity = room;
    return moved;
}

/* The place for `count` more items, which it counts; or NULL. */
static void *extend(struct array *array, size_t count, size_t item_size)
{
    size_t first = array->count, needed = first + count;
    if (needed > array->capacity)
        array->items = grow_items(array->items, &array->capacity, needed, item_size);
    if (needed > array->capacity)
        return NULL;
    array->count = needed;
    return (char *)array->items + first * item_size;
}

void *array_add(struct array *array, size_t item_size)
{
    void *added = extend(array, 1, item_size);
    return added ? memset(added, 0, item_size) : NULL;
}

bool array_add_bytes(struct array *array, const void *bytes, size_t size)
{
    void *added = size ? extend(array, size, 1) : NULL;
    if (added)
        memcpy(added, bytes, size);
    return added || size == 0;
}

void array_sort(struct array *array, size_t item_size, order_fn order)
{
    if (array->count > 1)
        qsort(array->items, array->count, item_size, order);
}

void *array_find(const struct array *array, const void *wanted, size_t item_size, order_fn order)
{
    return array->count ? bsearch(wanted, array->items, array->count, item_size, order) : NULL;
}
