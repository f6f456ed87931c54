/* Keeps a connection to each host that there is something to say to.
 *
 * Either end may dial, and a connection carries packets both ways, so one reachable end is enough.
 * If both dial at once, each sends on its own: packets never change connection while that works,
 * and so stay in order. An accepted connection belongs to the host that its first packet names, and
 * replaces that host's last one. Only a packet starts an attempt to connect, so there is no timer:
 * after a failure, packets are dropped until a rest is over. */
#include "link.h"

#include "frame.h"
#include "listener.h"
#include "stream.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utlist.h>

struct link {
    ckit_network *network;
    ckit_stream *stream;
    struct peer *peer; /* NULL while it is a stranger's */
    struct buffer partial;
    bool opened; /* for one that was dialled */
};

/* The other end's dial has got through first. This one is still seen through, since hanging up in
 * the middle of a TLS handshake would look like a fault there. */
static bool is_overtaken(const struct link *dialled)
{
    return !dialled->opened && dialled->peer->accepted;
}

static void drop_link(struct link *link)
{
    if (!link)
        return;
    if (link->peer)
        *(link == link->peer->dialled ? &link->peer->dialled : &link->peer->accepted) = NULL;
    ckit_stream_close(link->stream, NULL);
    buffer_free(&link->partial);
    free(link);
}

static void disconnect(struct peer *peer)
{
    drop_link(peer->dialled);
    drop_link(peer->accepted);
    buffer_free(&peer->backlog);
}

/* ---- Visitors ---- */

static void forget_visitor(ckit_network *network, struct peer *visitor)
{
    DL_DELETE(network->visitors, visitor);
    network->visitor_count--;
    disconnect(visitor);
    free(visitor);
}

static void forget_departed_visitors(ckit_network *network)
{
    for (struct peer *visitor = network->visitors, *next; visitor; visitor = next) {
        next = visitor->next;
        if (!visitor->accepted)
            forget_visitor(network, visitor);
    }
}

static struct peer *add_visitor(ckit_network *network, const char *name)
{
    struct peer *visitor = calloc(1, sizeof *visitor);

    if (!visitor)
        return NULL;
    if (network->visitor_count == CKIT_MAX_VISITORS) {
        gate_complain(network->gate, "closed the connection from %s: there are too many visitors",
                      network->visitors->name);
        forget_visitor(network, network->visitors);
    }
    snprintf(visitor->name, sizeof visitor->name, "%s", name);
    visitor->visitor = true;
    DL_APPEND(network->visitors, visitor);
    network->visitor_count++;
    return visitor;
}

/* ---- Losing a connection ---- */

static void note_outage(ckit_network *network, struct peer *peer, const char *fault)
{
    peer->rests_until_ms =
        uv_now(network->gate->loop) + gate_back_off_ms(network->gate, peer->failures++);
    buffer_free(&peer->backlog);
    if (!fault && peer->failures > 1)
        fault = "it hangs up without answering; see its log";
    if (!fault || strcmp(fault, peer->outage.message) == 0)
        return;
    /* The first fault is always told. Those after it could take turns for ever. */
    (peer->outage.status ? gate_complain : gate_log)(network->gate, "cannot reach %s at %s: %s",
                                                     peer->name, peer->url.text, fault);
    fail(&peer->outage, CKIT_UNREACHABLE, "%s", fault);
}

/* Its stream has been closed, and has logged the fault if it was an accepted one. */
static void end_link(struct link *link, const char *fault)
{
    ckit_network *network = link->network;
    struct peer *peer = link->peer;

    if (peer && link == peer->dialled && !is_overtaken(link))
        note_outage(network, peer, fault);
    drop_link(link);
    if (peer && peer->visitor)
        forget_visitor(network, peer);
}

static void on_closed(ckit_stream *stream, const char *fault, void *context)
{
    struct link *link = context;

    if (!link)
        return;
    if (!fault && link->partial.size > 0 && !link->network->closing) {
        fault = "it hung up in the middle of a packet";
        if (stream->lobby)
            gate_complain(stream->gate, "closed the connection from %s: %s", stream->origin, fault);
    }
    end_link(link, fault);
}

/* ---- Receiving ---- */

static void send_backlog(struct link *link)
{
    struct buffer *backlog = &link->peer->backlog;

    if (backlog->size > 0)
        ckit_stream_write(link->stream, buffer_front(backlog), backlog->size);
    buffer_free(backlog);
}

static void admit(struct link *link, const char *name, ckit_error *error)
{
    struct peer *peer = network_find(link->network, name);

    peer = peer ? peer : add_visitor(link->network, name);
    if (!peer) {
        fail_for_memory(error);
        return;
    }
    drop_link(peer->accepted);
    peer->accepted = link;
    link->peer = peer;
    ckit_stream_admit(link->stream);
    send_backlog(link);
}

static void note_heard(ckit_network *network, struct peer *peer)
{
    if (peer->outage.status) {
        gate_log(network->gate, "reached %s", peer->name);
        peer->outage = (ckit_error){0};
    }
    peer->failures = 0;
    peer->rests_until_ms = 0;
    if (peer->visitor) {
        DL_DELETE(network->visitors, peer);
        DL_APPEND(network->visitors, peer);
    }
}

static bool take_packet(const void *packet, size_t size, void *context, ckit_error *error)
{
    struct link *link = context;
    ckit_network *network = link->network;

    network->greeting = !link->peer;

    const char *name = network_deliver(network, packet, size, error);

    if (name && !link->peer)
        admit(link, name, error);
    if (network->greeting)
        forget_departed_visitors(network);
    network->greeting = false;
    if (!name || !link->peer)
        return false;
    if (strcmp(name, link->peer->name) != 0)
        return fail(error, CKIT_INVALID, "it is the host %s, and not %s", name, link->peer->name);
    note_heard(network, link->peer);
    return true;
}

static void on_bytes(ckit_stream *stream, const void *bytes, size_t size, void *context)
{
    struct link *link = context;
    ckit_network *network = link->network;
    ckit_error error;

    if (!frames_split(&link->partial, bytes, size, take_packet, link, &error) &&
        !network->closing) {
        ckit_stream_close(stream, error.message);
        end_link(link, error.message);
    }
    network_settle(network);
}

static void *on_accepted(ckit_stream *stream, void *context)
{
    struct link *link = malloc(sizeof *link);

    if (!link) {
        ckit_stream_close(stream, "out of memory");
        return NULL;
    }
    *link = (struct link){.network = context, .stream = stream};
    stream_limit_stalls(stream);
    return link;
}

bool links_listen(ckit_network *network, const struct url *url, ckit_error *error)
{
    static const ckit_stream_table table = {
        .size = sizeof table, .open = on_accepted, .receive = on_bytes, .closed = on_closed};

    network->listener = listener_open(network->gate, url, &table, network, error);
    return network->listener != NULL;
}

/* ---- Sending ---- */

static void *on_connected(ckit_stream *stream, void *context)
{
    struct link *link = context;

    if (is_overtaken(link)) {
        drop_link(link);
        return NULL;
    }
    link->opened = true;
    stream_limit_stalls(stream);
    send_backlog(link);
    return link;
}

static void dial(ckit_network *network, struct peer *peer)
{
    static const ckit_stream_table table = {
        .size = sizeof table, .open = on_connected, .receive = on_bytes, .closed = on_closed};
    struct link *link = malloc(sizeof *link);

    if (!link)
        return;
    *link = (struct link){.network = network, .peer = peer};
    link->stream = stream_dial(network->gate, &peer->url, &table, link);
    if (link->stream)
        peer->dialled = link;
    else
        free(link);
}

void links_send(ckit_network *network, struct peer *peer, const char *name, const void *packet,
                size_t size)
{
    /* The answer to a visitor's first packet comes before its name does. */
    if (!peer && network->greeting)
        peer = add_visitor(network, name);
    if (!peer)
        return;
    if (!peer->dialled && !peer->accepted && !peer->visitor &&
        uv_now(network->gate->loop) >= peer->rests_until_ms)
        dial(network, peer);

    struct link *link =
        peer->dialled && !is_overtaken(peer->dialled) ? peer->dialled : peer->accepted;
    struct frame_head head = frame_head_of(size);
    struct iovec parts[] = {{&head, sizeof head}, {(void *)packet, size}};

    if (link && link->stream->state == STREAM_OPEN)
        stream_write_both(link->stream, parts[0], parts[1]);
    else if ((link || network->greeting) && peer->backlog.size < network->gate->max_queued_bytes)
        buffer_add_all(&peer->backlog, parts, 2);
}

void links_close(ckit_network *network)
{
    for (size_t i = 0; i < network->host_count; i++)
        disconnect(&network->hosts[i]);
    while (network->visitors)
        forget_visitor(network, network->visitors);
    ckit_listener_close(network->listener);
}
