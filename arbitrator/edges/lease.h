/* A lease: one host's contact with another, on which all the links between them hang.
 *
 * It ends a lease's length after this host sent the last packet that the other has acknowledged, so
 * loss in either direction ends it. The other host's lease cannot outlast `heard` by more than that
 * length, since this host has acknowledged nothing later. Whoever holds work stops it when its own
 * lease ends; whoever issued work waits out the other's, and then the work's allowance. A lease
 * that has ended is never renewed, at either end: both go through losing contact and making it
 * again. */
#ifndef EDGES_LEASE_H
#define EDGES_LEASE_H

#include "step/deadline.h"

/* The driver keeps the times, and tells contact.h when the lease begins and ends. */
struct lease {
    struct context *context;
    const ckit_term *peer_host;
    ckit_time ends, heard;
    bool held;
    struct list tethers;
};

/* A link's tie to its lease. */
struct tether {
    struct list_node node;
    struct lease *lease;
    struct link *link;
    struct message_queue owed; /* reports that the peer may not have had */
    struct deadline gone;
};

/* The time that one hop adds to winding work down: a lease, and a margin for clocks that drift. */
static inline ckit_time lease_hop(const struct context *context)
{
    return time_after(context->lease, context->lease / 50);
}

#endif
