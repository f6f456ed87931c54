/* Sight, flight and capture. */
#include "scene.h"

#include <math.h>

/* A corridor three cells wide round a block. */
#define YARD                                                                      \
    "type octile height 14 width 14 map "                                         \
    ".............. .............. .............. ...@@@@@@@@... ...@@@@@@@@... " \
    "...@@@@@@@@... ...@@@@@@@@... ...@@@@@@@@... ...@@@@@@@@... ...@@@@@@@@... " \
    "...@@@@@@@@... .............. .............. .............."

static struct scene scene;

static void close_scene(void)
{
    scene_close(&scene);
}

TestSuite(pursuit, .fini = close_scene);

static void open_with_target(ckit_map *map, ckit_target_options target, uint64_t seed)
{
    scene_close(&scene);
    scene_open(&scene, map,
               (ckit_world_options){.targets = &target, .target_count = 1, .seed = seed});
}

static bool hunt(ckit_map *map, ckit_target_options target, ckit_mover_options each, size_t count)
{
    open_with_target(map, target, 0);
    while (count--)
        scene_add(&scene, each);
    return scene_hunt(&scene, target.at, 600);
}

Test(pursuit, a_passing_mover_sees_a_target_for_just_as_long_as_it_is_in_range)
{
    open_with_target(line_map(3, 10), (ckit_target_options){.at = 1}, 0);
    ckit_mover_goto(scene_add(&scene, (ckit_mover_options){.speed_m_s = 2, .sight_m = 3}), 2);
    ckit_world_advance(scene.world, 60);
    cr_assert_eq(scene_count(&scene, CKIT_WORLD_SIGHTED), 1);
    cr_assert_eq(scene_first(&scene, CKIT_WORLD_SIGHTED)->vertex, 1);
    assert_near(scene_first(&scene, CKIT_WORLD_SIGHTED)->time_s, 3.5);
    assert_near(scene_first(&scene, CKIT_WORLD_LOST_SIGHT)->time_s, 6.5);
    cr_assert_not(ckit_world_is_captured(scene.world, 0));
}

Test(pursuit, a_target_is_seen_when_it_appears_and_then_nothing_is_due)
{
    open_with_target(line_map(2, 10), (ckit_target_options){.at = 1, .appears_s = 30}, 0);
    scene_add(&scene, (ckit_mover_options){.speed_m_s = 1, .sight_m = 10});
    ckit_world_advance(scene.world, 30);
    assert_near(scene_first(&scene, CKIT_WORLD_SIGHTED)->time_s, 30);
    cr_assert(isinf(ckit_world_next_s(scene.world)));
}

Test(pursuit, a_target_flees_until_it_is_out_of_sight)
{
    open_with_target(line_map(9, 10), (ckit_target_options){.at = 1, .speed_m_s = 1}, 0);
    scene_add(&scene, (ckit_mover_options){.speed_m_s = 1, .sight_m = 25});
    ckit_world_advance(scene.world, 100);
    cr_assert_eq(scene_last(&scene, CKIT_WORLD_MOVED)->vertex, 3);
    cr_assert_eq(scene_last(&scene, CKIT_WORLD_LOST_SIGHT)->vertex, 3);
    cr_assert(isinf(ckit_world_next_s(scene.world)));
}

Test(pursuit, a_pursuer_captures_from_a_metre_away)
{
    cr_assert(hunt(line_map(3, 10), (ckit_target_options){.at = 2},
                   (ckit_mover_options){.speed_m_s = 1, .sight_m = 3}, 2));
    cr_assert_eq(scene_count(&scene, CKIT_WORLD_CAPTURED), 1);
    assert_near(scene_first(&scene, CKIT_WORLD_CAPTURED)->time_s, 19);
}

Test(pursuit, a_pursuer_goes_by_belief_and_not_by_the_truth)
{
    open_with_target(line_map(21, 10), (ckit_target_options){.at = 11}, 0);
    scene_add(&scene, (ckit_mover_options){.at = 10, .speed_m_s = 1, .sight_m = 3});
    cr_assert_not(scene_hunt(&scene, 0, 100.5));
    cr_assert_eq(scene_last(&scene, CKIT_WORLD_VISITED)->vertex, 0);
}

Test(pursuit, a_short_sighted_pursuer_searches_out_a_target_that_has_slipped_away)
{
    open_with_target(ring_map(12, 6), (ckit_target_options){.at = 6, .speed_m_s = 0.5}, 0);
    scene_add(&scene, (ckit_mover_options){.speed_m_s = 1, .sight_m = 2});
    cr_assert(scene_hunt(&scene, 5, 120));
}

Test(pursuit, an_aircraft_that_overtakes_a_target_turns_back_to_meet_it)
{
    /* The target leaves the hub by the long edge, and the aircraft passes wide of it. */
    const char *star = "6 0 0 1 0 0  0 0 0 2 1 W 4 2 E 60  1 0 -4 0  2 60 0 3 3 N 9 4 S 9 5 E 9 "
                       "3 60 9 0  4 60 -9 0  5 69 0 0";

    open_with_target(map_from(star), (ckit_target_options){.at = 0, .speed_m_s = 0.5}, 0);
    ckit_mover *drone = scene_add(
        &scene, (ckit_mover_options){.at = 1, .speed_m_s = 3, .sight_m = 5, .flies = true});

    cr_assert(scene_hunt(&scene, 0, 200));
    cr_assert_eq(scene_first(&scene, CKIT_WORLD_VISITED)->vertex, 2);
    cr_assert_eq(scene_last(&scene, CKIT_WORLD_VISITED)->vertex, 2);
    cr_assert_lt(ckit_mover_time_to_vertex_s(drone, 2), 1);
}

Test(pursuit, a_search_for_what_is_not_there_comes_to_an_end)
{
    open_with_target(ring_map(12, 6), (ckit_target_options){.appears_s = 1e6}, 0);
    scene_add(&scene, (ckit_mover_options){.speed_m_s = 1, .sight_m = 2});
    cr_assert_not(scene_hunt(&scene, 5, 1e5));
    assert_near(ckit_world_next_s(scene.world), 1e6);
}

Test(pursuit, two_pursuers_catch_on_a_ring_what_one_cannot)
{
    ckit_mover_options each = {.speed_m_s = 1, .sight_m = 100};

    for (ckit_vertex at = 2; at < 11; at++) {
        for (int tenths = 10; tenths <= 20; tenths += 5) {
            ckit_target_options target = {.at = at, .speed_m_s = tenths / 10.0};

            cr_assert_not(hunt(ring_map(12, 6), target, each, 1), "from %u at %d", at, tenths);
            cr_assert(hunt(ring_map(12, 6), target, each, 2), "from %u at %d", at, tenths);
        }
    }
}

Test(pursuit, two_pursuers_close_a_wide_corridor_from_both_ends)
{
    ckit_mover_options each = {.speed_m_s = 1, .sight_m = 100};
    ckit_target_options target = {.at = 60, .speed_m_s = 1.5};

    cr_assert_not(hunt(map_from(YARD), target, each, 1));
    cr_assert(hunt(map_from(YARD), target, each, 2));
}

Test(pursuit, a_team_larger_than_its_leaders_still_closes_in)
{
    cr_assert(hunt(ring_map(12, 6), (ckit_target_options){.at = 4, .speed_m_s = 2},
                   (ckit_mover_options){.speed_m_s = 1, .sight_m = 100}, 7));
}

Test(pursuit, a_second_aircraft_comes_in_from_the_far_side)
{
    ckit_pursuit belief = {
        .seen_at = 4, .portion = {1, 2}, .leaders = {1, 0, CKIT_NO_VERTEX, CKIT_NO_VERTEX}};

    open_with_target(ring_map(12, 6), (ckit_target_options){.at = 4}, 0);
    ckit_mover_pursue(scene_add(&scene, (ckit_mover_options){.speed_m_s = 1, .flies = true}),
                      &belief);
    ckit_world_advance(scene.world, 60);
    cr_assert_eq(scene_first(&scene, CKIT_WORLD_VISITED)->vertex, 5);
    cr_assert(ckit_world_is_captured(scene.world, 0));
}

/* A target between two equally good ways out, watched in steps of `step_s`. */
static ckit_vertex refuge(uint64_t seed, double step_s)
{
    open_with_target(map_from("4 0 0 1 0 0  0 0 0 1 1 E 5  1 5 0 2 2 N 5 3 S 5  2 5 5 0  3 5 -5 0"),
                     (ckit_target_options){.at = 1, .speed_m_s = 1}, seed);
    scene_add(&scene, (ckit_mover_options){.speed_m_s = 1, .sight_m = 6});
    for (int step = 1; step * step_s <= 20; step++)
        ckit_world_advance(scene.world, step * step_s);
    assert_near(scene_last(&scene, CKIT_WORLD_MOVED)->time_s, 5.25);
    return scene_last(&scene, CKIT_WORLD_MOVED)->vertex;
}

Test(pursuit, the_seed_alone_decides_between_equal_ways_out)
{
    size_t taken[4] = {0};

    for (uint64_t seed = 0; seed < 20; seed++) {
        ckit_vertex vertex = refuge(seed, 20);

        cr_assert_eq(refuge(seed, 0.01), vertex);
        taken[vertex]++;
    }
    cr_assert(taken[2] > 0 && taken[3] > 0 && taken[2] + taken[3] == 20);
}

Test(pursuit, a_retired_mover_neither_sees_nor_guards)
{
    open_with_target(line_map(1, 10), (ckit_target_options){.appears_s = 20}, 0);
    scene_add(&scene, (ckit_mover_options){.speed_m_s = 1, .sight_m = 3});
    ckit_world_advance(scene.world, 10);
    ckit_mover_retire(scene.movers[0]);
    ckit_world_advance(scene.world, 40);
    cr_assert_eq(scene_count(&scene, CKIT_WORLD_SIGHTED), 0);
    assert_near(ckit_world_idleness(scene.world, CKIT_AREA_ALL).worst_s, 30);
}

enum { ROUTE_STEPS = 40 };

/* Where target 1 of two that roam is bound, step by step. */
static void roam(uint64_t seed, bool is_troubled, ckit_vertex route[ROUTE_STEPS])
{
    const ckit_target_options targets[] = {{.at = 0, .speed_m_s = 1}, {.at = 12, .speed_m_s = 1}};
    size_t steps = 0;

    scene_close(&scene);
    scene_open(&scene, open_grid(5),
               (ckit_world_options){
                   .targets = targets, .target_count = 2, .seed = seed, .targets_roam = true});
    if (is_troubled) {
        ckit_mover_patrol(scene_add(&scene, (ckit_mover_options){.speed_m_s = 2, .sight_m = 9}),
                          CKIT_AREA_ALL, (ckit_portion){0});
        ckit_world_advance(scene.world, 5);
        ckit_world_learn_capture(scene.world, 0);
    }
    ckit_world_advance(scene.world, 2 * ROUTE_STEPS);
    for (size_t i = 0; i < scene.event_count && steps < ROUTE_STEPS; i++)
        if (scene.events[i].kind == CKIT_WORLD_MOVED && !scene.events[i].mover_context &&
            scene.events[i].target == 1)
            route[steps++] = scene.events[i].vertex;
    cr_assert_eq(steps, ROUTE_STEPS);
}

Test(pursuit, only_the_seed_decides_where_a_target_roams)
{
    ckit_vertex alone[ROUTE_STEPS], troubled[ROUTE_STEPS], reseeded[ROUTE_STEPS];

    roam(1, false, alone);
    roam(1, true, troubled);
    roam(2, false, reseeded);
    cr_assert_arr_eq(alone, troubled, sizeof alone);
    cr_assert_arr_neq(alone, reseeded, sizeof alone);
}

Test(pursuit, a_target_that_was_captured_elsewhere_goes_or_never_comes)
{
    const ckit_target_options targets[] = {{.speed_m_s = 1}, {.appears_s = 9, .speed_m_s = 1}};

    scene_open(&scene, line_map(3, 1),
               (ckit_world_options){.targets = targets, .target_count = 2, .targets_roam = true});
    scene_add(&scene, (ckit_mover_options){.speed_m_s = 1, .sight_m = 9});
    ckit_world_advance(scene.world, 5.5);
    ckit_world_learn_capture(scene.world, 0);
    ckit_world_learn_capture(scene.world, 1);
    ckit_world_advance(scene.world, 20);
    cr_assert(ckit_world_is_captured(scene.world, 0) && ckit_world_is_captured(scene.world, 1));
    assert_near(scene_first(&scene, CKIT_WORLD_LOST_SIGHT)->time_s, 5.5);
    cr_assert_eq(scene_count(&scene, CKIT_WORLD_APPEARED), 1);
    cr_assert(isinf(ckit_world_next_s(scene.world)));
}
