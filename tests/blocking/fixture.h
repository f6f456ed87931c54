/* Makes the test's own thread the planner of the agent `head`, in a mission given as text. */
#ifndef TESTS_BLOCKING_FIXTURE_H
#define TESTS_BLOCKING_FIXTURE_H

#include "rehearsal.h"

#include <ckit/blocking.h>

/* A group `head` over the robots R1 and R2, to which a test can add top-level keys. */
#define CREW                                      \
    "agents:\n"                                   \
    "  head: {members: [R1, R2]}\n"               \
    "  R1:\n"                                     \
    "    facts: {fuel(R1): 80}\n"                 \
    "    actions: {go: {takes: 10s, price: 2}}\n" \
    "  R2:\n"                                     \
    "    facts: {fuel(R2): 20.5}\n"               \
    "    actions: {go: {takes: 10s, price: 1}, trip: {fails: true}}\n"

extern ckit_client *client;
extern char complaints[4096]; /* what clients have reported, one a line */

/* Starts the mission in `kit`, or in a simulator that checks if that is NULL. */
void prepare(ckit *kit, const char *mission);
/* Opens another client, whose reports go to `complaints`. */
ckit_client *open_client(const char *agent, ckit_client_options options);
/* Opens `client`, and runs the kit on a thread of its own. */
void take_head(ckit_time until);
/* prepare() in a simulator, and take_head() for ever. */
void lead(const char *mission);
/* Closes `client`, and returns the mission's events. */
const char *step_down(void);
/* For a suite's .fini. */
void fixture_end(void);

/* The next event, which must be of this kind. It lasts until the next call. */
const ckit_session_event *expect_event(ckit_session_event_kind kind);
/* It lasts until the next call. */
const char *text_of(const ckit_term *term);

#endif
