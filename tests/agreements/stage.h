/* A simulator that is driven by tasks and read through facts and a story, all as text. */
#ifndef TESTS_STAGE_H
#define TESTS_STAGE_H

#include "text.h"

#include <ckit/ckit.h>

extern ckit *kit;
/* A line for each note, as "A1 proposes x", and for each report on an order, as "x: done". */
extern char story[1 << 18];

void stage_open(const ckit_sim_options *options);
void stage_close(void);
void narrate(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* A role of the agent for the test's own use, which must first be made. */
ckit_role *make_mind(ckit_agent *agent);
ckit_role *mind_of(const char *agent);

void run_for(double seconds);
ckit_id order(const char *agent, const char *task);
/* The same, and then runs for a tenth of a second. */
ckit_id say(const char *agent, const char *task);
void tell(const char *agent, const char *key, const char *value);
/* A line for each fact, as "key = value", in order. Valid until the next call but one. */
const char *facts(const char *agent, const char *pattern);

#define ASSERT_TEXT(actual, expected)                                          \
    do {                                                                       \
        const char *text = (actual);                                           \
        cr_assert_str_eq(text, expected, "got:\n%s\nafter:\n%s", text, story); \
    } while (0)
/* These come in the story in this order. */
#define ASSERT_STORY(...) assert_story((const char *[]){__VA_ARGS__, NULL})
void assert_story(const char *const *parts);

#endif
