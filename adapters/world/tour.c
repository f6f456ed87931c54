/* Turns an order of visits into a walk, and keeps the walk for the next who needs it. */
#include "tour.h"

#include "motion.h"

bool tour_way(const struct tour *tour, struct search *search, ckit_vertex from, ckit_vertex to,
              struct route *route)
{
    if (tour_ignores_edges(tour)) {
        route->count = 0;
        return route_push(route, to) && (from == to || route_push(route, from));
    }
    area_search(tour->area, search, from, to);
    search_reach_m(search, to, INFINITY);
    return search_trace(search, to, route);
}

static double step_length_m(const struct tour *tour, const ckit_map *map, ckit_vertex from,
                            ckit_vertex to)
{
    if (from == to)
        return 0;
    if (tour->flies)
        return fmax(point_distance_m(map->positions[from], map->positions[to]), SHORTEST_WAY_M);
    return map_edge_length_m(map, from, to);
}

double tour_way_length_m(const struct tour *tour, const ckit_map *map, const struct route *route)
{
    double length_m = 0;

    for (size_t i = 1; i < route->count; i++)
        length_m += step_length_m(tour, map, route->vertices[i], route->vertices[i - 1]);
    return length_m;
}

static bool walk(struct tour *tour, struct search *search, const struct route *order)
{
    struct route way = {0};
    bool has_room = true;

    if (order->count == 1)
        return route_push(&tour->stops, order->vertices[0]);
    for (size_t i = 0; has_room && i < order->count; i++) {
        ckit_vertex next = order->vertices[(i + 1) % order->count];

        has_room = tour_way(tour, search, order->vertices[i], next, &way);
        while (has_room && way.count > 1)
            has_room = route_push(&tour->stops, way.vertices[--way.count]);
    }
    free(way.vertices);
    return has_room;
}

static bool measure(struct tour *tour, const ckit_map *map)
{
    const ckit_vertex *stops = tour->stops.vertices;
    size_t count = tour->stops.count;

    tour->offsets_m = calloc(count + 1, sizeof *tour->offsets_m);
    if (!tour->offsets_m)
        return false;
    for (size_t i = 0; i < count; i++)
        tour->offsets_m[i + 1] =
            tour->offsets_m[i] + step_length_m(tour, map, stops[i], stops[(i + 1) % count]);
    return true;
}

static bool plan(struct tour *tour, struct search *search)
{
    struct route order = {0};
    bool has_room = tour_order(tour, search, &order) && walk(tour, search, &order) &&
                    measure(tour, search->map);

    free(order.vertices);
    return has_room;
}

static void destroy(struct tour *tour)
{
    free(tour->stops.vertices);
    free(tour->offsets_m);
    free(tour);
}

const struct tour *tour_find(struct area *area, struct search *search, bool flies,
                             ckit_vertex vertex)
{
    ckit_vertex island = flies ? CKIT_NO_VERTEX : search->map->island[vertex];
    struct tour *tour;

    for (tour = area->tours; tour; tour = tour->next)
        if (tour->island == island)
            return tour;
    tour = calloc(1, sizeof *tour);
    if (!tour)
        return NULL;
    *tour = (struct tour){.next = area->tours, .area = area, .flies = flies, .island = island};
    if (!plan(tour, search)) {
        destroy(tour);
        return NULL;
    }
    area->tours = tour;
    return tour;
}

void tour_free_all(struct area *area)
{
    while (area->tours) {
        struct tour *tour = area->tours;

        area->tours = tour->next;
        destroy(tour);
    }
}
