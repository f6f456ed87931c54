/* Where a trace's lines go, and how they are put together. */
#ifndef TRACE_OUTPUT_H
#define TRACE_OUTPUT_H

#include "plumbing/draft.h"

#include <ckit/trace.h>

struct output {
    ckit *kit;
    ckit_line_fn write;
    void *context;
    bool incomplete; /* something was left out for lack of memory */
};

/* Writes a line from malloc() and frees it. NULL stands for a line that could not be made. */
void output_line(struct output *output, char *line);

/* The text of a term, which is temporary. */
const char *output_term(struct output *output, const ckit_term *term);

/* Adds a colon and the reason, unless that is NULL. */
void draft_add_reason(struct draft *draft, const char *reason);

#endif
