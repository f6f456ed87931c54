/* Membership: a link comes into use, and goes out of it.
 *
 * Only the member ends a link. It sends LEAVE, which withdraws its facts and offers, stops its work
 * for that group, and sends CLOSE after the last report. So a leaver's work is placed again only
 * once it has stopped. */
#ifndef EDGES_MEMBERSHIP_H
#define EDGES_MEMBERSHIP_H

#include "step/arbitrator.h"

/* Makes both ends active at once. The caller has ruled out a cycle. */
void membership_add(struct arbitrator *group, struct arbitrator *member);
/* Brings one end of a joining link into use. */
void membership_activate(struct link *link);
/* The link to the superior `name` that is active or joining, or NULL. */
struct link *membership_find(const struct arbitrator *member, const ckit_term *name);
bool membership_has_members(const struct arbitrator *group);
/* The active link to the member `name`, and to the member or the superior; or NULL. */
struct link *membership_find_member(const struct arbitrator *group, const ckit_term *name);
struct link *membership_find_either(const struct arbitrator *arbitrator, const ckit_term *name);
/* `reason` goes into the reports of the work that stops. */
void membership_leave(struct link *superior, const char *reason);
/* If its group of that name has been destroyed in this kit, the member leaves it without waiting to
 * be dismissed, so that it can join the next of that name. */
void membership_leave_dissolved(const struct arbitrator *member, const ckit_term *name);
/* Ends a constituent's link for good, as its CLOSE does. The link may be freed at once. */
void membership_drop(struct link *link);
/* Leaves the superior, or dismisses the member. */
void membership_end(struct link *link, const char *reason);
/* Leaves every superior and dismisses every member. */
void membership_dissolve(struct arbitrator *arbitrator);

void membership_receive(struct link *link, struct message *message);
void membership_settle(struct arbitrator *arbitrator);

#endif
