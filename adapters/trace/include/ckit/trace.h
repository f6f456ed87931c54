/* Turns a kit's events into lines of text: a story for a person, or JSON for a program. */
#ifndef CKIT_TRACE_H
#define CKIT_TRACE_H

#include <ckit/kit.h>

/* The `format` in the first JSON line. New events and fields do not change it. */
#define CKIT_TRACE_FORMAT 1

typedef struct ckit_trace ckit_trace;

typedef enum ckit_trace_form {
    CKIT_TRACE_STORY, /* sentences, with control characters escaped */
    CKIT_TRACE_MAIN,  /* JSON: work, membership, notes but the map's, and answers for observers */
    CKIT_TRACE_FULL,  /* JSON: every event */
} ckit_trace_form;

/* Gets one line, without its newline, which lasts until the call returns. It runs inside an
 * observer, and may call only what an observer may. */
typedef void (*ckit_line_fn)(const char *line, void *context);

typedef struct ckit_trace_options {
    ckit_trace_form form;
    ckit_line_fn write; /* required */
    void *context;
    /* The real host that the kit runs on. The first JSON line then has its name and the time of
     * day, by which several hosts' traces are read together. NULL keeps a trace repeatable. */
    const char *host;
    uint64_t reserved[4];
} ckit_trace_options;

/* Starts to observe `kit`. Create it before the agents, or it misses what they want. `options` is
 * required. Returns NULL if there is no memory. */
CKIT_API ckit_trace *ckit_trace_create(ckit *kit, const ckit_trace_options *options);

/* A story holds its last lines back for a twentieth of a second, so that agents that do the same
 * thing together share a line. This writes those whose time is up: in real time, call it often. */
CKIT_API void ckit_trace_flush(ckit_trace *trace);

/* Writes the summary, and ignores all later events. Call it once, while the kit still exists.
 * `parts` is NULL, or a record as ckit_mission_summary() gives it. Fails with CKIT_NO_MEMORY if any
 * line of the trace was lost. */
CKIT_API ckit_status ckit_trace_finish(ckit_trace *trace, const ckit_term *parts);

/* Frees the trace. Destroy its kit first. Accepts NULL. */
CKIT_API void ckit_trace_free(ckit_trace *trace);

#endif
