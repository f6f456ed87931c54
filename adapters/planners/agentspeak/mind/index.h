/* Clauses in order, each filed under a few keys. It holds both beliefs and plans.
 *
 * A key is only a hash, so a bucket may hold strangers, and whoever reads one unifies anyway. An
 * entry that is removed stays readable until index_tidy(), so a query can change what it reads. */
#ifndef AGENTSPEAK_INDEX_H
#define AGENTSPEAK_INDEX_H

#include "terms/rewrite.h"

#define KEY_OF_ALL UINT64_C(0) /* every entry is also filed under it */

struct filing {
    struct filing *previous, *next;
    struct bucket *bucket;
    struct entry *entry;
};

struct entry {
    struct stencil stencil;
    int64_t rank; /* its place among all entries */
    struct entry *removed_before;
    bool removed, general; /* the second: it is a rule, or has variables */
    uint32_t filing_count;
    struct filing filings[];
};

struct bucket {
    UT_hash_handle hh;
    uint64_t key;
    struct filing *first, *last;
    uint32_t count, general_count;
};

struct index {
    struct bucket *buckets;
    struct entry *removed;
    int64_t added;
};

/* `aspect` tells apart the keys of one name, arity and sign. */
uint64_t index_key(const term *literal, uint32_t aspect, uint32_t detail);

void index_add(struct heap *heap, struct index *index, struct stencil stencil, bool last,
               const uint64_t *keys, uint32_t key_count);
/* The new stencil must belong under the same keys. */
void index_replace(struct heap *heap, struct entry *entry, struct stencil stencil);
void index_remove(struct index *index, struct entry *entry);
/* NULL if there is nothing under the key. */
struct bucket *index_find(const struct index *index, uint64_t key);
struct filing *index_first(const struct index *index, uint64_t key);
/* Takes the entry at a cursor, which it moves on. NULL at the end. */
struct entry *index_next(struct filing **cursor);

/* For a full collection. */
void index_tenure(struct heap *heap, const struct index *index);
void index_tidy(struct index *index);
void index_destroy(struct index *index);

#endif
