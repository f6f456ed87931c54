/* Polling becomes watching: an agent that keeps asking the same thing gets hooks for it.
 *
 * The hooks go when the asking stops, or when their messages since the last read have cost more
 * than one query. In the second case the next trial comes after twice as many queries as the last,
 * so that trials stay a small part of the cost. This also keeps the last answer, for `max_age`. */
#ifndef KNOWLEDGE_POLLING_H
#define KNOWLEDGE_POLLING_H

#include "knowledge/gather.h"
#include "knowledge/hook.h"

/* An ask is about to be sent as a query; or hooks have answered it. */
void polling_count_query(struct arbitrator *arbitrator, const struct inquiry *inquiry);
void polling_count_read(struct arbitrator *arbitrator, const struct inquiry *inquiry);
/* The hook has spent messages. */
void polling_weigh(struct hook *hook);

/* May take the snapshot, and then leaves it empty. */
void polling_remember(struct arbitrator *arbitrator, const struct inquiry *inquiry,
                      struct snapshot *snapshot, ckit_time asked_at);
/* The last answer if it is no older than `max_age`, or NULL. */
const struct snapshot *polling_recall(struct arbitrator *arbitrator, const struct inquiry *inquiry,
                                      ckit_time max_age);

void polling_stop(struct arbitrator *arbitrator);

#endif
