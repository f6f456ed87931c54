/* Goals that are done by a coalition of their own. The driver forms it, and the goal then has it as
 * its one actuator: a member or, if the agent takes part in it, a superior. */
#ifndef EXECUTION_COALITION_H
#define EXECUTION_COALITION_H

#include "execution/work.h"

/* Whether the work must wait for one. It is then asked for, with NOTICE_FORM. */
bool coalition_is_awaited(struct work *work);
/* `link` leads to the coalition, or is NULL if none could be formed. */
void coalition_adopt(struct work *work, const struct link *link);
/* The work cannot be placed. Returns true if that is because its coalition has failed, in which
 * case it will have another. */
bool coalition_replace(struct work *work);
/* Dissolves the work's coalition, if it has one. */
void coalition_release(struct work *work);

#endif
