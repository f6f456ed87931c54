/* A target: it appears, flees from those who see it, and may be captured. */
#ifndef WORLD_TARGET_H
#define WORLD_TARGET_H

#include "world.h"

struct target {
    uint32_t index; /* also its turn on the agenda */
    enum { TARGET_TO_COME, TARGET_AT_LARGE, TARGET_CAPTURED } state;
    double speed_m_s;
    ckit_vertex place; /* where it stands, or is bound for */
    ckit_motion motion;
    bool is_captured_elsewhere;
    /* For roaming. The numbers are its own, so that no other target's capture changes its route. */
    uint64_t random_state;
    ckit_vertex came_from;
};

void target_init(ckit_world *world, uint32_t index, const ckit_target_options *options);
void target_wake(ckit_world *world, struct target *target);

/* A mover that sees the target has come into view, or changed its motion. */
void target_alarm(ckit_world *world, const struct target *target);

/* It is captured. */
void target_remove(ckit_world *world, struct target *target);

#endif
