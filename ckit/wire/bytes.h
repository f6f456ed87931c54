/* Bytes: a view of somebody else's, and a growing buffer in the store. */
#ifndef CKIT_WIRE_BYTES_H
#define CKIT_WIRE_BYTES_H

#include <string.h>

#include "base/store.h"

struct span {
    const char *data;
    size_t size;
};

typedef ARRAY(char) byte_array;

static inline struct span span_after(struct span span, size_t skipped)
{
    return (struct span){span.data + skipped, span.size - skipped};
}

void bytes_make_room(struct store *store, byte_array *bytes, size_t size);

STORE_INLINE void bytes_append(struct store *store, byte_array *bytes, struct span more)
{
    if (bytes->capacity - bytes->count < more.size)
        bytes_make_room(store, bytes, more.size);
    bytes->count += (uint32_t)more.size;
    if (more.size > 0)
        memcpy(bytes->items + bytes->count - more.size, more.data, more.size);
}

static inline void bytes_drop_front(byte_array *bytes, size_t size)
{
    bytes->count -= (uint32_t)size;
    if (bytes->count > 0 && size > 0)
        memmove(bytes->items, bytes->items + size, bytes->count);
}

#endif
