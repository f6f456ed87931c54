/* Percepts: the merged facts of the agent and all below it. Only those that the program's text
 * reads are hooked. */
#ifndef AGENTSPEAK_PERCEPTS_H
#define AGENTSPEAK_PERCEPTS_H

#include "mind/mind.h"

void perceive_for_clause(struct mind *mind, const term *clause);
void perceive_for_formula(struct mind *mind, const term *formula);

#endif
