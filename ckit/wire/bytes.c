/* The slow half of appending. */
#include "wire/bytes.h"

void bytes_make_room(struct store *store, byte_array *bytes, size_t size)
{
    while (bytes->capacity - bytes->count < size)
        bytes->items = store_grow(store, bytes->items, &bytes->capacity, 1);
}
