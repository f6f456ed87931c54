/* Goals, the built-in planner: want a task each time that `when` becomes true, until `until` does.
 */
#ifndef EXECUTION_GOAL_H
#define EXECUTION_GOAL_H

#include "execution/owner.h"

/* Each piece of work gives a NOTICE_REPORT for `id`, and NOTICE_GOAL_OVER follows the last. `when`
 * and `until` may be NULL. */
void goal_start(struct arbitrator *arbitrator, ckit_id id, const ckit_term *task,
                const ckit_term *when, const ckit_term *until, const struct wish *wish);
/* Returns false if the goal is over. */
bool goal_cancel(struct arbitrator *arbitrator, ckit_id id);

#endif
