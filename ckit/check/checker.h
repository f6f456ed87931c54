/* The simulator's invariant checkers. They read nothing but events, and keep a naive model that
 * shares no merging, matching or placing with the arbitrator, so that a fault must be made twice to
 * go unseen.
 *
 *  1. No role holds more instructions than it has slots.
 *  2. One piece of work never runs under two placements at once.
 *  3. Every instruction gets exactly one final report, at the agent that issued it.
 *  4. Once calm, no work waits that could be placed, teams are as large as they should be, and
 *     nothing runs that nobody wants.
 *  5. Once calm, every hook and watcher agrees with a merge computed from the sources. */
#ifndef CKIT_CHECK_CHECKER_H
#define CKIT_CHECK_CHECKER_H

#include <ckit/event.h>

struct checker;

/* Returns NULL if there is no memory. It must see every event of `kit`, from the first. */
struct checker *checker_create(ckit *kit);
/* Releases the terms that it keeps, so call it before the kit frees them. Accepts NULL. */
void checker_destroy(struct checker *checker);

/* A ckit_observer_fn, which checks invariants 1 to 3 at every event. */
void checker_observe(const ckit_event *event, void *checker);

/* Gives the function of a CKIT_MERGE_CUSTOM, which no event carries. */
void checker_set_custom_merge(struct checker *checker, const ckit_term *name, ckit_merge_fn fn,
                              void *context);

/* The first invariant that an event broke, or that the checker ran out of memory; else NULL. */
const char *checker_fault(const struct checker *checker);

/* Checks invariants 4 and 5, and that no report is still owed. Returns what is wrong, which lasts
 * until the next call, or NULL. What it finds does not become a checker_fault(). */
const char *checker_calm(struct checker *checker);

#endif
