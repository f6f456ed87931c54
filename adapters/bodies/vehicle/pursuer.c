/* A pursuer watches the beliefs of whoever wants the pursuit, and hands them to its mover. The
 * first few members of a team also tell closing(target, k), the vertex that share k last visited,
 * so that the others can come in from other sides. */
#include "vehicle.h"

static const char *via(const struct vehicle *vehicle)
{
    return vehicle_via(vehicle, ckit_name(vehicle->origin));
}

static const ckit_term *closing_key(const struct vehicle *vehicle, const ckit_term *share)
{
    const ckit_fleet *fleet = vehicle->fleet;
    const ckit_term *arguments[] = {
        ckit_string(fleet->kit, fleet->targets.items[vehicle->task.object]), share};

    return ckit_compound(fleet->kit, "closing", 2, arguments);
}

static const ckit_term *closing_pattern(const struct vehicle *vehicle)
{
    return closing_key(vehicle, ckit_parse(vehicle->fleet->kit, "?k"));
}

void pursuer_tell_place(const struct vehicle *vehicle)
{
    ckit *kit = vehicle->fleet->kit;

    if (vehicle->share.n > 1 && vehicle->share.k <= CKIT_PURSUIT_LEADERS)
        ckit_tell(vehicle->role, closing_key(vehicle, ckit_int(kit, vehicle->share.k)),
                  ckit_int(kit, vehicle->at));
}

/* Catches up with the world, and says whether the request that `answer` is for still matters. */
static bool is_current(struct vehicle *vehicle, const ckit_id *request, const ckit_answer *answer)
{
    fleet_catch_up(vehicle->fleet);
    return *request == answer->id;
}

static void steer(struct vehicle *vehicle)
{
    ckit_mover_pursue(vehicle->mover, &vehicle->pursuer.belief);
    fleet_set_timer(vehicle->fleet);
}

static bool is_target_gone(const struct pursuer *pursuer)
{
    return pursuer->is_target == CKIT_FALSE && pursuer->is_seen == CKIT_FALSE;
}

static void on_capture_answer(ckit_role *role, const ckit_answer *answer, void *context)
{
    struct vehicle *vehicle = context;
    struct pursuer *pursuer = &vehicle->pursuer;

    (void)role;
    if (!is_current(vehicle, &pursuer->capture_ask, answer))
        return;
    pursuer->capture_ask = 0;
    if (answer->truth == CKIT_TRUE) {
        vehicle_learn_capture(vehicle, vehicle->task.object);
    } else if (is_target_gone(pursuer)) {
        vehicle_finish(vehicle, CKIT_FAILED, "nobody has seen the target in the last minute");
        ckit_mover_stop(vehicle->mover);
    }
    fleet_set_timer(vehicle->fleet);
}

/* A capture also takes the target's facts away, and news of the two may come in either order. */
static void ask_after_target(struct vehicle *vehicle)
{
    struct pursuer *pursuer = &vehicle->pursuer;

    if (is_target_gone(pursuer))
        pursuer->capture_ask =
            ckit_ask(vehicle->role, vehicle_target_key(vehicle, "captured", vehicle->task.object),
                     &(ckit_ask_options){.via = via(vehicle)}, on_capture_answer, vehicle);
}

static void on_target(ckit_role *role, const ckit_answer *answer, void *context)
{
    struct vehicle *vehicle = context;

    (void)role;
    if (!is_current(vehicle, &vehicle->pursuer.target_watch, answer))
        return;
    vehicle->pursuer.is_target = answer->truth;
    ask_after_target(vehicle);
}

static void on_seen(ckit_role *role, const ckit_answer *answer, void *context)
{
    struct vehicle *vehicle = context;
    struct pursuer *pursuer = &vehicle->pursuer;

    (void)role;
    if (!is_current(vehicle, &pursuer->seen_watch, answer))
        return;
    pursuer->is_seen = answer->truth;
    if (answer->count > 0)
        pursuer->belief.seen_at =
            fleet_vertex(vehicle->fleet->map, answer->solutions[0].facts[0].value);
    else if (answer->removed_count > 0)
        pursuer->belief.seen_at = CKIT_NO_VERTEX;
    steer(vehicle);
    ask_after_target(vehicle);
}

static void place_leader(struct pursuer *pursuer, const ckit_fact *closing, ckit_vertex vertex)
{
    int64_t k = ckit_as_int(ckit_arg(closing->key, 1));

    if (k >= 1 && k <= CKIT_PURSUIT_LEADERS)
        pursuer->belief.leaders[k - 1] = vertex;
}

static void on_leaders(ckit_role *role, const ckit_answer *answer, void *context)
{
    struct vehicle *vehicle = context;
    struct pursuer *pursuer = &vehicle->pursuer;

    (void)role;
    if (!is_current(vehicle, &pursuer->leaders_watch, answer))
        return;
    for (size_t i = 0; i < answer->removed_count; i++)
        place_leader(pursuer, answer->removed[i].facts, CKIT_NO_VERTEX);
    for (size_t i = 0; i < answer->count; i++) {
        const ckit_fact *closing = answer->solutions[i].facts;

        place_leader(pursuer, closing, fleet_vertex(vehicle->fleet->map, closing->value));
    }
    steer(vehicle);
}

static ckit_id watch(struct vehicle *vehicle, const ckit_term *pattern, ckit_answer_fn fn)
{
    return ckit_watch(vehicle->role, pattern, &(ckit_watch_options){.via = via(vehicle)}, fn,
                      vehicle);
}

void pursuer_take_share(struct vehicle *vehicle)
{
    struct pursuer *pursuer = &vehicle->pursuer;

    ckit_forget(vehicle->role, closing_pattern(vehicle));
    pursuer_tell_place(vehicle);
    if (vehicle->share.n > 1 && !pursuer->leaders_watch)
        pursuer->leaders_watch = watch(vehicle, closing_pattern(vehicle), on_leaders);
    pursuer->belief.portion = vehicle_portion(vehicle);
    steer(vehicle);
}

void pursuer_begin(struct vehicle *vehicle)
{
    struct pursuer *pursuer = &vehicle->pursuer;
    size_t target = vehicle->task.object;

    *pursuer = (struct pursuer){.belief = {.target = target, .seen_at = CKIT_NO_VERTEX},
                                .is_target = CKIT_UNKNOWN,
                                .is_seen = CKIT_UNKNOWN};
    for (size_t i = 0; i < CKIT_PURSUIT_LEADERS; i++)
        pursuer->belief.leaders[i] = CKIT_NO_VERTEX;

    /* A new watch repeats the captures so far, of which this target's may be one. */
    vehicle_unwatch(vehicle, &vehicle->captures_watch);
    vehicle_listen_for_captures(vehicle);
    pursuer->target_watch =
        watch(vehicle, vehicle_target_key(vehicle, "target", target), on_target);
    pursuer->seen_watch = watch(vehicle, vehicle_target_key(vehicle, "seen", target), on_seen);
    pursuer_take_share(vehicle);
}

void pursuer_end(struct vehicle *vehicle)
{
    struct pursuer *pursuer = &vehicle->pursuer;

    vehicle_unwatch(vehicle, &pursuer->target_watch);
    vehicle_unwatch(vehicle, &pursuer->seen_watch);
    vehicle_unwatch(vehicle, &pursuer->leaders_watch);
    pursuer->capture_ask = 0;
    ckit_forget(vehicle->role, closing_pattern(vehicle));
}
