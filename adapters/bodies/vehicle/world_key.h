/* The mission key `world`, as its vehicles see it. */
#ifndef VEHICLE_WORLD_KEY_H
#define VEHICLE_WORLD_KEY_H

#include "fleet.h"

#define WORLD_KEY "world"

struct world_settings {
    ckit_map *map;                   /* NULL if it could not be read */
    struct name_list areas, targets; /* the areas begin with the whole map */
    ckit_fleet_options options;
    ckit_fleet *fleet; /* once the mission has started */
};

/* These report and store as the ckit_config functions do. Without a map, any vertex passes. */
void world_key_vertex(ckit_mission *mission, const ckit_map *map, const ckit_config *node,
                      ckit_vertex *vertex);
void world_key_speed(ckit_mission *mission, const ckit_config *node, bool may_stand,
                     double *speed_m_s);

/* Reports a failure to start, and returns its status. */
ckit_status world_key_report(ckit_mission *mission, const ckit_error *error);

#endif
