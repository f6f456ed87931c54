/* The problem that an aim poses at one moment. It never changes, so a search can read it on another
 * thread, as long as that leaves the terms alone. */
#ifndef PDDL_SNAPSHOT_H
#define PDDL_SNAPSHOT_H

#include "planner/aim.h"
#include "planner/beliefs.h"

/* In a pattern of steps, a NULL argument stands for any object. */
typedef ARRAY(ckit_pddl_step) step_patterns;

/* All zeros is no snapshot. */
typedef struct snapshot {
    ckit_pddl_problem *problem;     /* whose pool has the arrays below */
    ARRAY(const ckit_term *) terms; /* kept; one for each object */
    step_patterns offered, barred;
    uint64_t version; /* of the beliefs */
} snapshot;

bool snapshot_take(snapshot *taken, const beliefs *held, const aim *wanted,
                   const ckit_actuator *actuators, size_t count, ckit_pddl_error *error);
void snapshot_discard(snapshot *taken, ckit *kit);

/* Whether somebody offers the step, and it has not failed. */
bool snapshot_allows(const snapshot *taken, const ckit_pddl_step *step);
/* The first action of the domain that nobody offers in any form, or NULL. */
const symbol *snapshot_find_unoffered(const snapshot *taken);

#endif
