/* The usual baseline for patrols, known as conscientious reactive: from each vertex, a vehicle goes
 * to the neighbour that it has itself left longest. */
#ifndef BENCH_PATROL_BASELINE_H
#define BENCH_PATROL_BASELINE_H

#include <ckit/map.h>

/* The trial: so many vehicles at 1 m/s, for so long. */
enum { PATROL_VEHICLES = 4, PATROL_DURATION_S = 2 * 60 * 60 };

static inline ckit_vertex patrol_start(const ckit_map *map, size_t vehicle, size_t count)
{
    return (ckit_vertex)(ckit_map_vertex_count(map) * vehicle / count);
}

/* The baseline's mean idleness in the trial, or NAN when out of memory. */
double patrol_baseline_idleness_s(const ckit_map *map);

#endif
