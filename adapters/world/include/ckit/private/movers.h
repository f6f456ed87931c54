/* A world: movers and fleeing targets on a map, in continuous time. It reads no clock and knows
 * nothing of the kit. Its owner gives orders, asks when something next happens, and advances it. */
#ifndef CKIT_PRIVATE_MOVERS_H
#define CKIT_PRIVATE_MOVERS_H

#include <ckit/world.h>

/* The physical part of a vehicle. It belongs to its world, and lasts as long. */
typedef struct ckit_mover ckit_mover;

typedef enum ckit_world_event_kind {
    CKIT_WORLD_MOVED,      /* the mover, or else the target, began `motion` */
    CKIT_WORLD_APPEARED,   /* the target appeared at `vertex` */
    CKIT_WORLD_VISITED,    /* the mover came to `vertex` */
    CKIT_WORLD_SIGHTED,    /* the mover sees the target, which is at or bound for `vertex` */
    CKIT_WORLD_LOST_SIGHT, /* it no longer does; `vertex` is as last sighted */
    /* Each of the rest ends the mover's order. */
    CKIT_WORLD_ARRIVED,  /* it is where ckit_mover_goto sent it */
    CKIT_WORLD_CAPTURED, /* it came within a metre of the target that it pursued, which is gone */
    CKIT_WORLD_NO_WAY,   /* no way leads where it was sent */
    CKIT_WORLD_NO_MEMORY
} ckit_world_event_kind;

/* Steady movement in a straight line. Standing still is one that ends at infinity. */
typedef struct ckit_motion {
    ckit_point from, to;
    double start_s, end_s;
} ckit_motion;

typedef struct ckit_world_event {
    ckit_world_event_kind kind;
    double time_s;
    void *mover_context; /* from the mover's options; NULL when no mover takes part */
    size_t target;       /* an index into the options' targets */
    ckit_vertex vertex;  /* for MOVED, where it is bound or stands, or CKIT_NO_VERTEX */
    ckit_motion motion;
} ckit_world_event;

typedef struct ckit_world_options {
    const ckit_area_options *areas;
    size_t area_count;
    const ckit_target_options *targets;
    size_t target_count;
    uint64_t seed; /* decides between ways of escape that are equally good */
    /* Targets ignore movers, and each roams a route that only the seed decides. Worlds that hold
     * different movers then agree on where the targets are. */
    bool targets_roam;
    /* Called only from ckit_world_advance. It may call ckit_world_is_captured and
     * ckit_mover_stop, and nothing else here. */
    void (*observe)(void *context, const ckit_world_event *event);
    void *context;
} ckit_world_options;

typedef struct ckit_mover_options {
    ckit_vertex at;
    double speed_m_s; /* above 0 */
    double sight_m;   /* in a straight line, through walls too; below 0 sees nothing */
    bool flies;       /* goes in straight lines, except on patrol */
    void *context;
} ckit_mover_options;

/* Part `index`, from 0, of `count`. A count of 0 is the whole. */
typedef struct ckit_portion {
    size_t index, count;
} ckit_portion;

/* How many of a team's pursuers, from its first portion on, the others take account of. */
enum { CKIT_PURSUIT_LEADERS = 4 };

/* What a pursuer believes. It steers by nothing else. */
typedef struct ckit_pursuit {
    size_t target;
    ckit_vertex seen_at; /* or CKIT_NO_VERTEX, to wait for news */
    ckit_portion portion;
    /* The vertex that each leading teammate last visited, by the index of its portion, or
     * CKIT_NO_VERTEX. The pursuer's own entry is ignored, and all are if its portion is the whole.
     */
    ckit_vertex leaders[CKIT_PURSUIT_LEADERS];
} ckit_pursuit;

/* Makes a world at time 0 on `map`, which must outlive it. `options` may be NULL, and is not kept.
 * Returns NULL when out of memory. Here and below, the caller sees to it that every vertex, area
 * and target exists and that every number is finite. */
CKIT_API ckit_world *ckit_world_create(const ckit_map *map, const ckit_world_options *options);

/* Frees a world and its movers. Accepts NULL. */
CKIT_API void ckit_world_free(ckit_world *world);

/* When the world next needs to be advanced, or infinity while nothing moves and nothing is due. */
CKIT_API double ckit_world_next_s(const ckit_world *world);

/* Plays everything up to `time_s`, which is finite. An earlier time than the world's own counts as
 * that. The size of the steps makes no difference to what happens. */
CKIT_API void ckit_world_advance(ckit_world *world, double time_s);

/* The target was captured in another world. The next ckit_world_advance takes it away. */
CKIT_API void ckit_world_learn_capture(ckit_world *world, size_t target);

/* Puts a mover on the map, with no order. Returns NULL when out of memory. */
CKIT_API ckit_mover *ckit_world_add_mover(ckit_world *world, const ckit_mover_options *options);

/* The time that the mover needs from where it is to `vertex`, or infinity if there is no way. */
CKIT_API double ckit_mover_time_to_vertex_s(const ckit_mover *mover, ckit_vertex vertex);

/* The same for the nearest vertex of an area. */
CKIT_API double ckit_mover_time_to_area_s(const ckit_mover *mover, size_t area);

/* The four orders follow. Each replaces the last as of the world's time, in mid-edge too, and is
 * acted on by the next ckit_world_advance. */

/* Takes the shortest route to `vertex`. */
CKIT_API void ckit_mover_goto(ckit_mover *mover, ckit_vertex vertex);

/* Goes round as much of the area as it can reach, without end, and by the area's own edges if they
 * connect it. Movers of one speed with different portions space themselves evenly. Repeat the order
 * to change the portion. */
CKIT_API void ckit_mover_patrol(ckit_mover *mover, size_t area, ckit_portion portion);

/* Closes in on where the target was seen, from another side than any teammate who is nearer, and
 * searches round that place if the target is not there. Repeat the order when a belief changes. */
CKIT_API void ckit_mover_pursue(ckit_mover *mover, const ckit_pursuit *pursuit);

/* Stands where it is. */
CKIT_API void ckit_mover_stop(ckit_mover *mover);

/* Stops it for good: it no longer sees, frightens or guards anything. Give it no order after. */
CKIT_API void ckit_mover_retire(ckit_mover *mover);

#endif
