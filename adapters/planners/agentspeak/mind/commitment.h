/* Reconsiders intentions in the light of new beliefs, as the setting `commitment` asks. */
#ifndef AGENTSPEAK_COMMITMENT_H
#define AGENTSPEAK_COMMITMENT_H

#include "mind/intention.h"

/* Ends a goal that is believed to be achieved or impossible, and then returns true. */
bool settle_goal(struct frame *frame);
/* Whether the plan that is beginning is to last only as long as the belief that triggered it. */
bool rests_on_belief(const struct frame *frame);

/* Goes over every intention now or, if the last time was too recent, sets a timer to. */
void reconsider(struct mind *mind);

#endif
