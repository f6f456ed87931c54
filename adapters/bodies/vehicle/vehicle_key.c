/* The mission key `vehicle`, and the checks on the tasks that vehicles offer. */
#include "vehicle.h"
#include "world_key.h"

static void read_options(ckit_mission *mission, const ckit_config *value,
                         ckit_vehicle_options *options)
{
    const struct world_settings *world = ckit_mission_settings(mission, WORLD_KEY);

    world_key_vertex(mission, world ? world->map : NULL, ckit_config_require(mission, value, "at"),
                     &options->at);
    world_key_speed(mission, ckit_config_get(value, "speed"), false, &options->speed_m_s);
    ckit_config_bool(mission, ckit_config_get(value, "flies"), &options->flies);
    if (ckit_config_number(mission, ckit_config_get(value, "sight"), 0, &options->sight_m) &&
        options->sight_m == 0)
        options->sight_m = -1; /* blind, where 0 would be the default */
}

static void *check(ckit_mission *mission, const ckit_config *value)
{
    static const char *const keys[] = {"at", "speed", "sight", "flies", NULL};
    ckit_vehicle_options *options = ckit_mission_allocate(mission, 1, sizeof *options);

    for (enum task_kind kind = 0; kind < TASK_KIND_COUNT; kind++)
        ckit_mission_declare(mission, vehicle_offer_pattern(ckit_mission_kit(mission), kind));
    if (!ckit_mission_config(mission, WORLD_KEY))
        ckit_mission_error(mission, value,
                           "a vehicle needs a map: add `world: {map: FILE}` at the top level");
    if (options && ckit_config_map(mission, value, keys))
        read_options(mission, value, options);
    return options;
}

static void check_vertex(ckit_mission *mission, const ckit_map *map, const ckit_term *vertex,
                         const ckit_config *node)
{
    if (!map || fleet_vertex(map, vertex) != CKIT_NO_VERTEX)
        return;
    if (ckit_kind_of(vertex) == CKIT_INT)
        ckit_mission_error(mission, node, OFF_THE_MAP, (long long)ckit_as_int(vertex),
                           ckit_map_vertex_count(map) - 1);
    else
        ckit_mission_error(mission, node, NOT_A_VERTEX, ckit_map_vertex_count(map) - 1);
}

static void check_name(ckit_mission *mission, const struct name_list *names, const char *what,
                       const ckit_term *term, const ckit_config *node)
{
    const char *name = fleet_spelling(ckit_mission_kit(mission), term);

    if (name_list_index(names, name) == names->count)
        ckit_mission_unknown(mission, node, what, name, names->items, names->count);
}

static void check_task(ckit_mission *mission, const ckit_term *task, const ckit_config *node)
{
    const struct world_settings *world = ckit_mission_settings(mission, WORLD_KEY);
    enum task_kind kind = vehicle_task_kind(task);

    if (!world || !ckit_is_ground(task))
        return;
    if (kind == TASK_GOTO)
        check_vertex(mission, world->map, ckit_arg(task, 0), node);
    else if (kind == TASK_PATROL)
        check_name(mission, &world->areas, "area", ckit_arg(task, 0), node);
    else if (kind == TASK_PURSUE)
        check_name(mission, &world->targets, "target", ckit_arg(task, 0), node);
}

static ckit_status create(ckit_mission *mission, void *settings, ckit_part *part)
{
    const struct world_settings *world = ckit_mission_settings(mission, WORLD_KEY);
    ckit_error error;
    struct vehicle *vehicle = vehicle_create(world->fleet, settings, &error);
    ckit_status status = CKIT_OK;

    if (!vehicle)
        return world_key_report(mission, &error);
    vehicle->role = ckit_part_role(part);
    ckit_part_plug(part, &vehicle_table, vehicle);
    for (enum task_kind kind = 0; status == CKIT_OK && kind < TASK_KIND_COUNT; kind++)
        status = ckit_part_offer(part, vehicle_offer_pattern(ckit_mission_kit(mission), kind),
                                 &vehicle_offer_options);
    return status;
}

const ckit_adapter *ckit_vehicle_adapter(void)
{
    static const ckit_adapter adapter = {.size = sizeof adapter,
                                         .key = "vehicle",
                                         .check = check,
                                         .check_task = check_task,
                                         .create = create};

    return &adapter;
}
