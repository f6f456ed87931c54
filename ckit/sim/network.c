/* The links between simulated hosts. */
#include "sim/network.h"

int way_origin_order(const void *host, const struct tree_node *node)
{
    return ckit_compare(host, OWNER(node, struct way, node)->from);
}

static int way_order(const void *key, const struct tree_node *node)
{
    const ckit_term *const *ends = key;
    int order = way_origin_order(ends[0], node);

    return order ? order : ckit_compare(ends[1], OWNER(node, struct way, node)->to);
}

struct way *network_find_way(const struct network *network, const ckit_term *from,
                             const ckit_term *to)
{
    const ckit_term *ends[] = {from, to};

    return network->ways.root ? TREE_FIND(&network->ways, ends, way_order, struct way, node) : NULL;
}

struct way *network_way(struct network *network, const ckit_term *from, const ckit_term *to)
{
    struct way *way = network_find_way(network, from, to);

    if (!way) {
        way = NEW(&network->context->store, struct way);
        way->from = term_keep(from);
        way->to = term_keep(to);
        tree_insert(&network->ways, &way->node, (const ckit_term *[]){from, to}, way_order);
    }
    return way;
}

void network_tidy_way(struct network *network, const ckit_term *from, const ckit_term *to)
{
    struct store *store = &network->context->store;
    struct way *way = network_find_way(network, from, to);

    if (!way || way->has_latency || way->has_quality || way->cut ||
        way->busy_until > network->context->now)
        return;
    tree_remove(&network->ways, &way->node);
    term_release(store, way->from);
    term_release(store, way->to);
    DELETE(store, way);
}

void network_set_latency(struct network *network, ckit_time latency, ckit_time spread)
{
    network->latency = latency;
    network->spread = spread;
    network_forget_routes(network);
}

void network_set_link(struct network *network, const ckit_term *a, const ckit_term *b,
                      ckit_time latency)
{
    struct way *there = network_way(network, a, b), *back = network_way(network, b, a);

    there->has_latency = back->has_latency = true;
    there->latency = back->latency = latency;
    network_forget_routes(network);
}

ckit_time network_latency(const struct network *network, const ckit_term *from, const ckit_term *to)
{
    const struct way *way = network_find_way(network, from, to);

    if (way && way->has_latency)
        return way->latency;
    if (network->spread == 0)
        return network->latency;

    uint64_t draw = scramble(scramble(network->seed) + scramble(from->hash) + scramble(to->hash));
    return time_after(network->latency, (ckit_time)(draw % ((uint64_t)network->spread + 1)));
}
