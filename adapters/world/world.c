/* A world's life, and its agenda. */
#include "world.h"

#include "mover.h"
#include "plumbing/array.h"
#include "target.h"
#include "tour.h"

static bool add_areas(ckit_world *world, const ckit_world_options *options)
{
    world->areas = calloc(options->area_count + 1, sizeof *world->areas);
    if (!world->areas)
        return false;
    world->area_count = options->area_count + 1;
    for (size_t i = 0; i < world->area_count; i++) {
        const ckit_area_options *listed = i == CKIT_AREA_ALL ? NULL : &options->areas[i - 1];

        if (!area_init(&world->areas[i], listed, &world->search))
            return false;
    }
    return true;
}

static bool add_targets(ckit_world *world, const ckit_world_options *options)
{
    if (options->target_count == 0)
        return true;
    world->targets = calloc(options->target_count, sizeof *world->targets);
    if (!world->targets || !min_queue_reserve(&world->agenda, options->target_count))
        return false;
    world->target_count = options->target_count;
    for (uint32_t i = 0; i < world->target_count; i++)
        target_init(world, i, &options->targets[i]);
    return true;
}

ckit_world *ckit_world_create(const ckit_map *map, const ckit_world_options *options)
{
    static const ckit_world_options defaults;
    ckit_world *world = calloc(1, sizeof *world);

    if (!world)
        return NULL;
    if (!options)
        options = &defaults;
    world->map = map;
    world->random_state = options->seed;
    world->targets_roam = options->targets_roam;
    world->observe = options->observe;
    world->context = options->context;
    world->visits = calloc(map->vertex_count, sizeof *world->visits);
    world->covered = calloc(map->vertex_count, sizeof *world->covered);
    if (world->visits && world->covered && search_init(&world->search, map) &&
        add_areas(world, options) && add_targets(world, options))
        return world;
    ckit_world_free(world);
    return NULL;
}

void ckit_world_free(ckit_world *world)
{
    if (!world)
        return;
    for (size_t i = 0; i < world->mover_count; i++)
        mover_destroy(world->movers[i]);
    for (size_t i = 0; i < world->area_count; i++) {
        tour_free_all(&world->areas[i]);
        area_free(&world->areas[i]);
    }
    free(world->movers);
    free(world->areas);
    free(world->targets);
    free(world->covered);
    free(world->visits);
    search_free(&world->search);
    min_queue_free(&world->agenda);
    free(world);
}

static bool make_room_for_mover(ckit_world *world)
{
    return MAKE_ROOM(world->movers, world->mover_capacity, world->mover_count + 1) &&
           min_queue_reserve(&world->agenda, world->target_count + world->mover_count + 1);
}

ckit_mover *ckit_world_add_mover(ckit_world *world, const ckit_mover_options *options)
{
    uint32_t turn = (uint32_t)(world->target_count + world->mover_count);
    ckit_mover *mover = make_room_for_mover(world) ? mover_create(world, turn, options) : NULL;

    if (mover)
        world->movers[world->mover_count++] = mover;
    return mover;
}

void world_wake_by(ckit_world *world, uint32_t turn, double time_s)
{
    if (isfinite(time_s))
        min_queue_offer(&world->agenda, turn, time_s);
}

void world_report(const ckit_world *world, ckit_world_event event)
{
    event.time_s = world->now_s;
    if (world->observe)
        world->observe(world->context, &event);
}

double ckit_world_next_s(const ckit_world *world)
{
    return world->agenda.count ? world->agenda.heap[0].key : INFINITY;
}

void ckit_world_advance(ckit_world *world, double time_s)
{
    time_s = fmax(time_s, world->now_s);
    while (ckit_world_next_s(world) <= time_s) {
        world->now_s = fmax(world->now_s, ckit_world_next_s(world));

        uint32_t turn = min_queue_take(&world->agenda);

        if (turn < world->target_count)
            target_wake(world, &world->targets[turn]);
        else
            mover_wake(world->movers[turn - world->target_count]);
    }
    world->now_s = time_s;
}

ckit_idleness ckit_world_idleness(const ckit_world *world, size_t area)
{
    return idleness_of_area(&world->areas[area], world->visits, world->now_s);
}

bool ckit_world_is_captured(const ckit_world *world, size_t target)
{
    return world->targets[target].state == TARGET_CAPTURED;
}

void ckit_world_learn_capture(ckit_world *world, size_t target)
{
    world->targets[target].is_captured_elsewhere = true;
    world_wake_by(world, (uint32_t)target, world->now_s);
}
