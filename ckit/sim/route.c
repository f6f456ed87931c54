/* Routes over the links that were set, by Dijkstra's search. Each is found once, and does not
 * change when a link on it is cut. */
#include "sim/network.h"

struct known_route {
    struct tree_node node;
    const ckit_term *ends[2];
    const ckit_term *stops; /* a list */
};

/* A host that the search has reached. */
struct stop {
    struct tree_node by_host, by_distance;
    const ckit_term *host;
    const struct stop *previous;
    ckit_time distance;
    uint32_t hops;
};

struct search {
    struct network *network;
    struct tree reached, frontier;
};

static int host_order(const void *host, const struct tree_node *node)
{
    return ckit_compare(host, OWNER(node, struct stop, by_host)->host);
}

static int distance_order(const void *key, const struct tree_node *node)
{
    const struct stop *a = key, *b = OWNER(node, struct stop, by_distance);

    return a->distance != b->distance ? COMPARE(a->distance, b->distance)
                                      : COMPARE(a->hops, b->hops);
}

static void reach(struct search *search, struct stop arrival)
{
    struct stop *stop = TREE_FIND(&search->reached, arrival.host, host_order, struct stop, by_host);

    if (stop && distance_order(&arrival, &stop->by_distance) >= 0)
        return;
    if (!stop) {
        stop = NEW(&search->network->context->store, struct stop);
        stop->host = arrival.host;
        tree_insert(&search->reached, &stop->by_host, stop->host, host_order);
    }
    tree_remove(&search->frontier, &stop->by_distance);
    stop->previous = arrival.previous;
    stop->distance = arrival.distance;
    stop->hops = arrival.hops;
    tree_insert(&search->frontier, &stop->by_distance, stop, distance_order);
}

static const ckit_term *list_stops(struct store *store, const struct stop *last)
{
    size_t count = last ? (size_t)last->hops + 1 : 0, size = (count + 1) * sizeof(ckit_term *);
    const ckit_term **hosts = store_take(store, size);

    for (const struct stop *stop = last; stop; stop = stop->previous)
        hosts[stop->hops] = stop->host;

    const ckit_term *list = term_list(store, count, hosts);
    store_give(store, (void *)hosts, size);
    return list;
}

static const ckit_term *find_stops(struct network *network, const ckit_term *from,
                                   const ckit_term *to)
{
    struct search search = {.network = network};
    struct stop *stop;

    reach(&search, (struct stop){.host = from});
    while ((stop = TREE_FIRST(&search.frontier, struct stop, by_distance)) && stop->host != to) {
        tree_remove(&search.frontier, &stop->by_distance);
        TREE_EACH_EQUAL (way, &network->ways, stop->host, way_origin_order, struct way, node)
            if (way->has_latency && way->latency != CKIT_FOREVER)
                reach(&search, (struct stop){.host = way->to,
                                             .previous = stop,
                                             .distance = time_after(stop->distance, way->latency),
                                             .hops = stop->hops + 1});
    }

    const ckit_term *stops = list_stops(&network->context->store, stop);
    TREE_EACH (reached, &search.reached, struct stop, by_host) {
        tree_remove(&search.reached, &reached->by_host);
        DELETE(&network->context->store, reached);
    }
    return stops;
}

static int ends_order(const void *key, const struct tree_node *node)
{
    const ckit_term *const *a = key, *const *b = OWNER(node, struct known_route, node)->ends;
    int order = ckit_compare(a[0], b[0]);

    return order ? order : ckit_compare(a[1], b[1]);
}

void network_route(struct network *network, const ckit_term *from, const ckit_term *to,
                   struct route *route)
{
    *route = (struct route){2, route->ends, {from, to}};
    if (network_latency(network, from, to) != CKIT_FOREVER)
        return;

    struct known_route *known =
        TREE_FIND(&network->routes, route->ends, ends_order, struct known_route, node);
    if (!known) {
        known = NEW(&network->context->store, struct known_route);
        known->ends[0] = term_keep(from);
        known->ends[1] = term_keep(to);
        known->stops = term_keep(find_stops(network, from, to));
        tree_insert(&network->routes, &known->node, known->ends, ends_order);
    }
    route->count = known->stops->count;
    route->stops = known->stops->args;
}

ckit_time network_distance(struct network *network, const ckit_term *from, const ckit_term *to)
{
    ckit_time distance = from == to ? 0 : network_latency(network, from, to);
    struct route route;

    if (distance != CKIT_FOREVER)
        return distance;
    network_route(network, from, to, &route);
    distance = route.count ? 0 : CKIT_FOREVER;
    for (uint32_t i = 1; i < route.count; i++)
        distance =
            time_after(distance, network_latency(network, route.stops[i - 1], route.stops[i]));
    return distance;
}

void network_forget_routes(struct network *network)
{
    struct store *store = &network->context->store;

    TREE_EACH (known, &network->routes, struct known_route, node) {
        tree_remove(&network->routes, &known->node);
        term_release(store, known->ends[0]);
        term_release(store, known->ends[1]);
        term_release(store, known->stops);
        DELETE(store, known);
    }
}
