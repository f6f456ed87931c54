/* The order in which a tour visits its vertices: always the nearest one next, and then, where a
 * table of all distances is affordable, shortened by local changes until none helps. */
#include "motion.h"
#include "tour.h"

enum {
    MOST_VERTICES_TO_SHORTEN = 400,
    MOST_SEARCH_STEPS_TO_SHORTEN = 4000000,
    LONGEST_STRETCH_TO_MOVE = 3
};

#define LEAST_GAIN 1e-9 /* as a part of the longest distance, so that rounding is never a gain */

/* The area's index of the unvisited vertex nearest to `from`, or its count if none is in reach. */
static size_t nearest_unvisited(const struct area *area, struct search *search, ckit_vertex from,
                                const bool *is_visited)
{
    ckit_vertex vertex;

    area_search(area, search, from, CKIT_NO_VERTEX);
    while ((vertex = search_next(search)) != CKIT_NO_VERTEX) {
        size_t index = area_index(area, vertex);

        if (index < area->count && !is_visited[index])
            return index;
    }
    return area->count;
}

/* An aircraft's tour takes in one island after another. */
static bool order_by_nearest(const struct tour *tour, struct search *search, struct route *order)
{
    const struct area *area = tour->area;
    bool *is_visited = calloc(area->count, sizeof *is_visited);
    bool has_room = is_visited != NULL;

    for (size_t first = 0; has_room && first < area->count; first++) {
        if (is_visited[first] ||
            (!tour->flies && search->map->island[area->vertices[first]] != tour->island))
            continue;
        for (size_t next = first; has_room && next < area->count;
             next = nearest_unvisited(area, search, area->vertices[next], is_visited)) {
            is_visited[next] = true;
            has_room = route_push(order, area->vertices[next]);
        }
    }
    free(is_visited);
    return has_room;
}

/* A cycle through the rows of a table of distances. */
struct cycle {
    size_t count;
    ckit_vertex vertices[MOST_VERTICES_TO_SHORTEN]; /* by row */
    size_t rows[MOST_VERTICES_TO_SHORTEN];          /* by position in the cycle */
    double least_gain_m;
    double table_m[];
};

static void fill_row(struct cycle *cycle, size_t row, const struct tour *tour,
                     struct search *search)
{
    const ckit_point *positions = search->map->positions;
    ckit_vertex from = cycle->vertices[row];

    area_search(tour->area, search, from, CKIT_NO_VERTEX);
    for (size_t column = 0; column < cycle->count; column++) {
        ckit_vertex to = cycle->vertices[column];
        double distance_m = tour_ignores_edges(tour)
                                ? point_distance_m(positions[from], positions[to])
                                : search_reach_m(search, to, INFINITY);

        /* The mean of the two directions, since stretches get reversed. */
        cycle->table_m[row * cycle->count + column] += distance_m / 2;
        cycle->table_m[column * cycle->count + row] += distance_m / 2;
        cycle->least_gain_m = fmax(cycle->least_gain_m, LEAST_GAIN * distance_m);
    }
}

/* The distance between two positions, of which the one past the last is the first. */
static double gap_m(const struct cycle *cycle, size_t one, size_t other)
{
    size_t count = cycle->count;

    return cycle->table_m[cycle->rows[one % count] * count + cycle->rows[other % count]];
}

static void reverse(struct cycle *cycle, size_t first, size_t last)
{
    for (; first < last; first++, last--) {
        size_t row = cycle->rows[first];

        cycle->rows[first] = cycle->rows[last];
        cycle->rows[last] = row;
    }
}

/* 2-opt: walks a stretch the other way, if that is shorter. */
static bool try_reversal(struct cycle *cycle, size_t first, size_t last)
{
    double gain_m = gap_m(cycle, first - 1, first) + gap_m(cycle, last, last + 1) -
                    gap_m(cycle, first - 1, last) - gap_m(cycle, first, last + 1);

    if (gain_m <= cycle->least_gain_m)
        return false;
    reverse(cycle, first, last);
    return true;
}

/* Or-opt: exchanges the stretch before `middle` with the one from it on, if that is shorter. */
static bool try_exchange(struct cycle *cycle, size_t first, size_t middle, size_t last)
{
    double gain_m = gap_m(cycle, first - 1, first) + gap_m(cycle, middle - 1, middle) +
                    gap_m(cycle, last, last + 1) - gap_m(cycle, first - 1, middle) -
                    gap_m(cycle, last, first) - gap_m(cycle, middle - 1, last + 1);

    if (gain_m <= cycle->least_gain_m)
        return false;
    reverse(cycle, first, middle - 1);
    reverse(cycle, middle, last);
    reverse(cycle, first, last);
    return true;
}

static bool shorten_once(struct cycle *cycle)
{
    bool is_shorter = false;

    for (size_t first = 1; first < cycle->count; first++) {
        for (size_t last = first + 1; last < cycle->count; last++) {
            is_shorter |= try_reversal(cycle, first, last);
            for (size_t size = 1; size <= LONGEST_STRETCH_TO_MOVE && first + size <= last; size++) {
                is_shorter |= try_exchange(cycle, first, first + size, last);
                is_shorter |= try_exchange(cycle, first, last + 1 - size, last);
            }
        }
    }
    return is_shorter;
}

static bool shorten(const struct tour *tour, struct search *search, struct route *order)
{
    size_t count = order->count;
    struct cycle *cycle = calloc(1, sizeof *cycle + count * count * sizeof *cycle->table_m);

    if (!cycle)
        return false;
    cycle->count = count;
    for (size_t row = 0; row < count; row++) {
        cycle->vertices[row] = order->vertices[row];
        cycle->rows[row] = row;
    }
    for (size_t row = 0; row < count; row++)
        fill_row(cycle, row, tour, search);
    while (shorten_once(cycle))
        continue;
    for (size_t position = 0; position < count; position++)
        order->vertices[position] = cycle->vertices[cycle->rows[position]];
    free(cycle);
    return true;
}

static bool can_afford_table(const struct tour *tour, const ckit_map *map, size_t count)
{
    bool searches_whole_map = !tour->flies && !tour->area->is_connected;

    return count <= MOST_VERTICES_TO_SHORTEN &&
           (!searches_whole_map || count * map->vertex_count <= MOST_SEARCH_STEPS_TO_SHORTEN);
}

bool tour_order(const struct tour *tour, struct search *search, struct route *order)
{
    if (!order_by_nearest(tour, search, order))
        return false;
    return !can_afford_table(tour, search->map, order->count) || shorten(tour, search, order);
}
