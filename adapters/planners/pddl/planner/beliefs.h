/* The group's beliefs in the domain's terms, kept up to date by a watch on each predicate and type.
 */
#ifndef PDDL_BELIEFS_H
#define PDDL_BELIEFS_H

#include "planner/bell.h"
#include "planner/settings.h"
#include "planner/term_set.h"

typedef struct beliefs {
    const settings *given;
    ckit *kit;
    bell *news; /* rung at each change */
    term_set facts;
    term_set types;   /* such as block(a) */
    term_set started; /* the agent's tasks that somebody has begun */
    term_set told[2]; /* the planner's own facts, by their value */
    uint64_t version; /* of `facts` and `types`, of who is silent, and of what is offered */
    struct feed *feeds;
    size_t feed_count;
    size_t unanswered, incomplete; /* feeds that have not begun, and those that lack somebody */
} beliefs;

typedef struct assumption {
    const ckit_term *fact;
    bool holds;
} assumption;

/* Begins to watch, and tells the initial facts of the problem file. Call beliefs_close() even if it
 * fails. */
ckit_status beliefs_open(beliefs *held, const settings *given, const ckit_part *part, bell *news);
void beliefs_close(beliefs *held);

/* A fact that is absent is unknown while somebody is silent. */
ckit_truth beliefs_test(const beliefs *held, const ckit_term *fact);
/* Changes the planner's own facts, as one step, so that the group's may come out like this. Where
 * it holds the opposite it only takes that back, which leaves the word to the others. If one of
 * them holds the opposite too, a second call overrules them. */
ckit_status beliefs_assume(beliefs *held, const assumption *assumed, size_t count);

#endif
