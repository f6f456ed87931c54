/* What a partner knows beforehand: the human strategies, what to perceive, who can do what, and the
 * domain that it plans in. */
#ifndef PARTNER_LIBRARY_H
#define PARTNER_LIBRARY_H

#include "planning/outline.h"

#include <ckit/partner.h>
#include <ckit/pddl.h>

typedef struct library {
    outline text;
    ckit_pddl_domain *domain;
    const ckit_term *names; /* kept: the bindings of ?self and ?person */
} library;

/* `read->text` must have its kit and its `report`. Call library_free() even if it fails. */
bool library_read(library *read, const ckit_partner_options *sources, const char *self,
                  const char *person);
void library_free(library *read);

/* The list of the terms of the clauses with this keyword, with the two agents' names. */
const ckit_term *library_list(const library *known, const char *name);
/* Whether a pattern in the list matches. As in an offer, a bare name matches any arguments. */
bool any_matches(ckit *kit, const ckit_term *patterns, const ckit_term *term);

/* The ways in which a goal can hold: a list of lists of facts. */
const ckit_term *goal_ways(const library *known, const ckit_term *goal);
/* The list of patterns, any of which shows that the person is seeing to the goal. */
const ckit_term *goal_exceptions(const library *known, const ckit_term *goal);

#endif
