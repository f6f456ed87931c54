/* Failure. It goes down the stack to the nearest goal that has a failure plan. Each goal has one
 * turn: when its failure plan fails, or none applies, the failure goes on to the goal below. */
#ifndef AGENTSPEAK_FAILURE_H
#define AGENTSPEAK_FAILURE_H

#include "mind/intention.h"

/* Fails a frame, and drops those above it. `code` and `message` become annotations. */
void fail_goal(struct frame *frame, const char *code, const char *message);
/* For a failure event that has no applicable plan. */
void fail_further(struct frame *event);

#endif
