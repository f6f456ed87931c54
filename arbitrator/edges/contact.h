/* Links between hosts: making contact, losing it, and resynchronising.
 *
 * Each host makes its own end, and the two find each other by name. Whenever a lease begins, every
 * member on it goes through the same steps, whether it is new, restarted or back from silence:
 *
 *     HELLO   up    the member's port. The group takes up its silent end, or makes one.
 *     GREET   down  the group's port. The member searches for a cycle, as for any join.
 *     JOIN    up    then its offers, whole, and the hooks that look up.
 *     WELCOME down  after the group's hooks, the offline work that it holds and the reports it
 * owes. SYNCED  up    after the same from the member. Offline work that went unmentioned is lost.
 *
 * Each hook is answered with the whole state, which replaces what was stale. ROSTER follows a
 * host's last HELLO, so a silent end that nobody has taken up by then is a member that has left. */
#ifndef EDGES_CONTACT_H
#define EDGES_CONTACT_H

#include "edges/lease.h"
#include "step/arbitrator.h"

/* Makes one end of a membership that both hosts start with. */
void contact_expect(struct arbitrator *arbitrator, enum link_side side, const ckit_term *peer,
                    struct lease *lease);
/* As join_start(). */
void contact_join(struct arbitrator *member, const ckit_term *group, struct lease *lease,
                  ckit_id request);

void contact_begin(struct lease *lease);
/* Also for a lease that should have begun by now. */
void contact_end(struct lease *lease);
/* The host has crashed, so nothing here waits for anything. */
void contact_abandon(struct lease *lease);

/* Takes a message from the lease's other host. For a HELLO, `group` is the agent that it names, if
 * that is here. */
void contact_deliver(struct lease *lease, struct message *message, struct arbitrator *group);
/* Takes back a message that was sent from the port `from`, and may not have arrived. */
void contact_take_back(struct lease *lease, uint64_t from, struct message *message);

/* For link.c and arbitrator.c. The first takes the message if the link cannot carry it now. */
bool contact_withholds(struct link *link, struct message *message);
void contact_untie(struct link *link);
void contact_receive(struct link *link, const struct message *message);

/* For join.c: JOIN has been sent or received, and then WELCOME has been received. */
void contact_make(struct link *link);
void contact_welcomed(struct link *superior);

#endif
