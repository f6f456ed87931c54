/* Carries out a plan through the Execution interface, for as long as it is sound. */
#ifndef PDDL_EXECUTION_H
#define PDDL_EXECUTION_H

#include "planner/snapshot.h"

typedef struct execution execution;

typedef enum execution_state {
    UNDER_WAY, /* or winding down */
    ACHIEVED,  /* every step is over and the goal holds; it halts if that ever changes */
    HALTED,    /* the plan is of no more use, and none of its steps is under way */
} execution_state;

/* It rings the beliefs' bell whenever it needs to advance, and records setbacks in the aim. The
 * snapshot and the plan need not outlive the call. */
execution *execution_create(beliefs *held, aim *wanted, const snapshot *taken,
                            const ckit_pddl_plan *plan, ckit_pddl_error *error);
/* Only when it is not under way, or when the role is gone. Accepts NULL. */
void execution_free(execution *run);

execution_state execution_advance(execution *run);
/* Begins no more steps. Those that have begun are left to end, since a robot cannot stop halfway.
 */
void execution_halt(execution *run);

#endif
