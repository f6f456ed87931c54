/* Runs the bodies of plans. */
#ifndef AGENTSPEAK_STEP_H
#define AGENTSPEAK_STEP_H

#include "mind/intention.h"

/* Takes the next step of the top plan, and pops the plans that are then finished. */
void take_step(struct intention *intention);

#endif
