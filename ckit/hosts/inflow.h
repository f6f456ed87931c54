/* The receiving half of a channel's stream: puts bytes back in order, drops those that come twice,
 * and cuts them into messages. */
#ifndef CKIT_HOSTS_INFLOW_H
#define CKIT_HOSTS_INFLOW_H

#include "base/tree.h"
#include "wire/bytes.h"

/* Zeroed memory is the start of a stream. */
struct inflow {
    uint64_t received;  /* with no gap */
    byte_array partial; /* the start of a message */
    struct tree early;  /* what has come after a gap */
    size_t early_bytes;
};

struct inflow_reader {
    /* Gets each whole message. Returning false, with the error set, stops the reading. */
    bool (*take)(void *context, struct span message, ckit_error *error);
    void *context;
    ckit_error *error;
};

/* After a failure the stream can only be freed. */
bool inflow_receive(struct store *store, struct inflow *flow, uint64_t offset, struct span data,
                    const struct inflow_reader *reader);
void inflow_free(struct store *store, struct inflow *flow);

#endif
