/* Runs a mission and its plans in a simulator that checks its invariants, in a scratch folder, and
 * keeps a log. Its lines are the time and the agent, and then one of:
 *     starts TASK        ends TASK OUTCOME[: REASON]    an action of one of its roles
 *     got TASK OUTCOME[: REASON]                        the end of what it wanted
 *     orders PEER TASK   joins GROUP   leaves GROUP     NOTE DETAIL
 */
#ifndef TESTS_TEAMWORK_DRILL_H
#define TESTS_TEAMWORK_DRILL_H

#include "text.h"

#include <ckit/teamwork.h>

extern struct drill {
    ckit *kit;
    ckit_mission *mission;
    char *log, *mistakes;
} drill;

/* For a suite's .init and .fini. */
void drill_begin(void);
void drill_end(void);
#define DRILL_SUITE(name) TestSuite(name, .init = drill_begin, .fini = drill_end)

/* These texts last until the test ends. */
const char *text_of(const char *format, ...) CKIT_PRINTF(1, 2);
const char *replaced(const char *text, const char *old, const char *new);
/* By its path in the repository. */
const char *source_file(const char *path);
#define example_file(name) source_file("examples/cleanup/" name)

/* Saves the plans as `cleanup.plans`, and loads the mission. Returns its mistakes, a line each. */
const char *drill_load(const char *plans, const char *mission);
/* The same, but it must load, and it is started. An earlier one is freed. */
void drill_start(const char *plans, const char *mission);
void run_until(double seconds);
/* To the mission's `until`, or until nothing is left to happen. Returns the log. */
const char *run_out(void);

/* The facts that an agent finds now, as `key = value` with semicolons between. */
const char *facts_at(const char *agent, const char *condition);

/* When the first line that has `part` was logged, which there must be. */
double time_of(const char *part);
size_t count_lines(const char *part);
/* Asserts that the log has these parts, in this order. */
#define assert_order(...) assert_order_of((const char *[]){__VA_ARGS__, NULL})
void assert_order_of(const char *const *parts);

#define assert_text(actual, expected)                                    \
    do {                                                                 \
        const char *text_ = (actual);                                    \
        cr_assert_str_eq(text_, expected, "%s is:\n%s", #actual, text_); \
    } while (0)

/* A seeded number from 0 to `bound` - 1. */
unsigned draw(uint64_t *seed, unsigned bound);

#endif
