/* The words and numbers of a map file, and errors that point at them. */
#ifndef WORLD_MAP_TEXT_H
#define WORLD_MAP_TEXT_H

#include "plumbing/text.h"

#include <ckit/map.h>
#include <stdbool.h>

struct map_text {
    const char *start, *end;
    const char *word, *next; /* the last word read runs from one to the other */
    ckit_map_error *error;
};

/* Moves to the next word. At the end, returns false and leaves an empty word after the last. */
bool map_text_next(struct map_text *text);

/* Whether the last word is `lower_case`, in any case. */
bool map_text_is(const struct map_text *text, const char *lower_case);

/* These read the next word, or fail with a message that calls it `what`. */
bool map_text_number(struct map_text *text, const char *what, double least, double most,
                     double *number);
bool map_text_whole(struct map_text *text, const char *what, uint32_t least, uint32_t most,
                    uint32_t *number);

/* These fill the error, at the last word, and return false. */
bool map_text_fail(struct map_text *text, const char *format, ...) PRINTF_LIKE(2, 3);
bool map_text_expected(struct map_text *text, const char *format, ...) PRINTF_LIKE(2, 3);

/* Fills an error that has no place in the text, and returns false. */
bool map_system_error(ckit_map_error *error, int number);

/* The two formats. Each reads the whole text, or fills the error and returns NULL. */
ckit_map *map_read_graph(struct map_text *text);
ckit_map *map_read_grid(struct map_text *text);

#endif
