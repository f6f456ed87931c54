/* What a program offers to do: the goals that its plans achieve. */
#ifndef AGENTSPEAK_OFFERS_H
#define AGENTSPEAK_OFFERS_H

#include "syntax/program.h"

/* The goal of a plan `+!g` that may be offered, or NULL for any other clause. `names` is a
 * NULL-terminated list, or NULL for all. */
term *offered_goal(const struct clause *clause, const char *const *names);

/* What the labels `together` and price(N) ask for, on any plan for a goal of this name and arity.
 */
ckit_offer_options offer_options(const ckit_agentspeak_program *program, const term *goal);

#endif
