/* One goal that the planner has, with what it has learnt in working for it. */
#ifndef PDDL_AIM_H
#define PDDL_AIM_H

#include "planner/term_set.h"

#include <ckit/pddl.h>

typedef struct aim {
    struct aim *next;
    const ckit_term *goal; /* kept; NULL for that of the problem file */
    ckit_id instruction;   /* 0 for the standing goal */
    bool together, cancelled;
    term_set notes;          /* the private facts */
    term_set barred;         /* steps that failed, which no later plan may use */
    ckit_pddl_error setback; /* how the last step to go wrong did so */
    bool hopeless;           /* that setback cannot be planned around */
    int64_t plans;           /* made so far */
} aim;

#endif
