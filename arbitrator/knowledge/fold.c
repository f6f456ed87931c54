/* A segment tree of partial results. */
#include "knowledge/fold.h"

#include <string.h>

/* The `count` of a node that must be joined again. So must all that are above it. */
#define OUT_OF_DATE UINT32_MAX

static size_t bytes_for(uint32_t leaves)
{
    return (2 * (size_t)leaves - 1) * sizeof(struct partial);
}

static struct partial *leaf(const struct fold *fold, uint32_t slot)
{
    return &fold->nodes[fold->leaves - 1 + slot];
}

static struct partial without_chain(const struct partial *node)
{
    return node->count ? *node : (struct partial){0};
}

/* The old tree becomes the left half of the new one, row by row. */
static void grow(struct store *store, struct fold *fold)
{
    uint32_t leaves = fold->leaves ? 2 * fold->leaves : 1;
    struct partial *nodes = store_take(store, bytes_for(leaves));

    for (size_t row = 1; row <= fold->leaves; row *= 2)
        memcpy(&nodes[2 * row - 1], &fold->nodes[row - 1], row * sizeof *nodes);
    if (fold->nodes) {
        partial_assign(store, &nodes[0], &nodes[1]);
        store_give(store, fold->nodes, bytes_for(fold->leaves));
    }
    fold->nodes = nodes;
    fold->leaves = leaves;
}

uint32_t fold_open(const struct merger *merger, struct fold *fold)
{
    if (fold->first_free) {
        uint32_t slot = fold->first_free - 1;
        fold->first_free = (uint32_t)leaf(fold, slot)->low;
        return slot;
    }
    if (fold->used == fold->leaves)
        grow(&merger->context->store, fold);
    return fold->used++;
}

void fold_set(const struct merger *merger, struct fold *fold, uint32_t slot,
              const struct partial *partial)
{
    struct store *store = &merger->context->store;

    partial_assign(store, leaf(fold, slot), partial);
    for (size_t node = fold->leaves - 1 + slot; node > 0;) {
        node = (node - 1) / 2;
        if (fold->nodes[node].count == OUT_OF_DATE)
            return;
        fold->nodes[node].count = OUT_OF_DATE;
    }
}

void fold_close(const struct merger *merger, struct fold *fold, uint32_t slot)
{
    fold_set(merger, fold, slot, &(struct partial){.low = fold->first_free});
    fold->first_free = slot + 1;
}

struct partial fold_get(const struct fold *fold, uint32_t slot)
{
    return without_chain(leaf(fold, slot));
}

static bool is_out_of_date(const struct fold *fold, size_t node)
{
    return fold->nodes[node].count == OUT_OF_DATE && node < fold->leaves - 1;
}

static void refresh(const struct merger *merger, struct fold *fold, size_t node)
{
    size_t left = 2 * node + 1, right = left + 1;

    if (is_out_of_date(fold, left))
        refresh(merger, fold, left);
    if (is_out_of_date(fold, right))
        refresh(merger, fold, right);

    struct partial joined = merge_join(merger, &fold->nodes[left], &fold->nodes[right]);
    partial_assign(&merger->context->store, &fold->nodes[node], &joined);
}

struct partial fold_total(const struct merger *merger, struct fold *fold)
{
    if (!fold->nodes)
        return (struct partial){0};
    if (is_out_of_date(fold, 0))
        refresh(merger, fold, 0);
    return without_chain(fold->nodes);
}

void fold_free(struct store *store, struct fold *fold)
{
    if (!fold->nodes)
        return;
    for (size_t i = 0; i < 2 * (size_t)fold->leaves - 1; i++)
        partial_assign(store, &fold->nodes[i], &(struct partial){0});
    store_give(store, fold->nodes, bytes_for(fold->leaves));
}
