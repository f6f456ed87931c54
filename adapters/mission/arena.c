/* Memory that lasts as long as the mission. */
#include "arena.h"

#include <stdint.h>
#include <stdlib.h>

enum { BLOCK_BYTES = 64 << 10, LARGE_BYTES = BLOCK_BYTES / 8 };

struct mission_block {
    struct mission_block *next;
    max_align_t bytes[];
};

static void *add_block(mission_arena *arena, size_t size)
{
    struct mission_block *block = size < SIZE_MAX / 2 ? calloc(1, sizeof *block + size) : NULL;
    if (!block)
        return NULL;
    block->next = arena->blocks;
    arena->blocks = block;
    return block->bytes;
}

void *mission_arena_take(mission_arena *arena, size_t size, size_t alignment)
{
    if (size > LARGE_BYTES)
        return add_block(arena, size);
    size_t padding = arena->free_bytes & (alignment - 1); /* a block ends on every boundary */
    if (!arena->free || padding + size > arena->free_bytes) {
        char *fresh = add_block(arena, BLOCK_BYTES);
        if (!fresh)
            return NULL;
        arena->free = fresh;
        arena->free_bytes = BLOCK_BYTES;
        padding = 0;
    }
    char *taken = arena->free + padding;
    arena->free = taken + size;
    arena->free_bytes -= padding + size;
    return taken;
}

void mission_arena_free(mission_arena *arena)
{
    while (arena->blocks) {
        struct mission_block *next = arena->blocks->next;
        free(arena->blocks);
        arena->blocks = next;
    }
}
