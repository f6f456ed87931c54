/* What the mission file says under `pddl`. */
#ifndef PDDL_SETTINGS_H
#define PDDL_SETTINGS_H

#include "language/model.h"

/* Where the truth of a predicate comes from. */
typedef enum predicate_kind {
    ASSUMED, /* the group's beliefs, to which the planner adds the effects of its steps */
    SENSED,  /* the group's beliefs alone */
    DERIVED, /* a condition on the group's beliefs */
    PRIVATE, /* the steps taken for one goal alone */
} predicate_kind;

typedef struct predicate_use {
    predicate_kind kind;
    const ckit_config *head, *condition; /* if it is derived */
} predicate_use;

typedef struct offered_task {
    const ckit_config *pattern, *goal;
    bool together;
} offered_task;

typedef struct settings {
    ckit_mission *mission;
    ckit_pddl_domain *domain;
    ckit_pddl_problem *problem; /* or NULL */
    const ckit_config *goal;    /* or NULL */
    offered_task *tasks;
    size_t task_count;
    predicate_use *predicates; /* one for each of the domain's */
    bool *is_internal;         /* for each of its actions */
    const char **solver;       /* a command that ends with NULL; or NULL */
    bool optimal;
    ckit_time time_limit, settle;
    int64_t memory_limit_mib, max_replans;
} settings;

/* The adapter's `create`, which is in planner.c. */
ckit_status planner_create(ckit_mission *mission, void *settings, ckit_part *part);

#endif
