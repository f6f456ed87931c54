/* The simulator's network: how long a message takes, and those that are under way. */
#ifndef CKIT_NETWORK_H
#define CKIT_NETWORK_H

#include "edges/link.h"

struct network {
    struct context *context;
    uint64_t seed;
    ckit_time latency, spread;
    struct tree links;
    struct tree flights;
    struct flight *latest; /* the last that was added to, which the next message usually shares */
    ckit_time earliest;    /* no new message arrives before this, so none overtakes another */
};

void network_set_latency(struct network *network, ckit_time latency, ckit_time spread);
void network_set_link(struct network *network, const ckit_term *a, const ckit_term *b,
                      ckit_time latency);

/* Takes a message between two different hosts. */
void network_send(struct network *network, const ckit_term *from, const ckit_term *to,
                  struct message *message);
/* When the next message arrives; CKIT_FOREVER if none is under way. */
ckit_time network_next(const struct network *network);
/* Moves the messages whose time has come to `arrived`. */
void network_land(struct network *network, struct message_queue *arrived);

#endif
