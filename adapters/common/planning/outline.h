/* The file format of recipes and of strategies: on each line a keyword and a term. Some keywords
 * open a section, to which the lines after them belong. */
#ifndef PLANNING_OUTLINE_H
#define PLANNING_OUTLINE_H

#include "role.h"

enum { MAX_OUTLINE_BYTES = 1 << 20, MAX_CLAUSES = 4096, MAX_OUTLINE_FAULTS = 20 };

typedef struct keyword {
    const char *name;
    const char *section; /* the keyword that it must come under, or NULL */
    const char *example; /* of its term */
} keyword;

typedef struct clause {
    const keyword *keyword;
    const ckit_term *term;
    uint32_t line, column; /* of the term */
} clause;

typedef struct outline {
    ckit *kit;
    const char *path, *text; /* with `text`, `path` only names it; neither is kept after reading */
    ckit_diagnostic_fn report;
    void *context;

    clause *clauses;
    size_t count, faults;
} outline;

/* Fills in the clauses. `grammar` ends with a NULL name. Call outline_free() even if it fails. */
bool outline_read(outline *read, const keyword *grammar);
void outline_free(outline *read);

/* Reports a mistake at a clause or, given NULL, in the whole file. */
void outline_fault(outline *read, const clause *at, const char *format, ...) CKIT_PRINTF(3, 4);

bool clause_is(const clause *line, const char *name);
/* The first clause with this keyword after `line`, or from the start if that is NULL. */
const clause *outline_next(const outline *read, const clause *line, const char *name);
/* The clause after `line` in its section, or NULL. */
const clause *outline_under(const outline *read, const clause *line);

#endif
