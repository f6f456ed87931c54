/* The lines of a story that happen together. They are held back, so that agents that do the same
 * thing share a line: "G1, G2 started patrol(inner)". */
#ifndef TRACE_MOMENT_H
#define TRACE_MOMENT_H

#include "output.h"

#define MOMENT_LENGTH CKIT_MILLISECONDS(50)
enum { MOMENT_LINES = 16, LINE_NAMES = 8 };

struct held_line {
    char *deed;
    char *names[LINE_NAMES];
    size_t agents; /* how many did it; those past the names are only counted */
};

struct moment {
    ckit_time time;
    struct held_line lines[MOMENT_LINES];
    size_t count;
};

/* Tells that `agent`, which may be NULL, did `deed`: text from malloc(), which is taken over,
 * or NULL if memory ran out. */
void moment_add(struct moment *moment, struct output *output, ckit_time time, const char *agent,
                char *deed);

/* Writes the held lines if the moment is over at `now`. */
void moment_pass(struct moment *moment, struct output *output, ckit_time now);

void moment_clear(struct moment *moment);

#endif
