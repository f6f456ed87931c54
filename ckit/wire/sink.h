/* Where encoded bytes go: the end of a buffer, up to a limit. */
#ifndef CKIT_WIRE_SINK_H
#define CKIT_WIRE_SINK_H

#include <msgpack.h>

#include "wire/bytes.h"

struct sink {
    struct store *store;
    byte_array *bytes;
    size_t limit;
};

STORE_INLINE int sink_pour(void *data, const char *bytes, size_t size)
{
    struct sink *sink = data;

    if (sink->bytes->count + size > sink->limit)
        return -1;
    bytes_append(sink->store, sink->bytes, (struct span){bytes, size});
    return 0;
}

/* Made at each use, so that the compiler sees the callback and inlines it. */
#define PACKER(sink) (&(msgpack_packer){sink, sink_pour})

#endif
