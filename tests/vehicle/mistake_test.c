/* Mistakes in a mission's world, vehicles and tasks, and in options from C. */
#include "play.h"

#define ROVER "agents:\n  A:\n    vehicle: {at: 0}\n"

TestSuite(mistake, .fini = play_close);

Test(mistake, each_vertex_off_the_map_is_reported_where_it_stands)
{
    assert_text(play_mistakes(DEPOT "  areas: {yard: [1, 16, two]}\n"
                                    "  targets: [{name: t, at: -1}]\n"
                                    "agents:\n  A:\n    vehicle: {at: 99}\n"
                                    "    goals: [{do: goto(17)}]\n"),
                "mission:4:21: vertex 16 is not on the map, whose vertices are 0 to 15\n"
                "mission:4:25: expected a vertex: a whole number from 0 to 15\n"
                "mission:5:27: vertex -1 is not on the map, whose vertices are 0 to 15\n"
                "mission:8:19: vertex 99 is not on the map, whose vertices are 0 to 15\n"
                "mission:9:18: vertex 17 is not on the map, whose vertices are 0 to 15\n");
}

Test(mistake, an_unknown_area_or_target_in_a_task_gets_the_nearest_name)
{
    const char *text = DEPOT "  areas: {yard: [8]}\n  targets: [{name: thief, at: 1}]\n" ROVER
                             "    goals: [{do: patrol(yart)}]\n"
                             "script: [{at: 1s, agent: A, do: pursue(theif)}]\n";

    assert_has(play_mistakes(text), "mission:9:18: unknown area \"yart\"");
    assert_has(play_mistakes(text), "\"yard\"");
    assert_has(play_mistakes(text), "mission:10:33: unknown target \"theif\"");
}

Test(mistake, a_fault_in_the_map_is_reported_in_the_map)
{
    const char *text = "ckit: 1\nworld: {map: map}\n" ROVER;

    assert_has(play_mistakes(text), "mission:2:14: cannot read the map ");
    play_save_map("2 9 9 1 0 0\n0 0 0 1 1 E");
    assert_has(play_mistakes(text), "map:2:12: the map is cut off: expected the cost");
}

Test(mistake, a_vehicle_needs_a_world_a_place_and_a_speed)
{
    assert_has(play_mistakes("ckit: 1\n" ROVER), "mission:4:14: a vehicle needs a map");
    assert_has(play_mistakes(DEPOT "agents:\n  A: {vehicle: {speed: 1}}\n"), "mission:5:16: ");
    assert_has(play_mistakes(DEPOT "agents:\n  A: {vehicle: {at: 0, speed: 0}}\n"),
               "mission:5:31: a speed must be from 0.001 to 1000 metres a second");
    assert_has(play_mistakes(DEPOT "agents:\n  A: {vehicle: {at: 0, fly: true}}\n"), "flies");
}

Test(mistake, areas_and_targets_need_names_of_their_own_and_areas_need_vertices)
{
    assert_text(play_mistakes(DEPOT "  areas: {all: [1], none: []}\n"
                                    "  targets: [{name: t, at: 1}, {name: t, at: 2}]\n" ROVER),
                "mission:4:11: the area \"all\" is always the whole map: give this one another "
                "name\n"
                "mission:4:27: an area needs at least one vertex\n"
                "mission:5:38: two targets are named \"t\": each needs its own name\n");
}

Test(mistake, bad_options_from_c_are_refused_with_their_cause)
{
    ckit *kit = ckit_sim_create(NULL);
    ckit_agent *agent = ckit_agent_create(kit, "A", NULL);
    ckit_map *map =
        ckit_map_load(SOURCE_DIR "/examples/coalition/depot.graph", &(ckit_map_error){0});
    ckit_target_options target = {.at = 16};
    ckit_fleet_options options = {.targets = &target, .target_count = 1};
    ckit_fleet *fleet = ckit_fleet_create(kit, map, NULL, NULL);
    ckit_error error;

    cr_assert_null(ckit_fleet_create(kit, map, &options, &error));
    assert_has(error.message, "targets[0]: vertex 16 is not on the map");
    target.at = 0;
    cr_assert_null(ckit_fleet_create(kit, map, &options, &error));
    assert_has(error.message, "needs a name");
    cr_assert_null(
        ckit_fleet_add_vehicle(fleet, agent, &(ckit_vehicle_options){.speed_m_s = -1}, &error));
    cr_assert_eq(error.status, CKIT_INVALID);
    cr_assert_not_null(ckit_fleet_add_vehicle(fleet, agent, NULL, &error));
    cr_assert_null(ckit_fleet_add_vehicle(fleet, agent, NULL, &error));
    cr_assert_eq(error.status, CKIT_EXISTS);
    cr_assert_eq(ckit_run(kit, CKIT_FOREVER), CKIT_OK);
    ckit_destroy(kit);
    ckit_fleet_free(fleet);
    ckit_map_free(map);
}
