/* Looking for a cycle at once, among the agents that are in this kit. */
#ifndef CKIT_ASCENT_H
#define CKIT_ASCENT_H

#include "state.h"

/* The list of agents from `top` down to `bottom`, or NULL if `top` is not above it. Joins that are
 * under way count as made. */
const ckit_term *ascent_find_path(const struct arbitrator *top, const struct arbitrator *bottom);

#endif
