/* Fails each allocation in turn. */
#include "scarcity.h"
#include "scene.h"

#include <errno.h>
#include <string.h>

static void note_failure(void *has_failed, const ckit_world_event *event)
{
    *(bool *)has_failed |= event->kind == CKIT_WORLD_NO_MEMORY;
}

static bool patrol_and_pursue(ckit_world *world)
{
    ckit_mover *rover = ckit_world_add_mover(world, &(ckit_mover_options){.speed_m_s = 1});
    ckit_mover *drone =
        ckit_world_add_mover(world, &(ckit_mover_options){.speed_m_s = 1, .flies = true});

    if (!rover || !drone)
        return false;
    ckit_mover_patrol(rover, CKIT_AREA_ALL, (ckit_portion){1, 2});
    ckit_mover_patrol(drone, 1, (ckit_portion){0, 2});
    ckit_world_advance(world, 10);
    ckit_mover_pursue(rover, &(ckit_pursuit){.seen_at = 2, .portion = {1, 2}});
    ckit_world_advance(world, 30);
    return ckit_world_is_captured(world, 0);
}

static bool play(const char *text)
{
    bool has_failed = false;
    ckit_world_options options = {
        .areas = &(ckit_area_options){.vertices = (ckit_vertex[]){0, 2}, .vertex_count = 2},
        .area_count = 1,
        .targets = &(ckit_target_options){.at = 2},
        .target_count = 1,
        .observe = note_failure,
        .context = &has_failed};
    ckit_map_error error;
    ckit_map *map = ckit_map_parse(text, strlen(text), &error);
    ckit_world *world = map ? ckit_world_create(map, &options) : NULL;
    bool has_worked = world && patrol_and_pursue(world) && !has_failed;

    cr_assert(map || error.system_error == ENOMEM);
    ckit_world_free(world);
    ckit_map_free(map);
    return has_worked;
}

Test(memory, every_failed_allocation_is_reported_and_leaks_nothing)
{
    static const char *const maps[] = {"type octile height 3 width 4 map .... .@@. ....",
                                       "3 0 0 1 0 0  0 0 0 1 1 E 5  1 5 0 1 2 E 5  2 10 0 0"};

    for (size_t i = 0; i < 2; i++) {
        size_t failing = 0;

        do
            allocation_countdown = ++failing;
        while (!play(maps[i]) && failing < 1000);

        size_t left = allocation_countdown;

        allocation_countdown = 0;
        cr_assert_gt(left, 0, "failure %zu went unreported", failing);
        cr_assert(failing > 20 && failing < 1000);
    }
}
