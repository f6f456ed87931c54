/* Small objects are cut from slabs and reused by size, so a message costs no call to the allocator
 * in steady state. */
#include "base/store.h"

#include <stdalign.h>

enum { SLAB_BYTES = 32 * 1024, LARGE_KIT_BYTES = 1024 * 1024 };

struct block {
    struct list_node node;
    alignas(max_align_t) char bytes[];
};

void store_give_up(struct store *store)
{
    store->exhausted = true;
    longjmp(*store->guard, 1);
}

static void *take_block(struct store *store, size_t size)
{
    struct block *block = store->allocate(sizeof *block + size, store->context);

    if (!block)
        store_give_up(store);
    block->node = (struct list_node){0};
    list_add(&store->blocks, &block->node);
    return block->bytes;
}

static char *cut(struct store *store, size_t size)
{
    if (store->slab_left_bytes < size) {
        store->slab = take_block(store, SLAB_BYTES);
        store->slab_left_bytes = SLAB_BYTES;
    }
    store->slab += size;
    store->slab_left_bytes -= size;
    return store->slab - size;
}

/* A large kit cuts a run of one size at a time. A walk over its agents then reads a few dense
 * streams of memory, which the processor can fetch ahead. */
void *store_take_fresh(struct store *store, size_t size)
{
    if (!store_is_small(size))
        return take_block(store, size);

    size_t class = store_class_of(size), rounded = class * STORE_GRAIN;
    size_t count = store->used_bytes < LARGE_KIT_BYTES ? 1 : SLAB_BYTES / rounded;
    char *run = cut(store, count * rounded);

    while (--count > 0) {
        *(void **)(run + count * rounded) = store->spare[class];
        store->spare[class] = run + count * rounded;
    }
    return run;
}

void store_give_block(struct store *store, void *object)
{
    struct block *block = OWNER(object, struct block, bytes);

    list_remove(&store->blocks, &block->node);
    store->release(block, store->context);
}

void *store_double(struct store *store, void *items, uint32_t *capacity, size_t item_size)
{
    if (*capacity * item_size > INT32_MAX)
        store_give_up(store);

    size_t size = *capacity * item_size;
    void *moved = memcpy(store_take(store, 2 * size), items, size);
    store_give(store, items, size);
    *capacity *= 2;
    return moved;
}

void store_destroy(struct store *store)
{
    LIST_EACH (block, &store->blocks, struct block, node)
        store->release(block, store->context);
}
