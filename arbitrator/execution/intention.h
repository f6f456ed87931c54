/* The facts `desires(agent, task)`, for work that the agent owns, and `intends(agent, task)`, for
 * work that it owns or holds and that has started. They cost nothing until somebody reads one. */
#ifndef EXECUTION_INTENTION_H
#define EXECUTION_INTENTION_H

#include "execution/work.h"

/* Whether a key or a pattern is one of the two. */
bool is_intention(const ckit_term *key);
/* Whether the two are within the limits on terms. Work for which they are not has neither. */
bool intentions_check_size(const struct work *work, ckit_error *error);
void intentions_reveal(struct arbitrator *arbitrator);
/* Call it when the work begins, starts or starts over, and with `live` false when it is over. */
void intentions_update(const struct work *work, bool live);

#endif
