/* Runs missions in which the agent `head` has the rule file missions/r.clp. */
#ifndef TESTS_CLIPS_RULES_H
#define TESTS_CLIPS_RULES_H

#include "rehearsal.h"

/* The start of a mission, which goes on with the lines of the mapping block, from line 11. */
#define HEAD                                                         \
    "agents:\n"                                                      \
    "  R1..R2:\n"                                                    \
    "    actions:\n"                                                 \
    "      go: {takes: 10s}\n"                                       \
    "      trip: {fails: true}\n"                                    \
    "  other: {actions: {rest: {takes: 5s}}, goals: [{do: rest}]}\n" \
    "  head:\n"                                                      \
    "    members: [R1, R2]\n"                                        \
    "    planner:\n"                                                 \
    "      clips: r.clp\n"

extern char printed[4096]; /* what the rules have printed */

/* For a suite's .init. */
void rules_begin(void);
/* Simulates the mission, and returns its events. */
const char *run_rules(const char *rules, const char *mission);
/* The same, but nothing may be reported. */
const char *run_sound_rules(const char *rules, const char *mission);

#endif
