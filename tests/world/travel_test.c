/* Routes, movement and idleness. */
#include "data.h"
#include "scene.h"

#include <math.h>

#define ISLANDS "type octile height 1 width 5 map ..@.."

static struct scene scene;

static void close_scene(void)
{
    scene_close(&scene);
}

TestSuite(travel, .fini = close_scene);

Test(travel, a_ground_mover_keeps_to_the_edges_and_an_aircraft_does_not)
{
    scene_open(&scene, ring_map(4, 10), (ckit_world_options){0});

    ckit_mover *rover = scene_add(&scene, (ckit_mover_options){.speed_m_s = 2});
    ckit_mover *drone = scene_add(&scene, (ckit_mover_options){.speed_m_s = 2, .flies = true});

    assert_near(ckit_mover_time_to_vertex_s(rover, 2), 10);
    assert_near(ckit_mover_time_to_vertex_s(drone, 2), sqrt(50));
    ckit_mover_goto(rover, 2);
    ckit_mover_goto(drone, 2);
    ckit_world_advance(scene.world, 60);
    assert_near(scene_first(&scene, CKIT_WORLD_ARRIVED)->time_s, sqrt(50));
    assert_near(scene_last(&scene, CKIT_WORLD_ARRIVED)->time_s, 10);
    cr_assert_eq(scene_count(&scene, CKIT_WORLD_VISITED), 3);
    cr_assert(isinf(ckit_world_next_s(scene.world)));
}

Test(travel, a_mover_turns_in_mid_edge_and_pays_that_directions_cost)
{
    scene_open(&scene, map_from("2 0 0 1 0 0  0 0 0 1 1 E 10  1 10 0 1 0 W 30"),
               (ckit_world_options){0});

    ckit_mover *rover = scene_add(&scene, (ckit_mover_options){.speed_m_s = 1});

    ckit_mover_goto(rover, 1);
    ckit_world_advance(scene.world, 4);
    assert_near(ckit_mover_time_to_vertex_s(rover, 1), 6);
    assert_near(ckit_mover_time_to_vertex_s(rover, 0), 12);
    ckit_mover_goto(rover, 0);
    ckit_world_advance(scene.world, 60);
    cr_assert_eq(scene_count(&scene, CKIT_WORLD_VISITED), 1);
    assert_near(scene_first(&scene, CKIT_WORLD_ARRIVED)->time_s, 16);
}

Test(travel, a_stopped_mover_stays_in_mid_edge_and_goes_on_from_there)
{
    scene_open(&scene, line_map(3, 10), (ckit_world_options){0});

    ckit_mover *rover = scene_add(&scene, (ckit_mover_options){.speed_m_s = 1});

    ckit_mover_goto(rover, 2);
    ckit_world_advance(scene.world, 13);
    ckit_mover_stop(rover);
    ckit_world_advance(scene.world, 100);
    assert_near(scene_last(&scene, CKIT_WORLD_MOVED)->motion.to.x_m, 13);
    ckit_mover_goto(rover, 2);
    ckit_world_advance(scene.world, 200);
    assert_near(scene_first(&scene, CKIT_WORLD_ARRIVED)->time_s, 107);
}

Test(travel, a_mover_sent_where_it_is_arrives_at_once)
{
    scene_open(&scene, line_map(2, 10), (ckit_world_options){0});
    ckit_mover_goto(scene_add(&scene, (ckit_mover_options){.at = 1, .speed_m_s = 1}), 1);
    ckit_world_advance(scene.world, 0);
    cr_assert_eq(scene.event_count, 1);
    cr_assert_eq(scene_first(&scene, CKIT_WORLD_ARRIVED)->vertex, 1);
}

Test(travel, there_is_no_way_over_the_ground_to_another_island)
{
    ckit_area_options far_side = {.vertices = (ckit_vertex[]){2, 3}, .vertex_count = 2};

    scene_open(&scene, map_from(ISLANDS),
               (ckit_world_options){.areas = &far_side, .area_count = 1});

    ckit_mover *rover = scene_add(&scene, (ckit_mover_options){.speed_m_s = 1});
    ckit_mover *drone = scene_add(&scene, (ckit_mover_options){.speed_m_s = 1, .flies = true});

    cr_assert(isinf(ckit_mover_time_to_vertex_s(rover, 3)));
    cr_assert(isinf(ckit_mover_time_to_area_s(rover, 1)));
    assert_near(ckit_mover_time_to_area_s(drone, 1), 3);
    ckit_mover_goto(rover, 3);
    ckit_world_advance(scene.world, 1);
    ckit_mover_patrol(rover, 1, (ckit_portion){0});
    ckit_world_advance(scene.world, 2);
    cr_assert_eq(scene_count(&scene, CKIT_WORLD_NO_WAY), 2);
}

/* Bellman and Ford's method, which shares nothing with the world's. */
static void relax_all(const ckit_map *map, double *distances_m)
{
    for (bool is_shorter = true; is_shorter;) {
        is_shorter = false;
        for (ckit_vertex from = 0; from < ckit_map_vertex_count(map); from++) {
            double length_m;
            ckit_vertex to;

            for (size_t i = 0; (to = ckit_map_neighbour(map, from, i, &length_m)) != CKIT_NO_VERTEX;
                 i++) {
                is_shorter |= distances_m[from] + length_m < distances_m[to];
                distances_m[to] = fmin(distances_m[to], distances_m[from] + length_m);
            }
        }
    }
}

static void assert_routes_are_shortest(const char *name)
{
    ckit_map_error error;
    double distances_m[1024] = {0};

    scene_open(&scene, ckit_map_load(test_data(name), &error), (ckit_world_options){0});

    ckit_mover *rover = scene_add(&scene, (ckit_mover_options){.speed_m_s = 1});

    for (size_t i = 1; i < 1024; i++)
        distances_m[i] = INFINITY;
    relax_all(scene.map, distances_m);
    for (ckit_vertex to = 0; to < ckit_map_vertex_count(scene.map); to++)
        assert_near(ckit_mover_time_to_vertex_s(rover, to), distances_m[to]);
}

Test(travel, routes_are_shortest_where_costs_undercut_the_straight_line)
{
    assert_routes_are_shortest("data/maps/broughton.graph");
}

Test(travel, routes_are_shortest_on_a_grid)
{
    assert_routes_are_shortest("data/maps/random-32-32-10.map");
}

Test(travel, idleness_is_averaged_over_vertices_and_time)
{
    ckit_area_options middle = {.vertices = (ckit_vertex[]){1, 1}, .vertex_count = 2};

    scene_open(&scene, line_map(3, 10), (ckit_world_options){.areas = &middle, .area_count = 1});
    assert_near(ckit_world_idleness(scene.world, CKIT_AREA_ALL).mean_s, 0);
    ckit_mover_goto(scene_add(&scene, (ckit_mover_options){.speed_m_s = 1}), 2);
    ckit_world_advance(scene.world, 40);

    /* Vertex 0 is left for 40 s, vertex 1 for 10 s and 30 s, and vertex 2 for 20 s. */
    assert_near(ckit_world_idleness(scene.world, CKIT_AREA_ALL).mean_s,
                (800 + 50 + 450 + 200) / 40.0 / 3);
    assert_near(ckit_world_idleness(scene.world, CKIT_AREA_ALL).worst_s, 40);
    assert_near(ckit_world_idleness(scene.world, 1).mean_s, (50 + 450) / 40.0);
    assert_near(ckit_world_idleness(scene.world, 1).worst_s, 30);
}
