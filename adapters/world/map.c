/* A map's storage, and what follows from its edges. */
#include "map.h"

#include "motion.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

ckit_map *map_allocate(size_t vertex_count, size_t edge_count)
{
    ckit_map *map = calloc(1, sizeof *map);

    assert(vertex_count > 0);
    if (!map)
        return NULL;
    map->vertex_count = (uint32_t)vertex_count;
    map->positions = calloc(vertex_count, sizeof *map->positions);
    map->first_edge = calloc(vertex_count + 1, sizeof *map->first_edge);
    map->edges = calloc(edge_count + 1, sizeof *map->edges);
    map->island = calloc(vertex_count, sizeof *map->island);
    if (map->positions && map->first_edge && map->edges && map->island)
        return map;
    ckit_map_free(map);
    return NULL;
}

void ckit_map_free(ckit_map *map)
{
    if (!map)
        return;
    free(map->positions);
    free(map->first_edge);
    free(map->edges);
    free(map->island);
    free(map);
}

static ckit_vertex find_root(ckit_vertex *parents, ckit_vertex vertex)
{
    while (parents[vertex] != vertex) {
        parents[vertex] = parents[parents[vertex]];
        vertex = parents[vertex];
    }
    return vertex;
}

static void unite(ckit_vertex *parents, ckit_vertex one, ckit_vertex other)
{
    one = find_root(parents, one);
    other = find_root(parents, other);
    if (one < other)
        parents[other] = one;
    else
        parents[one] = other;
}

void map_survey(ckit_map *map)
{
    map->least_stretch = 1;
    for (ckit_vertex from = 0; from < map->vertex_count; from++)
        map->island[from] = from;
    for (ckit_vertex from = 0; from < map->vertex_count; from++) {
        for (const struct edge *edge = map_edges(map, from); edge < map_edges_end(map, from);
             edge++) {
            double straight_m = point_distance_m(map->positions[from], map->positions[edge->to]);

            if (edge->length_m < straight_m * map->least_stretch)
                map->least_stretch = edge->length_m / straight_m;
            unite(map->island, from, edge->to);
        }
    }
    for (ckit_vertex from = 0; from < map->vertex_count; from++)
        map->island[from] = find_root(map->island, from);
}

double map_edge_length_m(const ckit_map *map, ckit_vertex from, ckit_vertex to)
{
    const struct edge *edge = map_edges(map, from);

    while (edge->to != to)
        edge++;
    assert(edge < map_edges_end(map, from));
    return edge->length_m;
}

double map_lower_bound_m(const ckit_map *map, ckit_vertex from, ckit_vertex to)
{
    ckit_point one = map->positions[from];
    ckit_point other = map->positions[to];

    if (!map->is_grid)
        return map->least_stretch * point_distance_m(one, other);

    double across_m = fabs(one.x_m - other.x_m);
    double down_m = fabs(one.y_m - other.y_m);

    return fabs(across_m - down_m) + sqrtf(2) * (across_m < down_m ? across_m : down_m);
}

size_t ckit_map_vertex_count(const ckit_map *map)
{
    return map->vertex_count;
}

ckit_point ckit_map_position(const ckit_map *map, ckit_vertex vertex)
{
    return map->positions[vertex];
}

ckit_vertex ckit_map_neighbour(const ckit_map *map, ckit_vertex vertex, size_t index,
                               double *length_m)
{
    const struct edge *edges = map_edges(map, vertex);

    if (index >= (size_t)(map_edges_end(map, vertex) - edges))
        return CKIT_NO_VERTEX;
    *length_m = edges[index].length_m;
    return edges[index].to;
}
