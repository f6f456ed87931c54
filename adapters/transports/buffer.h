/* Bytes that are added at the back and taken from the front. It keeps its memory when it empties.
 */
#ifndef TRANSPORTS_BUFFER_H
#define TRANSPORTS_BUFFER_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/uio.h>

struct buffer {
    char *block;
    size_t start, size, capacity;
};

/* Each returns false, with nothing changed, if there is no memory. */
bool buffer_add(struct buffer *buffer, const void *bytes, size_t size);
bool buffer_add_all(struct buffer *buffer, const struct iovec *parts, size_t count);
void buffer_take(struct buffer *buffer, size_t size);
void buffer_free(struct buffer *buffer);

static inline char *buffer_front(const struct buffer *buffer)
{
    return buffer->block + buffer->start;
}

#endif
