/* A space of tasks: trees in which each task is done by means of its steps. */
#ifndef AGREEMENTS_SPACE_H
#define AGREEMENTS_SPACE_H

#include "planning/terms.h"

#include <ckit/agreements.h>

/* Who does a task, as a set. The keeper is the side whose name sorts first. */
typedef enum doers { UNDECIDED, KEEPER, OTHER, BOTH } doers;

typedef enum progress { OPEN, ACHIEVED, FAILED } progress;

/* What this side is doing about a task. The other side never sees it. */
typedef struct effort {
    ckit_id work;     /* the action, desire or ask that it waits for */
    int64_t move;     /* the proposal or request that it waits for */
    int64_t awaits;   /* the shared task that a private one waits for */
    size_t recipes;   /* how many of those that match have been tried */
    bool is_underway; /* a private task has been made for this shared one */
    bool is_invited;  /* the peer has asked for a proposal */
    bool has_discussed, has_given_up;
} effort;

/* What a private task with no parent is for: an instruction, a request or a shared task. */
typedef struct purpose {
    ckit_id instruction;
    int32_t priority; /* the instruction's */
    int64_t request;
    int64_t shared, revision;
} purpose;

typedef struct task {
    int64_t id, parent; /* counted from 1; a parent comes earlier in the space, and 0 is none */
    int64_t revision;   /* the version of the space in which it last changed */
    int64_t stage;      /* it waits for its siblings of lower stages */
    doers doers;
    bool is_talk; /* it is the task of agreeing how to do its parent, and not a step */
    const ckit_term *what;

    /* Only the doer knows how a task went, so this is a belief, and needs no agreement. */
    progress progress;
    const ckit_term *reason;

    effort effort;
    purpose purpose;
} task;

typedef struct space {
    ckit *kit;
    const ckit_term *names[BOTH]; /* by KEEPER and OTHER; borrowed */
    int64_t version, last_id;
    const ckit_term *last_act; /* as act_encode() gives it */
    size_t count;
    task tasks[CKIT_MAX_AGREEMENTS_SPACE_TASKS];
} space;

#define EACH_TASK(each, in) \
    for (task * (each) = (in)->tasks; (each) < (in)->tasks + (in)->count; (each)++)

void space_copy(space *copy, const space *original);
void space_clear(space *tasks);

/* Adds a task with a new id, or returns NULL if there is no room. No other task moves. */
task *space_add(space *tasks, task added);
/* Removes all that is under a task, and the task too if `whole`. Later tasks move. */
void space_remove(space *tasks, int64_t id, bool whole);

task *space_find(space *tasks, int64_t id);
/* The task named by an id such as `s1`, or by its term: the latest that is not done, if any. */
task *space_resolve(space *tasks, const ckit_term *name);
const ckit_term *space_id(const space *tasks, char prefix, int64_t id);

bool task_is_under(space *tasks, const task *inner, int64_t outer);
bool task_has_steps(space *tasks, const task *whole);
task *task_talk(space *tasks, const task *subject);
/* With steps: failed if one is, and achieved if all are. */
progress task_state(space *tasks, const task *asked);
/* Whether all that must come before it is achieved. */
bool task_is_due(space *tasks, const task *asked);
void task_end(space *tasks, task *ended, progress outcome, const ckit_term *reason);
/* As a step is written: `by(A1, go)`, `both(lift)` or just the task. */
const ckit_term *task_as_step(const space *tasks, const task *shown);

const ckit_term *space_encode(space *tasks);
/* Fills an empty space. False if the term is not a sound one; clear the space either way. */
bool space_decode(space *tasks, const ckit_term *encoded);

#endif
