/* Memory that lasts as long as the mission. */
#ifndef MISSION_ARENA_H
#define MISSION_ARENA_H

#include <stddef.h>

typedef struct mission_arena {
    struct mission_block *blocks;
    char *free; /* the unused end of the block that small requests come from */
    size_t free_bytes;
} mission_arena;

/* Zeroed memory, or NULL. `alignment` is a power of two, and no more than malloc() gives. */
void *mission_arena_take(mission_arena *arena, size_t size, size_t alignment);
void mission_arena_free(mission_arena *arena);

#endif
