/* The world that a fleet of vehicles moves in: its areas and targets, and what became of them. */
#ifndef CKIT_WORLD_H
#define CKIT_WORLD_H

#include <ckit/map.h>

typedef struct ckit_world ckit_world;

/* Area 0 is the whole map. Those of the options follow it, from 1. */
enum { CKIT_AREA_ALL = 0 };

typedef struct ckit_area_options {
    const ckit_vertex *vertices; /* at least one; copied, and repeats count once */
    size_t vertex_count;
    uint64_t reserved[4];
} ckit_area_options;

/* A target keeps to the map's ways. While movers see it, it flees to whichever neighbouring vertex
 * is farthest from the nearest of them, and it turns only at vertices. */
typedef struct ckit_target_options {
    ckit_vertex at;
    double appears_s;
    double speed_m_s; /* 0 stays where it is */
    uint64_t reserved[4];
} ckit_target_options;

/* The time since a vertex was last visited, over an area's vertices and over the run so far. Every
 * vertex counts as visited at time 0, and for as long as a mover stands on it. */
typedef struct ckit_idleness {
    double mean_s, worst_s;
} ckit_idleness;

/* The idleness of an area, up to the world's time. Takes time in proportion to the area. */
CKIT_API ckit_idleness ckit_world_idleness(const ckit_world *world, size_t area);

/* Whether a pursuer has captured the target. */
CKIT_API bool ckit_world_is_captured(const ckit_world *world, size_t target);

#endif
