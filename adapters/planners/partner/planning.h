/* Poses STRIPS problems from terms, and gives their plans back as terms. */
#ifndef PARTNER_PLANNING_H
#define PARTNER_PLANNING_H

#include "library.h"

/* All are lists. */
typedef struct question {
    const ckit_term *state;
    const ckit_term *wanted, *unwanted; /* facts */
    const ckit_term *allowed, *barred;  /* patterns of steps, and steps */
} question;

/* Whether the domain can express these facts. */
bool planning_admits(const library *known, const ckit_term *facts, ckit_pddl_error *error);

/* The list of the steps of a shortest plan, or NULL. */
const ckit_term *planning_solve(const library *known, const question *asked, ckit_time time_limit,
                                ckit_pddl_error *error);

#endif
