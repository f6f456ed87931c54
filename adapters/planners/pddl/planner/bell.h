/* Calls the planner to think in the kit's next turn. However many things ring it in one turn, the
 * planner thinks once, after them all, and so never sees half of a step. */
#ifndef PDDL_BELL_H
#define PDDL_BELL_H

#include <ckit/ckit.h>

typedef struct bell {
    ckit_role *role;
    ckit_timer_fn answer; /* must set `timer` to 0 */
    void *context;
    ckit_id timer;
} bell;

static inline ckit_id bell_timer(const bell *rung, ckit_time delay, ckit_timer_fn fn, void *context)
{
    return ckit_after(ckit_role_kit(rung->role), delay, &(ckit_timer_options){.role = rung->role},
                      fn, context);
}

static inline void bell_ring(bell *rung)
{
    if (!rung->timer && ckit_role_agent(rung->role))
        rung->timer = bell_timer(rung, 0, rung->answer, rung->context);
}

#endif
