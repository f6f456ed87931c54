/* The life of a channel, and the end of its lease. */
#include "hosts/channel.h"

#include "directory.h"
#include "edges/contact.h"
#include "post.h"

enum {
    FULL_MESSAGES = 1 << 14,
    IDLE_LEASES = 20, /* after which an idle channel is freed */
};

static int host_order(const void *host, const struct tree_node *node)
{
    return ckit_compare(host, OWNER(node, struct channel, node)->lease.peer_host);
}

struct channel *channel_find(const struct station *station, const ckit_term *host)
{
    return TREE_FIND(&station->channels, host, host_order, struct channel, node);
}

struct channel *channel_create(struct station *station, const ckit_term *host)
{
    struct context *context = &station->kit->context;
    struct channel *channel = NEW(&context->store, struct channel);

    channel->lease = (struct lease){.context = context,
                                    .peer_host = term_keep(host),
                                    .ends = CKIT_FOREVER,
                                    .heard = context->now};
    channel->station = station;
    channel->mine = next_serial(context);
    channel->next = next_serial(context);
    channel->sent_at = channel->urged_at = context->now - context->lease;
    channel->reply_by = channel->least_round_trip = CKIT_FOREVER;
    tree_insert(&station->channels, &channel->node, host, host_order);
    return channel;
}

static void channel_destroy(struct channel *channel)
{
    struct station *station = channel->station;
    struct store *store = kit_store(station->kit);

    channel_forget_session(channel);
    for (uint32_t i = 0; i < channel->visitors.count; i++)
        directory_forget_visitor(station->kit, channel->visitors.items[i],
                                 channel->lease.peer_host);
    terms_free(store, &channel->visitors);
    station->strangers -= channel->stranger;
    list_remove(&station->kit->hosts.due, &channel->due);
    list_remove(&station->kit->hosts.congested, &channel->congested);
    tree_remove(&station->channels, &channel->node);
    if (station->kit->driver->parted)
        station->kit->driver->parted(station->kit, station->name, channel->lease.peer_host);
    term_release(store, channel->lease.peer_host);
    DELETE(store, channel);
    station_tidy(station);
}

void channel_rouse(struct channel *channel)
{
    list_add(&channel->station->kit->hosts.due, &channel->due);
}

/* An idle channel's lease can start afresh: no work can hang on it until the peer has heard
 * something that is sent from now on. */
struct channel *channel_open(struct station *station, const ckit_term *host)
{
    struct channel *channel = channel_find(station, host);

    if (!channel)
        channel = channel_create(station, host);
    if (channel_is_idle(channel) || channel->lease.ends == CKIT_FOREVER)
        channel->lease.ends = time_after(context_of(channel)->now, context_of(channel)->lease);
    channel_rouse(channel);
    return channel;
}

void channel_dispatch(struct lease *lease, uint64_t from, struct message *message)
{
    struct channel *channel = OWNER(lease, struct channel, lease);

    channel->session.cancels_sent += message->kind == MESSAGE_CANCEL;
    backlog_push(&lease->context->store, &channel->backlog, from, message);
    if (channel_is_full(channel))
        list_add(&channel->station->kit->hosts.congested, &channel->congested);
    channel_rouse(channel);
}

bool channel_is_full(const struct channel *channel)
{
    return channel->backlog.count >= FULL_MESSAGES;
}

/* ---- Ending ---- */

static void take_back(struct channel *channel, struct parcel *parcel, const char *reason)
{
    uint64_t from = parcel->from;
    struct message *message = parcel_open(&context_of(channel)->store, parcel);

    if (message->kind == MESSAGE_LETTER && channel->station->state != STATION_DOWN)
        post_return(channel->station->kit, message, reason);
    else
        contact_take_back(&channel->lease, from, message);
}

void channel_forget_session(struct channel *channel)
{
    struct context *context = context_of(channel);
    struct session *session = &channel->session;
    struct parcel *parcel;

    while ((parcel = LIST_POP(&session->out.kept, struct parcel, node)))
        take_back(channel, parcel, "contact was lost, and it may or may not have arrived");
    ARRAY_FREE(&context->store, &session->out.bytes);
    inflow_free(&context->store, &session->in);
    address_forget(&context->store, &session->last_sent);
    address_forget(&context->store, &session->last_taken);
    if (session->peer.session) {
        channel->mine = channel->next;
        channel->next = next_serial(context);
    }
    *session = (struct session){0};
}

void channel_lapse(struct channel *channel)
{
    struct parcel *parcel;

    contact_end(&channel->lease);
    channel_forget_session(channel);
    while ((parcel = backlog_pop(&context_of(channel)->store, &channel->backlog)))
        take_back(channel, parcel, "its host is out of contact");
    channel->lease.ends = CKIT_FOREVER;
    channel_rouse(channel);
}

void channel_check_lease(struct channel *channel)
{
    const struct context *context = context_of(channel);
    struct lease *lease = &channel->lease;
    bool held = lease->held;

    if (context->now < lease->ends)
        return;
    if (channel_is_idle(channel)) {
        lease->held = false;
        lease->ends = CKIT_FOREVER;
        return;
    }
    channel_lapse(channel);
    if (held && !channel_is_idle(channel)) /* it tries hard for as long again */
        lease->ends = time_after(context->now, context->lease);
}

/* ---- The timer ---- */

static ckit_time expiry_of(const struct channel *channel)
{
    ckit_time lease = context_of(channel)->lease, at = channel->lease.heard;

    if (!channel_is_idle(channel) || channel->lease.held)
        return CKIT_FOREVER;
    return time_after(at, channel->session.peer.session ? IDLE_LEASES * lease : lease);
}

static void on_timer(struct deadline *timer)
{
    struct channel *channel = OWNER(timer, struct channel, timer);

    if (channel->station->state == STATION_PAUSED)
        return;
    channel_check_lease(channel);
    outflow_trim(&context_of(channel)->store, &channel->session.out);
    if (context_of(channel)->now >= expiry_of(channel))
        channel_destroy(channel);
    else
        channel_rouse(channel);
}

/* Heartbeats alone do not keep a run going. */
static bool is_pressing(const struct channel *channel)
{
    if (channel->lease.held)
        return !outflow_is_drained(&channel->session.out);
    return !channel_is_idle(channel) && channel->lease.ends != CKIT_FOREVER;
}

/* A timer that rings early does no harm, so it is not moved for every packet. */
void channel_wake_at(struct channel *channel, ckit_time at)
{
    struct context *context = context_of(channel);

    at = time_earlier(at, time_earlier(channel->lease.ends, expiry_of(channel)));
    if (!deadline_is_set(&channel->timer) || at < channel->timer.at)
        deadline_set(context, &channel->timer, at == CKIT_FOREVER ? at : time_until(context, at),
                     on_timer);
    deadline_set_background(context, &channel->timer, !is_pressing(channel));
}
