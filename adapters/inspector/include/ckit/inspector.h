/* The inspector: one web page that replays traces, or follows a run. docs/inspector.md shows it. */
#ifndef CKIT_INSPECTOR_H
#define CKIT_INSPECTOR_H

#include <ckit/mission.h>
#include <stdio.h>

/* The most bytes of trace that one page takes, saved or live: a browser holds little more. */
#define CKIT_MAX_INSPECTED_BYTES (256 << 20)

/* Writes the page to `page`, with the traces at `paths` in it, as one file that needs no other.
 * Fails with CKIT_INVALID if a file cannot be read or is no trace in a known format, with
 * CKIT_LIMIT past the limit, or with CKIT_NO_MEMORY, and tells `report` why. A trace that is cut
 * off gets a warning. Errors in writing are left in the stream, for ferror(). */
CKIT_API ckit_status ckit_inspector_write(FILE *page, const char *const *paths, size_t count,
                                          ckit_diagnostic_fn report, void *context);

/* A server of the page. It has a thread of its own, listens on loopback, answers only to the URL
 * that it gives, and changes nothing. */
typedef struct ckit_inspector ckit_inspector;

typedef struct ckit_inspector_options {
    /* A regular file that ckit_inspector_write() has filled, and that is flushed; the caller may
     * close it after the call. Default: a live page, which shows what ckit_inspector_take() gets.
     */
    FILE *page;
    const char *title; /* of a live page, in UTF-8; of a path, only the last part is shown */
    bool realtime;     /* a live page's kit has just been made, and keeps real time */
    uint64_t reserved[4];
} ckit_inspector_options;

/* Starts to serve. `options` may be NULL. On failure returns NULL and fills `error`, unless that is
 * NULL. */
CKIT_API ckit_inspector *ckit_inspector_serve(const ckit_inspector_options *options,
                                              ckit_error *error);

/* Where the page is. Whoever has this URL can read the run. It lasts as long as the inspector. */
CKIT_API const char *ckit_inspector_url(const ckit_inspector *inspector);

/* A ckit_line_fn for a CKIT_TRACE_FULL trace, whose context is the inspector of a live page. It
 * adds the line to a temporary file, and never waits for a browser. At the limit, or when the disk
 * is full, it drops this line and all later ones, and the page says so. */
CKIT_API void ckit_inspector_take(const char *line, void *inspector);

/* Gives browsers up to half a second to get the last lines, then stops serving. Accepts NULL. */
CKIT_API void ckit_inspector_free(ckit_inspector *inspector);

#endif
