/* Instructions, reports and the candidates that work is placed on. */
#ifndef CKIT_WORK_H
#define CKIT_WORK_H

#include <ckit/term.h>

typedef enum ckit_outcome {
    CKIT_DONE,
    CKIT_FAILED,
    CKIT_REFUSED,
    CKIT_CANCELLED,
    CKIT_PREEMPTED,
    CKIT_LOST, /* the outcome is unknown */
} ckit_outcome;

/* Part `k` of `n`, counted from 1. A team inside a team divides its own share again, so `n` can
 * differ between two holders of one task; the ranges (k-1)/n to k/n always tile the whole. */
typedef struct ckit_share {
    uint32_t k, n;
} ckit_share;

/* How many members a task takes. Either bound can be CKIT_ALL: every member that offers it. */
#define CKIT_ALL UINT32_MAX
typedef struct ckit_team {
    uint32_t min, max;
} ckit_team;

typedef enum ckit_pricing {
    CKIT_PRICE_NONE, /* ranks after every price */
    CKIT_PRICE_FIXED,
    CKIT_PRICE_ASK, /* through the role's `price` function, when there is a choice to make */
} ckit_pricing;

/* What a role is asked to do, or to price. */
typedef struct ckit_instruction {
    ckit_id id;
    ckit_id work; /* the same for every holder, and each time that the work is placed */
    const ckit_term *task;
    int32_t priority;
    ckit_share share;
    /* The agent that wants it done or, for a desire, that took it up. Give it as `via` to see its
     * beliefs. */
    const char *origin;
    uint64_t reserved[4];
} ckit_instruction;

typedef struct ckit_report {
    ckit_id id; /* that ckit_act(), ckit_desire() or ckit_goal() returned */
    ckit_id work;
    const ckit_term *task;
    ckit_outcome outcome;
    const ckit_term *by;     /* the list of agents whose roles did it; may be empty */
    const ckit_term *result; /* or NULL; from a team, that of the last member to give one */
    const char *reason;      /* or NULL */
    uint64_t reserved[4];
} ckit_report;

/* The priorities of idle constituents, and of those that are busy but free for any task. The
 * priority of real work lies between CKIT_MIN_PRIORITY and CKIT_MAX_PRIORITY. */
#define CKIT_IDLE INT32_MIN
#define CKIT_SPARE (INT32_MIN + 1)
#define CKIT_MIN_PRIORITY (-1000000000)
#define CKIT_MAX_PRIORITY 1000000000

/* A role or a member, as the choice rule sees it. */
typedef struct ckit_candidate {
    const char *name;
    int32_t displaces; /* the priority of the work that would stop, CKIT_IDLE or CKIT_SPARE */
    bool preferred;
    bool priced;
    double price;
} ckit_candidate;

/* The steps of the choice rule, in order. */
typedef enum ckit_rule {
    CKIT_RULE_ONLY, /* there was no other candidate */
    CKIT_RULE_PREFERRED,
    CKIT_RULE_IDLE,
    CKIT_RULE_PRICE,
    CKIT_RULE_DISPLACES,
    CKIT_RULE_NAME,
} ckit_rule;

/* The choice rule: negative if `a` is chosen before `b`, positive if after, zero if nothing tells
 * them apart. Stores the step that decided in `rule`, unless that is NULL. */
CKIT_API int ckit_rank(const ckit_candidate *a, const ckit_candidate *b, ckit_rule *rule);

/* The words that traces use, such as "preempted" and "price". NULL past the last. */
CKIT_API const char *ckit_outcome_name(ckit_outcome outcome);
CKIT_API const char *ckit_rule_name(ckit_rule rule);

#endif
