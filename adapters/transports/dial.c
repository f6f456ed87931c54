/* Resolves a name, and tries its addresses in turn. Each gets only the stall limit: the kernel's
 * own tries come further and further apart, and would be late to notice that a network is back. */
#include "dial.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_ADDRESSES = 8 };

struct dial {
    struct url url;
    uint64_t limit_ms;
    dial_fn done;
    void *context;
    int holders; /* handles and requests that libuv has yet to give back */
    uv_timer_t timer;
    uv_getaddrinfo_t lookup;
    bool resolving;
    int socket; /* of the last address tried, or -1 */
    size_t tried, count;
    union address addresses[MAX_ADDRESSES];
    uv_poll_t polls[MAX_ADDRESSES];
};

static void release(struct dial *dial)
{
    if (--dial->holders == 0)
        free(dial);
}

static void on_closed(uv_handle_t *handle)
{
    release(handle->data);
}

static int take_socket(struct dial *dial)
{
    int taken = dial->socket;

    uv_close((uv_handle_t *)&dial->polls[dial->tried - 1], on_closed);
    dial->socket = -1;
    return taken;
}

void dial_cancel(struct dial *dial)
{
    if (dial->socket >= 0)
        close(take_socket(dial));
    if (dial->resolving)
        uv_cancel((uv_req_t *)&dial->lookup);
    uv_close((uv_handle_t *)&dial->timer, on_closed);
}

static void finish(struct dial *dial, int connected, const char *fault)
{
    dial_cancel(dial);
    dial->done(connected, fault, dial->context);
}

static void try_next(struct dial *dial, int last_error);

static void on_connected(uv_poll_t *poll, int status, int events)
{
    struct dial *dial = poll->data;
    int error = -status;

    (void)events;
    getsockopt(dial->socket, SOL_SOCKET, SO_ERROR, &error, &(socklen_t){sizeof error});
    if (error)
        try_next(dial, error);
    else
        finish(dial, take_socket(dial), NULL);
}

static void on_timeout(uv_timer_t *timer)
{
    try_next(timer->data, ETIMEDOUT);
}

/* Returns 0 or an errno value. */
static int begin_connecting(struct dial *dial)
{
    const union address *address = &dial->addresses[dial->tried];
    uv_poll_t *poll = &dial->polls[dial->tried++];
    int opened = socket(address->any.sa_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);

    if (opened < 0)
        return errno;

    bool begun = connect(opened, &address->any, address_size(address)) == 0 || errno == EINPROGRESS;
    int error = begun ? -uv_poll_init(dial->timer.loop, poll, opened) : errno;

    if (error) {
        close(opened);
        return error;
    }
    dial->socket = opened;
    dial->holders++;
    poll->data = dial;
    uv_poll_start(poll, UV_WRITABLE, on_connected);
    uv_update_time(dial->timer.loop);
    uv_timer_start(&dial->timer, on_timeout, dial->limit_ms, 0);
    return 0;
}

static void try_next(struct dial *dial, int last_error)
{
    if (dial->socket >= 0)
        close(take_socket(dial));
    while (last_error && dial->tried < dial->count)
        last_error = begin_connecting(dial);
    if (last_error)
        finish(dial, -1, system_fault(last_error));
}

static void keep_addresses(struct dial *dial, const struct addrinfo *found)
{
    for (; found && dial->count < MAX_ADDRESSES; found = found->ai_next) {
        union address *address = &dial->addresses[dial->count];

        memcpy(address, found->ai_addr, found->ai_addrlen);
        /* `localhost` is allowed to be plain on the promise that it is loopback. */
        dial->count += !url_is_localhost(&dial->url) || address_is_loopback(address);
    }
}

static void on_resolved(uv_getaddrinfo_t *lookup, int status, struct addrinfo *found)
{
    struct dial *dial = lookup->data;
    ckit_error error;

    dial->resolving = false;
    keep_addresses(dial, found);
    uv_freeaddrinfo(found);
    if (uv_is_closing((uv_handle_t *)&dial->timer)) {
        release(dial);
        return;
    }
    dial->holders--;
    if (status == 0) {
        try_next(dial, EADDRNOTAVAIL);
        return;
    }
    fail(&error, CKIT_SYSTEM, "cannot look up its name: %s", uv_strerror(status));
    finish(dial, -1, error.message);
}

static void resolve(struct dial *dial)
{
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    char port[sizeof "65535"];

    snprintf(port, sizeof port, "%u", dial->url.port);
    dial->lookup.data = dial;

    int status =
        uv_getaddrinfo(dial->timer.loop, &dial->lookup, on_resolved, dial->url.host, port, &hints);

    dial->resolving = status == 0;
    dial->holders += dial->resolving;
    if (status != 0)
        finish(dial, -1, uv_strerror(status));
}

static void on_start(uv_timer_t *timer)
{
    struct dial *dial = timer->data;

    dial->count = url_address(&dial->url, &dial->addresses[0]);
    if (dial->count > 0)
        try_next(dial, EADDRNOTAVAIL);
    else
        resolve(dial);
}

struct dial *dial_start(const struct gate *gate, const struct url *url, dial_fn done, void *context)
{
    struct dial *dial = malloc(sizeof *dial);

    if (!dial)
        return NULL;
    *dial = (struct dial){.url = *url,
                          .limit_ms = gate->stall_ms,
                          .done = done,
                          .context = context,
                          .holders = 1,
                          .socket = -1};
    uv_timer_init(gate->loop, &dial->timer);
    dial->timer.data = dial;
    uv_timer_start(&dial->timer, on_start, 0, 0);
    return dial;
}
