/* Finds the atoms and the instances of actions that could be reached if nothing were deleted. */
#ifndef PDDL_GROUND_H
#define PDDL_GROUND_H

#include "language/model.h"
#include "search/budget.h"

typedef struct grounding {
    const ckit_pddl_problem *problem;
    table atoms;            /* a predicate and then its objects */
    uint32_t initial_count; /* the first atoms, which hold at the start; `(= x x)` is among them */
    table instances;        /* an action and then its objects */
} grounding;

grounding ground(budget *spent, const ckit_pddl_problem *problem);

/* The number of the literal's atom, or NONE if it can never hold. */
uint32_t grounding_find(const grounding *found, const literal *atom, const uint32_t *parameters);
/* An action and its objects by name. The step points to `names`. */
ckit_pddl_step name_instance(const ckit_pddl_problem *problem, const uint32_t *instance,
                             const char *names[MAX_ARITY]);

#endif
