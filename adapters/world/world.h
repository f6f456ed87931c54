/* The inside of a world. Nothing ticks: each mover and target is on an agenda for the next moment
 * at which something can change for it, and being woken early does no harm. */
#ifndef WORLD_WORLD_H
#define WORLD_WORLD_H

#include "idleness.h"
#include "motion.h"

struct ckit_world {
    const ckit_map *map;
    double now_s;
    struct min_queue agenda; /* the targets by index, and after them the movers */
    struct search search;
    struct visits *visits; /* by vertex */
    struct area *areas;
    size_t area_count;
    struct target *targets;
    size_t target_count;
    ckit_mover **movers;
    size_t mover_count, mover_capacity;
    uint64_t *covered; /* by vertex: `cover_round` while a teammate covers it; see pursuit.c */
    uint64_t cover_round;
    uint64_t random_state;
    bool targets_roam;
    void (*observe)(void *context, const ckit_world_event *event);
    void *context;
};

/* Sees to it that the holder of `turn` on the agenda wakes by `time_s`, which may be infinity. */
void world_wake_by(ckit_world *world, uint32_t turn, double time_s);

/* Stamps an event with the time, and hands it to the observer. */
void world_report(const ckit_world *world, ckit_world_event event);

#endif
