/* Loads and runs missions that are given as text, in a folder that goes when the test ends. */
#ifndef TESTS_REHEARSAL_H
#define TESTS_REHEARSAL_H

#include "scratch.h"
#include "text.h"

#include <ckit/mission.h>

/* Its options hold the `actions` adapter, and are strict. A test may change them before it loads.
 */
extern struct rehearsal {
    const ckit_adapter *adapters[4];
    ckit_mission_options options;
    ckit_mission *mission;
    ckit_status status; /* of the load */
    ckit *kit;
    char diagnostics[1 << 18]; /* lines such as "3:5: text" and "3:5: warning: text" */
    char events[1 << 16];      /* lines such as "1.0 R1 ended douse done" */
} rehearsal;

/* For a suite's .init and .fini. The folder is the working directory, with `missions/` in it. */
void rehearsal_begin(void);
void rehearsal_end(void);

/* Loads missions/m.yaml, with or without writing it first, and returns the diagnostics. */
const char *load(const char *text);
const char *load_again(void);
/* Loads a mission, which must have no errors, and starts it in `kit`. */
void start_in(ckit *kit, const char *text);
/* Runs a mission to its end in a simulator that checks the invariants, and returns the events. */
const char *simulate(const char *text);
/* Destroys the kit and frees the mission. */
void strike(void);

/* Asserts that loading fails with one diagnostic, which starts with `place` and holds `cause`. */
void assert_mistake(const char *text, const char *place, const char *cause);

#endif
