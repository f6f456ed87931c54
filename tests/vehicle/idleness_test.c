/* A team's patrol against the baseline, on the public maps. */
#include "baseline.h"
#include "data.h"
#include "team.h"

#include <criterion/criterion.h>

Test(idleness, a_team_of_four_reaches_three_quarters_of_the_baseline_or_less)
{
    static const char *const names[] = {
        "data/maps/1r5.graph",          "data/maps/grid.graph",        "data/maps/example.graph",
        "data/maps/cumberland.graph",   "data/maps/DIAG_floor1.graph", "data/maps/broughton.graph",
        "data/maps/random-32-32-10.map"};

    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        ckit_map *map = ckit_map_load(test_data(names[i]), &(ckit_map_error){0});
        ckit_error error;

        cr_assert_not_null(map, "%s", names[i]);

        double ratio = patrol_team_idleness_s(map, PATROL_VEHICLES, PATROL_DURATION_S, &error) /
                       patrol_baseline_idleness_s(map);

        cr_assert(ratio > 0 && ratio <= 0.75, "%s: %g", names[i], ratio);
        ckit_map_free(map);
    }
}

Test(idleness, the_baseline_scores_half_its_period_where_each_vehicle_has_one_edge)
{
    static const char text[] = "8 0 0 1 0 0  0 0 0 1 1 E 10  1 10 0 0  2 0 1 1 3 E 10  3 10 1 0 "
                               "4 0 2 1 5 E 10  5 10 2 0  6 0 3 1 7 E 10  7 10 3 0";
    ckit_map *map = ckit_map_parse(text, sizeof text - 1, &(ckit_map_error){0});

    /* Each vertex is visited every 20 s. */
    cr_assert_float_eq(patrol_baseline_idleness_s(map), 10, 0.01);
    ckit_map_free(map);
}
