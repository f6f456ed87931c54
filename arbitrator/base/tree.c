/* A treap with parent links and subtree sizes. */
#include "base/tree.h"

enum { LEFT, RIGHT };

static uint32_t size_of(const struct tree_node *node)
{
    return node ? node->size : 0;
}

/* The shape depends on addresses, but nothing that a caller can see depends on the shape. */
static uint32_t weigh(const struct tree_node *node)
{
    uint64_t bits = (uintptr_t)node * UINT64_C(0x9e3779b97f4a7c15);
    return (uint32_t)((bits ^ bits >> 31) * UINT64_C(0xd6e8feb86659fd93) >> 32);
}

static struct tree_node **place_of(struct tree *tree, const struct tree_node *node)
{
    struct tree_node *parent = node->parent;
    return parent ? &parent->child[parent->child[RIGHT] == node] : &tree->root;
}

static void rotate_up(struct tree *tree, struct tree_node *node)
{
    struct tree_node *parent = node->parent;
    int side = parent->child[RIGHT] == node;
    struct tree_node *inner = node->child[!side];

    *place_of(tree, parent) = node;
    node->parent = parent->parent;
    node->child[!side] = parent;
    parent->parent = node;
    parent->child[side] = inner;
    if (inner)
        inner->parent = parent;
    node->size = parent->size;
    parent->size = 1 + size_of(parent->child[LEFT]) + size_of(parent->child[RIGHT]);
}

void tree_insert(struct tree *tree, struct tree_node *node, const void *key, tree_order order)
{
    struct tree_node *parent = NULL, **place = &tree->root;

    while (*place) {
        parent = *place;
        parent->size++;
        place = &parent->child[order(key, parent) >= 0];
    }
    *node = (struct tree_node){.parent = parent, .size = 1, .weight = weigh(node)};
    *place = node;
    while (node->parent && node->parent->weight < node->weight)
        rotate_up(tree, node);
}

void tree_remove(struct tree *tree, struct tree_node *node)
{
    if (!tree_is_linked(node))
        return;
    while (node->child[LEFT] && node->child[RIGHT])
        rotate_up(tree, node->child[node->child[RIGHT]->weight > node->child[LEFT]->weight]);

    struct tree_node *child = node->child[node->child[LEFT] == NULL];
    *place_of(tree, node) = child;
    if (child)
        child->parent = node->parent;
    for (struct tree_node *above = node->parent; above; above = above->parent)
        above->size--;
    *node = (struct tree_node){0};
}

static struct tree_node *seek(const struct tree *tree, const void *key, tree_order order,
                              bool *equal)
{
    struct tree_node *found = NULL;

    *equal = false;
    for (struct tree_node *node = tree->root; node;) {
        int side = order(key, node);
        if (side <= 0) {
            found = node;
            *equal = side == 0;
        }
        node = node->child[side > 0];
    }
    return found;
}

struct tree_node *tree_seek(const struct tree *tree, const void *key, tree_order order)
{
    bool equal;
    return seek(tree, key, order, &equal);
}

struct tree_node *tree_find(const struct tree *tree, const void *key, tree_order order)
{
    bool equal;
    struct tree_node *node = seek(tree, key, order, &equal);
    return equal ? node : NULL;
}

struct tree_node *tree_next_equal(const struct tree_node *node, const void *key, tree_order order)
{
    struct tree_node *next = tree_next(node);
    return next && order(key, next) == 0 ? next : NULL;
}

static struct tree_node *outermost(struct tree_node *node, int side)
{
    while (node && node->child[side])
        node = node->child[side];
    return node;
}

static struct tree_node *neighbour(const struct tree_node *node, int side)
{
    if (node->child[side])
        return outermost(node->child[side], !side);
    while (node->parent && node->parent->child[side] == node)
        node = node->parent;
    return node->parent;
}

struct tree_node *tree_first(const struct tree *tree)
{
    return outermost(tree->root, LEFT);
}

struct tree_node *tree_last(const struct tree *tree)
{
    return outermost(tree->root, RIGHT);
}

struct tree_node *tree_next(const struct tree_node *node)
{
    return neighbour(node, RIGHT);
}

struct tree_node *tree_previous(const struct tree_node *node)
{
    return neighbour(node, LEFT);
}

struct tree_node *tree_at(const struct tree *tree, uint32_t index)
{
    struct tree_node *node = tree->root;

    while (node && index != size_of(node->child[LEFT])) {
        uint32_t before = size_of(node->child[LEFT]);
        node = node->child[index > before];
        if (index > before)
            index -= before + 1;
    }
    return node;
}

uint32_t tree_count_before(const struct tree *tree, const void *key, tree_order order)
{
    uint32_t count = 0;

    for (const struct tree_node *node = tree->root; node;) {
        bool after = order(key, node) > 0;
        if (after)
            count += size_of(node->child[LEFT]) + 1;
        node = node->child[after];
    }
    return count;
}
