/* The strategic planner: which strategy the person follows, and how far the work has come. */
#ifndef PARTNER_STRATEGY_H
#define PARTNER_STRATEGY_H

#include "library.h"

typedef enum standing { REACHED, RELEVANT, IRRELEVANT } standing;

/* Its terms are temporary lists. */
typedef struct assessment {
    const clause *strategy;  /* NULL if the objective has none */
    const ckit_term *state;  /* the facts that hold */
    const ckit_term *goals;  /* adopted, in order */
    size_t reached;          /* how many hold, counting from the first */
    const ckit_term *kept;   /* the facts by which they do */
    const ckit_term *strays; /* facts of the kinds that the goals are about, which are no goal's */
} assessment;

/* Takes the strategy with most observed states, and of those the one with fewest unobserved. If
 * that leaves a tie, `present` wins it, or else the first. The facts in `given` held before the
 * work began, and so are not strays. */
assessment strategy_assess(const library *known, const ckit_term *objective, const clause *present,
                           const ckit_term *state, const ckit_term *given);

standing goal_standing(const library *known, const ckit_term *goal, const ckit_term *state);

#endif
