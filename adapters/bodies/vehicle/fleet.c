/* Runs a world on a kit's clock, with one timer that is set only while something is due. */
#include "fleet.h"

#include "notes.h"
#include "plumbing/error.h"
#include "vehicle.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

size_t name_list_index(const struct name_list *names, const char *text)
{
    size_t index = 0;

    while (index < names->count && strcmp(names->items[index], text) != 0)
        index++;
    return index;
}

const char *fleet_spelling(ckit *kit, const ckit_term *term)
{
    return ckit_kind_of(term) == CKIT_STRING ? ckit_name(term) : ckit_text(kit, term);
}

ckit_vertex fleet_vertex(const ckit_map *map, const ckit_term *term)
{
    uint64_t number = (uint64_t)ckit_as_int(term);

    if (ckit_kind_of(term) != CKIT_INT || number >= ckit_map_vertex_count(map))
        return CKIT_NO_VERTEX;
    return (ckit_vertex)number;
}

static void on_timer(ckit *kit, void *context)
{
    ckit_fleet *fleet = context;

    (void)kit;
    fleet->timer = 0;
    ckit_world_advance(fleet->world, fleet->timer_s); /* which the clock may have rounded down */
    fleet_catch_up(fleet);
}

void fleet_set_timer(ckit_fleet *fleet)
{
    double due_s = ckit_world_next_s(fleet->world);
    double due = due_s * (double)CKIT_SECONDS(1);

    if (fleet->timer && fleet->timer_s == due_s)
        return;
    if (fleet->timer)
        ckit_cancel(fleet->kit, fleet->timer);
    fleet->timer = 0;
    if (due >= (double)CKIT_FOREVER)
        return;

    ckit_time delay = llround(due) - ckit_now(fleet->kit);

    fleet->timer = ckit_after(fleet->kit, delay > 0 ? delay : 0, NULL, on_timer, fleet);
    fleet->timer_s = due_s;
}

void fleet_catch_up(ckit_fleet *fleet)
{
    ckit_world_advance(fleet->world, fleet_seconds(ckit_now(fleet->kit)));
    fleet_set_timer(fleet);
}

const ckit_world *ckit_fleet_world(ckit_fleet *fleet)
{
    fleet_catch_up(fleet);
    return fleet->world;
}

static void observe_world(void *fleet, const ckit_world_event *event)
{
    struct vehicle *vehicle = event->mover_context;

    if (vehicle && !vehicle->role)
        return;
    note_world_event(fleet, vehicle ? ckit_role_agent(vehicle->role) : NULL, event);
    if (vehicle)
        vehicle_sense(vehicle, event);
}

static bool check_area(const ckit_map *map, const ckit_area_options *area, size_t index,
                       ckit_error *error)
{
    if (area->vertex_count == 0)
        return fail(error, CKIT_INVALID, "areas[%zu] has no vertex", index);
    for (size_t i = 0; i < area->vertex_count; i++)
        if (area->vertices[i] >= ckit_map_vertex_count(map))
            return fail(error, CKIT_INVALID, "areas[%zu]: " OFF_THE_MAP, index,
                        (long long)area->vertices[i], ckit_map_vertex_count(map) - 1);
    return true;
}

static bool check_target(const ckit_map *map, const ckit_target_options *target, size_t index,
                         ckit_error *error)
{
    if (target->at >= ckit_map_vertex_count(map))
        return fail(error, CKIT_INVALID, "targets[%zu]: " OFF_THE_MAP, index, (long long)target->at,
                    ckit_map_vertex_count(map) - 1);
    if (target->speed_m_s != 0 && !fleet_allows_speed(target->speed_m_s))
        return fail(error, CKIT_INVALID, "targets[%zu]: " SPEED_RANGE, index, CKIT_MIN_SPEED_M_S,
                    CKIT_MAX_SPEED_M_S);
    if (!isfinite(target->appears_s) || target->appears_s < 0)
        return fail(error, CKIT_INVALID, "targets[%zu] must appear at 0 s or later", index);
    return true;
}

static bool check_world(const ckit_map *map, const ckit_world_options *world, ckit_error *error)
{
    if (world->area_count > CKIT_MAX_AREAS || world->target_count > CKIT_MAX_TARGETS)
        return fail(error, CKIT_LIMIT, "a world has at most %d areas and %d targets",
                    CKIT_MAX_AREAS, CKIT_MAX_TARGETS);
    for (size_t i = 0; i < world->area_count; i++)
        if (!check_area(map, &world->areas[i], i, error))
            return false;
    for (size_t i = 0; i < world->target_count; i++)
        if (!check_target(map, &world->targets[i], i, error))
            return false;
    return true;
}

/* Appends copies of `count` names. */
static bool add_names(struct name_list *names, ckit *kit, const char *const *texts, size_t count,
                      ckit_error *error)
{
    const char **items = realloc(names->items, (names->count + count + 1) * sizeof *items);

    if (!items)
        return fail_for_memory(error);
    names->items = items;
    for (size_t i = 0; i < count; i++) {
        const ckit_term *name = texts && texts[i] ? ckit_string(kit, texts[i]) : NULL;

        if (!name)
            return fail(error, CKIT_INVALID, "each area and target needs a name in UTF-8");
        if (name_list_index(names, texts[i]) < names->count)
            return fail(error, CKIT_EXISTS, "the name %s is taken", ckit_text(kit, name));
        items[names->count] = strdup(texts[i]);
        if (!items[names->count])
            return fail_for_memory(error);
        names->count++;
    }
    return true;
}

static void free_names(struct name_list *names)
{
    for (size_t i = 0; i < names->count; i++)
        free((void *)names->items[i]);
    free(names->items);
}

static bool furnish(ckit_fleet *fleet, const ckit_fleet_options *options, ckit_error *error)
{
    ckit_world_options world = {.areas = options->areas,
                                .area_count = options->area_count,
                                .targets = options->targets,
                                .target_count = options->target_count,
                                .seed = options->seed,
                                .targets_roam = options->targets_roam};
    ckit *kit = fleet->kit;

    if (!check_world(fleet->map, &world, error) ||
        !add_names(&fleet->areas, kit, (const char *[]){WHOLE_MAP}, 1, error) ||
        !add_names(&fleet->areas, kit, options->area_names, world.area_count, error) ||
        !add_names(&fleet->targets, kit, options->target_names, world.target_count, error))
        return false;
    fleet->is_part = world.targets_roam;
    world.observe = observe_world;
    world.context = fleet;
    fleet->world = ckit_world_create(fleet->map, &world);
    return (fleet->world && note_map(fleet, options)) || fail_for_memory(error);
}

ckit_fleet *ckit_fleet_create(ckit *kit, const ckit_map *map, const ckit_fleet_options *options,
                              ckit_error *error)
{
    static const ckit_fleet_options defaults;
    ckit_fleet *fleet = calloc(1, sizeof *fleet);

    if (!fleet) {
        fail_for_memory(error);
        return NULL;
    }
    fleet->kit = kit;
    fleet->map = map;
    if (!furnish(fleet, options ? options : &defaults, error)) {
        ckit_fleet_free(fleet);
        return NULL;
    }
    fleet_set_timer(fleet);
    return fleet;
}

void ckit_fleet_free(ckit_fleet *fleet)
{
    if (!fleet)
        return;
    while (fleet->vehicles) {
        struct vehicle *vehicle = fleet->vehicles;

        fleet->vehicles = vehicle->next;
        free(vehicle);
    }
    ckit_world_free(fleet->world);
    free_names(&fleet->areas);
    free_names(&fleet->targets);
    free(fleet);
}
