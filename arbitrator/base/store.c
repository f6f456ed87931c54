/* Small objects are cut from slabs and reused by size, so a message costs no call to the allocator
 * in steady state. */
#include "base/store.h"

#include <stdalign.h>
#include <string.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define SANITIZED
#endif
#elif defined(__SANITIZE_ADDRESS__)
#define SANITIZED
#endif

/* Under the address sanitizer each object is a block of its own, so that misuse shows. */
#ifdef SANITIZED
enum { SMALL_BYTES = 0 };
#else
enum { SMALL_BYTES = STORE_GRAIN * STORE_CLASSES };
#endif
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

static size_t class_of(size_t size)
{
    return (size + STORE_GRAIN - 1) / STORE_GRAIN;
}

static void *take_small(struct store *store, size_t class)
{
    void **object = store->spare[class];
    size_t size = class * STORE_GRAIN;

    if (object) {
        store->spare[class] = *object;
        return object;
    }
    if (store->slab_left_bytes < size) {
        store->slab = take_block(store, SLAB_BYTES);
        store->slab_left_bytes = SLAB_BYTES;
    }
    store->slab += size;
    store->slab_left_bytes -= size;
    return store->slab - size;
}

static bool is_small(size_t size)
{
    size_t most = SMALL_BYTES;

    return size > 0 && size <= most;
}

void *store_take(struct store *store, size_t size)
{
    void *object = is_small(size) ? take_small(store, class_of(size)) : take_block(store, size);

    store->used_bytes += size;
    return memset(object, 0, size);
}

void store_give(struct store *store, void *object, size_t size)
{
    if (!object)
        return;
    store->used_bytes -= size;
    if (is_small(size)) {
        *(void **)object = store->spare[class_of(size)];
        store->spare[class_of(size)] = object;
        return;
    }
    struct block *block = OWNER(object, struct block, bytes);
    list_remove(&store->blocks, &block->node);
    store->release(block, store->context);
}

void *store_grow(struct store *store, void *items, uint32_t *capacity, size_t item_size)
{
    if (*capacity > INT32_MAX / item_size)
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
