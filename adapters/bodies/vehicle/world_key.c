/* The mission key `world`: a map, its areas and its targets. */
#include "world_key.h"

#include "notes.h"

#include <errno.h>
#include <string.h>

void world_key_vertex(ckit_mission *mission, const ckit_map *map, const ckit_config *node,
                      ckit_vertex *vertex)
{
    int64_t number = 0;

    if (!node || !map)
        return;

    size_t last = ckit_map_vertex_count(map) - 1;

    if (ckit_config_kind_of(node) != CKIT_CONFIG_INT)
        ckit_mission_error(mission, node, NOT_A_VERTEX, last);
    else if (ckit_config_int(mission, node, INT64_MIN, INT64_MAX, &number) &&
             (uint64_t)number > last)
        ckit_mission_error(mission, node, OFF_THE_MAP, (long long)number, last);
    else
        *vertex = (ckit_vertex)number;
}

void world_key_speed(ckit_mission *mission, const ckit_config *node, bool may_stand,
                     double *speed_m_s)
{
    if (ckit_config_number(mission, node, 0, speed_m_s) && !fleet_allows_speed(*speed_m_s) &&
        !(may_stand && *speed_m_s == 0))
        ckit_mission_error(mission, node, SPEED_RANGE, CKIT_MIN_SPEED_M_S, CKIT_MAX_SPEED_M_S);
}

static ckit_map *read_map(ckit_mission *mission, const ckit_config *node)
{
    const char *path = ckit_config_path(mission, node);
    ckit_map_error error;
    ckit_map *map = path ? ckit_map_load(path, &error) : NULL;

    if (map || !path)
        return map;
    if (error.system_error == ENOMEM)
        ckit_mission_no_memory(mission);
    else if (error.system_error)
        ckit_mission_error(mission, node, "cannot read the map %s: %s", path, error.message);
    else
        ckit_mission_report(mission, &(ckit_diagnostic){.severity = CKIT_ERROR,
                                                        .file = path,
                                                        .line = error.line,
                                                        .column = error.column,
                                                        .message = error.message});
    return NULL;
}

/* How many entries of a list or a map to read: none if they are too many. */
static size_t count_within(ckit_mission *mission, const ckit_config *node, size_t most,
                           const char *what)
{
    size_t count = ckit_config_count(node);

    if (count <= most)
        return count;
    ckit_mission_error(mission, node, "%zu %s are more than the limit of %zu", count, what, most);
    return 0;
}

static void read_area(ckit_mission *mission, const ckit_map *map, const ckit_config *node,
                      ckit_area_options *area)
{
    size_t count = ckit_config_count(node);

    if (!ckit_config_list(mission, node))
        return;
    if (count == 0) {
        ckit_mission_error(mission, node, "an area needs at least one vertex");
        return;
    }

    ckit_vertex *vertices = ckit_mission_allocate(mission, count, sizeof *vertices);

    for (size_t i = 0; vertices && i < count; i++)
        world_key_vertex(mission, map, ckit_config_item(node, i), &vertices[i]);
    *area = (ckit_area_options){.vertices = vertices, .vertex_count = count};
}

static void read_areas(ckit_mission *mission, struct world_settings *world, const ckit_config *node)
{
    bool is_map = ckit_config_map(mission, node, NULL);
    size_t count = is_map ? count_within(mission, node, CKIT_MAX_AREAS, "areas") : 0;
    ckit_area_options *areas = ckit_mission_allocate(mission, count + 1, sizeof *areas);
    const char **names = ckit_mission_allocate(mission, count + 1, sizeof *names);

    if (!areas || !names)
        return;
    names[CKIT_AREA_ALL] = WHOLE_MAP;
    for (size_t i = 0; i < count; i++) {
        const ckit_config *key = ckit_config_key(node, i);
        const char *name = ckit_config_name(mission, key);

        if (name && strcmp(name, WHOLE_MAP) == 0)
            ckit_mission_error(mission, key,
                               "the area \"" WHOLE_MAP "\" is always the whole map: "
                               "give this one another name");
        names[i + 1] = name ? name : "";
        read_area(mission, world->map, ckit_config_item(node, i), &areas[i]);
    }
    world->areas = (struct name_list){names, count + 1};
    world->options.areas = areas;
    world->options.area_count = count;
}

static void name_target(ckit_mission *mission, struct name_list *names, const ckit_config *node)
{
    const char *name = ckit_config_name(mission, node);

    if (name && name_list_index(names, name) < names->count)
        ckit_mission_error(mission, node, "two targets are named \"%s\": each needs its own name",
                           name);
    else if (name)
        names->items[names->count++] = name;
}

static void read_target(ckit_mission *mission, struct world_settings *world,
                        const ckit_config *node, ckit_target_options *target)
{
    static const char *const keys[] = {"name", "at", "appears", "speed", NULL};
    ckit_time appears = 0;

    if (!ckit_config_map(mission, node, keys))
        return;
    name_target(mission, &world->targets, ckit_config_require(mission, node, "name"));
    world_key_vertex(mission, world->map, ckit_config_require(mission, node, "at"), &target->at);
    world_key_speed(mission, ckit_config_get(node, "speed"), true, &target->speed_m_s);
    ckit_config_duration(mission, ckit_config_get(node, "appears"), &appears);
    target->appears_s = fleet_seconds(appears);
}

static void read_targets(ckit_mission *mission, struct world_settings *world,
                         const ckit_config *node)
{
    bool is_list = ckit_config_list(mission, node);
    size_t count = is_list ? count_within(mission, node, CKIT_MAX_TARGETS, "targets") : 0;
    ckit_target_options *targets = ckit_mission_allocate(mission, count + 1, sizeof *targets);

    world->targets.items = ckit_mission_allocate(mission, count + 1, sizeof *world->targets.items);
    if (!targets || !world->targets.items)
        return;
    for (size_t i = 0; i < count; i++)
        read_target(mission, world, ckit_config_item(node, i), &targets[i]);
    world->options.targets = targets;
    world->options.target_count = count;
}

/* The settings are returned after a mistake too, so that vehicles and tasks are still checked. */
static void *check(ckit_mission *mission, const ckit_config *value)
{
    static const char *const keys[] = {"map", "areas", "targets", NULL};
    struct world_settings *world = ckit_mission_allocate(mission, 1, sizeof *world);

    if (!world || !ckit_config_map(mission, value, keys))
        return NULL;
    world->map = read_map(mission, ckit_config_require(mission, value, "map"));
    read_areas(mission, world, ckit_config_get(value, "areas"));
    read_targets(mission, world, ckit_config_get(value, "targets"));
    world->options.seed = ckit_mission_seed(mission);
    world->options.targets_roam = ckit_mission_host(mission) != NULL;
    return world;
}

ckit_status world_key_report(ckit_mission *mission, const ckit_error *error)
{
    if (error->status == CKIT_NO_MEMORY)
        ckit_mission_no_memory(mission);
    else
        ckit_mission_error(mission, ckit_mission_config(mission, WORLD_KEY), "%s", error->message);
    return error->status;
}

static ckit_status create(ckit_mission *mission, void *settings, ckit_part *part)
{
    struct world_settings *world = settings;
    ckit_fleet_options options = world->options;
    ckit_error error;

    (void)part;
    options.area_names = world->areas.items + 1;
    options.target_names = world->targets.items;
    world->fleet = ckit_fleet_create(ckit_mission_kit(mission), world->map, &options, &error);
    return world->fleet ? CKIT_OK : world_key_report(mission, &error);
}

static const ckit_term *summarise(ckit_mission *mission, void *settings)
{
    const struct world_settings *world = settings;

    (void)mission;
    return note_world_summary(world->fleet);
}

static void destroy(void *settings)
{
    struct world_settings *world = settings;

    ckit_fleet_free(world->fleet);
    ckit_map_free(world->map);
}

const ckit_adapter *ckit_world_adapter(void)
{
    static const ckit_adapter adapter = {.size = sizeof adapter,
                                         .key = WORLD_KEY,
                                         .level = CKIT_KEY_OF_MISSION,
                                         .check = check,
                                         .create = create,
                                         .summary = summarise,
                                         .destroy = destroy};

    return &adapter;
}
