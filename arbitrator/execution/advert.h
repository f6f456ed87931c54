/* What an agent offers its superiors: what its roles offer, and what enough of its members do. */
#ifndef EXECUTION_ADVERT_H
#define EXECUTION_ADVERT_H

#include "execution/offer.h"

/* Brings the changed listings up to date, and adds to `changes` those that superiors must hear of.
 * A smaller count of idle capacity is added only if `riding`, when a message is going up anyway:
 * the count is an upper bound, and work placed here need not disturb those above. */
void adverts_revise(struct arbitrator *arbitrator, bool riding, advert_array *changes);
/* Adds everything, for a superior that has heard nothing yet. */
void adverts_list(const struct arbitrator *arbitrator, advert_array *all);

#endif
