/* A stream's life, and its reading.
 *
 * It polls a socket of its own, and is not a uv_stream_t, because libuv writes with write(). That
 * raises SIGPIPE, which only a change to the whole program's signal handling could make safe. */
#include "stream.h"

#include "dial.h"

#include <errno.h>
#include <limits.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <utlist.h>

enum { READ_BYTES = 65536, KEEPALIVE_IDLE_S = 10, KEEPALIVE_GAP_S = 5, KEEPALIVE_PROBES = 4 };

static void on_closed(uv_handle_t *handle)
{
    ckit_stream *stream = handle->data;

    if (--stream->handles == 0)
        free(stream);
}

static void leave_lobby(ckit_stream *stream)
{
    ckit_stream **list = stream->stranger ? &stream->lobby->strangers : &stream->lobby->admitted;

    DL_DELETE(*list, stream);
    stream->lobby->stranger_count -= stream->stranger;
    stream->stranger = false;
}

static void hang_up(ckit_stream *stream)
{
    char unread[READ_BYTES];

    if (stream->tls && stream->state == STREAM_OPEN) {
        tls_say_goodbye(stream->tls);
        stream_write_records(stream);
    }
    /* Closing with input unread resets the connection, which can lose the last bytes written. */
    recv(stream->socket, unread, sizeof unread, 0);
    uv_close((uv_handle_t *)&stream->poll, on_closed);
    close(stream->socket);
}

void ckit_stream_close(ckit_stream *stream, const char *fault)
{
    if (!stream || stream->state == STREAM_CLOSED)
        return;
    if (stream->lobby && fault)
        gate_complain(stream->gate, "closed the connection from %s: %s", stream->origin, fault);
    if (stream->lobby)
        leave_lobby(stream);
    if (stream->dial)
        dial_cancel(stream->dial);
    if (stream->socket >= 0)
        hang_up(stream);
    uv_close((uv_handle_t *)&stream->timer, on_closed);
    stream->state = STREAM_CLOSED;
    tls_end(stream->tls);
    buffer_free(&stream->queue);
    if (stream->owns_gate)
        gate_close(stream->gate);
}

void stream_end(ckit_stream *stream, const char *fault)
{
    ckit_stream_close(stream, fault);
    if (stream->announced)
        stream->table.closed(stream, fault, stream->context);
}

void ckit_stream_admit(ckit_stream *stream)
{
    if (!stream->stranger)
        return;
    leave_lobby(stream);
    DL_APPEND(stream->lobby->admitted, stream);
    uv_timer_stop(&stream->timer);
}

static void on_late(uv_timer_t *timer)
{
    ckit_stream *stream = timer->data;
    ckit_error error;

    fail(&error, CKIT_LIMIT, "it %s within %g s",
         !stream->lobby       ? "did not answer the TLS handshake"
         : stream->has_spoken ? "did not finish its first message"
                              : "said nothing",
         (double)(stream->lobby ? stream->gate->stranger_ms : stream->gate->stall_ms) / 1000);
    stream_end(stream, error.message);
}

static void open_stream(ckit_stream *stream)
{
    stream->state = STREAM_OPEN;
    stream->announced = true;
    if (!stream->lobby)
        uv_timer_stop(&stream->timer);
    if (stream->table.open)
        stream->context = stream->table.open(stream, stream->context);
}

static void end_of_input(ckit_stream *stream, int error)
{
    error = error ? error : stream->write_error;
    if (error)
        stream_end(stream, system_fault(error));
    else if (stream->state == STREAM_SECURING)
        stream_end(stream, "it hung up during the TLS handshake");
    else
        stream_end(stream, NULL);
}

static void decrypt(ckit_stream *stream)
{
    char plain[TLS_RECORD_BYTES];
    enum tls_result result = TLS_GOT_BYTES;
    ckit_error error;
    size_t size;

    while (result == TLS_GOT_BYTES && stream->state != STREAM_CLOSED) {
        result = tls_read(stream->tls, plain, &size, &error);
        stream_write_records(stream);
        if (result == TLS_FAILED)
            stream_end(stream, error.message);
        if (stream->state == STREAM_SECURING && tls_is_ready(stream->tls))
            open_stream(stream);
        if (result == TLS_GOT_BYTES && stream->state == STREAM_OPEN)
            stream->table.receive(stream, plain, size, stream->context);
    }
    if (result == TLS_ENDED && stream->state != STREAM_CLOSED)
        end_of_input(stream, 0);
}

static void take_records(ckit_stream *stream, const char *bytes, size_t size)
{
    if (!tls_feed(stream->tls, bytes, size)) {
        end_of_input(stream, ENOMEM);
        return;
    }
    if (stream->state == STREAM_SECURING && !stream->lobby)
        uv_timer_start(&stream->timer, on_late, stream->gate->stall_ms, 0);
    decrypt(stream);
}

/* Reads once, so that no connection keeps the loop from the others. */
static void read_socket(ckit_stream *stream)
{
    char bytes[READ_BYTES];
    ssize_t size = recv(stream->socket, bytes, sizeof bytes, 0);

    if (size < 0 && (errno == EAGAIN || errno == EINTR))
        return;
    if (size <= 0) {
        end_of_input(stream, size < 0 ? errno : 0);
        return;
    }
    stream->has_spoken = true;
    if (stream->tls)
        take_records(stream, bytes, (size_t)size);
    else
        stream->table.receive(stream, bytes, (size_t)size, stream->context);
}

static void on_ready(uv_poll_t *poll, int status, int events)
{
    ckit_stream *stream = poll->data;

    /* On an error libuv stops polling, but the other end's last words may still wait to be read. */
    if (status < 0) {
        events = UV_READABLE | UV_WRITABLE;
        stream_watch(stream);
    }
    if ((events & UV_READABLE) && !stream->paused)
        read_socket(stream);
    if ((events & UV_WRITABLE) && stream->queue.size > 0)
        stream_write_queue(stream);
}

void stream_watch(ckit_stream *stream)
{
    int events = (stream->paused ? 0 : UV_READABLE) | (stream->queue.size ? UV_WRITABLE : 0);

    uv_poll_start(&stream->poll, events, on_ready);
}

void ckit_stream_pause(ckit_stream *stream, bool paused)
{
    if (stream->state != STREAM_OPEN || stream->paused == paused)
        return;
    stream->paused = paused;
    stream_watch(stream);
}

/* Keep-alive frees, in time, an idle connection whose other end has vanished. A socket file has no
 * use for any of these, and refuses them harmlessly. */
static void tune(int socket)
{
    static const struct {
        int level, name, value;
    } options[] = {
        {IPPROTO_TCP, TCP_NODELAY, true},
        {SOL_SOCKET, SO_KEEPALIVE, true},
        {IPPROTO_TCP, TCP_KEEPIDLE, KEEPALIVE_IDLE_S},
        {IPPROTO_TCP, TCP_KEEPINTVL, KEEPALIVE_GAP_S},
        {IPPROTO_TCP, TCP_KEEPCNT, KEEPALIVE_PROBES},
    };

    for (size_t i = 0; i < sizeof options / sizeof *options; i++)
        setsockopt(socket, options[i].level, options[i].name, &options[i].value, sizeof(int));
}

/* TCP doubles its wait with each loss, so it would be slow on a poor radio, and after a long
 * partition slower than a new connection. */
void stream_limit_stalls(ckit_stream *stream)
{
    uint64_t limit_ms = 2 * stream->gate->stall_ms;
    int timeout_ms = limit_ms < INT_MAX ? (int)limit_ms : INT_MAX;

    setsockopt(stream->socket, IPPROTO_TCP, TCP_THIN_LINEAR_TIMEOUTS, &(int){true}, sizeof(int));
    setsockopt(stream->socket, IPPROTO_TCP, TCP_USER_TIMEOUT, &timeout_ms, sizeof timeout_ms);
}

static void attach(ckit_stream *stream, int socket)
{
    int status = uv_poll_init(stream->gate->loop, &stream->poll, socket);

    if (status != 0) {
        close(socket);
        stream_end(stream, uv_strerror(status));
        return;
    }
    stream->socket = socket;
    stream->poll.data = stream;
    stream->handles++;
    tune(socket);
    stream_watch(stream);
    if (!stream->secure) {
        open_stream(stream);
        return;
    }
    stream->state = STREAM_SECURING;
    stream->tls = tls_begin(stream->gate->identity, stream->lobby != NULL);
    if (!stream->tls)
        end_of_input(stream, ENOMEM);
    else if (!stream->lobby)
        decrypt(stream);
}

ckit_stream *stream_create(struct gate *gate, const struct url *url, const ckit_stream_table *table,
                           void *context)
{
    ckit_stream *stream = malloc(sizeof *stream);

    if (!stream)
        return NULL;
    *stream = (ckit_stream){.gate = gate,
                            .secure = url->scheme == SCHEME_TLS,
                            .table = *table,
                            .context = context,
                            .socket = -1,
                            .handles = 1};
    uv_timer_init(gate->loop, &stream->timer);
    stream->timer.data = stream;
    return stream;
}

void stream_accept(ckit_stream *stream, struct lobby *lobby, int socket, const union address *from)
{
    stream->lobby = lobby;
    stream->stranger = true;
    DL_APPEND(lobby->strangers, stream);
    lobby->stranger_count++;
    address_describe(from, stream->origin, sizeof stream->origin);
    uv_timer_start(&stream->timer, on_late, stream->gate->stranger_ms, 0);
    attach(stream, socket);
}

static void on_dialled(int socket, const char *fault, void *context)
{
    ckit_stream *stream = context;

    stream->dial = NULL;
    if (fault) {
        stream_end(stream, fault);
        return;
    }
    uv_timer_start(&stream->timer, on_late, stream->gate->stall_ms, 0);
    attach(stream, socket);
}

ckit_stream *stream_dial(struct gate *gate, const struct url *url, const ckit_stream_table *table,
                         void *context)
{
    ckit_stream *stream = stream_create(gate, url, table, context);

    if (!stream)
        return NULL;
    stream->announced = true;
    stream->dial = dial_start(gate, url, on_dialled, stream);
    if (stream->dial)
        return stream;
    ckit_stream_close(stream, NULL);
    return NULL;
}

bool stream_table_copy(ckit_stream_table *copy, const ckit_stream_table *table, ckit_error *error)
{
    *copy = (ckit_stream_table){0};
    if (table)
        memcpy(copy, table, table->size < sizeof *copy ? table->size : sizeof *copy);
    return (copy->receive && copy->closed) ||
           fail(error, CKIT_INVALID, "a stream's table needs its `size`, `receive` and `closed`");
}

ckit_stream *ckit_connect(struct uv_loop_s *loop, const char *url, const ckit_guard *guard,
                          const ckit_stream_table *table, void *context, ckit_error *error)
{
    ckit_stream_table calls;
    struct url parsed;

    if (!stream_table_copy(&calls, table, error))
        return NULL;

    struct gate *gate = gate_open_for(loop, url, guard, &parsed, error);

    if (!gate)
        return NULL;

    ckit_stream *stream = stream_dial(gate, &parsed, &calls, context);

    if (!stream) {
        gate_close(gate);
        fail_for_memory(error);
        return NULL;
    }
    stream->owns_gate = true;
    return stream;
}
