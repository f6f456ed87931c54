/* What a mover sees, and what it captures. */
#include "mover.h"
#include "target.h"

#define CAPTURE_RANGE_M 1.0

/* Also sees to it that the mover wakes when the answer changes. */
static bool is_within(ckit_mover *mover, const struct target *target, double range_m)
{
    ckit_world *world = mover->world;

    if (target->state != TARGET_AT_LARGE || range_m < 0)
        return false;

    struct nearness nearness =
        motion_nearness(&mover->motion, &target->motion, range_m, world->now_s);

    if (nearness.changes_s < fmin(mover->motion.end_s, target->motion.end_s))
        world_wake_by(world, mover->turn, nearness.changes_s);
    return nearness.is_near;
}

static bool pursues(const ckit_mover *mover, size_t target)
{
    return mover->order == ORDER_PURSUE && mover->chase.belief.target == target;
}

static void look(ckit_mover *mover, struct target *target)
{
    ckit_vertex before = mover->sighted[target->index];
    bool sees = is_within(mover, target, mover->options.sight_m);
    ckit_vertex place = sees ? target->place : CKIT_NO_VERTEX;

    if (place == before)
        return;
    mover->sighted[target->index] = place;
    mover_report(mover,
                 (ckit_world_event){.kind = sees ? CKIT_WORLD_SIGHTED : CKIT_WORLD_LOST_SIGHT,
                                    .target = target->index,
                                    .vertex = sees ? place : before});
    if (sees)
        target_alarm(mover->world, target);
    if (pursues(mover, target->index))
        mover_give_order(mover, ORDER_PURSUE);
}

static void capture(ckit_mover *mover, struct target *target)
{
    ckit_mover_stop(mover);
    mover_report(mover, (ckit_world_event){.kind = CKIT_WORLD_CAPTURED,
                                           .target = target->index,
                                           .vertex = target->place});
    target_remove(mover->world, target);
}

void sight_update(ckit_mover *mover, size_t index)
{
    struct target *target = &mover->world->targets[index];

    look(mover, target);
    if (pursues(mover, index) && is_within(mover, target, CAPTURE_RANGE_M))
        capture(mover, target);
}
