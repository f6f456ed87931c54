/* Finishes a YAML map: brings in the entries that `<<` names, and finds repeated keys. */
#include "model.h"

#include <stdlib.h>
#include <string.h>

enum { FEW_KEYS = 8 };

typedef struct entry {
    const ckit_config *pair; /* the key, with the value after it */
    uint32_t rank;           /* of two entries with one key, the lower wins */
    bool merged, dropped;
} entry;

static bool is_merge_key(const ckit_config *key)
{
    return key->kind == CKIT_CONFIG_STRING && !key->quoted && strcmp(key->text, "<<") == 0;
}

static void add_entry(ckit_mission *mission, struct array *entries, const ckit_config *pair,
                      bool merged)
{
    entry *added = mission_add(mission, entries, sizeof *added);
    if (added)
        *added = (entry){.pair = pair, .rank = entries->count, .merged = merged};
}

static void merge_map(ckit_mission *mission, struct array *entries, const ckit_config *map)
{
    if (map->kind != CKIT_CONFIG_MAP) {
        mission_expected(mission, map, "a map after <<, or a list of maps");
        return;
    }
    for (size_t i = 0; i < map->count; i++)
        add_entry(mission, entries, ckit_config_key(map, i), true);
}

static void merge(ckit_mission *mission, struct array *entries, const ckit_config *value)
{
    if (value->kind != CKIT_CONFIG_LIST)
        merge_map(mission, entries, value);
    else
        for (size_t i = 0; i < value->count; i++)
            merge_map(mission, entries, &value->items[i]);
}

static void gather(ckit_mission *mission, struct array *entries, const ckit_config *items,
                   size_t count)
{
    for (const ckit_config *key = items; key < items + count; key += 2) {
        if (!ckit_config_text(key))
            mission_expected(mission, key, "a word or a term as a key");
        else if (!key->faulty)
            add_entry(mission, entries, key, false);
    }
    for (const ckit_config *key = items; key < items + count; key += 2)
        if (is_merge_key(key))
            merge(mission, entries, key + 1);
}

static int by_rank(const void *a, const void *b)
{
    return ORDER_OF(((const entry *)a)->rank, ((const entry *)b)->rank);
}

static int by_key(const void *a, const void *b)
{
    int order = strcmp(((const entry *)a)->pair->text, ((const entry *)b)->pair->text);
    return order ? order : by_rank(a, b);
}

/* Marks the entries that lose to another, and each `<<`. Returns how many are left. */
static size_t drop_repeats(ckit_mission *mission, struct array *entries)
{
    array_sort(entries, sizeof(entry), by_key);
    const ckit_config *winner = NULL;
    size_t kept = 0;
    for (size_t i = 0; i < entries->count; i++) {
        entry *next = (entry *)entries->items + i;
        bool repeated = winner && strcmp(winner->text, next->pair->text) == 0;
        if (!repeated)
            winner = next->pair;
        else if (!next->merged)
            ckit_mission_error(mission, next->pair,
                               "repeated key \"%s\", which is already on line %u; keep one",
                               winner->text, winner->line);
        next->dropped = repeated || is_merge_key(next->pair);
        kept += !next->dropped;
    }
    array_sort(entries, sizeof(entry), by_rank);
    return kept;
}

/* Whether the map is small and is right as it was written, as nearly all are. */
static bool is_plain(const ckit_config *items, size_t count)
{
    if (count / 2 > FEW_KEYS)
        return false;
    for (const ckit_config *key = items; key < items + count; key += 2) {
        if (!ckit_config_text(key) || key->faulty || is_merge_key(key))
            return false;
        for (const ckit_config *earlier = items; earlier < key; earlier += 2)
            if (strcmp(earlier->text, key->text) == 0)
                return false;
    }
    return true;
}

bool mission_make_map(ckit_mission *mission, ckit_config *map, const ckit_config *items,
                      size_t count)
{
    if (is_plain(items, count)) {
        ckit_config *copy = ckit_mission_allocate(mission, count, sizeof *copy);
        map->items = copy ? memcpy(copy, items, count * sizeof *copy) : NULL;
        map->count = copy ? count / 2 : 0;
        return copy != NULL;
    }
    struct array entries = {0};
    gather(mission, &entries, items, count);
    ckit_config *pairs =
        ckit_mission_allocate(mission, drop_repeats(mission, &entries), 2 * sizeof *pairs);
    map->items = pairs;
    for (size_t i = 0; pairs && i < entries.count; i++) {
        const entry *next = (entry *)entries.items + i;
        if (!next->dropped)
            memcpy(&pairs[2 * map->count++], next->pair, 2 * sizeof *pairs);
    }
    free(entries.items);
    return !mission->out_of_memory;
}
