/* A team patrols by going round one tour, evenly spaced, and needs no talk to stay so. Portion k of
 * n owns a mark that was k/n of the way round at time 0 and has gone round at the mover's speed
 * ever since. A mover that starts, or whose portion changes, goes to the first stop that it can
 * reach before its mark does, and from there moves with the mark. */
#include "mover.h"
#include "tour.h"

#define ON_TIME_M 1e-6

static double mark_offset_m(const ckit_mover *mover)
{
    const struct patrol *patrol = &mover->patrol;
    double lap_m = tour_length_m(patrol->tour);
    double lead_m = lap_m * (double)patrol->portion.index / (double)patrol->portion.count;

    return fmod(mover->options.speed_m_s * mover->world->now_s + lead_m, lap_m);
}

/* The first stop at or past `offset_m`, which may be laps ahead. Moves the offset up to it. */
static size_t stop_from(const struct tour *tour, double *offset_m)
{
    double into_lap_m = fmod(*offset_m, tour_length_m(tour));
    size_t low = 0;
    size_t high = tour->stops.count;

    while (low < high) {
        size_t middle = low + (high - low) / 2;

        if (tour->offsets_m[middle] < into_lap_m - ON_TIME_M)
            low = middle + 1;
        else
            high = middle;
    }
    *offset_m += tour->offsets_m[low] - into_lap_m;
    return low < tour->stops.count ? low : 0;
}

/* The first stop from `meeting_m` on that is not plainly out of reach, found without a search. */
static size_t first_hopeful_stop(const ckit_mover *mover, double mark_m, double *meeting_m)
{
    const struct tour *tour = mover->patrol.tour;

    for (;;) {
        size_t stop = stop_from(tour, meeting_m);
        double late_m =
            map_lower_bound_m(mover->world->map, mover->ahead, tour->stops.vertices[stop]) -
            (*meeting_m - mark_m);

        if (late_m < 1)
            return stop;
        *meeting_m += late_m / 2;
    }
}

/* A mover that would be late at one stop tries again half its lateness further on: the two close
 * at no more than twice its speed, so no stop in between would do. */
static enum steering meet_mark(ckit_mover *mover)
{
    struct patrol *patrol = &mover->patrol;
    ckit_world *world = mover->world;
    double mark_m = mark_offset_m(mover);
    double meeting_m = mark_m;

    for (;;) {
        patrol->stop = first_hopeful_stop(mover, mark_m, &meeting_m);
        if (!tour_way(patrol->tour, &world->search, mover->ahead,
                      patrol->tour->stops.vertices[patrol->stop], &mover->route))
            return STEERING_NO_MEMORY;

        double way_m = tour_way_length_m(patrol->tour, world->map, &mover->route);
        double late_m = way_m - (meeting_m - mark_m);

        if (late_m < SHORTEST_WAY_M + way_m * 1e-9)
            break;
        meeting_m += fmax(late_m / 2, meeting_m * 1e-12);
    }
    patrol->joins_s = world->now_s + (meeting_m - mark_m) / mover->options.speed_m_s;
    return STEERING_GOES_ON;
}

static enum steering join_tour(ckit_mover *mover)
{
    struct patrol *patrol = &mover->patrol;

    patrol->tour =
        tour_find(patrol->area, &mover->world->search, mover->options.flies, mover->ahead);
    if (!patrol->tour)
        return STEERING_NO_MEMORY;
    if (patrol->portion.count > 1 && patrol->tour->stops.count > 1)
        return meet_mark(mover);
    while (patrol->tour->stops.vertices[patrol->stop] != mover->ahead)
        patrol->stop++;
    return STEERING_GOES_ON;
}

static void go_round(ckit_mover *mover)
{
    struct patrol *patrol = &mover->patrol;
    const struct route *stops = &patrol->tour->stops;

    if (stops->count == 1) {
        mover_halt(mover);
    } else if (mover->world->now_s < patrol->joins_s - SHORTEST_WAY_M / mover->options.speed_m_s) {
        mover_halt(mover);
        world_wake_by(mover->world, mover->turn, patrol->joins_s);
    } else {
        patrol->stop = (patrol->stop + 1) % stops->count;
        mover_head_for(mover, stops->vertices[patrol->stop]);
    }
}

/* A mover that is already on one of the area's edges goes on to the end of it. */
static ckit_vertex choose_entry(const ckit_mover *mover)
{
    const struct area *area = mover->patrol.area;
    bool is_inside = area_contains(area, mover->ahead) && area_contains(area, mover->last_visited);

    return is_inside && !motion_is_still(&mover->motion) ? mover->ahead
                                                         : travel_nearest(mover, area);
}

enum steering patrol_steer(ckit_mover *mover)
{
    enum steering steering = STEERING_GOES_ON;

    if (mover->must_plan)
        steering = travel_plan(mover, choose_entry(mover));
    if (steering != STEERING_GOES_ON || mover_follow_route(mover))
        return steering;
    if (!mover->patrol.tour)
        steering = join_tour(mover);
    if (steering == STEERING_GOES_ON && !mover_follow_route(mover))
        go_round(mover);
    return steering;
}

void ckit_mover_patrol(ckit_mover *mover, size_t area, ckit_portion portion)
{
    mover->patrol = (struct patrol){.area = &mover->world->areas[area], .portion = portion};
    mover_give_order(mover, ORDER_PATROL);
}
