/* A network, and the hosts that it knows. */
#ifndef TRANSPORTS_NETWORK_H
#define TRANSPORTS_NETWORK_H

#include "buffer.h"
#include "gate.h"

#include <ckit/private/network.h>

struct broker;
struct link;

/* Another host, or a visitor. */
struct peer {
    char name[CKIT_MAX_NETWORK_NAME + 1];
    struct url url;        /* unless it is a visitor */
    struct broker *broker; /* if that is nats:// */
    bool visitor;
    struct peer *prev, *next; /* among the visitors */

    struct link *dialled, *accepted;
    struct buffer backlog; /* frames that wait for a connection to open */
    unsigned failures;     /* since it was last heard */
    uint64_t rests_until_ms;
    ckit_error outage; /* what the log last said of it, until it is heard again */
};

struct ckit_network {
    struct gate *gate;
    ckit_packet_fn deliver;
    void *context;
    bool delivering, closing;

    struct peer *hosts; /* in the order of their names */
    size_t host_count;
    struct peer *visitors; /* the one that was heard longest ago first */
    size_t visitor_count;

    ckit_listener *listener;
    bool greeting; /* the packet being delivered is a stranger's first */
    struct broker **brokers;
    size_t broker_count;
    struct broker *home; /* the broker at which this host is reached */
};

/* A host or a visitor, or NULL. */
struct peer *network_find(const ckit_network *network, const char *name);

/* Hands a packet to the owner, and returns its sender's name or NULL. Whoever calls it must stop
 * if the network is then `closing`, and finish with network_settle(). */
const char *network_deliver(ckit_network *network, const void *packet, size_t size,
                            ckit_error *error);
/* Does the closing that `deliver` asked for, if it did. */
void network_settle(ckit_network *network);

#endif
