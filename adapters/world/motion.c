/* Positions in time, and the exact moments at which two movements come within range and part. */
#include "motion.h"

/* Rounding must not decide whether something exactly at a range is within it, nor make a crossing
 * that has just been played look as if it were still to come. */
#define SLACK_M 1e-6
#define SLACK_S 1e-6

/* The least time after `now_s` that is safely later, however late that is. */
static double moment_after(double now_s)
{
    return now_s + fmax(SLACK_S, now_s * 1e-15);
}

ckit_motion motion_still(ckit_point at, double now_s)
{
    return (ckit_motion){at, at, now_s, INFINITY};
}

ckit_motion motion_between(ckit_point from, ckit_point to, double now_s, double duration_s)
{
    return (ckit_motion){from, to, now_s, fmax(now_s + duration_s, moment_after(now_s))};
}

double motion_progress(const ckit_motion *motion, double now_s)
{
    return fmin(1, (now_s - motion->start_s) / (motion->end_s - motion->start_s));
}

ckit_point motion_position(const ckit_motion *motion, double now_s)
{
    double progress = motion_progress(motion, now_s);

    return (ckit_point){motion->from.x_m + progress * (motion->to.x_m - motion->from.x_m),
                        motion->from.y_m + progress * (motion->to.y_m - motion->from.y_m)};
}

static ckit_point difference(ckit_point one, ckit_point other)
{
    return (ckit_point){one.x_m - other.x_m, one.y_m - other.y_m};
}

static double dot(ckit_point one, ckit_point other)
{
    return one.x_m * other.x_m + one.y_m * other.y_m;
}

static ckit_point displacement_each_second(const ckit_motion *motion)
{
    ckit_point whole = difference(motion->to, motion->from);
    double duration_s = motion->end_s - motion->start_s;

    return (ckit_point){whole.x_m / duration_s, whole.y_m / duration_s};
}

/* Solves |gap + drift t| = range for t. */
struct nearness motion_nearness(const ckit_motion *one, const ckit_motion *other, double range_m,
                                double now_s)
{
    ckit_point gap = difference(motion_position(one, now_s), motion_position(other, now_s));
    ckit_point drift = difference(displacement_each_second(one), displacement_each_second(other));
    double excess = dot(gap, gap) - (range_m + SLACK_M) * (range_m + SLACK_M);
    double rate = dot(drift, drift);

    if (rate < 1e-18)
        return (struct nearness){excess <= 0, INFINITY};

    double closest_in_s = -dot(gap, drift) / rate;
    double half_span_squared = closest_in_s * closest_in_s - excess / rate;

    if (half_span_squared < 0)
        return (struct nearness){false, INFINITY};

    double enters_s = now_s + closest_in_s - sqrt(half_span_squared);
    double leaves_s = now_s + closest_in_s + sqrt(half_span_squared);

    if (enters_s > moment_after(now_s))
        return (struct nearness){false, enters_s};
    if (leaves_s > moment_after(now_s))
        return (struct nearness){true, leaves_s};
    return (struct nearness){false, INFINITY};
}
