/* Keeps a live run's lines, and streams them. */
#include "feed.h"

#include "system.h"

#include <ckit/inspector.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <utlist.h>

enum { BLOCK_SIZE = 65536, HEARTBEAT_S = 1 };

struct stream {
    struct stream *prev, *next;
    struct feed *feed;
    struct MHD_Connection *connection;
    off_t place;
    double heartbeat_due_s;
    bool in_line, suspended;
};

bool feed_open(struct feed *feed, bool realtime)
{
    feed->realtime = realtime;
    feed->began_s = now_s();
    feed->file = open_scratch_file();
    return feed->file != NULL;
}

void feed_close(struct feed *feed)
{
    if (feed->file)
        fclose(feed->file);
}

void feed_append(struct feed *feed, const char *line)
{
    if (feed->full)
        return;
    feed->taken += strlen(line) + 1;
    if (feed->taken > CKIT_MAX_INSPECTED_BYTES || fprintf(feed->file, "data:%s\n", line) < 0)
        feed->full = true;
}

/* An empty line ends an event. All the whole lines of a block make one, as a browser spends more on
 * an event than on a line. */
static ssize_t send_lines(struct stream *stream, char *block, size_t size)
{
    size_t whole = size;

    while (whole > 0 && block[whole - 1] != '\n')
        whole--;
    stream->in_line = whole == 0;
    stream->place += (off_t)(stream->in_line ? size : whole);
    if (stream->in_line)
        return (ssize_t)size;
    block[whole] = '\n';
    return (ssize_t)whole + 1;
}

/* Only by writing does a stream learn that its browser has left. */
static ssize_t send_heartbeat(struct stream *stream, char *block, size_t room, bool full)
{
    const struct feed *feed = stream->feed;
    long long elapsed_ms = (long long)((now_s() - feed->began_s) * 1000);

    stream->heartbeat_due_s = now_s() + HEARTBEAT_S;
    if (full)
        return snprintf(block, room, "\n\nevent:full\ndata:\n\n");
    if (feed->realtime)
        return snprintf(block, room, "event:clock\ndata:%lld\n\n", elapsed_ms);
    return snprintf(block, room, ":\n");
}

/* libmicrohttpd gives at least 128 bytes of room. */
static ssize_t read_stream(void *context, uint64_t sent, char *block, size_t room)
{
    struct stream *stream = context;
    struct feed *feed = stream->feed;
    bool full = feed->full; /* read first, so that it is told only after the last line */

    (void)sent;
    if (fflush(feed->file) != 0)
        feed->full = true;

    ssize_t size = pread(fileno(feed->file), block, room - 1, stream->place);

    if (size < 0)
        return MHD_CONTENT_READER_END_WITH_ERROR;
    if (size > 0)
        return send_lines(stream, block, (size_t)size);
    if (feed->ended) /* a browser can drop the last lines of a stream that is merely cut */
        return MHD_CONTENT_READER_END_OF_STREAM;
    if (now_s() >= stream->heartbeat_due_s && (full || !stream->in_line))
        return send_heartbeat(stream, block, room, full);
    stream->suspended = true;
    MHD_suspend_connection(stream->connection);
    return 0;
}

static void free_stream(void *context)
{
    struct stream *stream = context;

    DL_DELETE(stream->feed->streams, stream);
    free(stream);
}

struct MHD_Response *feed_respond(struct feed *feed, struct MHD_Connection *connection)
{
    struct stream *stream = calloc(1, sizeof *stream);
    struct MHD_Response *response =
        stream ? MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, BLOCK_SIZE, read_stream,
                                                   stream, free_stream)
               : NULL;

    if (!response) {
        free(stream);
        return NULL;
    }
    stream->feed = feed;
    stream->connection = connection;
    DL_APPEND(feed->streams, stream);
    /* A browser that is paused in a debugger keeps its place. */
    MHD_set_connection_option(connection, MHD_CONNECTION_OPTION_TIMEOUT, 0U);
    return response;
}

void feed_wake(struct feed *feed)
{
    for (struct stream *stream = feed->streams; stream; stream = stream->next) {
        if (stream->suspended)
            MHD_resume_connection(stream->connection);
        stream->suspended = false;
    }
}
