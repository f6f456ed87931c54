/* The inside of a map: each vertex's edges lie together, by ascending neighbour. */
#ifndef WORLD_MAP_H
#define WORLD_MAP_H

#include <ckit/map.h>
#include <stdbool.h>

/* Nothing is shorter than this, so that every move takes time. */
#define SHORTEST_WAY_M 0.001

struct edge {
    ckit_vertex to;
    float length_m;
};

struct ckit_map {
    uint32_t vertex_count;
    ckit_point *positions;
    uint32_t *first_edge; /* by vertex, with one more at the end */
    struct edge *edges;
    ckit_vertex *island; /* by vertex: the lowest vertex that can be reached from it */
    bool is_grid;
    double least_stretch; /* the least ratio of an edge's length to its straight line */
};

/* A zeroed map with room for so many vertices and directed edges, or NULL. */
ckit_map *map_allocate(size_t vertex_count, size_t edge_count);

/* Derives islands and stretch, once the positions and edges are in place. */
void map_survey(ckit_map *map);

/* The length of the edge between two neighbours. */
double map_edge_length_m(const ckit_map *map, ckit_vertex from, ckit_vertex to);

/* A length that no route between the two is shorter than. */
double map_lower_bound_m(const ckit_map *map, ckit_vertex from, ckit_vertex to);

static inline const struct edge *map_edges(const ckit_map *map, ckit_vertex vertex)
{
    return map->edges + map->first_edge[vertex];
}

static inline const struct edge *map_edges_end(const ckit_map *map, ckit_vertex vertex)
{
    return map_edges(map, vertex + 1);
}

static inline bool map_connects(const ckit_map *map, ckit_vertex from, ckit_vertex to)
{
    return map->island[from] == map->island[to];
}

#endif
