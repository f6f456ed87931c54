/* A channel: all that one host has to do with another. It turns a transport that loses, repeats and
 * reorders packets into a stream of messages that is whole for as long as a lease lasts.
 *
 * Each end names its side of a session with a number that it never uses again: its incarnation. It
 * takes up the other's only from a packet that repeats its own, so a packet from before a restart
 * cannot begin a session. A lease that runs out ends the session at that end, and the other end
 * learns of it from the next handshake.
 *
 * A channel with no links and nothing to send is idle. It needs no lease, so it falls silent, and
 * asks whether its session still stands before it sends again. */
#ifndef CKIT_HOSTS_CHANNEL_H
#define CKIT_HOSTS_CHANNEL_H

#include "edges/lease.h"
#include "hosts/address.h"
#include "hosts/inflow.h"
#include "hosts/outflow.h"
#include "hosts/station.h"

/* The last thing heard from a session, to be repeated back to it. */
struct echo {
    uint64_t session;
    ckit_time sent_at, heard_at;
};

/* A packet's word that the lease may run from `echo`, once that many cancels have been taken. */
struct renewal {
    uint64_t cancels;
    ckit_time echo;
};

/* What begins afresh with each session. */
struct session {
    struct echo peer; /* its `session` is 0 until there is one */
    struct outflow out;
    struct inflow in;
    struct address last_sent, last_taken;
    uint64_t cancels_sent, cancels_taken;
    struct renewal renewal;
    uint64_t confirmed; /* the bytes received that the peer has been told of */
    ckit_time resend_at;
    unsigned resends; /* in a row */
};

struct channel {
    struct lease lease; /* while it is not held, `ends` is when to stop expecting it */
    struct tree_node node;
    struct list_node due, congested;
    struct station *station;
    struct deadline timer;

    uint64_t mine, next; /* `next` is offered to a peer that says it has begun again */
    struct echo caller;  /* such a peer, until it has been answered */
    struct session session;
    struct backlog backlog;

    ckit_time round_trip, least_round_trip;
    ckit_time sent_at, urged_at, reply_by;
    bool stranger;       /* the peer opened it, and has yet to begin a session */
    term_array visitors; /* agents that are known only from their letters */
};

static inline struct context *context_of(const struct channel *channel)
{
    return channel->lease.context;
}

static inline bool channel_is_idle(const struct channel *channel)
{
    return !channel->lease.tethers.first && channel->backlog.count == 0 &&
           outflow_is_drained(&channel->session.out);
}

/* ---- channel.c ---- */

struct channel *channel_find(const struct station *station, const ckit_term *host);
struct channel *channel_create(struct station *station, const ckit_term *host);
/* Finds or makes the channel, for a link or a message that is about to use it. */
struct channel *channel_open(struct station *station, const ckit_term *host);
/* Has channel_send() called at the end of the turn. */
void channel_rouse(struct channel *channel);
/* Takes the message. It is the context's `dispatch`. */
void channel_dispatch(struct lease *lease, uint64_t from, struct message *message);
/* Whether so much waits that nothing more should be taken on. */
bool channel_is_full(const struct channel *channel);

/* Ends the lease if its time has come. */
void channel_check_lease(struct channel *channel);
/* Ends the lease, and the session with it. */
void channel_lapse(struct channel *channel);
/* Ends the session alone. */
void channel_forget_session(struct channel *channel);
/* Sets the timer for `at`, or for the lease's end if that is sooner. */
void channel_wake_at(struct channel *channel, ckit_time at);

/* ---- sending.c, receiving.c ---- */

/* Sends whatever is due. */
void channel_send(struct channel *channel);
/* How long an acknowledgement waits for a message to share a packet with. */
ckit_time channel_reply_delay(const struct channel *channel);
/* False if the packet's messages are not sound; the session is then over. */
bool channel_receive(struct channel *channel, const struct packet *packet, ckit_error *error);

#endif
