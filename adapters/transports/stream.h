/* One connection, plain or under TLS, whether it was dialled or accepted. */
#ifndef TRANSPORTS_STREAM_H
#define TRANSPORTS_STREAM_H

#include "buffer.h"
#include "gate.h"

#include <sys/uio.h>

enum stream_state { STREAM_DIALLING, STREAM_SECURING, STREAM_OPEN, STREAM_CLOSED };

/* The streams that one listener accepted, the oldest first. */
struct lobby {
    ckit_stream *strangers, *admitted;
    size_t stranger_count;
};

struct ckit_stream {
    struct gate *gate;
    enum stream_state state;
    bool owns_gate, secure, stranger, has_spoken, paused, announced;
    ckit_stream_table table;
    void *context;

    struct lobby *lobby; /* NULL if it was dialled */
    ckit_stream *prev, *next;
    char origin[INET6_ADDRSTRLEN + sizeof "[]:65535"];

    struct dial *dial;
    int socket; /* -1 until `poll` watches it */
    uv_poll_t poll;
    uv_timer_t timer; /* limits a stranger's stay, or a step of a dialler's handshake */
    int handles;      /* of those two, that libuv has yet to give back */
    tls_session *tls;
    struct buffer queue;
    int write_error; /* an errno value */
};

/* Copies a caller's table, of whatever size, if it is whole. */
bool stream_table_copy(ckit_stream_table *copy, const ckit_stream_table *table, ckit_error *error);

/* NULL if there is no memory. */
ckit_stream *stream_dial(struct gate *gate, const struct url *url, const ckit_stream_table *table,
                         void *context);
/* NULL if there is no memory. It does nothing until stream_accept(). */
ckit_stream *stream_create(struct gate *gate, const struct url *url, const ckit_stream_table *table,
                           void *context);
/* Makes it a stranger in `lobby`, and gives it the socket. It may call the table. */
void stream_accept(ckit_stream *stream, struct lobby *lobby, int socket, const union address *from);

/* ckit_stream_write() for a head and a body, which go in one system call. */
ckit_status stream_write_both(ckit_stream *stream, struct iovec head, struct iovec body);
/* Has an open stream end soon after its bytes stop getting through. */
void stream_limit_stalls(ckit_stream *stream);
/* Closes the stream and tells its owner. */
void stream_end(ckit_stream *stream, const char *fault);

/* ---- Between stream.c and outflow.c ---- */

/* Polls for what the stream's state calls for. */
void stream_watch(ckit_stream *stream);
/* Writes what TLS has made. */
void stream_write_records(ckit_stream *stream);
/* Writes what is queued, now that the socket has room. */
void stream_write_queue(ckit_stream *stream);

#endif
