/* Pursuers close in from different sides. Each works out the same plan from the same beliefs: the
 * one nearest to the target takes its shortest route and so covers that side, the next nearest
 * takes its shortest route that avoids what is covered, and so on. One who has no such route, or
 * only a very long one, goes straight in. */
#include "mover.h"

#define LONGEST_DETOUR_M 200.0

enum {
    WIDEST_COVER_STEPS = 4,
    FIRST_SWEEP_VERTICES = 4, /* a search sweeps so many, and each time again twice as many */
    LAST_SEARCH_STEP = 256
};

struct pursuer {
    size_t portion;
    ckit_vertex at;
    double distance_m;
};

/* The sides of the goal that nearer pursuers cover: the last edge of each one's route, from its
 * gate, and the vertices round the end of that route, which are marked in the world. */
struct cordon {
    ckit_world *world;
    ckit_vertex goal;
    ckit_vertex gates[CKIT_PURSUIT_LEADERS];
    size_t gate_count;
};

static bool is_uncovered(const void *context, ckit_vertex from, ckit_vertex to)
{
    const struct cordon *cordon = context;

    if (to != cordon->goal)
        return cordon->world->covered[to] != cordon->world->cover_round;
    for (size_t i = 0; i < cordon->gate_count; i++)
        if (cordon->gates[i] == from)
            return false;
    return true;
}

static void begin_flanking(const struct cordon *cordon)
{
    search_begin(&cordon->world->search, (struct search_rules){cordon->goal, is_uncovered, cordon});
}

static bool has_flanked(const struct cordon *cordon, double direct_m)
{
    return isfinite(
        search_reach_m(&cordon->world->search, cordon->goal, direct_m + LONGEST_DETOUR_M));
}

/* Covers the route that the search has just found. One edge would not close a corridor that is
 * several cells wide, so this also covers a disc that touches the goal. The disc reaches no farther
 * back than the pursuer, which leaves those behind it free to go round. */
static void cover_route(struct cordon *cordon)
{
    ckit_world *world = cordon->world;
    struct search *search = &world->search;
    double length_m = search_distance_m(search, cordon->goal);
    ckit_vertex centre = cordon->goal;
    ckit_vertex vertex = search_previous(search, centre);

    cordon->gates[cordon->gate_count++] = vertex;
    for (int step = 0; step < WIDEST_COVER_STEPS && vertex != CKIT_NO_VERTEX &&
                       search_distance_m(search, vertex) >= length_m / 2;
         step++) {
        centre = vertex;
        vertex = search_previous(search, vertex);
    }

    double radius_m = length_m - search_distance_m(search, centre) - SHORTEST_WAY_M;

    search_around(search, centre);
    while ((vertex = search_next(search)) != CKIT_NO_VERTEX &&
           search_distance_m(search, vertex) < radius_m)
        world->covered[vertex] = world->cover_round;
}

static struct pursuer locate(ckit_world *world, size_t portion, ckit_vertex at, ckit_vertex goal)
{
    if (at == CKIT_NO_VERTEX || !map_connects(world->map, at, goal))
        return (struct pursuer){portion, at, INFINITY};
    search_begin(&world->search, (struct search_rules){.goal = goal});
    search_add_start(&world->search, at, 0);
    return (struct pursuer){portion, at, search_reach_m(&world->search, goal, INFINITY)};
}

static int compare_pursuers(const void *left, const void *right)
{
    const struct pursuer *one = left;
    const struct pursuer *other = right;

    if (one->distance_m != other->distance_m)
        return one->distance_m < other->distance_m ? -1 : 1;
    return (one->portion > other->portion) - (one->portion < other->portion);
}

static bool flank_from(const struct cordon *cordon, const struct pursuer *pursuer)
{
    begin_flanking(cordon);
    search_add_start(&cordon->world->search, pursuer->at, 0);
    return has_flanked(cordon, pursuer->distance_m);
}

/* Covers the sides that the teammates nearer than `self` take. */
static void draw_cordon(struct cordon *cordon, const ckit_pursuit *belief,
                        const struct pursuer *self)
{
    struct pursuer nearer[CKIT_PURSUIT_LEADERS];
    size_t count = 0;

    for (size_t i = 0; i < CKIT_PURSUIT_LEADERS; i++) {
        if (i == self->portion)
            continue;
        nearer[count] = locate(cordon->world, i, belief->leaders[i], cordon->goal);
        if (compare_pursuers(&nearer[count], self) < 0)
            count++;
    }
    qsort(nearer, count, sizeof *nearer, compare_pursuers);
    cordon->world->cover_round++;
    for (size_t i = 0; i < count; i++)
        if (nearer[i].at != cordon->goal && flank_from(cordon, &nearer[i]))
            cover_route(cordon);
}

/* An aircraft flies to the gate of the route that it would drive, unless it is nearer already. */
static enum steering flank_by_air(ckit_mover *mover, ckit_vertex goal)
{
    const ckit_point *positions = mover->world->map->positions;
    ckit_vertex gate = search_previous(&mover->world->search, goal);
    enum steering steering = travel_plan(mover, goal);

    if (steering != STEERING_GOES_ON || gate == CKIT_NO_VERTEX || gate == mover->last_visited ||
        travel_distance_m(mover, goal) <= point_distance_m(positions[gate], positions[goal]))
        return steering;
    return route_push(&mover->route, gate) ? STEERING_GOES_ON : STEERING_NO_MEMORY;
}

static enum steering flank_by_ground(ckit_mover *mover, const struct cordon *cordon)
{
    double direct_m = travel_distance_m(mover, cordon->goal);

    begin_flanking(cordon);
    travel_add_starts(mover);
    if (!has_flanked(cordon, direct_m))
        return travel_plan(mover, cordon->goal);
    return search_trace(&mover->world->search, cordon->goal, &mover->route) ? STEERING_GOES_ON
                                                                            : STEERING_NO_MEMORY;
}

static enum steering plan_approach(ckit_mover *mover)
{
    const ckit_pursuit *belief = &mover->chase.belief;
    struct cordon cordon = {.world = mover->world, .goal = belief->seen_at};

    if (belief->portion.count < 2)
        return travel_plan(mover, cordon.goal);

    struct pursuer self =
        locate(mover->world, belief->portion.index, mover->last_visited, cordon.goal);

    if (isfinite(self.distance_m))
        draw_cordon(&cordon, belief, &self);
    if (cordon.gate_count > 0 && !mover->options.flies)
        return flank_by_ground(mover, &cordon);
    if (cordon.gate_count > 0 && flank_from(&cordon, &self))
        return flank_by_air(mover, cordon.goal);
    return travel_plan(mover, cordon.goal);
}

/* Where a search looks at `step`: the vertices nearest to the last sighting, dealt out among the
 * team, in ever wider sweeps that each begin again at the centre. May be CKIT_NO_VERTEX. */
static ckit_vertex place_to_search(ckit_world *world, const ckit_pursuit *belief, size_t step)
{
    size_t hands = belief->portion.count ? belief->portion.count : 1;
    ckit_vertex vertex = belief->seen_at;

    for (size_t sweep = FIRST_SWEEP_VERTICES; step > sweep; sweep *= 2)
        step -= sweep + 1;
    if (step == 0)
        return vertex;
    search_around(&world->search, vertex);
    for (size_t left = 2 + (step - 1) * hands + belief->portion.index;
         left > 0 && vertex != CKIT_NO_VERTEX; left--)
        vertex = search_next(&world->search);
    return vertex;
}

/* Plans a route to the next place that it cannot see from here, if any is left. */
static enum steering plan_search(ckit_mover *mover)
{
    struct chase *chase = &mover->chase;
    const ckit_point *positions = mover->world->map->positions;

    /* An aircraft may have overtaken the target, so it first looks back along the target's edge. */
    if (chase->search_step == 0 && mover->options.flies && chase->seen_before != CKIT_NO_VERTEX) {
        chase->search_step = FIRST_SWEEP_VERTICES; /* the next step is back to the centre */
        return travel_plan(mover, chase->seen_before);
    }
    while (chase->search_step < LAST_SEARCH_STEP) {
        ckit_vertex vertex = place_to_search(mover->world, &chase->belief, ++chase->search_step);

        if (vertex != CKIT_NO_VERTEX && vertex != mover->ahead &&
            point_distance_m(positions[mover->ahead], positions[vertex]) > mover->options.sight_m)
            return travel_plan(mover, vertex);
    }
    return STEERING_GOES_ON;
}

enum steering pursuit_steer(ckit_mover *mover)
{
    struct chase *chase = &mover->chase;
    bool sees_target = mover->sighted[chase->belief.target] != CKIT_NO_VERTEX;
    enum steering steering = STEERING_GOES_ON;

    if (chase->belief.seen_at == CKIT_NO_VERTEX) {
        mover_halt(mover);
        return steering;
    }
    if (sees_target)
        chase->search_step = 0;
    if (mover->must_plan && chase->search_step == 0)
        steering = plan_approach(mover);
    if (steering != STEERING_GOES_ON || mover_follow_route(mover))
        return steering;
    if (!sees_target)
        steering = plan_search(mover);
    if (steering == STEERING_GOES_ON && !mover_follow_route(mover))
        mover_halt(mover);
    return steering;
}

void ckit_mover_pursue(ckit_mover *mover, const ckit_pursuit *pursuit)
{
    struct chase *chase = &mover->chase;

    if (mover->order != ORDER_PURSUE || chase->belief.target != pursuit->target)
        *chase = (struct chase){.seen_before = CKIT_NO_VERTEX};
    else if (chase->belief.seen_at != pursuit->seen_at)
        *chase = (struct chase){.seen_before = chase->belief.seen_at};
    chase->belief = *pursuit;
    mover_give_order(mover, ORDER_PURSUE);
}
