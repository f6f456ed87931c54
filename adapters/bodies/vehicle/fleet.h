/* The inside of a fleet. */
#ifndef VEHICLE_FLEET_H
#define VEHICLE_FLEET_H

#include <ckit/private/movers.h>
#include <ckit/vehicle.h>

#define WHOLE_MAP "all"

/* Formats that C callers and mission files get alike. */
#define OFF_THE_MAP "vertex %lld is not on the map, whose vertices are 0 to %zu"
#define NOT_A_VERTEX "expected a vertex: a whole number from 0 to %zu"
#define SPEED_RANGE "a speed must be from %g to %g metres a second"

struct name_list {
    const char **items;
    size_t count;
};

struct ckit_fleet {
    ckit *kit;
    const ckit_map *map;
    ckit_world *world;
    struct name_list areas, targets;   /* by their numbers in the world */
    bool is_spotted[CKIT_MAX_TARGETS]; /* only a target's first sighting is news */
    bool is_part; /* other processes have the rest of the vehicles, in worlds of their own */
    struct vehicle *vehicles;
    ckit_id timer;
    double timer_s; /* the world's time that the timer is set for */
};

/* Where a name is in the list, or the list's count. */
size_t name_list_index(const struct name_list *names, const char *text);

/* The name that a term spells, so that patrol(7) finds the area "7". It is temporary. */
const char *fleet_spelling(ckit *kit, const ckit_term *term);

/* The vertex that `term` numbers, or CKIT_NO_VERTEX. */
ckit_vertex fleet_vertex(const ckit_map *map, const ckit_term *term);

/* Plays the world up to the present, which may end any vehicle's task. Call it before looking at
 * the world or changing it, and fleet_set_timer() after changing it. */
void fleet_catch_up(ckit_fleet *fleet);
void fleet_set_timer(ckit_fleet *fleet);

static inline double fleet_seconds(ckit_time time)
{
    return (double)time / (double)CKIT_SECONDS(1);
}

static inline bool fleet_allows_speed(double speed_m_s)
{
    return speed_m_s >= CKIT_MIN_SPEED_M_S && speed_m_s <= CKIT_MAX_SPEED_M_S;
}

#endif
