/* A treap with parent links and subtree sizes. */
#include "base/tree.h"

static uint32_t size_of(const struct tree_node *node)
{
    return node ? node->size : 0;
}

/* Heavier nodes lie nearer the root. So the shape depends on addresses, but nothing that a caller
 * can see depends on the shape. */
static uint32_t weigh(const struct tree_node *node)
{
    uint64_t bits = (uintptr_t)node * UINT64_C(0x9e3779b97f4a7c15);
    return (uint32_t)((bits ^ bits >> 31) * UINT64_C(0xd6e8feb86659fd93) >> 32);
}

static struct tree_node **place_of(struct tree *tree, const struct tree_node *node)
{
    struct tree_node *parent = node->parent;
    return parent ? &parent->child[parent->child[TREE_RIGHT] == node] : &tree->root;
}

static void rotate_up(struct tree *tree, struct tree_node *node)
{
    struct tree_node *parent = node->parent;
    int side = parent->child[TREE_RIGHT] == node;
    struct tree_node *inner = node->child[!side];

    *place_of(tree, parent) = node;
    node->parent = parent->parent;
    node->child[!side] = parent;
    parent->parent = node;
    parent->child[side] = inner;
    if (inner)
        inner->parent = parent;
    node->size = parent->size;
    parent->size = 1 + size_of(parent->child[TREE_LEFT]) + size_of(parent->child[TREE_RIGHT]);
}

void tree_balance(struct tree *tree, struct tree_node *node)
{
    while (node->parent && weigh(node->parent) < weigh(node))
        rotate_up(tree, node);
}

void tree_detach(struct tree *tree, struct tree_node *node)
{
    while (node->child[TREE_LEFT] && node->child[TREE_RIGHT])
        rotate_up(tree,
                  node->child[weigh(node->child[TREE_RIGHT]) > weigh(node->child[TREE_LEFT])]);

    struct tree_node *child = node->child[node->child[TREE_LEFT] == NULL];
    *place_of(tree, node) = child;
    if (child)
        child->parent = node->parent;
    for (struct tree_node *above = node->parent; above; above = above->parent)
        above->size--;
}

struct tree_node *tree_last(const struct tree *tree)
{
    return tree_outermost(tree->root, TREE_RIGHT);
}

struct tree_node *tree_previous(const struct tree_node *node)
{
    return tree_neighbour(node, TREE_LEFT);
}

struct tree_node *tree_at(const struct tree *tree, uint32_t index)
{
    struct tree_node *node = tree->root;

    while (node && index != size_of(node->child[TREE_LEFT])) {
        uint32_t before = size_of(node->child[TREE_LEFT]);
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
            count += size_of(node->child[TREE_LEFT]) + 1;
        node = node->child[after];
    }
    return count;
}
