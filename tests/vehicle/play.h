/* Runs a mission of vehicles in a simulator that checks its invariants, and records what each agent
 * did. One mission is open at a time; play_close() ends it. */
#ifndef TESTS_VEHICLE_PLAY_H
#define TESTS_VEHICLE_PLAY_H

#include "text.h"

#include <ckit/vehicle.h>
#include <criterion/criterion.h>
#include <string.h>

/* The first lines of a mission on the examples' map. More keys of `world` may follow.
 *
 *     6 ------- 5 ------- 4       The fence's edges are 30 m across and 20 m down,
 *     |   14 - 13 - 12    |       and the yard's are half that. 7 to 15 is 15 m.
 *     7 - 15        11    3
 *     |    8 -  9 - 10    |
 *     0 ------- 1 ------- 2
 */
#define DEPOT "ckit: 1\nworld:\n  map: \"" SOURCE_DIR "/examples/coalition/depot.graph\"\n"

/* Each starts a mission, which must be free of mistakes, and runs none of it. */
void play_file(const char *path);
void play_text(const char *text);
void play_close(void);

/* A mission's mistakes, one `file:line:column: message` a line, with no folder in `file`. */
const char *play_mistakes(const char *text);

/* Saves a file named `map` beside the text of the missions to come. */
void play_save_map(const char *text);

ckit *play_kit(void);
void play_until(double seconds);

/* Runs to the mission's `until`, or until nothing is left to happen. */
void play_out(void);

/* What an agent has started and ended, as `+task` and `-task:outcome` with spaces between. */
const char *play_history(const char *agent);

/* When an entry first came into an agent's history, which it must have. */
double play_time_s(const char *agent, const char *entry);

/* The notes of one name, as `agent detail` a line; `-` stands for no agent. */
const char *play_notes(const char *name);

/* The facts that an agent finds when it asks now, as `key=value` with spaces between. */
const char *play_ask(const char *agent, const char *condition);

/* The mission's summary, as text. */
const char *play_summary(void);

#define assert_text(actual, expected)                                    \
    do {                                                                 \
        const char *text_ = (actual);                                    \
        cr_assert_str_eq(text_, expected, "%s is:\n%s", #actual, text_); \
    } while (0)

#endif
