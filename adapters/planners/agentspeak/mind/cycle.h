/* The reasoning cycle, and when it runs. */
#ifndef AGENTSPEAK_CYCLE_H
#define AGENTSPEAK_CYCLE_H

#include "mind/mind.h"

/* Takes in something from the kit, as mind_attempt() does. The cycle runs later, in a turn of its
 * own, so it sees all that came in one step of the kit at once. */
bool cycle_input(struct mind *mind, void (*work)(struct mind *mind, void *context), void *context);

#endif
