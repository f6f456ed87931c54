/* The join of a changing set of partial results. When the total is read, the paths of a binary tree
 * that have changed are joined again, each node once. Nothing is ever subtracted, so sums do not
 * drift and any merge will do. */
#ifndef KNOWLEDGE_FOLD_H
#define KNOWLEDGE_FOLD_H

#include "knowledge/merge.h"

/* Zeroed memory is an empty fold. */
struct fold {
    struct partial *nodes; /* a heap: the root first, then `leaves` leaves last */
    uint32_t leaves, used;
    uint32_t first_free; /* a slot plus one; free slots are chained through their `low` */
};

/* A new slot, which holds nothing yet. */
uint32_t fold_open(const struct merger *merger, struct fold *fold);
void fold_set(const struct merger *merger, struct fold *fold, uint32_t slot,
              const struct partial *partial);
void fold_close(const struct merger *merger, struct fold *fold, uint32_t slot);
struct partial fold_get(const struct fold *fold, uint32_t slot);
struct partial fold_total(const struct merger *merger, struct fold *fold);
void fold_free(struct store *store, struct fold *fold);

#endif
