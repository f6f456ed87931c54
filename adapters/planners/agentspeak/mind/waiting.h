/* Waiting for a time, an event or a belief. */
#ifndef AGENTSPEAK_WAITING_H
#define AGENTSPEAK_WAITING_H

#include "mind/intention.h"

/* A number of milliseconds, as a duration. It raises for another term. */
ckit_time duration_of(struct heap *heap, term *milliseconds);

/* Begins a wait, which gives up after `timeout` unless that is CKIT_FOREVER. */
void wait_begin(struct intention *intention, struct wait wait, ckit_time timeout);
/* Ends it. It raises unless the wait's `result` unifies with `value`. */
void wait_end(struct intention *intention, term *value);

/* Wakes those whose event has happened, or whose formula has come to hold. */
void spread_news(struct mind *mind);

/* Has a goal that is annotated with hard_deadline(Milliseconds) fail when that time is up. */
void set_deadline(struct frame *frame);

#endif
