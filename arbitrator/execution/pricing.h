/* Asking for prices, and giving them.
 *
 * A group's PRICE carries the quotes of the members that it would use, and its superior hands those
 * back with the instruction. So prices are asked once, and a group that is not chosen keeps
 * nothing. */
#ifndef EXECUTION_PRICING_H
#define EXECUTION_PRICING_H

#include "execution/choice.h"

/* Whether the choice depends on prices that the work has not asked for. */
bool pricing_is_needed(const struct shortlist *list);
/* Whether work that ranks higher is asking the same options, and may leave too few of them. */
bool pricing_is_crowded(const struct shortlist *list, bool would_ask);
/* Sets `work->pricing`. When all have answered or the time is up, clears it and touches the work.
 */
void pricing_start(const struct shortlist *list);
void pricing_abandon(struct work *work);

void pricing_on_quote(struct link *link, const struct message *message);
void pricing_on_price(struct link *link, const struct message *message);
void pricing_detach(const struct link *link);

/* Answers a WORK_QUOTE with the first `wanted` options or, for NULL, with no price, and ends it. */
void pricing_answer(struct work *work, const struct shortlist *list);
/* Takes the quotes that came with an instruction as if they had just been asked for. */
void pricing_adopt(struct work *work, const ckit_term *quotes);

#endif
