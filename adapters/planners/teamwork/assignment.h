/* The cheapest way to give each role a different agent. */
#ifndef TEAMWORK_ASSIGNMENT_H
#define TEAMWORK_ASSIGNMENT_H

#include <stdbool.h>
#include <stddef.h>

/* `costs` has a row of `agents` for each of `roles`, and INFINITY where an agent is unfit. Stores
 * each role's agent in `chosen`. False if some role must go without, or memory ran out. */
bool assignment_solve(size_t roles, size_t agents, const double *costs, size_t *chosen);

#endif
