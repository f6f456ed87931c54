/* Joining a group while the mission runs, without closing a cycle.
 *
 * The joiner sends a probe up from the group through every superior. If it comes back to the joiner
 * there is a cycle. Joins that race are ordered by seniority. A probe that meets the pending link
 * of a senior join waits to see whether that succeeds. One that meets a junior's link ignores it,
 * and makes the junior probe again, which then sees the senior. Waiting goes only from junior to
 * senior, so it ends; and of the joins that would form a cycle, the last to start its probe sees
 * them all. A link that is out of contact is ignored too, since it searches when it comes back. */
#ifndef EDGES_JOIN_H
#define EDGES_JOIN_H

#include "step/arbitrator.h"

/* Completes with NOTICE_JOINED for `request`. */
void join_start(struct arbitrator *member, struct arbitrator *group, ckit_id request);
/* The same in two steps, for a link to another host. A link that comes back needs only the second.
 */
void join_open(struct link *superior, ckit_id request);
void join_search(struct link *superior);
/* Contact has been lost. A new join fails, and probes no longer wait for this link. */
void join_interrupt(struct link *superior);
void join_receive(struct link *link, struct message *message);

/* Sends the probes that are under way here along a link that became active without a probe. */
void join_extend_probes(struct link *superior);
/* The member is about to leave by this link. */
void join_detach(struct link *superior, const char *reason);

/* The message for a cycle, given the list of agents from the would-be member down to the group. */
void join_describe_cycle(const ckit_term *path, ckit_error *error);

#endif
