/* The inside of a mover. mover.c moves it, travel.c finds its routes, sight.c looks, and patrol.c
 * and pursuit.c steer. */
#ifndef WORLD_MOVER_H
#define WORLD_MOVER_H

#include "world.h"

enum order { ORDER_NONE, ORDER_GOTO, ORDER_PATROL, ORDER_PURSUE };

/* How an order stands after a turn at steering. */
enum steering { STEERING_GOES_ON, STEERING_ARRIVED, STEERING_NO_WAY, STEERING_NO_MEMORY };

struct patrol {
    struct area *area;
    ckit_portion portion;
    const struct tour *tour; /* NULL until it has chosen where to join */
    size_t stop;             /* where it is on the tour, or is bound for */
    double joins_s;          /* it does not leave the stop where it joins before this */
};

struct chase {
    ckit_pursuit belief;
    ckit_vertex seen_before; /* the belief before this one, or CKIT_NO_VERTEX */
    size_t search_step;      /* 0 until it has found the place empty */
};

struct ckit_mover {
    ckit_world *world;
    uint32_t turn;
    ckit_mover_options options;

    /* On a vertex, `behind` and `ahead` are both that. Else a ground mover is on the edge between
     * them, and an aircraft has nothing behind. */
    ckit_vertex behind, ahead, last_visited;
    double edge_part; /* how much of the edge was behind it when its motion began */
    ckit_motion motion;
    struct route route;

    enum order order;
    bool must_plan; /* the order, or what it rests on, has changed */
    ckit_vertex destination;
    struct patrol patrol;
    struct chase chase;

    ckit_vertex sighted[]; /* by target: the place reported, or CKIT_NO_VERTEX when not in sight */
};

ckit_mover *mover_create(ckit_world *world, uint32_t turn, const ckit_mover_options *options);
void mover_destroy(ckit_mover *mover);
void mover_wake(ckit_mover *mover);
void mover_give_order(ckit_mover *mover, enum order order);
void mover_report(const ckit_mover *mover, ckit_world_event event);

static inline bool mover_is_on_vertex(const ckit_mover *mover)
{
    return mover->behind == mover->ahead;
}

ckit_point mover_position(const ckit_mover *mover);

/* How much of its edge is behind a ground mover. */
double mover_edge_part(const ckit_mover *mover);

/* On the ground, `vertex` is a neighbour of the one that it is on, or an end of its edge. */
void mover_head_for(ckit_mover *mover, ckit_vertex vertex);
void mover_halt(ckit_mover *mover);

/* Keeps the mover on its route. Returns false, with nothing done, once that has run out. */
bool mover_follow_route(ckit_mover *mover);

/* Starts the world's search from where a ground mover is. */
void travel_add_starts(const ckit_mover *mover);

/* The distance by the mover's shortest route, or infinity. */
double travel_distance_m(const ckit_mover *mover, ckit_vertex vertex);

/* The vertex of the area that the mover reaches soonest, or CKIT_NO_VERTEX. */
ckit_vertex travel_nearest(const ckit_mover *mover, const struct area *area);

/* Makes its route the shortest to `vertex`. */
enum steering travel_plan(ckit_mover *mover, ckit_vertex vertex);

/* Brings what the mover sees of one target up to date, and captures it if it can. */
void sight_update(ckit_mover *mover, size_t target);

enum steering patrol_steer(ckit_mover *mover);
enum steering pursuit_steer(ckit_mover *mover);

#endif
