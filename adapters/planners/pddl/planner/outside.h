/* An outside solver: a program that reads a domain file and a problem file, and writes a plan file.
 */
#ifndef PDDL_OUTSIDE_H
#define PDDL_OUTSIDE_H

#include "language/model.h"

/* Like ckit_pddl_solve(), but it runs `command` in `folder`, and validates what that writes. The
 * options must have both limits and both functions. */
ckit_pddl_plan *outside_solve(const char *const *command, const char *folder,
                              const ckit_pddl_problem *problem, const ckit_pddl_options *options,
                              ckit_pddl_error *error);

#endif
