/* Guarded byte streams on a libuv loop: tcp://HOST:PORT, tls://HOST:PORT and unix://PATH.
 *
 * Everything here belongs to the loop's thread. A function that fails stores why in `error`, which
 * may be NULL. Options are copied. After closing anything, run the loop so that it is freed.
 * Nothing raises SIGPIPE or changes how a signal is handled. */
#ifndef CKIT_PRIVATE_STREAM_H
#define CKIT_PRIVATE_STREAM_H

#include <ckit/transports.h>

typedef struct ckit_stream ckit_stream;
typedef struct ckit_listener ckit_listener;

/* These may call any function here. Only `receive` and `closed` are required. */
typedef struct ckit_stream_table {
    size_t size; /* sizeof(ckit_stream_table) */
    /* The stream can be written to, and over tls:// the other end's certificate is good. Returns
     * the context for this stream's later calls. A server may yet turn down a client's key. */
    void *(*open)(ckit_stream *stream, void *context);
    /* At least one byte. They last until it returns. */
    void (*receive)(ckit_stream *stream, const void *bytes, size_t size, void *context);
    /* The bytes that had to wait have all been written. */
    void (*drained)(ckit_stream *stream, void *context);
    /* The last call: the stream is gone when it returns. `fault` is NULL if the other end, or the
     * listener, was closed in good order. An accepted stream that never opened gets no calls. */
    void (*closed)(ckit_stream *stream, const char *fault, void *context);
} ckit_stream_table;

/* Listens on the URL's address: for `localhost` that is 127.0.0.1, and for any other name every
 * address of this machine. Port 0 takes a free port. A socket file is for its owner alone, and
 * replaces one that nobody listens on. `guard` may be NULL. Returns NULL on failure. */
CKIT_API ckit_listener *ckit_listen(struct uv_loop_s *loop, const char *url,
                                    const ckit_guard *guard, const ckit_stream_table *table,
                                    void *context, ckit_error *error);
/* The URL, with the port that it took. It lasts as long as the listener. */
CKIT_API const char *ckit_listener_url(const ckit_listener *listener);
/* Closes it and all that it accepted, calling their `closed` before it returns. Accepts NULL. */
CKIT_API void ckit_listener_close(ckit_listener *listener);

/* Makes one attempt to connect, which ends later in `open` or in `closed` with a fault. `guard` may
 * be NULL. Returns NULL on failure. */
CKIT_API ckit_stream *ckit_connect(struct uv_loop_s *loop, const char *url, const ckit_guard *guard,
                                   const ckit_stream_table *table, void *context,
                                   ckit_error *error);

/* The stream is no longer a stranger, and stays until one end closes it. Call it once the other end
 * has said something sensible. How many are admitted is the caller's to bound. */
CKIT_API void ckit_stream_admit(ckit_stream *stream);

/* Takes all the bytes or none, and never blocks or calls back. CKIT_LIMIT if `max_queued_bytes` are
 * waiting already; CKIT_INVALID if the stream is not open. If the connection has broken, or memory
 * runs out, `closed` follows. */
CKIT_API ckit_status ckit_stream_write(ckit_stream *stream, const void *bytes, size_t size);
/* How many bytes wait to be written. */
CKIT_API size_t ckit_stream_queued(const ckit_stream *stream);

/* Stops or resumes reading an open stream. What has been read, 64 KiB at most, still arrives. */
CKIT_API void ckit_stream_pause(ckit_stream *stream, bool paused);

/* Closes the stream at once, without calling `closed`. Bytes that wait are dropped, so let them
 * drain first. A `fault`, unless NULL, is logged as the reason why an accepted stream was closed.
 * Accepts NULL. */
CKIT_API void ckit_stream_close(ckit_stream *stream, const char *fault);

/* A reader, as in mission.h, of a URL for ckit_listen() or ckit_connect() under the mission's `key`
 * and `insecure`. A socket's path is made relative to the mission file's folder. */
CKIT_API const char *ckit_config_url(ckit_mission *mission, const ckit_config *node);

#endif
