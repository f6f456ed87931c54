/* Routes and travel times from wherever a mover is. */
#include "mover.h"

void travel_add_starts(const ckit_mover *mover)
{
    struct search *search = &mover->world->search;

    if (mover_is_on_vertex(mover)) {
        search_add_start(search, mover->ahead, 0);
        return;
    }

    double part = mover_edge_part(mover);

    search_add_start(search, mover->ahead,
                     (1 - part) * map_edge_length_m(search->map, mover->behind, mover->ahead));
    search_add_start(search, mover->behind,
                     part * map_edge_length_m(search->map, mover->ahead, mover->behind));
}

double travel_distance_m(const ckit_mover *mover, ckit_vertex vertex)
{
    struct search *search = &mover->world->search;

    if (mover->options.flies)
        return point_distance_m(mover_position(mover), search->map->positions[vertex]);
    if (!map_connects(search->map, mover->ahead, vertex))
        return INFINITY;
    search_begin(search, (struct search_rules){.goal = vertex});
    travel_add_starts(mover);
    return search_reach_m(search, vertex, INFINITY);
}

static ckit_vertex nearest_by_air(const ckit_mover *mover, const struct area *area)
{
    const ckit_point *positions = mover->world->map->positions;
    ckit_point here = mover_position(mover);
    ckit_vertex nearest = CKIT_NO_VERTEX;
    double least_m = INFINITY;

    for (size_t i = 0; i < area->count; i++) {
        double distance_m = point_distance_m(here, positions[area->vertices[i]]);

        if (distance_m < least_m) {
            least_m = distance_m;
            nearest = area->vertices[i];
        }
    }
    return nearest;
}

ckit_vertex travel_nearest(const ckit_mover *mover, const struct area *area)
{
    struct search *search = &mover->world->search;
    ckit_vertex vertex;

    if (mover_is_on_vertex(mover) && area_contains(area, mover->ahead))
        return mover->ahead;
    if (mover->options.flies)
        return nearest_by_air(mover, area);
    search_begin(search, (struct search_rules){.goal = CKIT_NO_VERTEX});
    travel_add_starts(mover);
    do
        vertex = search_next(search);
    while (vertex != CKIT_NO_VERTEX && !area_contains(area, vertex));
    return vertex;
}

enum steering travel_plan(ckit_mover *mover, ckit_vertex vertex)
{
    mover->route.count = 0;
    if (vertex == CKIT_NO_VERTEX || isinf(travel_distance_m(mover, vertex)))
        return STEERING_NO_WAY;

    bool has_room = mover->options.flies
                        ? route_push(&mover->route, vertex)
                        : search_trace(&mover->world->search, vertex, &mover->route);

    return has_room ? STEERING_GOES_ON : STEERING_NO_MEMORY;
}

double ckit_mover_time_to_vertex_s(const ckit_mover *mover, ckit_vertex vertex)
{
    return travel_distance_m(mover, vertex) / mover->options.speed_m_s;
}

double ckit_mover_time_to_area_s(const ckit_mover *mover, size_t area)
{
    ckit_vertex nearest = travel_nearest(mover, &mover->world->areas[area]);

    return nearest == CKIT_NO_VERTEX ? INFINITY : ckit_mover_time_to_vertex_s(mover, nearest);
}
