/* What happens to a vehicle in the world becomes its facts and its reports. */
#include "vehicle.h"

#define SIGHTING_LASTS CKIT_SECONDS(60)

void vehicle_tell_place(const struct vehicle *vehicle)
{
    ckit *kit = vehicle->fleet->kit;
    const ckit_term *self = ckit_string(kit, ckit_agent_name(ckit_role_agent(vehicle->role)));

    ckit_tell(vehicle->role, ckit_compound(kit, "at", 1, &self), ckit_int(kit, vehicle->at));
    if (vehicle->instruction && vehicle->task.kind == TASK_PURSUE)
        pursuer_tell_place(vehicle);
}

/* A sighting's minute starts when the target goes out of sight. So watching a target that stands
 * still takes no renewals, which would keep a simulation going for ever. */
static void tell_sighting(struct vehicle *vehicle, const ckit_world_event *event, ckit_time ttl)
{
    ckit *kit = vehicle->fleet->kit;
    ckit_change changes[] = {{.key = vehicle_target_key(vehicle, "target", event->target),
                              .value = ckit_bool(kit, true),
                              .ttl = ttl},
                             {.key = vehicle_target_key(vehicle, "seen", event->target),
                              .value = ckit_int(kit, event->vertex),
                              .ttl = ttl}};

    ckit_update(vehicle->role, 2, changes);
    vehicle->has_seen_any = true;
    vehicle_listen_for_captures(vehicle);
}

/* The captor tells and forgets in one step, so that nobody sees the target vanish uncaptured. */
static void close_case(struct vehicle *vehicle, size_t target, bool is_captor)
{
    ckit_change changes[] = {{.key = vehicle_target_key(vehicle, "target", target)},
                             {.key = vehicle_target_key(vehicle, "seen", target)},
                             {.key = vehicle_target_key(vehicle, "captured", target),
                              .value = ckit_bool(vehicle->fleet->kit, true)}};

    ckit_update(vehicle->role, is_captor ? 3 : 2, changes);
    if (vehicle_pursues(vehicle, target))
        vehicle_finish(vehicle, CKIT_DONE, NULL);
}

void vehicle_learn_capture(struct vehicle *vehicle, size_t target)
{
    if (vehicle_pursues(vehicle, target))
        ckit_mover_stop(vehicle->mover);
    if (vehicle->fleet->is_part && !ckit_world_is_captured(vehicle->fleet->world, target))
        ckit_world_learn_capture(vehicle->fleet->world, target);
    close_case(vehicle, target, false);
}

static void on_captures(ckit_role *role, const ckit_answer *answer, void *context)
{
    struct vehicle *vehicle = context;
    ckit_fleet *fleet = vehicle->fleet;

    (void)role;
    fleet_catch_up(fleet);
    for (size_t i = 0; i < answer->count; i++) {
        const ckit_fact *fact = &answer->solutions[i].facts[0];
        size_t target =
            name_list_index(&fleet->targets, fleet_spelling(fleet->kit, ckit_arg(fact->key, 0)));

        if (target < fleet->targets.count && ckit_as_bool(fact->value))
            vehicle_learn_capture(vehicle, target);
    }
    fleet_set_timer(fleet);
}

void vehicle_listen_for_captures(struct vehicle *vehicle)
{
    ckit_watch_options options = {0};

    if (vehicle->captures_watch || !vehicle->origin)
        return;
    options.via = vehicle_via(vehicle, ckit_name(vehicle->origin));
    vehicle->captures_watch =
        ckit_watch(vehicle->role, ckit_parse(vehicle->fleet->kit, "captured(?t)"), &options,
                   on_captures, vehicle);
}

void vehicle_sense(struct vehicle *vehicle, const ckit_world_event *event)
{
    switch (event->kind) {
    case CKIT_WORLD_VISITED:
        vehicle->at = event->vertex;
        vehicle_tell_place(vehicle);
        break;
    case CKIT_WORLD_SIGHTED:
        tell_sighting(vehicle, event, 0);
        break;
    case CKIT_WORLD_LOST_SIGHT:
        if (ckit_world_is_captured(vehicle->fleet->world, event->target))
            vehicle_learn_capture(vehicle, event->target); /* it has seen the capture */
        else
            tell_sighting(vehicle, event, SIGHTING_LASTS);
        break;
    case CKIT_WORLD_CAPTURED:
        close_case(vehicle, event->target, true);
        break;
    case CKIT_WORLD_ARRIVED:
        vehicle_finish(vehicle, CKIT_DONE, NULL);
        break;
    case CKIT_WORLD_NO_WAY:
        vehicle_finish(vehicle, CKIT_REFUSED, "no way leads there over the ground");
        break;
    case CKIT_WORLD_NO_MEMORY:
        vehicle_finish(vehicle, CKIT_FAILED, "out of memory");
        break;
    case CKIT_WORLD_MOVED:
    case CKIT_WORLD_APPEARED:
        break;
    }
}
