/* A turn: what both drivers do over and over. */
#ifndef CKIT_TURN_H
#define CKIT_TURN_H

#include "state.h"

/* Whether a turn has something to do, deadlines apart. */
bool kit_has_work(const ckit *kit);

/* Fires the deadlines that are due, delivers the messages that have arrived, settles, and makes the
 * callbacks. What those cause waits for the next turn. It takes up to `most` turns on one reading
 * of the clock, but stops after one that calls anybody back, and returns whether it did. The driver
 * must then check whether the kit is doomed or out of memory. */
bool kit_turn(ckit *kit, int most);

#endif
