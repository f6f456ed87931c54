/* How a target flees, or roams. One that flees thinks only at a vertex and only while it is seen,
 * so a target that is left alone, or is cornered by movers who stand still, costs nothing. */
#include "target.h"

#include "mover.h"

/* However many movers stir in this time, a standing target thinks once. */
#define REACTION_S 0.25

/* A mover who must go this much farther round than the straight line is no threat yet. */
#define FAR_ROUND_M 100.0

/* Distances that differ by less than this are equal. */
#define SAME_M 1e-3

/* Vigna's SplitMix64. */
static uint64_t next_random(uint64_t *state)
{
    uint64_t bits = *state += 0x9e3779b97f4a7c15U;

    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

void target_init(ckit_world *world, uint32_t index, const ckit_target_options *options)
{
    world->targets[index] = (struct target){
        .index = index,
        .speed_m_s = options->speed_m_s,
        .place = options->at,
        .random_state = world->targets_roam ? next_random(&world->random_state) : 0,
        .came_from = CKIT_NO_VERTEX,
        .motion = motion_still(world->map->positions[options->at], options->appears_s)};
    world_wake_by(world, index, options->appears_s);
}

static bool is_seen_by(const struct target *target, const ckit_mover *mover)
{
    return mover->sighted[target->index] != CKIT_NO_VERTEX;
}

/* Starts a search from all who see the target from the ground. Returns whether anyone sees it. */
static bool survey_threats(ckit_world *world, const struct target *target)
{
    bool is_seen = false;

    search_begin(&world->search, (struct search_rules){.goal = CKIT_NO_VERTEX});
    for (size_t i = 0; i < world->mover_count; i++) {
        const ckit_mover *mover = world->movers[i];

        if (!is_seen_by(target, mover))
            continue;
        is_seen = true;
        if (!mover->options.flies && map_connects(world->map, mover->ahead, target->place))
            travel_add_starts(mover);
    }
    return is_seen;
}

static bool is_between(const ckit_mover *mover, ckit_vertex one, ckit_vertex other)
{
    return one != other && ((mover->behind == one && mover->ahead == other) ||
                            (mover->behind == other && mover->ahead == one));
}

/* How far `refuge` is from the nearest threat, or 0 if one is on the way there. */
static double safety_m(ckit_world *world, const struct target *target, ckit_vertex refuge)
{
    double by_air_m = INFINITY;
    double straight_m = INFINITY;

    for (size_t i = 0; i < world->mover_count; i++) {
        const ckit_mover *mover = world->movers[i];

        if (!is_seen_by(target, mover))
            continue;
        if (is_between(mover, target->place, refuge))
            return 0;

        double distance_m = point_distance_m(mover_position(mover), world->map->positions[refuge]);

        straight_m = fmin(straight_m, distance_m);
        if (mover->options.flies)
            by_air_m = fmin(by_air_m, distance_m);
    }

    double limit_m = fmin(by_air_m, straight_m + FAR_ROUND_M);

    return fmin(limit_m, search_reach_m(&world->search, refuge, limit_m));
}

/* The safest neighbour, or its own place if none is safer than that. */
static ckit_vertex choose_refuge(ckit_world *world, const struct target *target)
{
    ckit_vertex best = target->place;

    if (target->speed_m_s <= 0 || !survey_threats(world, target))
        return best;

    const struct edge *end = map_edges_end(world->map, target->place);
    double best_m = safety_m(world, target, best);
    uint64_t equal_count = 0;

    for (const struct edge *edge = map_edges(world->map, target->place); edge < end; edge++) {
        double distance_m = safety_m(world, target, edge->to);

        if (distance_m > best_m + SAME_M) {
            best = edge->to;
            best_m = distance_m;
            equal_count = 1;
        } else if (equal_count && distance_m > best_m - SAME_M &&
                   next_random(&world->random_state) % ++equal_count == 0) {
            best = edge->to;
        }
    }
    return best;
}

/* Any neighbour but the one that it came from, unless this is a dead end. */
static ckit_vertex choose_at_random(const ckit_world *world, struct target *target)
{
    const struct edge *end = map_edges_end(world->map, target->place);
    ckit_vertex choice = target->came_from == CKIT_NO_VERTEX ? target->place : target->came_from;
    uint64_t count = 0;

    if (target->speed_m_s <= 0)
        return target->place;
    for (const struct edge *edge = map_edges(world->map, target->place); edge < end; edge++)
        if (edge->to != target->came_from && next_random(&target->random_state) % ++count == 0)
            choice = edge->to;
    return choice;
}

static void begin_motion(ckit_world *world, struct target *target, ckit_motion motion)
{
    target->motion = motion;
    world_report(world, (ckit_world_event){.kind = CKIT_WORLD_MOVED,
                                           .target = target->index,
                                           .vertex = target->place,
                                           .motion = motion});
}

static void show_to_movers(ckit_world *world, const struct target *target)
{
    for (size_t i = 0; i < world->mover_count; i++)
        sight_update(world->movers[i], target->index);
}

static void move_on(ckit_world *world, struct target *target)
{
    const ckit_point *positions = world->map->positions;
    ckit_vertex from = target->place;
    ckit_vertex to =
        world->targets_roam ? choose_at_random(world, target) : choose_refuge(world, target);

    if (to == from && motion_is_still(&target->motion))
        return;
    target->came_from = from;
    target->place = to;
    if (to == from) {
        begin_motion(world, target, motion_still(positions[from], world->now_s));
    } else {
        double duration_s = map_edge_length_m(world->map, from, to) / target->speed_m_s;

        begin_motion(world, target,
                     motion_between(positions[from], positions[to], world->now_s, duration_s));
    }
    world_wake_by(world, target->index, target->motion.end_s);
    show_to_movers(world, target);
}

void target_wake(ckit_world *world, struct target *target)
{
    if (target->is_captured_elsewhere && target->state != TARGET_CAPTURED) {
        target_remove(world, target);
    } else if (target->state == TARGET_AT_LARGE) {
        move_on(world, target);
    } else if (target->state == TARGET_TO_COME) {
        target->state = TARGET_AT_LARGE;
        world_report(world, (ckit_world_event){.kind = CKIT_WORLD_APPEARED,
                                               .target = target->index,
                                               .vertex = target->place,
                                               .motion = target->motion});
        show_to_movers(world, target);
        if (world->targets_roam)
            world_wake_by(world, target->index, world->now_s);
    }
}

void target_alarm(ckit_world *world, const struct target *target)
{
    if (!world->targets_roam && target->speed_m_s > 0 && motion_is_still(&target->motion))
        world_wake_by(world, target->index, world->now_s + REACTION_S);
}

void target_remove(ckit_world *world, struct target *target)
{
    target->state = TARGET_CAPTURED;
    if (!motion_is_still(&target->motion))
        begin_motion(world, target,
                     motion_still(motion_position(&target->motion, world->now_s), world->now_s));
    show_to_movers(world, target);
}
