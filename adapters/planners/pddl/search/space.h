/* The states that a search has reached, each with the way to it. */
#ifndef PDDL_SPACE_H
#define PDDL_SPACE_H

#include "search/task.h"

typedef struct waypoint {
    uint32_t parent, operation; /* NONE at the start */
    uint32_t depth;
    uint32_t estimate; /* for the search to keep */
} waypoint;

typedef struct space {
    const task *in;
    table states;
    ARRAY(waypoint) waypoints;
    uint32_t *state; /* the one that was last reached */
} space;

enum { INITIAL_STATE = 0 };

/* A space that has the initial state. */
space space_create(const task *in);
/* The number of the state that an operation leads to. If it is new, this is the way to it. */
uint32_t space_advance(space *reached, uint32_t parent, uint32_t index, bool *is_new);
/* The operations on the way from the start to a state. */
id_array space_trace(const space *reached, uint32_t last);

#endif
