/* The loop over seeds. */
#include "seeds.h"

#include <criterion/criterion.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAX_FAILURES 20

static char replay[1024];

/* A sanitizer's finding or a failed assertion ends the process, and must name its seed too. */
static void on_abort(int number)
{
    if (write(STDERR_FILENO, replay, strlen(replay)) >= 0)
        signal(number, SIG_DFL);
}

static bool holds(uint64_t seed, bool fallible,
                  void (*property)(struct scenario *scenario, uint64_t seed))
{
    struct scenario *scenario;
    bool held;

    snprintf(replay, sizeof replay, "CKIT_SEEDS=%" PRIu64 " CKIT_DUMP=1 %s --filter '%s/%s'\n",
             seed, PROGRAM, criterion_current_test->category, criterion_current_test->name);
    scenario = scenario_create(seed, fallible, getenv("CKIT_DUMP") != NULL);
    property(scenario, seed);
    held = !scenario->failure[0];
    if (!held)
        cr_expect_fail("seed %" PRIu64 ": %s\n%s", seed, scenario->failure, replay);
    scenario_destroy(scenario);
    return held;
}

static bool try_seeds(uint64_t last, bool fallible,
                      void (*property)(struct scenario *scenario, uint64_t seed))
{
    const char *range = getenv("CKIT_SEEDS");
    uint64_t first = 1;
    int failures = 0;

    if (range) {
        char *end;

        first = last = strtoull(range, &end, 10);
        if (strncmp(end, "..", 2) == 0)
            last = strtoull(end + 2, &end, 10);
        cr_assert(*range && !*end && first <= last, "CKIT_SEEDS should be like 7 or 1..5000");
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    signal(SIGABRT, on_abort);
    for (uint64_t seed = first; seed <= last && failures < MAX_FAILURES; seed++)
        failures += !holds(seed, fallible, property);
    signal(SIGABRT, SIG_DFL);
    return !range;
}

bool for_each_seed(uint64_t last, void (*property)(struct scenario *scenario, uint64_t seed))
{
    return try_seeds(last, false, property);
}

bool for_each_fallible_seed(uint64_t last,
                            void (*property)(struct scenario *scenario, uint64_t seed))
{
    return try_seeds(last, true, property);
}
