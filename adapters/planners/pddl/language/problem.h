/* Makes problems, and writes them. */
#ifndef PDDL_PROBLEM_H
#define PDDL_PROBLEM_H

#include "language/model.h"

#include <stdio.h>

/* A problem that has the domain's constants, and whatever `fill` adds. If that fails in the
 * problem's pool, the result is NULL. */
ckit_pddl_problem *problem_create(const ckit_pddl_domain *domain,
                                  void (*fill)(ckit_pddl_problem *problem, void *context),
                                  void *context, ckit_pddl_error *error);

/* The caller checks the stream for errors. */
void problem_write(FILE *file, const ckit_pddl_problem *problem);

#endif
