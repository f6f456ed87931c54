/* A tree of patterns, in which those that cover a term are found without trying them all.
 *
 * Patterns of one name are grouped by shape, which is where their variables are. A shape is then
 * searched by its values, so the cost grows with the number of shapes and not of patterns. A bare
 * name comes first, and patterns with no variable come last. */
#ifndef TERMS_INDEX_H
#define TERMS_INDEX_H

#include "base/tree.h"
#include "terms/match.h"

/* The string or compound that a node stands for. */
typedef const ckit_term *(*pattern_of_node)(const struct tree_node *node);

void index_add(struct tree *index, pattern_of_node pattern_of, struct tree_node *node);
/* The first node with just this pattern, or NULL. */
struct tree_node *index_find(const struct tree *index, pattern_of_node pattern_of,
                             const ckit_term *pattern);

/* The slow half of index_covering(). */
struct tree_node *index_search(const struct tree *index, pattern_of_node pattern_of,
                               const struct tree_node *after, const ckit_term *term);

/* The next node whose pattern covers() `term`, or NULL. Start with `after` NULL. */
static inline struct tree_node *index_covering(const struct tree *index, pattern_of_node pattern_of,
                                               const struct tree_node *after, const ckit_term *term)
{
    if (tree_count(index) > 1)
        return index_search(index, pattern_of, after, term);
    return index->root && !after && covers(pattern_of(index->root), term) ? index->root : NULL;
}

#endif
