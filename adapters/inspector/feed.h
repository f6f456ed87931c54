/* A live run's lines, on their way to browsers as server-sent events.
 *
 * The mission's thread appends them to a temporary file, and each browser's stream is only a place
 * in that file. So one that stalls costs nothing, and one that comes late gets the whole run. */
#ifndef INSPECTOR_FEED_H
#define INSPECTOR_FEED_H

#include <microhttpd.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>

struct feed {
    FILE *file;
    atomic_bool full; /* lines are being dropped */
    size_t taken;     /* bytes; the mission's thread alone uses it */
    /* The rest is the server's. */
    bool realtime, ended;
    double began_s;
    struct stream *streams;
};

/* False, with errno, if there is no temporary file to be had. */
bool feed_open(struct feed *feed, bool realtime);
void feed_close(struct feed *feed);

/* On the mission's thread. */
void feed_append(struct feed *feed, const char *line);

/* A response that sends the feed from its start, until it has `ended`. NULL without memory. */
struct MHD_Response *feed_respond(struct feed *feed, struct MHD_Connection *connection);

/* Has each stream that had caught up look for more. */
void feed_wake(struct feed *feed);

#endif
