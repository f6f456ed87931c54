/* Choice: the constituents that could take a piece of work, best first. It changes nothing. */
#ifndef EXECUTION_CHOICE_H
#define EXECUTION_CHOICE_H

#include "execution/work.h"

struct option {
    ckit_candidate candidate;
    struct offer *offer;
    struct instruction *spared; /* what a team here would give up */
    bool yields;                /* it holds the work that the issuer says gives way */
    bool engaged;
    bool blocked; /* it is engaged by work that ranks higher, whose answer must be awaited */
    bool quoted;
};

struct shortlist {
    /* What is sought */
    struct work *work;
    enum tier tier;
    uint32_t wanted;
    bool idle_only;
    const ckit_term *only;

    /* What was found. It may leave out options that rank behind the first `wanted`. */
    ARRAY(struct option) options;
    ckit_rule left_out; /* why, if that has left no runner-up */
};

void shortlist_make(struct shortlist *list);
void shortlist_free(struct shortlist *list);
/* Tells observers that the first `taken` were chosen. */
void shortlist_explain(const struct shortlist *list, uint32_t taken);

/* Whether the work may not go to this constituent: it took the action, or one that this serves; or
 * it cannot be in the work's coalition. */
bool choice_excludes(const struct work *work, const struct link *link);

#endif
