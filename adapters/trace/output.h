/* Where a trace's lines go, and how they are put together. */
#ifndef TRACE_OUTPUT_H
#define TRACE_OUTPUT_H

#include <ckit/trace.h>
#include <stdio.h>

struct output {
    ckit *kit;
    ckit_line_fn write;
    void *context;
    bool incomplete; /* something was left out for lack of memory */
};

/* Writes a line from malloc() and frees it. NULL stands for a line that could not be made. */
void ckit_output_line(struct output *output, char *line);

/* The text of a term, which is temporary. */
const char *ckit_output_term(struct output *output, const ckit_term *term);

/* A text that is being written. If memory runs out, adding to it does nothing. */
struct draft {
    FILE *stream;
    char *text;
    size_t size;
};

void ckit_draft_open(struct draft *draft);
/* For the program's own words, and for the text of terms, which is safe already. */
void ckit_draft_add(struct draft *draft, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
/* For names and reasons: escapes whatever a terminal would obey rather than show. */
void ckit_draft_add_plain(struct draft *draft, const char *text);
/* Adds a colon and the reason, unless that is NULL. */
void ckit_draft_add_reason(struct draft *draft, const char *reason);
/* Gives the text up, as if memory had run out. */
void ckit_draft_abandon(struct draft *draft);
/* Returns the text, for the caller to free, or NULL if memory ran out. */
char *ckit_draft_close(struct draft *draft);

#endif
