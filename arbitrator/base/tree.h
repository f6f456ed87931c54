/* An intrusive ordered tree that also counts: the library's one index and priority queue. It never
 * allocates, and is walked in key order, so runs repeat. Zeroed memory is an empty tree, or a node
 * that is in none. */
#ifndef BASE_TREE_H
#define BASE_TREE_H

#include <stdint.h>

#include "base/list.h"

struct tree_node {
    struct tree_node *child[2], *parent;
    uint32_t size; /* of this subtree */
};

struct tree {
    struct tree_node *root;
};

/* Negative if `key` belongs before `node`, positive if after. An order may look at only the leading
 * part of the key, and then finds a range. */
typedef int (*tree_order)(const void *key, const struct tree_node *node);

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

enum { TREE_LEFT, TREE_RIGHT };

/* The searches are inline so that the compiler can inline each one's order too. */

/* The slow halves of tree_insert() and tree_remove(). Many trees only ever hold one node. */
void tree_balance(struct tree *tree, struct tree_node *node);
void tree_detach(struct tree *tree, struct tree_node *node);

/* Adds `node` after any others that are equal to `key`. */
static inline void tree_insert(struct tree *tree, struct tree_node *node, const void *key,
                               tree_order order)
{
    struct tree_node *parent = NULL, **place = &tree->root;

    while (*place) {
        parent = *place;
        parent->size++;
        place = &parent->child[order(key, parent) >= 0];
    }
    *place = node;
    *node = (struct tree_node){.parent = parent, .size = 1};
    if (parent)
        tree_balance(tree, node);
}

/* Does nothing if the node is in no tree. */
static inline void tree_remove(struct tree *tree, struct tree_node *node)
{
    if (node->size == 0)
        return;
    if (node->size == 1 && !node->parent)
        tree->root = NULL;
    else
        tree_detach(tree, node);
    *node = (struct tree_node){0};
}

/* The first node that is not before `key`. */
static inline struct tree_node *tree_seek(const struct tree *tree, const void *key,
                                          tree_order order)
{
    struct tree_node *found = NULL;

    for (struct tree_node *node = tree->root; node;) {
        bool after = order(key, node) > 0;
        found = after ? found : node;
        node = node->child[after];
    }
    return found;
}

/* The first node that is equal to `key`. */
static inline struct tree_node *tree_find(const struct tree *tree, const void *key,
                                          tree_order order)
{
    struct tree_node *found = NULL;

    for (struct tree_node *node = tree->root; node;) {
        int side = order(key, node);
        found = side == 0 ? node : found;
        node = node->child[side > 0];
    }
    return found;
}

static inline struct tree_node *tree_outermost(struct tree_node *node, int side)
{
    while (node && node->child[side])
        node = node->child[side];
    return node;
}

static inline struct tree_node *tree_neighbour(const struct tree_node *node, int side)
{
    if (node->child[side])
        return tree_outermost(node->child[side], !side);
    while (node->parent && node->parent->child[side] == node)
        node = node->parent;
    return node->parent;
}

static inline struct tree_node *tree_first(const struct tree *tree)
{
    return tree_outermost(tree->root, TREE_LEFT);
}

static inline struct tree_node *tree_next(const struct tree_node *node)
{
    return tree_neighbour(node, TREE_RIGHT);
}

/* The next node, if it too is equal to `key`. */
static inline struct tree_node *tree_next_equal(const struct tree_node *node, const void *key,
                                                tree_order order)
{
    struct tree_node *next = tree_next(node);
    return next && order(key, next) == 0 ? next : NULL;
}

struct tree_node *tree_last(const struct tree *tree);
struct tree_node *tree_previous(const struct tree_node *node);
/* The node with `index` others before it. */
struct tree_node *tree_at(const struct tree *tree, uint32_t index);
uint32_t tree_count_before(const struct tree *tree, const void *key, tree_order order);

static inline uint32_t tree_count(const struct tree *tree)
{
    return tree->root ? tree->root->size : 0;
}

static inline bool tree_is_linked(const struct tree_node *node)
{
    return node->size != 0;
}

#define TREE_FIRST(tree, type, member) OWNER(tree_first(tree), type, member)
#define TREE_FIND(tree, key, order, type, member) OWNER(tree_find(tree, key, order), type, member)

/* In both loops the body may remove `item`, and no other. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define TREE_EACH(item, tree, type, member)                                           \
    for (type *item = TREE_FIRST(tree, type, member), *item##_next = NULL;            \
         item && (item##_next = OWNER(tree_next(&item->member), type, member), true); \
         item = item##_next)

#define TREE_EACH_EQUAL(item, tree, key, order, type, member)                                   \
    for (type *item = TREE_FIND(tree, key, order, type, member), *item##_next = NULL;           \
         item &&                                                                                \
         (item##_next = OWNER(tree_next_equal(&item->member, key, order), type, member), true); \
         item = item##_next)
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
