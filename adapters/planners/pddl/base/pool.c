/* Memory that is freed all at once, and the way out of work that cannot go on. */
#include "base/pool.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 4 };

typedef struct block {
    struct block *next, *previous;
    void *adopted;
    max_align_t data[];
} block;

bool pool_attempt(pool *memory, ckit_pddl_error *error, void (*work)(void *), void *context)
{
    jmp_buf escape;
    memory->escape = &escape;
    memory->error = error;
    if (setjmp(escape) != 0)
        return false;
    work(context);
    memory->escape = NULL;
    return true;
}

void pool_fail(pool *memory, ckit_pddl_status status, position at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    error_set_at(memory->error, status, at, format, arguments);
    va_end(arguments);
    longjmp(*memory->escape, 1);
}

void pool_fail_for_memory(pool *memory)
{
    error_no_memory(memory->error);
    longjmp(*memory->escape, 1);
}

/* Counts `count` more items against the limit, and returns their bytes. */
static size_t charge(pool *memory, size_t count, size_t size)
{
    if (count > SIZE_MAX / 4 / size)
        pool_fail_for_memory(memory);
    memory->used += count * size;
    if (memory->limit && memory->used > memory->limit)
        pool_fail(memory, CKIT_PDDL_GAVE_UP, NOWHERE,
                  "the search gave up at its memory limit of %g MiB; a plan may still exist",
                  (double)memory->limit / (1 << 20));
    return count * size;
}

/* Makes the neighbours of a block that is new, or has moved, point at it. */
static void *link_in(pool *memory, block *linked)
{
    *(linked->previous ? &linked->previous->next : &memory->blocks) = linked;
    if (linked->next)
        linked->next->previous = linked;
    return linked->data;
}

void *pool_allocate(pool *memory, size_t count, size_t size)
{
    block *made = calloc(1, sizeof *made + charge(memory, count, size));
    if (!made)
        pool_fail_for_memory(memory);
    made->next = memory->blocks;
    return link_in(memory, made);
}

char *pool_copy(pool *memory, const char *text)
{
    size_t size = strlen(text) + 1;
    return memcpy(pool_allocate(memory, size, 1), text, size);
}

void *pool_grow(pool *memory, void *items, size_t *capacity, size_t needed, size_t size)
{
    size_t old = *capacity, room = old + old / 2 + FIRST_CAPACITY;
    *capacity = room > needed ? room : needed;
    if (!items)
        return pool_allocate(memory, *capacity, size);
    size_t bytes = old * size + charge(memory, *capacity - old, size);
    block *moved = realloc((char *)items - offsetof(block, data), sizeof *moved + bytes);
    if (!moved)
        pool_fail_for_memory(memory);
    return link_in(memory, moved);
}

void **pool_adopt(pool *memory)
{
    pool_allocate(memory, 0, 1);
    return &memory->blocks->adopted;
}

void pool_free(pool *memory)
{
    for (block *freed = memory->blocks, *next; freed; freed = next) {
        next = freed->next;
        free(freed->adopted);
        free(freed);
    }
    *memory = (pool){0};
}
