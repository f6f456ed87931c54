/* Accepts connections, and keeps strangers few.
 *
 * A full lobby never turns a newcomer away, since a flood could then keep real peers out. It drops
 * an older stranger instead, and takes in only a few in each turn of the loop, so that a real peer
 * has time to prove itself. */
#include "listener.h"

#include "port.h"
#include "stream.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

enum { ACCEPTS_PER_TURN = 4, REST_MS = 100 };

struct ckit_listener {
    struct gate *gate;
    bool owns_gate, closed;
    struct url url;
    ckit_stream_table table;
    void *context;
    struct lobby lobby;
    int socket;
    uv_poll_t poll;
    uv_timer_t rest; /* a socket that cannot accept stays readable, and would spin the loop */
    int handles;     /* of those two, that libuv has yet to give back */
};

/* While many are silent the oldest of those goes, so that no rate of silent connections cuts short
 * a handshake. When few are, they may be real peers that have only just come. */
static void displace_stranger(const struct lobby *lobby, const char *fault)
{
    ckit_stream *oldest_silent = NULL;
    size_t silent = 0;

    for (ckit_stream *stream = lobby->strangers; stream; stream = stream->next)
        if (!stream->has_spoken && silent++ == 0)
            oldest_silent = stream;
    stream_end(silent > lobby->stranger_count / 2 ? oldest_silent : lobby->strangers, fault);
}

static void on_connection(uv_poll_t *poll, int status, int events);

static void on_rested(uv_timer_t *timer)
{
    ckit_listener *listener = timer->data;

    uv_poll_start(&listener->poll, UV_READABLE, on_connection);
}

static void relieve(ckit_listener *listener, int error)
{
    if (listener->lobby.strangers && (error == EMFILE || error == ENFILE)) {
        displace_stranger(&listener->lobby, "too many files are open");
        return;
    }
    gate_complain(listener->gate, "cannot accept a connection on %s: %s", listener->url.text,
                  system_fault(error));
    uv_poll_stop(&listener->poll);
    uv_timer_start(&listener->rest, on_rested, REST_MS, 0);
}

/* Returns whether to go on. */
static bool accept_one(ckit_listener *listener, bool is_first)
{
    union address from = {0};
    int accepted = accept4(listener->socket, &from.any, &(socklen_t){sizeof from},
                           SOCK_NONBLOCK | SOCK_CLOEXEC);

    if (accepted < 0) {
        /* A lack of descriptors is reported even if nobody waits; only the first surely does. */
        if (is_first && errno != EAGAIN && errno != EINTR && errno != ECONNABORTED)
            relieve(listener, errno);
        return false;
    }

    ckit_stream *stream =
        stream_create(listener->gate, &listener->url, &listener->table, listener->context);

    if (!stream) {
        close(accepted);
        relieve(listener, ENOMEM);
        return false;
    }
    stream_accept(stream, &listener->lobby, accepted, &from);
    if (listener->lobby.stranger_count > listener->gate->max_strangers)
        displace_stranger(&listener->lobby, "too many new connections are waiting");
    return !listener->closed;
}

static void on_connection(uv_poll_t *poll, int status, int events)
{
    ckit_listener *listener = poll->data;

    (void)events;
    if (status < 0)
        relieve(listener, -status);
    for (int i = 0; status == 0 && i < ACCEPTS_PER_TURN && accept_one(listener, i == 0); i++)
        continue;
}

static bool start(ckit_listener *listener, ckit_error *error)
{
    listener->socket = port_open(&listener->url, error);
    if (listener->socket < 0)
        return false;

    int status = uv_poll_init(listener->gate->loop, &listener->poll, listener->socket);

    if (status != 0) {
        port_close(listener->socket, &listener->url);
        return fail(error, CKIT_SYSTEM, "cannot poll %s: %s", listener->url.text,
                    uv_strerror(status));
    }
    uv_timer_init(listener->gate->loop, &listener->rest);
    listener->poll.data = listener->rest.data = listener;
    listener->handles = 2;
    uv_poll_start(&listener->poll, UV_READABLE, on_connection);
    return true;
}

ckit_listener *listener_open(struct gate *gate, const struct url *url,
                             const ckit_stream_table *table, void *context, ckit_error *error)
{
    ckit_listener *listener = malloc(sizeof *listener);

    if (!listener) {
        fail_for_memory(error);
        return NULL;
    }
    *listener = (ckit_listener){.gate = gate, .url = *url, .table = *table, .context = context};
    if (start(listener, error))
        return listener;
    free(listener);
    return NULL;
}

ckit_listener *ckit_listen(struct uv_loop_s *loop, const char *url, const ckit_guard *guard,
                           const ckit_stream_table *table, void *context, ckit_error *error)
{
    ckit_stream_table calls;
    struct url parsed;

    if (!stream_table_copy(&calls, table, error))
        return NULL;

    struct gate *gate = gate_open_for(loop, url, guard, &parsed, error);
    ckit_listener *listener = gate ? listener_open(gate, &parsed, &calls, context, error) : NULL;

    if (listener)
        listener->owns_gate = true;
    else
        gate_close(gate);
    return listener;
}

const char *ckit_listener_url(const ckit_listener *listener)
{
    return listener->url.text;
}

static void on_closed(uv_handle_t *handle)
{
    ckit_listener *listener = handle->data;

    if (--listener->handles == 0)
        free(listener);
}

void ckit_listener_close(ckit_listener *listener)
{
    if (!listener || listener->closed)
        return;
    listener->closed = true;
    uv_close((uv_handle_t *)&listener->rest, on_closed);
    uv_close((uv_handle_t *)&listener->poll, on_closed);
    port_close(listener->socket, &listener->url);
    while (listener->lobby.strangers)
        stream_end(listener->lobby.strangers, NULL);
    while (listener->lobby.admitted)
        stream_end(listener->lobby.admitted, NULL);
    if (listener->owns_gate)
        gate_close(listener->gate);
}
