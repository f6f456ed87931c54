/* A problem as the search sees it: numbered facts, and operations with no negative conditions. */
#ifndef PDDL_TASK_H
#define PDDL_TASK_H

#include "search/ground.h"

typedef struct span {
    uint32_t *ids;
    uint32_t count;
} span;

typedef struct operation {
    uint32_t instance;
    span needs; /* never empty: at the least, the fact that always holds */
    span adds, deletes;
} operation;

/* A state is a row of bits, one for each fact. */
typedef struct task {
    budget *spent;
    uint32_t fact_count, operation_count;
    operation *operations;
    /* The last operation, which is in no plan: it needs the goal, and alone adds `goal_fact`. */
    uint32_t finish, goal_fact;
    span *needed_by, *added_by; /* for each fact */
    size_t size;                /* all the operations' needs and adds */
    size_t state_bytes;
    uint32_t *initial;
} task;

/* Fails if a part of the goal is plainly out of reach. */
task task_create(budget *spent, const grounding *found);

uint32_t *task_make_state(const task *in);
bool task_can_apply(const task *in, uint32_t index, const uint32_t *state);
void task_apply(const task *in, uint32_t index, uint32_t *state);

static inline bool task_is_goal(const task *in, const uint32_t *state)
{
    return task_can_apply(in, in->finish, state);
}

#endif
