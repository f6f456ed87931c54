/* The sending half of a channel's stream: bytes are numbered, and kept until they are acknowledged.
 *
 * Only a window of them is under way at once. It grows while the round trip stays short, and
 * shrinks when that lengthens or bytes are lost, so that a slow radio never holds so much that the
 * lease runs out behind it. */
#ifndef CKIT_HOSTS_OUTFLOW_H
#define CKIT_HOSTS_OUTFLOW_H

#include "hosts/backlog.h"
#include "wire/bytes.h"

enum { LEAST_WINDOW_BYTES = 4 << 10, MOST_WINDOW_BYTES = 1 << 20 };

/* Zeroed memory is the start of a stream. */
struct outflow {
    byte_array bytes;
    uint64_t base; /* the offset of the first of those */
    uint64_t acknowledged, sent;
    size_t growth;    /* of the window, beyond the least */
    struct list kept; /* parcels whose senders must be told if they may not have arrived */
};

static inline uint64_t outflow_end(const struct outflow *flow)
{
    return flow->base + flow->bytes.count;
}

static inline bool outflow_is_drained(const struct outflow *flow)
{
    return flow->acknowledged == outflow_end(flow);
}

bool outflow_has_room(const struct outflow *flow);
/* Returns the bytes that the message took; 0 if it is too long. */
size_t outflow_write(struct store *store, struct outflow *flow, const struct message *message);
/* Takes the parcel of the message that was last written. */
void outflow_keep(struct store *store, struct outflow *flow, struct parcel *parcel);

/* The next bytes to send, at most `room` of them. They begin at what `sent` was before. */
struct span outflow_take(struct outflow *flow, size_t room);
/* Returns whether that is news. The link is `crowded` if packets have begun to queue on it. */
bool outflow_acknowledge(struct store *store, struct outflow *flow, uint64_t offset, bool crowded);
/* Goes back to send again all that is not acknowledged. */
void outflow_rewind(struct outflow *flow);
/* Gives back the memory of a stream that is drained. */
void outflow_trim(struct store *store, struct outflow *flow);

#endif
