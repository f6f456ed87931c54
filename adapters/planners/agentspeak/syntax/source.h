/* The files of a program. A place is one number that names a byte in any of them. */
#ifndef AGENTSPEAK_SOURCE_H
#define AGENTSPEAK_SOURCE_H

#include "terms/heap.h"

struct source {
    struct source *earlier;
    const char *path, *text;
    uint32_t length;
    uint32_t first_place;
    uint32_t *line_starts, line_count;
};

struct position {
    const char *path;
    uint32_t line, column; /* from 1; a column counts characters. 0 for no place. */
};

/* Adds a copy of the text, which lasts as long as the heap if that is never collected. */
struct source *source_add(struct heap *heap, struct source *earlier, const char *path,
                          const char *text, size_t length);
struct position source_locate(const struct source *latest, uint32_t place);

#endif
