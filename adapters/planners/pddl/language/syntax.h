/* From bytes to a tree of words and lists, each with its position. */
#ifndef PDDL_SYNTAX_H
#define PDDL_SYNTAX_H

#include "base/pool.h"

typedef struct node {
    const char *word;     /* in lower case; NULL for a list */
    const char *spelling; /* as written */
    struct node *first, *next;
    position at;
} node;

/* The source as text, without a byte-order mark. A file's is kept in the pool. */
ckit_pddl_source syntax_load(pool *memory, ckit_pddl_source source);
/* The first of the nodes at the top of a source, or NULL if it has none. */
const node *syntax_read(pool *memory, ckit_pddl_source source);

/* A word with no position, whatever is in `text`. */
node *syntax_make_word(pool *memory, const char *text);
/* Makes the ASCII letters small, and returns `text`. */
char *fold_case(char *text);

/* Whether the node, which may be NULL, is this word; or is a list that starts with it. */
bool is_word(const node *tested, const char *word);
bool is_headed(const node *tested, const char *word);

/* Fails at `found` or, if that is NULL, at the list that it is missing from. */
_Noreturn void fail_expecting(pool *memory, const node *found, const node *list, const char *what);
/* Each returns `found`, which may be NULL, or fails if it is not of the kind. */
const node *expect_list(pool *memory, const node *found, const node *list, const char *what);
const node *expect_name(pool *memory, const node *found, const node *list, const char *what);
/* Fails if anything follows `last`. */
void expect_end(pool *memory, const node *last);

#endif
