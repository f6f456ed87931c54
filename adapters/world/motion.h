/* The geometry of steady movement. */
#ifndef WORLD_MOTION_H
#define WORLD_MOTION_H

#include <ckit/private/movers.h>
#include <math.h>

/* Whether two things are within some range, and when that next changes if both go on as they are.
 */
struct nearness {
    bool is_near;
    double changes_s;
};

static inline double point_distance_m(ckit_point one, ckit_point other)
{
    double x_m = one.x_m - other.x_m;
    double y_m = one.y_m - other.y_m;

    return sqrt(x_m * x_m + y_m * y_m);
}

static inline bool motion_is_still(const ckit_motion *motion)
{
    return isinf(motion->end_s);
}

ckit_motion motion_still(ckit_point at, double now_s);
ckit_motion motion_between(ckit_point from, ckit_point to, double now_s, double duration_s);

/* From 0 at its start to 1 at its end. Always 0 when still. */
double motion_progress(const ckit_motion *motion, double now_s);
ckit_point motion_position(const ckit_motion *motion, double now_s);

struct nearness motion_nearness(const ckit_motion *one, const ckit_motion *other, double range_m,
                                double now_s);

#endif
