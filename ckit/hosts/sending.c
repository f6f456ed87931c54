/* When a channel sends, and what. Every interval is a part of the lease, so that one setting suits
 * a cable and a slow radio alike. */
#include "hosts/channel.h"

#include "post.h"

enum {
    HEARTBEATS_PER_LEASE = 5,
    URGINGS_PER_LEASE = 24, /* in its second half, which leaves a dozen tries */
    REPLY_DELAYS_PER_LEASE = 150,
    MOST_DOUBLINGS = 3, /* of the wait before bytes are sent again */
    DEFAULT_PACKET_BYTES = 1200,
    LEAST_DATA_BYTES = 128,
    MOST_WAITING = 1 << 19, /* messages and merged facts; a peer that lags by more is given up */
};
#define LONGEST_REPLY_DELAY CKIT_MILLISECONDS(20)

ckit_time channel_reply_delay(const struct channel *channel)
{
    return time_earlier(context_of(channel)->lease / REPLY_DELAYS_PER_LEASE, LONGEST_REPLY_DELAY);
}

/* ---- Packets ---- */

static void note_crossing(const struct channel *channel, const struct message *message,
                          size_t bytes)
{
    ckit *kit = channel->station->kit;

    if (kit->driver->crossed && is_observed(&kit->context, CKIT_EVENT_CROSSING))
        kit->driver->crossed(kit, channel->station->name, channel->lease.peer_host, message, bytes);
}

static void transmit(struct channel *channel, struct packet *packet, const struct echo *echo)
{
    ckit *kit = channel->station->kit;
    byte_array *bytes = &kit->hosts.packet;

    packet->from = channel->station->name;
    packet->to = channel->lease.peer_host;
    packet->lease = kit->context.lease;
    packet->sent_at = kit->context.now;
    packet->peer_session = echo->session;
    packet->echo = echo->sent_at;
    packet->delay = echo->session ? kit->context.now - echo->heard_at : 0;
    bytes->count = 0;
    wire_write_packet(kit_store(kit), bytes, packet);
    if (packet->data.size == 0) {
        kit->context.sent[MESSAGE_HEARTBEAT]++;
        note_crossing(channel, NULL, bytes->count);
    }
    kit->driver->send(kit, packet->from, packet->to, (struct span){bytes->items, bytes->count});
}

static void answer_caller(struct channel *channel)
{
    struct packet packet = {.session =
                                channel->session.peer.session ? channel->next : channel->mine};

    transmit(channel, &packet, &channel->caller);
    channel->caller.session = 0;
}

/* When the peer must next be asked for a packet, to begin the lease or to save it. */
static ckit_time next_urging(const struct channel *channel)
{
    const struct lease *lease = &channel->lease;
    ckit_time length = lease->context->lease;
    ckit_time soonest = channel->urged_at + length / URGINGS_PER_LEASE;

    if (channel_is_idle(channel))
        return CKIT_FOREVER;
    if (lease->ends == CKIT_FOREVER)
        return channel->urged_at + length / HEARTBEATS_PER_LEASE;
    return lease->held && soonest < lease->ends - length / 2 ? lease->ends - length / 2 : soonest;
}

static ckit_time next_packet(const struct channel *channel)
{
    ckit_time next = time_earlier(channel->reply_by, next_urging(channel));

    if (!channel->lease.held || channel_is_idle(channel))
        return next;
    return time_earlier(next, channel->sent_at + context_of(channel)->lease / HEARTBEATS_PER_LEASE);
}

static void send_packet(struct channel *channel, struct span data)
{
    struct session *session = &channel->session;
    ckit_time now = context_of(channel)->now;
    struct packet packet = {.session = channel->mine,
                            .urgent = now >= next_urging(channel),
                            .cancels = session->cancels_sent,
                            .acknowledged = session->in.received,
                            .offset = data.size ? session->out.sent - data.size : 0,
                            .data = data};

    if (packet.urgent)
        channel->urged_at = now;
    channel->sent_at = now;
    channel->reply_by = CKIT_FOREVER;
    session->confirmed = session->in.received;
    transmit(channel, &packet, &session->peer);
}

/* ---- The stream ---- */

static size_t write_letter(struct store *store, struct session *session,
                           const struct message *message)
{
    if (address_is_of(&session->last_sent, &message->letter)) {
        struct message sequel;

        sequel.kind = MESSAGE_LETTER;
        sequel.letter = (struct letter){.content = message->letter.content};
        return outflow_write(store, &session->out, &sequel);
    }

    size_t bytes = outflow_write(store, &session->out, message);
    if (bytes > 0)
        address_remember(store, &session->last_sent, &message->letter);
    return bytes;
}

/* A report must arrive, so one that is too long goes without its result. */
static size_t write_message(struct channel *channel, struct message *message)
{
    struct store *store = &context_of(channel)->store;

    if (message->kind == MESSAGE_LETTER)
        return write_letter(store, &channel->session, message);

    size_t bytes = outflow_write(store, &channel->session.out, message);
    if (bytes > 0 || message->kind != MESSAGE_REPORT)
        return bytes;
    term_assign(store, &message->reply.ending.result, NULL);
    term_assign(store, &message->reply.ending.reason,
                term_string(store, "its result is longer than 64 MiB"));
    return outflow_write(store, &channel->session.out, message);
}

/* An update that never arrived would leave its reader wrong for good, so a long one goes in parts.
 */
static bool halve(struct channel *channel, struct parcel *parcel)
{
    const struct link *link = parcel->from ? link_at(context_of(channel), parcel->from) : NULL;

    return link && backlog_halve(&context_of(channel)->store, &channel->backlog, parcel,
                                 link->arbitrator->name);
}

static void fill_stream(struct channel *channel)
{
    struct store *store = &context_of(channel)->store;
    struct parcel *parcel;

    while (outflow_has_room(&channel->session.out) &&
           (parcel = backlog_pop(store, &channel->backlog))) {
        size_t bytes = write_message(channel, parcel->message);

        if (bytes == 0 && halve(channel, parcel))
            continue;
        note_crossing(channel, parcel->message, bytes);
        if (bytes == 0 && parcel->message->kind == MESSAGE_LETTER)
            post_return(channel->station->kit, parcel_open(store, parcel),
                        "it is longer than 64 MiB");
        else
            outflow_keep(store, &channel->session.out, parcel);
    }
}

static size_t room_for_data(const struct channel *channel)
{
    const struct hosts *hosts = &channel->station->kit->hosts;
    size_t limit = hosts->packet_limit ? hosts->packet_limit : DEFAULT_PACKET_BYTES;
    size_t header =
        WIRE_HEADER_BYTES + (size_t)channel->station->name->count + channel->lease.peer_host->count;

    return limit > header + LEAST_DATA_BYTES ? limit - header : LEAST_DATA_BYTES;
}

static ckit_time resend_delay(const struct channel *channel)
{
    unsigned resends = channel->session.resends;
    ckit_time delay = 2 * channel->round_trip + 2 * channel_reply_delay(channel);

    return time_earlier(delay << (resends < MOST_DOUBLINGS ? resends : MOST_DOUBLINGS),
                        delay + context_of(channel)->lease / URGINGS_PER_LEASE);
}

static void send_stream(struct channel *channel)
{
    struct session *session = &channel->session;
    ckit_time now = context_of(channel)->now;
    struct span data;

    if (session->resend_at && now >= session->resend_at) {
        outflow_rewind(&session->out);
        session->resends++;
        session->resend_at = 0;
    }
    fill_stream(channel);
    while ((data = outflow_take(&session->out, room_for_data(channel))).size > 0)
        send_packet(channel, data);
    if (!session->resend_at && !outflow_is_drained(&session->out))
        session->resend_at = time_after(now, resend_delay(channel));
}

static void bound_backlog(struct channel *channel)
{
    struct backlog *backlog = &channel->backlog;

    backlog_compress(&context_of(channel)->store, backlog);
    if (backlog->count + backlog->facts > MOST_WAITING)
        channel_lapse(channel);
    if (!channel_is_full(channel))
        list_remove(&channel->station->kit->hosts.congested, &channel->congested);
}

void channel_send(struct channel *channel)
{
    enum station_state state = channel->station->state;

    if (state == STATION_UP && channel->lease.held)
        send_stream(channel);
    bound_backlog(channel);
    if (state != STATION_UP) {
        if (state == STATION_DOWN) /* to be freed */
            channel_wake_at(channel,
                            time_after(context_of(channel)->now, context_of(channel)->lease));
        return;
    }
    if (channel->caller.session)
        answer_caller(channel);
    if (context_of(channel)->now >= next_packet(channel))
        send_packet(channel, (struct span){0});

    ckit_time resend_at = channel->session.resend_at;
    channel_wake_at(channel,
                    time_earlier(next_packet(channel), resend_at ? resend_at : CKIT_FOREVER));
}
