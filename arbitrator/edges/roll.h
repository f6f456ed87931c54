/* A roll call: who has yet to reply to a request that went out on several links. */
#ifndef EDGES_ROLL_H
#define EDGES_ROLL_H

#include "edges/link.h"

struct roll {
    ARRAY(uint64_t) ports; /* by slot; 0 once struck off */
    uint32_t left;
};

/* Who is to get a reply. */
struct caller {
    uint64_t port, id;
    uint32_t slot;
};

static inline struct caller caller_of(const struct link *link, const struct message *request)
{
    return (struct caller){link->port, request->id, request->slot};
}

/* Returns the slot, which the reply must repeat. */
uint32_t roll_add(struct roll *roll, const struct link *link);
/* Both return whether the link was still awaited. The second searches for it. */
bool roll_strike(struct roll *roll, const struct link *link, uint32_t slot);
bool roll_strike_link(struct roll *roll, const struct link *link);
/* The link in this slot if it is still awaited, or NULL. */
struct link *roll_awaited(const struct context *context, const struct roll *roll, uint32_t slot);
void roll_free(struct store *store, struct roll *roll);

#endif
