/* A goal as a planner with no hooks keeps it: by asking after its conditions in every cycle. */
#ifndef FLAT_POLLING_H
#define FLAT_POLLING_H

#include "stage.h"

/* In place of ckit_goal(). */
ckit_status poll_goal(struct stage *stage, ckit_role *role, const ckit_term *task,
                      const ckit_goal_options *options);

#endif
