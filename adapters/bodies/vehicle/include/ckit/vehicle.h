/* Vehicles on a map: bodies that offer goto(vertex), patrol(area) and pursue(target), from C or
 * from the mission keys `world` and `vehicle`. docs/vehicles.md says how they behave. */
#ifndef CKIT_VEHICLE_H
#define CKIT_VEHICLE_H

#include <ckit/mission.h>
#include <ckit/world.h>

#define CKIT_MAX_AREAS 10000
#define CKIT_MAX_TARGETS 1000
#define CKIT_MIN_SPEED_M_S 0.001 /* but a target's may also be 0 */
#define CKIT_MAX_SPEED_M_S 1000.0

/* The vehicles that share one world, which runs on their kit's clock. */
typedef struct ckit_fleet ckit_fleet;

typedef struct ckit_fleet_options {
    const ckit_area_options *areas; /* beside `all`, which exists already */
    const char *const *area_names;
    size_t area_count;
    const ckit_target_options *targets;
    const char *const *target_names;
    size_t target_count;
    uint64_t seed; /* decides between ways of escape that are equally good */
    /* Targets ignore vehicles, and each roams a route that only the seed decides, so that fleets on
     * several hosts agree on where they are. One goes when a vehicle hears of its capture. */
    bool targets_roam;
    uint64_t reserved[4];
} ckit_fleet_options;

typedef struct ckit_vehicle_options {
    ckit_vertex at;
    double speed_m_s; /* default 1 */
    double sight_m;   /* default 5; below 0 sees nothing */
    bool flies;
    uint64_t reserved[4];
} ckit_vehicle_options;

/* Makes a fleet with no vehicles yet. `map` must outlive it. `options` may be NULL, and is copied.
 * On failure returns NULL and fills `error`, unless that is NULL. */
CKIT_API ckit_fleet *ckit_fleet_create(ckit *kit, const ckit_map *map,
                                       const ckit_fleet_options *options, ckit_error *error);

/* Frees a fleet whose kit has been destroyed. Accepts NULL. */
CKIT_API void ckit_fleet_free(ckit_fleet *fleet);

/* Puts a vehicle on the map, as the role "vehicle" of an agent of the fleet's kit. Destroying the
 * role takes it out of service. `options` may be NULL. Fails as ckit_fleet_create() does. */
CKIT_API ckit_role *ckit_fleet_add_vehicle(ckit_fleet *fleet, ckit_agent *agent,
                                           const ckit_vehicle_options *options, ckit_error *error);

/* The world as of the kit's present time, for its idleness and captures. The kit must exist. */
CKIT_API const ckit_world *ckit_fleet_world(ckit_fleet *fleet);

/* The descriptors, for ckit_mission_options.adapters. `vehicle` needs `world`. */
CKIT_API const ckit_adapter *ckit_world_adapter(void);
CKIT_API const ckit_adapter *ckit_vehicle_adapter(void);

#endif
