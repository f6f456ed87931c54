/* The simulator's network: its links, and the routes over them. */
#ifndef CKIT_SIM_NETWORK_H
#define CKIT_SIM_NETWORK_H

#include <ckit/sim.h>

#include "step/deadline.h"

/* One direction between two hosts. There is one only where something is known of it. */
struct way {
    struct tree_node node;
    const ckit_term *from, *to;
    bool has_latency, has_quality, cut;
    ckit_time latency;
    ckit_link_quality quality;
    ckit_time busy_until;
};

struct network {
    struct context *context;
    uint64_t seed;
    ckit_time latency, spread; /* CKIT_FOREVER: only the links that were set exist */
    ckit_link_quality quality;
    struct tree ways, routes;
};

/* The hosts that a message passes, from the first to the last. There are none if it cannot get
 * there. It lasts until the network changes. */
struct route {
    uint32_t count;
    const ckit_term *const *stops;
    const ckit_term *ends[2];
};

void network_set_latency(struct network *network, ckit_time latency, ckit_time spread);
void network_set_link(struct network *network, const ckit_term *a, const ckit_term *b,
                      ckit_time latency);

struct way *network_find_way(const struct network *network, const ckit_term *from,
                             const ckit_term *to);
/* Finds or makes it. */
struct way *network_way(struct network *network, const ckit_term *from, const ckit_term *to);
/* Frees it, if there is one and nothing is known of it any more. */
void network_tidy_way(struct network *network, const ckit_term *from, const ckit_term *to);
/* Of one link; CKIT_FOREVER if there is none. */
ckit_time network_latency(const struct network *network, const ckit_term *from,
                          const ckit_term *to);

/* In route.c. The route is the direct link if there is one, and else the quickest. */
void network_route(struct network *network, const ckit_term *from, const ckit_term *to,
                   struct route *route);
ckit_time network_distance(struct network *network, const ckit_term *from, const ckit_term *to);
void network_forget_routes(struct network *network);

/* Ways, by their first host alone. */
int way_origin_order(const void *host, const struct tree_node *node);

/* The finaliser of SplitMix64. */
static inline uint64_t scramble(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

#endif
