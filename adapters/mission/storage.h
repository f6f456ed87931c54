/* The loader's memory: an arena for what lasts as long as the mission, and growing arrays. */
#ifndef MISSION_STORAGE_H
#define MISSION_STORAGE_H

#include <stddef.h>

typedef struct mission_arena {
    struct mission_block *blocks;
    char *free; /* the unused end of the block that small requests come from */
    size_t free_bytes;
} mission_arena;

/* Zeroed memory, or NULL. `alignment` is a power of two, and no more than malloc() gives. */
void *mission_arena_take(mission_arena *arena, size_t size, size_t alignment);
void mission_arena_free(mission_arena *arena);

/* Its zero value is empty. Free `items` with free(). */
typedef struct mission_array {
    void *items;
    size_t count, capacity;
} mission_array;

/* Adds a zeroed item and returns it, or NULL. Earlier items may move. */
void *mission_array_add(mission_array *array, size_t item_size);

/* qsort() and bsearch(), which are undefined for the NULL of an empty array. */
typedef int (*mission_order_fn)(const void *a, const void *b);
void mission_array_sort(mission_array *array, size_t item_size, mission_order_fn order);
void *mission_array_find(const mission_array *array, const void *wanted, size_t item_size,
                         mission_order_fn order);

#endif
