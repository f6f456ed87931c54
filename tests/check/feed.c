/* The checker under test, and the kit that makes its terms. */
#include "feed.h"

#include <ckit/sim.h>
#include <string.h>

ckit *kit;
struct checker *checker;

void feed_begin(void)
{
    kit = ckit_sim_create(NULL);
    checker = checker_create(kit);
    cr_assert(kit && checker);
}

void feed_end(void)
{
    checker_destroy(checker);
    ckit_destroy(kit);
}

const ckit_term *term(const char *text)
{
    const ckit_term *parsed = text ? ckit_parse(kit, text) : NULL;

    cr_assert(parsed || !text, "%s: %s", text, ckit_last_error(kit)->message);
    return parsed;
}

void agent(const char *name, const char *group)
{
    FEED(AGENT, .agent = name);
    FEED(ROLE, .agent = name, .role = name, .number = 1);
    if (group)
        FEED(JOINED, .agent = name, .peer = group);
}

void expect_verdict_at(int line, const char *verdict, const char *words)
{
    cr_assert(verdict && words ? strstr(verdict, words) != NULL : verdict == words,
              "line %d: expected \"%s\", got \"%s\"", line, words ? words : "all is well",
              verdict ? verdict : "all is well");
}
