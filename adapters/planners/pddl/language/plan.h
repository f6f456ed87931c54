/* Makes plans. */
#ifndef PDDL_PLAN_H
#define PDDL_PLAN_H

#include "language/model.h"

/* A plan whose steps `fill` adds. If that fails in the plan's pool, the result is NULL. */
ckit_pddl_plan *plan_create(void (*fill)(ckit_pddl_plan *plan, const void *context),
                            const void *context, ckit_pddl_error *error);
/* Adds a copy of the step. */
void plan_add(ckit_pddl_plan *plan, const ckit_pddl_step *step, position at);

#endif
