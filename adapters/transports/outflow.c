/* Writes to a stream: straight to the socket while that has room, and otherwise to a queue. */
#include "stream.h"

#include <errno.h>
#include <string.h>

/* Room for the records of the largest packet, so that it too takes one system call. */
enum { RECORDS_BYTES = 5 * TLS_RECORD_BYTES };

/* A write must not call back. Shutting the socket makes the reader find the end, in its own turn
 * and after all that the other end said. */
static void give_up(ckit_stream *stream, int error)
{
    stream->write_error = error;
    buffer_free(&stream->queue);
    shutdown(stream->socket, SHUT_RDWR);
    stream_watch(stream);
}

/* Returns how many bytes the socket took. */
static size_t offer(ckit_stream *stream, struct iovec *parts, size_t count)
{
    struct msghdr message = {.msg_iov = parts, .msg_iovlen = count};
    ssize_t taken = sendmsg(stream->socket, &message, MSG_NOSIGNAL);

    if (taken < 0 && errno != EAGAIN && errno != EINTR)
        give_up(stream, errno);
    return taken < 0 ? 0 : (size_t)taken;
}

static void write_parts(ckit_stream *stream, struct iovec *parts, size_t count)
{
    bool was_idle = stream->queue.size == 0;
    size_t taken = was_idle && !stream->write_error ? offer(stream, parts, count) : 0;

    for (size_t i = 0; i < count && !stream->write_error; i++) {
        size_t size = parts[i].iov_len, skipped = taken < size ? taken : size;

        taken -= skipped;
        if (skipped < size &&
            !buffer_add(&stream->queue, (char *)parts[i].iov_base + skipped, size - skipped))
            give_up(stream, ENOMEM);
    }
    if (was_idle && stream->queue.size > 0)
        stream_watch(stream);
}

void stream_write_records(ckit_stream *stream)
{
    char records[RECORDS_BYTES];
    size_t size = sizeof records;

    while (size == sizeof records && (size = tls_take(stream->tls, records, sizeof records)) > 0)
        write_parts(stream, &(struct iovec){records, size}, 1);
}

void stream_write_queue(ckit_stream *stream)
{
    struct buffer *queue = &stream->queue;

    buffer_take(queue, offer(stream, &(struct iovec){buffer_front(queue), queue->size}, 1));
    if (queue->size > 0 || stream->write_error)
        return;
    stream_watch(stream);
    if (stream->state == STREAM_OPEN && stream->table.drained)
        stream->table.drained(stream, stream->context);
}

/* The head shares a record with the start of the body: a record costs more than that copy. */
static bool encrypt(tls_session *tls, struct iovec head, struct iovec body)
{
    char first[TLS_RECORD_BYTES];
    size_t room = sizeof first - head.iov_len, shared = body.iov_len < room ? body.iov_len : room;

    if (head.iov_len == 0)
        return tls_write(tls, body.iov_base, body.iov_len);
    memcpy(first, head.iov_base, head.iov_len);
    if (shared > 0)
        memcpy(first + head.iov_len, body.iov_base, shared);
    return tls_write(tls, first, head.iov_len + shared) &&
           (shared == body.iov_len ||
            tls_write(tls, (char *)body.iov_base + shared, body.iov_len - shared));
}

ckit_status stream_write_both(ckit_stream *stream, struct iovec head, struct iovec body)
{
    if (stream->state != STREAM_OPEN)
        return CKIT_INVALID;
    if (stream->queue.size >= stream->gate->max_queued_bytes)
        return CKIT_LIMIT;
    if (head.iov_len + body.iov_len == 0)
        return CKIT_OK;
    if (!stream->tls)
        write_parts(stream, (struct iovec[]){head, body}, 2);
    else if (encrypt(stream->tls, head, body))
        stream_write_records(stream);
    else
        give_up(stream, ENOMEM);
    return CKIT_OK;
}

ckit_status ckit_stream_write(ckit_stream *stream, const void *bytes, size_t size)
{
    return stream_write_both(stream, (struct iovec){0}, (struct iovec){(void *)bytes, size});
}

size_t ckit_stream_queued(const ckit_stream *stream)
{
    return stream->queue.size;
}
