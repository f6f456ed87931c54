/* Fails each of the kit's allocations in turn, while two vehicles patrol and then pursue. */
#include <ckit/vehicle.h>
#include <criterion/criterion.h>
#include <stdlib.h>

static void *allocate(size_t size, void *allocations_before_failure)
{
    return (*(long *)allocations_before_failure)-- == 0 ? NULL : malloc(size);
}

static void release(void *block, void *context)
{
    (void)context;
    free(block);
}

static bool add_member(ckit_fleet *fleet, ckit_agent *team, const char *name)
{
    ckit_agent *member = ckit_agent_create(ckit_agent_kit(team), name, NULL);

    return member && ckit_add_member(team, member) == CKIT_OK &&
           ckit_fleet_add_vehicle(fleet, member, &(ckit_vehicle_options){.sight_m = 40}, NULL);
}

static bool hunt(ckit *kit, ckit_fleet *fleet)
{
    ckit_agent *team = ckit_agent_create(kit, "team", NULL);
    ckit_role *lead = team ? ckit_role_create(team, NULL) : NULL;
    ckit_goal_options urgent = {.when = ckit_parse(kit, "target(?t)"), .act.priority = 1};

    return lead && add_member(fleet, team, "A") && add_member(fleet, team, "B") &&
           ckit_set_team(team, "pursue", (ckit_team){1, 2}) == CKIT_OK &&
           ckit_goal(lead, ckit_parse(kit, "patrol(all)"), NULL, NULL, NULL) &&
           ckit_goal(lead, ckit_parse(kit, "pursue(?t)"), &urgent, NULL, NULL) &&
           ckit_run(kit, CKIT_SECONDS(40)) == CKIT_OK &&
           ckit_world_is_captured(ckit_fleet_world(fleet), 0);
}

Test(memory, a_failed_allocation_stops_the_kit_and_leaks_nothing)
{
    ckit_map *map =
        ckit_map_load(SOURCE_DIR "/examples/coalition/depot.graph", &(ckit_map_error){0});
    ckit_fleet_options options = {.targets = &(ckit_target_options){.at = 1, .appears_s = 1},
                                  .target_count = 1,
                                  .target_names = (const char *[]){"t"}};
    long left = -1;
    ckit_allocator allocator = {allocate, release, &left};

    for (long failing = 0; left < 0; failing++) {
        left = failing;

        ckit *kit = ckit_sim_create(&(ckit_sim_options){.kit.allocator = &allocator});
        ckit_fleet *fleet = kit ? ckit_fleet_create(kit, map, &options, NULL) : NULL;
        bool is_captured = fleet && hunt(kit, fleet);

        cr_assert_eq(is_captured, left >= 0, "with allocation %ld failing", failing);
        cr_assert(!is_captured || failing > 0);
        ckit_destroy(kit);
        ckit_fleet_free(fleet);
    }
    ckit_map_free(map);
}
