/* Finds the ways in which a formula follows from the beliefs, depth first, as Prolog does. A query
 * lasts no longer than the cycle. */
#ifndef AGENTSPEAK_QUERY_H
#define AGENTSPEAK_QUERY_H

#include "mind/mind.h"

struct query {
    struct mind *mind;
    struct obligation *obligations; /* what is still to prove */
    struct choice *choices;         /* where to go back to */
    size_t trail_height;
    bool begun;
};

struct query query_open(struct mind *mind, term *formula);
/* Leaves the next solution's bindings on the trail. After the last it leaves none. */
bool query_next(struct query *query);

/* Keeps the bindings of the first solution. */
bool holds(struct mind *mind, term *formula);
/* These three bind nothing. */
bool is_provable(struct mind *mind, term *formula);
size_t count_solutions(struct mind *mind, term *formula);
/* A list with the value that `pattern` has in each solution. */
term *collect_solutions(struct mind *mind, term *pattern, term *formula);

#endif
