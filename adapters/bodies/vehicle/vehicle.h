/* The inside of a vehicle. vehicle.c takes its instructions, price.c prices them, senses.c turns
 * what happens to it into facts, and pursuer.c follows the team's beliefs. */
#ifndef VEHICLE_VEHICLE_H
#define VEHICLE_VEHICLE_H

#include "fleet.h"

enum task_kind { TASK_GOTO, TASK_PATROL, TASK_PURSUE, TASK_KIND_COUNT };

struct task {
    enum task_kind kind;
    size_t object; /* a vertex, an area or a target; NO_OBJECT if the world has no such thing */
};

#define NO_OBJECT SIZE_MAX

struct pursuer {
    ckit_pursuit belief;
    ckit_truth is_target, is_seen; /* what the team holds of target(name) and seen(name) */
    ckit_id target_watch, seen_watch, leaders_watch;
    ckit_id capture_ask; /* whether a target that has gone was captured */
};

struct vehicle {
    struct vehicle *next;
    ckit_fleet *fleet;
    ckit_mover *mover;
    ckit_role *role; /* NULL once it is out of service */
    ckit_vertex at;

    ckit_id instruction; /* 0 when idle; the rest of this paragraph then means nothing */
    int32_t priority;
    struct task task;
    ckit_share share;
    struct pursuer pursuer;

    const ckit_term *origin; /* of its latest instruction; NULL before the first */
    bool has_seen_any;
    ckit_id captures_watch;
    struct pending_price *pending_prices;
};

/* What the kit calls, with the vehicle as context. */
extern const ckit_role_table vehicle_table;

/* Makes a vehicle whose `role` the caller sets. Fails as ckit_fleet_add_vehicle() does. */
struct vehicle *vehicle_create(ckit_fleet *fleet, const ckit_vehicle_options *options,
                               ckit_error *error);

/* What every vehicle offers. */
const ckit_term *vehicle_offer_pattern(ckit *kit, enum task_kind kind);
extern const ckit_offer_options vehicle_offer_options;

/* The kind of task that a term names, or TASK_KIND_COUNT. */
enum task_kind vehicle_task_kind(const ckit_term *task);

/* Reads a task that matches an offer. */
struct task vehicle_read_task(const ckit_fleet *fleet, const ckit_term *term);

/* Reports on the instruction that it holds. It is for the caller to stop the mover. */
void vehicle_finish(struct vehicle *vehicle, ckit_outcome outcome, const char *reason);

/* The `via` by which the vehicle sees the beliefs of `origin`. */
const char *vehicle_via(const struct vehicle *vehicle, const char *origin);

/* `name(target)`, as a fact's key. */
const ckit_term *vehicle_target_key(const struct vehicle *vehicle, const char *name, size_t target);

static inline bool vehicle_pursues(const struct vehicle *vehicle, size_t target)
{
    return vehicle->instruction && vehicle->task.kind == TASK_PURSUE &&
           vehicle->task.object == target;
}

static inline ckit_portion vehicle_portion(const struct vehicle *vehicle)
{
    return (ckit_portion){vehicle->share.k - 1, vehicle->share.n};
}

/* Ends a watch, if `watch` names one, and zeroes it. */
void vehicle_unwatch(const struct vehicle *vehicle, ckit_id *watch);

void vehicle_price(ckit_role *role, const ckit_instruction *instruction, void *context);
void vehicle_drop_prices(struct vehicle *vehicle);

void vehicle_sense(struct vehicle *vehicle, const ckit_world_event *event);
void vehicle_tell_place(const struct vehicle *vehicle);

/* Watches for captures through the origin of its latest instruction, unless it does already. */
void vehicle_listen_for_captures(struct vehicle *vehicle);

/* Forgets a target that it has learnt is captured, and ends its pursuit of it. */
void vehicle_learn_capture(struct vehicle *vehicle, size_t target);

void pursuer_begin(struct vehicle *vehicle);
void pursuer_take_share(struct vehicle *vehicle);
void pursuer_tell_place(const struct vehicle *vehicle);
void pursuer_end(struct vehicle *vehicle);

#endif
