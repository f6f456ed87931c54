/* The order of an index, and the search that skips through it. */
#include "terms/index.h"

#include "terms/match.h"
#include "terms/order.h"

/* A place among the patterns that have the name and shape of `like`: where the values of `term`
 * belong or, if that is NULL, after them all. */
struct place {
    pattern_of_node pattern_of;
    const ckit_term *like, *term;
};

static int place_order(const void *key, const struct tree_node *node)
{
    const struct place *place = key;
    const ckit_term *pattern = place->pattern_of(node);
    int order = term_order(term_name(place->like), term_name(pattern));

    if (order == 0)
        order = COMPARE(term_arity(place->like) > 0, term_arity(pattern) > 0);
    if (order == 0)
        order = term_order_shapes(place->like, pattern);
    if (order != 0)
        return order;
    return place->term ? term_order_values(place->term, pattern) : 1;
}

void index_add(struct tree *index, pattern_of_node pattern_of, struct tree_node *node)
{
    const ckit_term *pattern = pattern_of(node);

    tree_insert(index, node, &(struct place){pattern_of, pattern, pattern}, place_order);
}

struct tree_node *index_find(const struct tree *index, pattern_of_node pattern_of,
                             const ckit_term *pattern)
{
    return tree_find(index, &(struct place){pattern_of, pattern, pattern}, place_order);
}

struct tree_node *index_search(const struct tree *index, pattern_of_node pattern_of,
                               const struct tree_node *after, const ckit_term *term)
{
    const ckit_term *name = term_name(term);
    struct tree_node *node =
        after ? tree_next(after)
              : tree_seek(index, &(struct place){pattern_of, name, name}, place_order);

    while (node && term_name(pattern_of(node)) == name) {
        const ckit_term *pattern = pattern_of(node);

        if (covers(pattern, term))
            return node;

        bool ahead = term_order_values(term, pattern) > 0;
        node = tree_seek(index, &(struct place){pattern_of, pattern, ahead ? term : NULL},
                         place_order);
    }
    return NULL;
}
