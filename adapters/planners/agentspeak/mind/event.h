/* Events: making them, and choosing a plan for one. Literals given here must be evaluated. */
#ifndef AGENTSPEAK_EVENT_H
#define AGENTSPEAK_EVENT_H

#include "mind/intention.h"

/* Makes an event on top of `focus`, or as a new intention if that is NULL, and returns the
 * intention. For a belief that no plan is about, it returns NULL. */
struct intention *post_event(struct mind *mind, enum term_kind kind, term *literal,
                             struct intention *focus);

/* Each changes the beliefs and posts the event. A literal with no source is the agent's own. */
void believe(struct mind *mind, term *belief, bool last, struct intention *focus);
void disbelieve(struct mind *mind, term *pattern, struct intention *focus);
/* Removes every belief that matches, whatever its sources. */
void abolish(struct mind *mind, term *pattern);

/* Adds a plan to the library, and hooks the facts that it reads. */
void learn_plan(struct mind *mind, struct stencil plan, term *source, bool last);

/* Whether the plan is relevant to the literal and its context holds. It binds nothing. */
bool plan_applies(struct mind *mind, struct stencil plan, term *literal);
/* Finds the relevant and the applicable plans for the top frame, and commits to one. */
void deliberate(struct intention *intention);

#endif
