/* A queue of bytes in one block. */
#include "buffer.h"

#include <stdlib.h>
#include <string.h>

/* Leaves a third of the block free, so that moving bytes to the front is paid for by those added.
 */
static bool make_room(struct buffer *buffer, size_t size)
{
    size_t needed = buffer->size + size, capacity = needed + needed / 2;

    if (buffer->start + needed <= buffer->capacity)
        return true;
    if (capacity > buffer->capacity) {
        char *block = realloc(buffer->block, capacity);

        if (!block)
            return false;
        buffer->block = block;
        buffer->capacity = capacity;
    }
    memmove(buffer->block, buffer_front(buffer), buffer->size);
    buffer->start = 0;
    return true;
}

bool buffer_add(struct buffer *buffer, const void *bytes, size_t size)
{
    if (size == 0)
        return true;
    if (!make_room(buffer, size))
        return false;
    memcpy(buffer_front(buffer) + buffer->size, bytes, size);
    buffer->size += size;
    return true;
}

bool buffer_add_all(struct buffer *buffer, const struct iovec *parts, size_t count)
{
    size_t before = buffer->size;

    for (size_t i = 0; i < count; i++) {
        if (!buffer_add(buffer, parts[i].iov_base, parts[i].iov_len)) {
            buffer->size = before;
            return false;
        }
    }
    return true;
}

void buffer_take(struct buffer *buffer, size_t size)
{
    buffer->size -= size;
    buffer->start = buffer->size ? buffer->start + size : 0;
}

void buffer_free(struct buffer *buffer)
{
    free(buffer->block);
    *buffer = (struct buffer){0};
}
