/* The time and memory that one search may use. Passing either limit fails in its pool. */
#ifndef PDDL_BUDGET_H
#define PDDL_BUDGET_H

#include "base/pool.h"

typedef struct budget {
    pool memory;
    ckit_pddl_options options;
    ckit_pddl_effort effort;
    ckit_time began;
    uint64_t work, next_check; /* in units of about one visit to an array's item */
} budget;

/* What a look into a hash table counts as. */
enum { LOOKUP_WORK = 8 };

budget budget_open(const ckit_pddl_options *options);
/* Frees the memory, and gives the effort to whoever asked for it. */
void budget_close(budget *spent);
void budget_check(budget *spent);

static inline void budget_spend(budget *spent, uint64_t work)
{
    spent->work += work;
    if (spent->work >= spent->next_check)
        budget_check(spent);
}

#endif
