/* The lines of a library's text, and the phrases on them. A `scope` is bindings, with any values,
 * for the variables that are bound at that place. After a mistake the readers return NULL, and
 * report nothing more until `failed` is cleared. */
#ifndef TEAMWORK_READER_H
#define TEAMWORK_READER_H

#include "library.h"

typedef struct reader {
    ckit *kit;
    const char *file;
    ckit_diagnostic_fn report;
    void *context;

    char *rest;       /* the text after this line, or NULL */
    const char *line; /* from its first column, and without its comment */
    const char *at;   /* what has not been taken of it; NULL at the end of the file */
    uint32_t line_number;
    bool failed;
} reader;

/* Moves to the next line that is not blank. */
void reader_advance(reader *in);
/* Takes `keyword`, if that is the next word. */
bool reader_take(reader *in, const char *keyword);
/* Takes a line that is `keyword` and nothing else. */
bool reader_take_line(reader *in, const char *keyword);
/* Takes the text up to `separator` or, without one, to the end of the line. */
const ckit_term *reader_take_text(reader *in, const char *separator);

/* Reports a mistake at `place`, which is in this line or NULL. */
void *reader_fail(reader *in, const char *place, const char *format, ...) CKIT_PRINTF(3, 4);

/* Each takes a phrase as reader_take_text() does, and checks it. The first three extend the scope.
 */
const ckit_term *read_head(reader *in, const char *separator, const ckit_term **scope);
const ckit_term *read_condition(reader *in, const char *separator, const ckit_term **scope);
const ckit_term *read_header(reader *in, const char *block, const ckit_term **scope);
const ckit_term *read_task(reader *in, const ckit_term *scope);
const ckit_term *read_fact(reader *in, const ckit_term *scope);
const ckit_term *read_pattern(reader *in, const ckit_term *scope);
/* In nanoseconds. */
const ckit_term *read_duration(reader *in);

const ckit_term *scope_with(ckit *kit, const ckit_term *scope, const ckit_term *variable);

#endif
