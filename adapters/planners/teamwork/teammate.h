/* The teammate's side. It has a briefing for each attempt that a leader has proposed to it, and
 * plays at most one part. All terms here are kept. */
#ifndef TEAMWORK_TEAMMATE_H
#define TEAMWORK_TEAMMATE_H

#include "letters.h"
#include "performance.h"

typedef struct briefing {
    struct briefing *next;
    struct teammate *self;
    const ckit_term *leader;
    int64_t serial;
    const ckit_term *brief; /* NULL while it is on loan, and nothing has been proposed yet */
    ckit_id watch;

    const ckit_term *vacancies;
    size_t vacancy; /* that it is considering */
    ckit_id awaited;
    bool has_volunteered; /* and has had no answer, or rests after one */
    ckit_id rest;
    bool excused; /* it has dropped a role of this plan */
    ckit_id goal; /* by which it stepped in */
} briefing;

typedef struct part {
    briefing *of; /* NULL if it plays none */
    ckit_id instruction;
    const ckit_term *steps;
    performance show;
} part;

typedef struct loan {
    const ckit_term *lender, *borrower; /* NULL if it is not on loan */
    briefing *to;                       /* NULL too once it is about to go back */
    ckit_id timer;
    const ckit_term *role, *bindings; /* that it was lent for */
} loan;

/* A superior's order that it be lent. */
typedef struct posting {
    int64_t order; /* 0 if there is none */
    const ckit_term *lender, *borrower;
} posting;

typedef struct teammate {
    stage stage;
    const ckit_term *name;
    briefing *briefings;
    part part;
    loan loan;
    posting posting;
    bool joining; /* one join at a time, so that its answer is not mistaken for another's */
} teammate;

/* ---- teammate.c ---- */

/* NULL if there is no memory. */
briefing *briefing_add(teammate *self, const ckit_term *leader, int64_t serial);
/* Ends the briefing when the leader's attempt is over. */
void briefing_follow(briefing *known);
/* Ends with it the part and the loan, if they are its own. */
void briefing_end(briefing *known, ckit_outcome outcome, const char *reason);

/* ---- loan.c ---- */

bool loan_take_letter(teammate *self, const letter *said);
void loan_end(teammate *self);
/* Goes back at once. */
void loan_return(teammate *self);
void posting_clear(teammate *self);

#endif
