/* The interpreter of steps, which leaders and teammates share. Steps in progress are a tree of
 * strands. The first failure ends the whole performance, so no strand is ever stopped alone. */
#ifndef TEAMWORK_PERFORMANCE_H
#define TEAMWORK_PERFORMANCE_H

#include "library.h"

typedef struct performance performance;

/* Its terms are kept. */
typedef struct strand {
    struct strand *next, **link, *parent;
    performance *show;
    const ckit_term *steps, *bindings;
    const ckit_term *needs; /* the bindings under which an action's condition held */
    size_t position;        /* the next part of a sequence, or the branch that is being tested */
    size_t branches;        /* that are running side by side */
    ckit_id awaited;
    int64_t cue; /* the owner's name for it, if it is a root or was handed over */
} strand;

/* The strands of all of a role's performances. An ask cannot be cancelled, and a cancelled action
 * still reports, so the kit's callbacks get this and look for the strand that awaits them. */
typedef struct stage {
    ckit *kit;
    ckit_role *role;
    strand *strands;
} stage;

/* The owner fills this in, and keeps its terms. */
struct performance {
    stage *stage;
    const ckit_term *role;    /* of the plan; other roles' steps are handed over */
    const ckit_term *leader;  /* whose beliefs the conditions are about */
    const ckit_term *file;    /* for reasons */
    const ckit_term *actions; /* their STRIPS definitions */
    const ckit_term *cast;    /* bindings, which can change while strands run */
    ckit_id serves;
    int32_t priority;

    /* A root is over. Unless it is done, the owner must stop the performance. */
    void (*ended)(performance *show, int64_t cue, ckit_outcome outcome, const char *reason);
    /* For a leader. Each takes a strand over, and ends it later: a stretch that is all one
     * other role's, or a task that, if it returns true, is done by a plan. */
    void (*hand_over)(performance *show, strand *stretch, const ckit_term *role);
    bool (*call)(performance *show, strand *step, const ckit_term *task);
    void *owner;
};

/* Starts a root. It ends later, unless memory has run out. */
void performance_begin(performance *show, const ckit_term *steps, const ckit_term *bindings,
                       int64_t cue);
/* Cancels all that it waits for, and calls nothing back. */
void performance_stop(performance *show);

/* Those of the strand and of the cast. */
const ckit_term *strand_bindings(const strand *running);
/* Ends a step whose task is done, with the action's effects. */
void strand_acted(strand *step);
void strand_end(strand *running, ckit_outcome outcome, const char *reason);

#endif
