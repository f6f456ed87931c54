/* Numbers distinct keys from 0, in the order of their coming: names, atoms and states. */
#ifndef PDDL_TABLE_H
#define PDDL_TABLE_H

#include "base/pool.h"

#define NONE UINT32_MAX

typedef struct table_entry {
    size_t first_word;
    uint32_t size, hash;
} table_entry;

/* All zeros is an empty table. */
typedef struct table {
    ARRAY(table_entry) entries;
    id_array words; /* the keys, each padded to whole words */
    id_array slots; /* open addressing over the numbers; the count is a power of two */
} table;

/* The number of a key of `size` bytes, which is not 0; or NONE. */
uint32_t table_find(const table *keys, const void *key, size_t size);
/* The number of a key, which is added if it is new. */
uint32_t table_add(pool *memory, table *keys, const void *key, size_t size);

static inline uint32_t table_count(const table *keys)
{
    return (uint32_t)keys->entries.count;
}

/* The key moves at the next table_add(). */
static inline const uint32_t *table_key(const table *keys, uint32_t number)
{
    return keys->words.items + keys->entries.items[number].first_word;
}

#endif
