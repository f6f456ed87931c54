/* A text that is written piece by piece, and checked once for lack of memory. */
#ifndef PLUMBING_DRAFT_H
#define PLUMBING_DRAFT_H

#include "text.h"

#include <stdio.h>

/* Zero is empty. It must not be copied while it is written. */
struct draft {
    FILE *stream;
    char *text;
    size_t size;
    bool failed;
};

/* For the program's own words, and for the text of terms, which is safe already. */
void draft_add(struct draft *draft, const char *format, ...) PRINTF_LIKE(2, 3);
/* For names and reasons: escapes whatever a terminal would obey rather than show. */
void draft_add_plain(struct draft *draft, const char *text);
/* For a function that writes to a stream. NULL if memory ran out. */
FILE *draft_stream(struct draft *draft);

/* Returns the text, to be freed, or NULL if memory ran out. The draft is then empty again. */
char *draft_finish(struct draft *draft);

#endif
