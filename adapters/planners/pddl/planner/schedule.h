/* A plan in the kit's terms, with the state of each step. It says whether the rest is still sound,
 * and which steps can be taken side by side. */
#ifndef PDDL_SCHEDULE_H
#define PDDL_SCHEDULE_H

#include "planner/snapshot.h"

/* A fact that the plan or its goal mentions. */
typedef struct atom {
    const ckit_term *fact; /* kept */
    predicate_kind kind;
    uint32_t predicate;
    bool expected, read, written; /* scratch, for the walks over the steps */
} atom;

/* That an atom holds, or that it does not. */
typedef struct claim {
    uint32_t atom;
    bool holds;
} claim;

typedef ARRAY(claim) claims;

typedef enum step_state {
    PENDING,
    ISSUED,     /* but nobody has begun it, so its preconditions still matter */
    RUNNING,    /* its effects may be showing already */
    CONFIRMING, /* it is done, and its effects have yet to be believed */
    FAILED,     /* and it has yet to be judged */
    OVER,
} step_state;

typedef struct step {
    const ckit_term *task; /* kept */
    uint32_t action;
    claims needs, effects; /* no atom is in the effects twice */
    step_state state;
    bool is_free; /* set by schedule_find_free() */

    /* For execution.c. */
    struct execution *owner;
    ckit_id work, timer;
    unsigned waits; /* that have run out since it was done */
    bool is_due;    /* one has, and that has not been dealt with */
} step;

typedef struct schedule {
    pool memory;
    const beliefs *held;
    const aim *wanted;
    ARRAY(atom) atoms;
    ARRAY(step) steps;
    claims goal;
} schedule;

/* The plan must be valid for the snapshot. Call schedule_clear() even if it fails. */
bool schedule_fill(schedule *made, const snapshot *taken, const ckit_pddl_plan *plan,
                   ckit_pddl_error *error);
void schedule_clear(schedule *made);

/* Whether the beliefs bear out a claim, or all of them. */
ckit_truth schedule_test(const schedule *made, claim tested);
bool schedule_holds(const schedule *made, const claims *tested);

/* Plays the steps that are not over on the present beliefs. Returns the first claim, of a step or
 * of the goal, that would not hold; NULL if the plan is sound. */
const claim *schedule_find_flaw(schedule *made);
/* A step is free if no earlier one that is not over changes a fact that it mentions, or needs a
 * fact that it changes. Then their order makes no difference. */
void schedule_find_free(schedule *made);

#endif
