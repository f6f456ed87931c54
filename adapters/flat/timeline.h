/* Notes when each of the groups' tasks arrived and started, and who did what. */
#ifndef FLAT_TIMELINE_H
#define FLAT_TIMELINE_H

#include "stage.h"

#include <jansson.h>

struct timeline {
    struct stage *stage;
    struct actor *actors;
    struct terms triggers; /* the patterns in the groups' `when`s */
    struct change *changes;
    struct arrival *arrivals;
};

void timeline_observe(struct timeline *timeline);
/* Notes a goal. Returns whether it is a group's. */
bool timeline_expect(struct timeline *timeline, const ckit_role *role, const ckit_term *task,
                     const ckit_term *when);

/* Each is NULL if memory ran out. */
/* Each task's wait for its start, with their median and 99th percentile. */
json_t *timeline_figures(const struct timeline *timeline);
/* For each agent, the list of the tasks that it took up. */
json_t *timeline_assignments(const struct timeline *timeline);

void timeline_free(struct timeline *timeline);

#endif
