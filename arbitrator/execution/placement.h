/* Placement: the next thing to do for a piece of work, given how its instructions stand.
 *
 * Short of its minimum, it recruits. When all its reservations are in, it commits them, or tells
 * its issuer that it could. Running, it grows and moves by tickets of their own. Ending, it stops
 * what is left and waits for the reports. */
#ifndef EXECUTION_PLACEMENT_H
#define EXECUTION_PLACEMENT_H

#include "execution/work.h"

/* Tries a ticket from the agenda. The work may be gone afterwards. */
void placement_try(struct ticket *ticket);

#endif
