/* One group, whose one goal is patrol(all) with all of its members. */
#include "team.h"

#include "baseline.h"

#include <math.h>
#include <stdio.h>

static bool add_members(ckit_fleet *fleet, const ckit_map *map, ckit_agent *team, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        ckit_vehicle_options options = {.at = patrol_start(map, i, count), .speed_m_s = 1};
        char name[32];

        snprintf(name, sizeof name, "V%zu", i + 1);

        ckit_agent *member = ckit_agent_create(ckit_agent_kit(team), name, NULL);

        if (!member || ckit_add_member(team, member) != CKIT_OK ||
            !ckit_fleet_add_vehicle(fleet, member, &options, NULL))
            return false;
    }
    return true;
}

static bool form_team(ckit *kit, ckit_fleet *fleet, const ckit_map *map, size_t count)
{
    ckit_agent *team = ckit_agent_create(kit, "team", NULL);
    ckit_role *lead = team ? ckit_role_create(team, NULL) : NULL;

    return lead && add_members(fleet, map, team, count) &&
           ckit_set_team(team, "patrol", (ckit_team){CKIT_ALL, CKIT_ALL}) == CKIT_OK &&
           ckit_goal(lead, ckit_parse(kit, "patrol(all)"), NULL, NULL, NULL);
}

double patrol_team_idleness_s(const ckit_map *map, size_t count, double duration_s,
                              ckit_error *error)
{
    ckit *kit = ckit_sim_create(NULL);
    ckit_fleet *fleet = kit ? ckit_fleet_create(kit, map, NULL, NULL) : NULL;
    double idleness_s = NAN;

    *error = (ckit_error){.status = CKIT_NO_MEMORY, .message = "out of memory"};
    if (fleet && form_team(kit, fleet, map, count) &&
        ckit_run(kit, CKIT_SECONDS(duration_s)) == CKIT_OK)
        idleness_s = ckit_world_idleness(ckit_fleet_world(fleet), CKIT_AREA_ALL).mean_s;
    else if (kit && ckit_last_error(kit)->status != CKIT_OK)
        *error = *ckit_last_error(kit);
    ckit_destroy(kit);
    ckit_fleet_free(fleet);
    return idleness_s;
}
