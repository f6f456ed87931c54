/* What a channel makes of a packet: the handshake, the lease, and the messages. */
#include "hosts/channel.h"

#include "directory.h"
#include "edges/contact.h"

enum {
    CROWDING_PER_LEASE = 10, /* a round trip longer than the least by this part is queueing */
    MOST_VISITORS = 1024,
};

/* ---- The handshake ---- */

static struct echo echo_of(const struct channel *channel, const struct packet *packet)
{
    return (struct echo){packet->session, packet->sent_at, context_of(channel)->now};
}

static void adopt(struct channel *channel, const struct packet *packet)
{
    if (channel->lease.held)
        channel_lapse(channel);
    else
        channel_forget_session(channel);
    channel->session.peer = echo_of(channel, packet);
    channel->station->strangers -= channel->stranger;
    channel->stranger = false;
}

/* Returns whether the packet belongs to the session, which it may have begun. */
static bool shake_hands(struct channel *channel, const struct packet *packet)
{
    uint64_t theirs = channel->session.peer.session;

    if (packet->session == theirs && packet->peer_session == channel->mine)
        return true;
    if (packet->peer_session == (theirs ? channel->next : channel->mine)) {
        adopt(channel, packet);
        return true;
    }
    if (packet->peer_session == 0 && packet->session != theirs)
        channel->caller = echo_of(channel, packet);
    else if (packet->peer_session == 0 || !theirs) /* it has yet to hear where this end stands */
        channel->reply_by = context_of(channel)->now;
    return false;
}

/* ---- The lease ---- */

/* Returns whether packets are queueing on the way. */
static bool time_round_trip(struct channel *channel, const struct packet *packet)
{
    const struct context *context = context_of(channel);
    ckit_time sample = context->now - packet->echo - packet->delay;

    if (sample < 0 || sample > context->lease)
        return false;
    if (channel->least_round_trip == CKIT_FOREVER)
        channel->round_trip = sample;
    channel->round_trip += (sample - channel->round_trip) / (sample > channel->round_trip ? 2 : 8);
    channel->least_round_trip = time_earlier(channel->least_round_trip, sample);
    return sample - channel->least_round_trip > context->lease / CROWDING_PER_LEASE;
}

/* The peer counts on a cancel to stop work within one lease. So what it sends after one does not
 * renew the lease until that cancel has been taken. */
static bool renew(struct channel *channel, struct renewal renewal)
{
    const struct context *context = context_of(channel);
    ckit_time ends = time_after(time_earlier(renewal.echo, context->now), context->lease);

    if (renewal.cancels > channel->session.cancels_taken)
        return false;
    if (ends > channel->lease.ends)
        channel->lease.ends = ends;
    return true;
}

static void renew_or_defer(struct channel *channel, const struct packet *packet)
{
    struct renewal renewal = {packet->cancels, packet->echo};
    bool none_deferred = renew(channel, channel->session.renewal);

    if (!renew(channel, renewal) && none_deferred)
        channel->session.renewal = renewal;
}

/* ---- Messages ---- */

static bool take_letter(struct channel *channel, struct message *message, ckit_error *error)
{
    ckit *kit = channel->station->kit;
    struct letter *letter = &message->letter;
    const ckit_term *here = channel->station->name, *there = channel->lease.peer_host;
    bool back = message->kind == MESSAGE_BOUNCE;

    if (!letter->from)
        address_apply(&channel->session.last_taken, letter);
    else if (message->kind == MESSAGE_LETTER)
        address_remember(kit_store(kit), &channel->session.last_taken, letter);
    if (!letter->from) {
        message_destroy(kit_store(kit), message);
        return error_set(error, CKIT_INVALID, "its first `send` has no names");
    }
    letter->from_host = term_keep(back ? here : there);
    letter->to_host = term_keep(back ? there : here);
    if (message->kind == MESSAGE_LETTER && channel->visitors.count < MOST_VISITORS &&
        directory_note_visitor(kit, letter->from, there))
        terms_push(kit_store(kit), &channel->visitors, letter->from);
    queue_push(&kit->arrived, message);
    return true;
}

static void take_for_link(struct channel *channel, struct message *message)
{
    const struct station *station = channel->station;
    ckit_agent *group = message->kind == MESSAGE_HELLO
                            ? directory_find_on(message->greeting.group, station->name)
                            : NULL;

    channel->session.cancels_taken += message->kind == MESSAGE_CANCEL;
    message->transit = channel->round_trip;
    contact_deliver(&channel->lease, message, group ? &group->arbitrator : NULL);
}

static bool take_message(void *context, struct span bytes, ckit_error *error)
{
    struct channel *channel = context;
    ckit *kit = channel->station->kit;
    uint32_t mark = kit_store(kit)->temporaries.count;
    struct message *message;
    bool sound = wire_read_message(&kit->hosts.decoder, bytes, &message, error);

    if (message && message_is_letter(message))
        sound = take_letter(channel, message, error);
    else if (message)
        take_for_link(channel, message);
    term_sweep_to(kit_store(kit), mark);
    return sound;
}

/* A gap or a repeat means that something was lost, so the peer is told at once what has come. */
static bool take_data(struct channel *channel, const struct packet *packet, ckit_error *error)
{
    struct session *session = &channel->session;
    ckit_time now = context_of(channel)->now;
    bool in_order = packet->offset == session->in.received;

    if (packet->data.size == 0)
        return true;
    if (!inflow_receive(&context_of(channel)->store, &session->in, packet->offset, packet->data,
                        &(struct inflow_reader){take_message, channel, error}))
        return false;
    if (in_order && session->in.received - session->confirmed < LEAST_WINDOW_BYTES / 2)
        now += channel_reply_delay(channel);
    channel->reply_by = time_earlier(channel->reply_by, now);
    return true;
}

bool channel_receive(struct channel *channel, const struct packet *packet, ckit_error *error)
{
    struct context *context = context_of(channel);
    struct session *session = &channel->session;

    channel_check_lease(channel);
    channel_rouse(channel);
    if (!shake_hands(channel, packet))
        return true;
    channel->lease.heard = context->now;
    if (packet->sent_at > session->peer.sent_at)
        session->peer = echo_of(channel, packet);
    if (packet->urgent)
        channel->reply_by = context->now;
    if (!channel->lease.held || channel_is_idle(channel)) /* as in channel_open() */
        channel->lease.ends = time_after(context->now, context->lease);
    if (!channel->lease.held)
        contact_begin(&channel->lease);
    if (outflow_acknowledge(&context->store, &session->out, packet->acknowledged,
                            time_round_trip(channel, packet)))
        session->resend_at = session->resends = 0;
    if (!take_data(channel, packet, error)) {
        channel_lapse(channel);
        return false;
    }
    renew_or_defer(channel, packet);
    return true;
}
