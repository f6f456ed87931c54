/* A program: the clauses of a file and of those that it includes. Agents share one. */
#ifndef AGENTSPEAK_PROGRAM_H
#define AGENTSPEAK_PROGRAM_H

#include "syntax/source.h"
#include "terms/rewrite.h"

#include <ckit/agentspeak.h>

struct clause {
    struct clause *next, *next_annotated;
    struct stencil stencil; /* as parse_clause() gives it */
};

struct ckit_agentspeak_program {
    struct heap heap;
    struct source *sources;   /* the last that was read */
    struct clause *clauses;   /* in the order of the text */
    struct clause *annotated; /* the plans among them whose labels have annotations */
    term *functions;          /* a list of register_function(Name, Arity, Rule), or NULL */
};

struct loader {
    ckit_agentspeak_program *program;
    const ckit_agentspeak_load_options *options;
    struct clause **last_link;
    size_t bytes, files, errors, diagnostics;
};

/* Reads the file, unless `path` is NULL, and then the text of the options. It reports mistakes and
 * goes on, and raises only when memory runs out. */
void loader_read(struct loader *loader, const char *path);
void loader_report(struct loader *loader, ckit_severity severity, uint32_t place,
                   const char *format, ...) PRINTF_LIKE(4, 5);

#endif
