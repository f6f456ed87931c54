/* Messages that arrive at the same time share a flight, so the queue has few entries. */
#include "network.h"

#include "step/deadline.h"

struct flight {
    struct tree_node node;
    ckit_time arrival;
    struct message_queue messages;
};

struct host_link {
    struct tree_node node;
    const ckit_term *hosts[2]; /* in order */
    ckit_time latency;
};

static int link_order(const void *key, const struct tree_node *node)
{
    const struct host_link *a = key, *b = OWNER(node, struct host_link, node);
    int order = ckit_compare(a->hosts[0], b->hosts[0]);

    return order ? order : ckit_compare(a->hosts[1], b->hosts[1]);
}

static int arrival_order(const void *time, const struct tree_node *node)
{
    return COMPARE(*(const ckit_time *)time, OWNER(node, struct flight, node)->arrival);
}

static struct host_link pair_of(const ckit_term *a, const ckit_term *b)
{
    bool swap = ckit_compare(a, b) > 0;
    return (struct host_link){.hosts = {swap ? b : a, swap ? a : b}};
}

/* A delay may be about to shrink. */
static void keep_order(struct network *network)
{
    const struct flight *last = OWNER(tree_last(&network->flights), struct flight, node);

    if (last)
        network->earliest = last->arrival;
}

void network_set_latency(struct network *network, ckit_time latency, ckit_time spread)
{
    keep_order(network);
    network->latency = latency;
    network->spread = spread;
}

void network_set_link(struct network *network, const ckit_term *a, const ckit_term *b,
                      ckit_time latency)
{
    struct host_link pair = pair_of(a, b);
    struct host_link *link = TREE_FIND(&network->links, &pair, link_order, struct host_link, node);

    if (!link) {
        link = NEW(&network->context->store, struct host_link);
        link->hosts[0] = term_keep(pair.hosts[0]);
        link->hosts[1] = term_keep(pair.hosts[1]);
        tree_insert(&network->links, &link->node, link, link_order);
    }
    keep_order(network);
    link->latency = latency;
}

/* The finaliser of SplitMix64. */
static uint64_t scramble(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

static ckit_time latency_between(const struct network *network, const ckit_term *a,
                                 const ckit_term *b)
{
    if (network->links.root) {
        struct host_link pair = pair_of(a, b);
        const struct host_link *link =
            TREE_FIND(&network->links, &pair, link_order, struct host_link, node);
        if (link)
            return link->latency;
    }
    if (network->spread == 0)
        return network->latency;

    uint64_t draw = scramble(scramble(network->seed) + scramble(a->hash) + scramble(b->hash));
    return time_after(network->latency, (ckit_time)(draw % ((uint64_t)network->spread + 1)));
}

static struct flight *flight_at(struct network *network, ckit_time arrival)
{
    struct flight *flight = network->latest;

    if (!flight || flight->arrival != arrival)
        flight = TREE_FIND(&network->flights, &arrival, arrival_order, struct flight, node);
    if (!flight) {
        flight = NEW(&network->context->store, struct flight);
        flight->arrival = arrival;
        tree_insert(&network->flights, &flight->node, &arrival, arrival_order);
    }
    return network->latest = flight;
}

void network_send(struct network *network, const ckit_term *from, const ckit_term *to,
                  struct message *message)
{
    ckit_time now = network->context->now;
    ckit_time arrival = time_after(now, latency_between(network, from, to));

    if (arrival < network->earliest)
        arrival = network->earliest;
    message->transit = arrival - now;
    queue_push(&flight_at(network, arrival)->messages, message);
}

ckit_time network_next(const struct network *network)
{
    const struct flight *first = TREE_FIRST(&network->flights, struct flight, node);
    return first ? first->arrival : CKIT_FOREVER;
}

void network_land(struct network *network, struct message_queue *arrived)
{
    TREE_EACH (flight, &network->flights, struct flight, node) {
        if (flight->arrival > network->context->now)
            return;
        queue_join(arrived, &flight->messages);
        tree_remove(&network->flights, &flight->node);
        DELETE(&network->context->store, flight);
        network->latest = NULL;
    }
}
