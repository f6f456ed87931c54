/* Allowances: how long work may take to stop once its holder has given it up, or has died.
 *
 * An issuer that loses contact must not place work again until it has stopped everywhere below.
 * That takes a lease for each hop between hosts, and then a stop limit. So every agent says how
 * long it would need, every instruction to another host is allowed that long, and its issuer waits
 * that long. A holder uses only constituents that fit the allowance. When a slower one arrives, the
 * need goes up to the owner and a longer allowance comes down, before that one is used. */
#ifndef EXECUTION_ALLOWANCE_H
#define EXECUTION_ALLOWANCE_H

#include "execution/work.h"

/* What the agent needs for work that comes by this link. */
ckit_time allowance_needed(const struct link *link);
/* The peer has said what it needs. With 0, it no longer counts. */
void allowance_note_need(struct link *link, ckit_time need);

bool allowance_fits(const struct work *work, const struct link *link);
/* Whether the issuer, when it sent this charge, had yet to hear what the agent now needs. */
bool allowance_is_short(const struct charge *charge, const struct link *issuer);
/* What to give an instruction for `work` on this link. */
ckit_time allowance_for(const struct work *work, const struct link *link);
void allowance_extend(struct work *work, ckit_time allowance);

#endif
