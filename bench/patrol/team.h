/* The patrol trial, run by a team of vehicles in a simulated kit. */
#ifndef BENCH_PATROL_TEAM_H
#define BENCH_PATROL_TEAM_H

#include <ckit/vehicle.h>

/* The mean idleness that `count` vehicles reach on patrol(all), or NAN after filling `error`. */
double patrol_team_idleness_s(const ckit_map *map, size_t count, double duration_s,
                              ckit_error *error);

#endif
