/* Patrols, alone and in teams. */
#include "scene.h"

#include <math.h>

static struct scene scene;

static void close_scene(void)
{
    scene_close(&scene);
}

TestSuite(patrol, .fini = close_scene);

static void patrol_as_team(size_t area, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ckit_mover_patrol(scene.movers[i], area, (ckit_portion){i, count});
}

/* Asserts that from `since_s` on `vertex` is visited every `period_s`. */
static void assert_visited_every(ckit_vertex vertex, double period_s, double since_s)
{
    double last_s = NAN;
    size_t gaps = 0;

    for (size_t i = 0; i < scene.event_count; i++) {
        const ckit_world_event *event = &scene.events[i];

        if (event->kind != CKIT_WORLD_VISITED || event->vertex != vertex || event->time_s < since_s)
            continue;
        if (!isnan(last_s)) {
            assert_near(event->time_s - last_s, period_s);
            gaps++;
        }
        last_s = event->time_s;
    }
    cr_assert_geq(gaps, 3);
}

Test(patrol, a_team_that_starts_together_spaces_itself_evenly)
{
    scene_open(&scene, ring_map(12, 5), (ckit_world_options){0});
    for (int i = 0; i < 3; i++)
        scene_add(&scene, (ckit_mover_options){.at = 7, .speed_m_s = 1});
    ckit_world_advance(scene.world, 3.3);
    patrol_as_team(CKIT_AREA_ALL, 3);
    ckit_world_advance(scene.world, 300);
    for (ckit_vertex vertex = 0; vertex < 12; vertex++)
        assert_visited_every(vertex, 20, 45);
}

Test(patrol, the_rest_close_the_gap_when_a_member_leaves)
{
    scene_open(&scene, ring_map(12, 5), (ckit_world_options){0});
    for (int i = 0; i < 3; i++)
        scene_add(&scene, (ckit_mover_options){.speed_m_s = 1});
    patrol_as_team(CKIT_AREA_ALL, 3);
    ckit_world_advance(scene.world, 102);
    ckit_mover_stop(scene.movers[2]);
    patrol_as_team(CKIT_AREA_ALL, 2);
    ckit_world_advance(scene.world, 400);
    assert_visited_every(0, 30, 145);
}

Test(patrol, one_mover_goes_round_a_grid_without_a_wasted_step)
{
    scene_open(&scene, open_grid(4), (ckit_world_options){0});
    scene_add(&scene, (ckit_mover_options){.at = 5, .speed_m_s = 1});
    patrol_as_team(CKIT_AREA_ALL, 1);
    ckit_world_advance(scene.world, 100);
    assert_near(ckit_world_idleness(scene.world, CKIT_AREA_ALL).worst_s, 16);
}

Test(patrol, a_team_covers_a_large_grid_in_little_more_than_the_least_time)
{
    scene_open(&scene, open_grid(100), (ckit_world_options){0});
    for (int i = 0; i < 8; i++)
        scene_add(&scene, (ckit_mover_options){.speed_m_s = 1});
    patrol_as_team(CKIT_AREA_ALL, 8);
    ckit_world_advance(scene.world, 4000);
    cr_assert_lt(ckit_world_idleness(scene.world, CKIT_AREA_ALL).worst_s, 1.25 * 100 * 100 / 8);
}

Test(patrol, ground_and_air_keep_to_the_areas_own_edges_though_portions_change)
{
    /* The way from 8 to 0 through 9 is far shorter, and so is any straight line. */
    ckit_area_options arc = {.vertices = (ckit_vertex[]){0, 1, 2, 3, 4, 5, 6, 7, 8},
                             .vertex_count = 9};

    scene_open(&scene, ring_map(10, 5), (ckit_world_options){.areas = &arc, .area_count = 1});
    scene_add(&scene, (ckit_mover_options){.at = 0, .speed_m_s = 1});
    scene_add(&scene, (ckit_mover_options){.at = 8, .speed_m_s = 1, .flies = true});
    for (size_t round = 1; round <= 20; round++) {
        ckit_mover_patrol(scene.movers[0], 1, (ckit_portion){round % 3, 3});
        ckit_mover_patrol(scene.movers[1], 1, (ckit_portion){round % 2, 2});
        ckit_world_advance(scene.world, 37.3 * (double)round);
    }
    cr_assert_gt(scene_count(&scene, CKIT_WORLD_VISITED), 200);
    for (size_t i = 0; i < scene.event_count; i++) {
        const ckit_motion *motion = &scene.events[i].motion;

        cr_assert_neq(scene.events[i].vertex, 9);
        cr_assert_lt(hypot(motion->to.x_m - motion->from.x_m, motion->to.y_m - motion->from.y_m),
                     5.001);
    }
}

Test(patrol, a_scattered_area_is_joined_by_other_edges_or_by_air)
{
    ckit_area_options corners[] = {{.vertices = (ckit_vertex[]){0, 2}, .vertex_count = 2},
                                   {.vertices = (ckit_vertex[]){1, 3}, .vertex_count = 2}};

    scene_open(&scene, ring_map(4, 10), (ckit_world_options){.areas = corners, .area_count = 2});
    ckit_mover_patrol(scene_add(&scene, (ckit_mover_options){.speed_m_s = 1}), 1,
                      (ckit_portion){0});
    ckit_world_advance(scene.world, 200);
    assert_visited_every(2, 40, 0);
    ckit_mover_stop(scene.movers[0]);
    ckit_mover_patrol(scene_add(&scene, (ckit_mover_options){.speed_m_s = 1, .flies = true}), 2,
                      (ckit_portion){0});
    ckit_world_advance(scene.world, 400);
    assert_visited_every(3, 2 * sqrt(200), 201);
}

Test(patrol, on_the_ground_it_covers_what_it_can_reach)
{
    scene_open(&scene, map_from("type octile height 1 width 6 map ..@..."),
               (ckit_world_options){0});
    scene_add(&scene, (ckit_mover_options){.at = 3, .speed_m_s = 1});
    patrol_as_team(CKIT_AREA_ALL, 1);
    ckit_world_advance(scene.world, 30);
    assert_visited_every(4, 4, 0);
    assert_near(ckit_world_idleness(scene.world, CKIT_AREA_ALL).worst_s, 30);
}

Test(patrol, an_area_of_one_vertex_is_guarded_by_standing_on_it)
{
    ckit_area_options post = {.vertices = (ckit_vertex[]){2}, .vertex_count = 1};

    scene_open(&scene, line_map(3, 10), (ckit_world_options){.areas = &post, .area_count = 1});
    scene_add(&scene, (ckit_mover_options){.speed_m_s = 1});
    scene_add(&scene, (ckit_mover_options){.speed_m_s = 1, .flies = true});
    patrol_as_team(1, 2);
    ckit_world_advance(scene.world, 1000);
    assert_near(ckit_world_idleness(scene.world, 1).worst_s, 20);
    cr_assert(isinf(ckit_world_next_s(scene.world)));
}
