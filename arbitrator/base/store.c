/* Small objects are cut from slabs and reused by size, so a message costs no call to the allocator
 * in steady state. */
#include "base/store.h"

#include <stdalign.h>

enum { SLAB_BYTES = 32 * 1024 };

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

void *store_take_fresh(struct store *store, size_t size)
{
    size_t rounded = store_class_of(size) * STORE_GRAIN;

    if (!store_is_small(size))
        return take_block(store, size);
    if (store->slab_left_bytes < rounded) {
        store->slab = take_block(store, SLAB_BYTES);
        store->slab_left_bytes = SLAB_BYTES;
    }
    store->slab += rounded;
    store->slab_left_bytes -= rounded;
    return store->slab - rounded;
}

void store_give_block(struct store *store, void *object)
{
    struct block *block = OWNER(object, struct block, bytes);

    list_remove(&store->blocks, &block->node);
    store->release(block, store->context);
}

void *store_grow(struct store *store, void *items, uint32_t *capacity, size_t item_size)
{
    if (*capacity * item_size > INT32_MAX)
        store_give_up(store);

    uint32_t larger = *capacity ? 2 * *capacity : 1;
    void *moved = store_take(store, larger * item_size);
    if (items)
        memcpy(moved, items, *capacity * item_size);
    store_give(store, items, *capacity * item_size);
    *capacity = larger;
    return moved;
}

void store_destroy(struct store *store)
{
    LIST_EACH (block, &store->blocks, struct block, node)
        store->release(block, store->context);
}
