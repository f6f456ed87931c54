/* The time and memory that one search may use. */
#include "search/budget.h"

#include <time.h>

enum {
    DEFAULT_MEMORY_LIMIT = 1 << 30,
    NANOSECONDS_PER_WORK = 4, /* near the truth on the competition's tasks; see bench/pddl */
    WORK_PER_CHECK = 1 << 17,
};

static ckit_time read_clock(const budget *spent)
{
    if (spent->options.repeatable)
        return (ckit_time)spent->work * NANOSECONDS_PER_WORK;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (ckit_time)now.tv_sec * CKIT_SECONDS(1) + now.tv_nsec;
}

budget budget_open(const ckit_pddl_options *options)
{
    budget opened = {.options = options ? *options : (ckit_pddl_options){0}};
    opened.memory.limit =
        opened.options.memory_limit ? opened.options.memory_limit : DEFAULT_MEMORY_LIMIT;
    opened.began = read_clock(&opened);
    return opened;
}

void budget_close(budget *spent)
{
    pool_free(&spent->memory);
    spent->effort.time = read_clock(spent) - spent->began;
    if (spent->options.effort)
        *spent->options.effort = spent->effort;
}

void budget_check(budget *spent)
{
    const ckit_pddl_options *options = &spent->options;
    spent->next_check = spent->work + WORK_PER_CHECK;
    if (options->interrupted && options->interrupted(options->context))
        pool_fail(&spent->memory, CKIT_PDDL_GAVE_UP, NOWHERE, "the search was interrupted");
    if (options->time_limit > 0 && read_clock(spent) - spent->began > options->time_limit)
        pool_fail(&spent->memory, CKIT_PDDL_GAVE_UP, NOWHERE,
                  "the search gave up at its time limit of %g s; a plan may still exist",
                  (double)options->time_limit / 1e9);
}
