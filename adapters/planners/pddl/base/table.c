/* Numbers distinct keys from 0, in the order of their coming. */
#include "base/table.h"

#include <string.h>

enum { FIRST_SLOTS = 8, WORD = sizeof(uint32_t) };

static uint64_t stir(uint64_t hash, uint32_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 32;
}

static uint32_t hash_of(const unsigned char *key, size_t size)
{
    uint64_t hash = size;
    for (uint32_t word; size >= WORD; key += WORD, size -= WORD) {
        memcpy(&word, key, WORD);
        hash = stir(hash, word);
    }
    while (size > 0)
        hash = stir(hash, key[--size]);
    return (uint32_t)hash;
}

/* The slot that has the key's number, or else the empty one where that belongs. */
static uint32_t *slot_of(const table *keys, const void *key, size_t size, uint32_t hash)
{
    for (size_t at = hash;; at++) {
        uint32_t *slot = &keys->slots.items[at & (keys->slots.count - 1)];
        if (*slot == NONE)
            return slot;
        const table_entry *entry = &keys->entries.items[*slot];
        if (entry->hash == hash && entry->size == size &&
            memcmp(table_key(keys, *slot), key, size) == 0)
            return slot;
    }
}

static void double_slots(pool *memory, table *keys)
{
    size_t count = keys->slots.count ? keys->slots.count * 2 : FIRST_SLOTS;
    if (count > NONE)
        pool_fail_for_memory(memory);
    RESERVE(memory, &keys->slots, count);
    keys->slots.count = count;
    memset(keys->slots.items, 0xff, count * WORD);
    for (uint32_t number = 0; number < table_count(keys); number++) {
        const table_entry *entry = &keys->entries.items[number];
        *slot_of(keys, table_key(keys, number), entry->size, entry->hash) = number;
    }
}

uint32_t table_find(const table *keys, const void *key, size_t size)
{
    return keys->slots.count ? *slot_of(keys, key, size, hash_of(key, size)) : NONE;
}

uint32_t table_add(pool *memory, table *keys, const void *key, size_t size)
{
    if (keys->entries.count * 2 >= keys->slots.count)
        double_slots(memory, keys);
    uint32_t hash = hash_of(key, size);
    uint32_t *slot = slot_of(keys, key, size, hash);
    if (*slot != NONE)
        return *slot;
    size_t first = keys->words.count, end = first + (size + WORD - 1) / WORD;
    RESERVE(memory, &keys->words, end);
    memcpy(keys->words.items + first, key, size);
    keys->words.count = end;
    APPEND(memory, &keys->entries, (table_entry){first, (uint32_t)size, hash});
    return *slot = table_count(keys) - 1;
}
