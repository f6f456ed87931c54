/* The searches. Each stores a plan's operations in `plan`, or returns false if there is none. */
#ifndef PDDL_SEARCH_H
#define PDDL_SEARCH_H

#include "search/task.h"

bool search_greedily(const task *in, id_array *plan);
bool search_optimally(const task *in, id_array *plan);

#endif
