/* Files entries in buckets. */
#include "mind/index.h"

#include <assert.h>
#include <stdlib.h>

uint64_t index_key(const term *literal, uint32_t aspect, uint32_t detail)
{
    uint32_t shape = (literal->name->hash + literal->arity * 2 + literal->negated) * 0x9E3779B1U;
    return (uint64_t)((shape + aspect * 2) | 1) << 32 | detail;
}

static unsigned hash_of(uint64_t key)
{
    return (unsigned)((key ^ key >> 32) * UINT64_C(0x9E3779B97F4A7C15) >> 32);
}

struct bucket *index_find(const struct index *index, uint64_t key)
{
    struct bucket *found;
    HASH_FIND_BYHASHVALUE(hh, index->buckets, &key, sizeof key, hash_of(key), found);
    return found;
}

static struct bucket *bucket_for(struct heap *heap, struct index *index, uint64_t key)
{
    struct bucket *bucket = index_find(index, key);
    if (bucket)
        return bucket;
    bucket = heap_calloc(heap, sizeof *bucket);
    bucket->key = key;
    HASH_ADD_BYHASHVALUE(hh, index->buckets, key, sizeof key, hash_of(key), bucket);
    if (!bucket->hh.tbl) {
        free(bucket);
        heap_exhausted(heap);
    }
    return bucket;
}

static void file(struct entry *entry, struct bucket *bucket, bool last)
{
    struct filing *filing = &entry->filings[entry->filing_count++];
    *filing =
        (struct filing){last ? bucket->last : NULL, last ? NULL : bucket->first, bucket, entry};
    *(filing->previous ? &filing->previous->next : &bucket->first) = filing;
    *(filing->next ? &filing->next->previous : &bucket->last) = filing;
    bucket->count++;
    bucket->general_count += entry->general;
}

void index_add(struct heap *heap, struct index *index, struct stencil stencil, bool last,
               const uint64_t *keys, uint32_t key_count)
{
    heap_tenure(heap, stencil.term);
    struct bucket *all = bucket_for(heap, index, KEY_OF_ALL);
    struct entry *entry =
        heap_calloc(heap, sizeof *entry + (key_count + 1) * sizeof(struct filing));
    entry->stencil = stencil;
    entry->general = stencil.slots || stencil.term->kind == TERM_RULE;
    index->added++;
    entry->rank = last ? index->added : -index->added;
    file(entry, all, last);
    for (uint32_t i = 0; i < key_count; i++)
        file(entry, bucket_for(heap, index, keys[i]), last);
}

void index_replace(struct heap *heap, struct entry *entry, struct stencil stencil)
{
    heap_tenure(heap, stencil.term);
    entry->stencil = stencil;
}

static void unfile(struct index *index, const struct filing *filing)
{
    struct bucket *bucket = filing->bucket;
    *(filing->previous ? &filing->previous->next : &bucket->first) = filing->next;
    *(filing->next ? &filing->next->previous : &bucket->last) = filing->previous;
    bucket->general_count -= filing->entry->general;
    if (--bucket->count == 0 && bucket->key != KEY_OF_ALL) {
        assert(index->buckets);
        HASH_DEL(index->buckets, bucket);
        free(bucket);
    }
}

void index_remove(struct index *index, struct entry *entry)
{
    for (uint32_t i = 0; i < entry->filing_count; i++)
        unfile(index, &entry->filings[i]);
    entry->removed = true;
    entry->removed_before = index->removed;
    index->removed = entry;
}

struct filing *index_first(const struct index *index, uint64_t key)
{
    const struct bucket *bucket = index_find(index, key);
    return bucket ? bucket->first : NULL;
}

struct entry *index_next(struct filing **cursor)
{
    while (*cursor) {
        struct entry *entry = (*cursor)->entry;
        *cursor = (*cursor)->next;
        if (!entry->removed)
            return entry;
    }
    return NULL;
}

void index_tenure(struct heap *heap, const struct index *index)
{
    for (struct filing *filing = index_first(index, KEY_OF_ALL); filing; filing = filing->next)
        heap_tenure(heap, filing->entry->stencil.term);
}

void index_tidy(struct index *index)
{
    for (struct entry *doomed; (doomed = index->removed); free(doomed))
        index->removed = doomed->removed_before;
}

void index_destroy(struct index *index)
{
    struct filing *cursor = index_first(index, KEY_OF_ALL);
    for (struct entry *doomed; (doomed = index_next(&cursor));)
        free(doomed);
    index_tidy(index);
    struct bucket *bucket = index->buckets;
    HASH_CLEAR(hh, index->buckets);
    for (struct bucket *next; bucket; bucket = next) {
        next = bucket->hh.next;
        free(bucket);
    }
}
