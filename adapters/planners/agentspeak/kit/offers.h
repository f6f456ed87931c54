/* What a program offers to do: the goals that its plans achieve. */
#ifndef AGENTSPEAK_OFFERS_H
#define AGENTSPEAK_OFFERS_H

#include "syntax/program.h"

/* The goal of a plan `+!g` that may be offered, or NULL for any other clause. */
term *offered_goal(const struct clause *clause);

/* What to offer for a plan's goal, given the text of one item of `offers`: the narrower of the two,
 * or NULL if neither covers the other. */
const ckit_term *narrow_offer(ckit *kit, const ckit_term *goal, const char *allowed);

/* What the labels `together` and price(N) ask for, on any plan for a goal of this name and arity.
 */
ckit_offer_options offer_options(const ckit_agentspeak_program *program, const term *goal);

#endif
