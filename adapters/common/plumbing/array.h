/* Arrays that grow. Unlike those of utarray.h, they survive a lack of memory. */
#ifndef PLUMBING_ARRAY_H
#define PLUMBING_ARRAY_H

#include <stdbool.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Makes `items`, a pointer from malloc() or NULL, hold at least `needed`, and updates `capacity`, a
 * size_t. False if memory ran out; both then stay as they were. Arguments are evaluated twice. */
#define MAKE_ROOM(items, capacity, needed) \
    ((needed) <= (capacity) ||             \
     ((items) = grow_items(items, &(capacity), needed, sizeof *(items)), (needed) <= (capacity)))

void *grow_items(void *items, size_t *capacity, size_t needed, size_t item_size);

/* For a struct that cannot name the type of its items. Zero is empty. Free `items` with free(). */
struct array {
    void *items;
    size_t count, capacity;
};

/* Adds a zeroed item and returns it, or NULL. Earlier items may move. */
void *array_add(struct array *array, size_t item_size);
/* For an array of bytes. False if memory ran out. */
bool array_add_bytes(struct array *array, const void *bytes, size_t size);

/* qsort() and bsearch(), which are undefined for the NULL of an empty array. */
typedef int (*order_fn)(const void *a, const void *b);
void array_sort(struct array *array, size_t item_size, order_fn order);
void *array_find(const struct array *array, const void *wanted, size_t item_size, order_fn order);

#endif
