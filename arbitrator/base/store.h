/* The store: all the memory of one kit.
 *
 * An allocation never returns NULL. When memory runs out, the store jumps to the guard that the
 * running API call has set, and stays exhausted. What was half done is never looked at again:
 * the store knows every block, so store_destroy() frees them all without walking a structure. */
#ifndef BASE_STORE_H
#define BASE_STORE_H

#include <ckit/term.h>
#include <setjmp.h>
#include <string.h>

#include "base/list.h"

/* A growable array. Zeroed memory is an empty one. */
#define ARRAY(type)               \
    struct {                      \
        type *items; /* NOLINT */ \
        uint32_t count, capacity; \
    }

typedef ARRAY(const ckit_term *) term_array;

enum { STORE_GRAIN = 8, STORE_CLASSES = 128, FIRST_ARRAY_BYTES = 32 };

/* Sizes are nearly always constants, and inline these come to a few instructions. */
#define STORE_INLINE static inline __attribute__((always_inline))

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define STORE_SANITIZED
#endif
#elif defined(__SANITIZE_ADDRESS__)
#define STORE_SANITIZED
#endif

struct store {
    void *(*allocate)(size_t size, void *context);
    void (*release)(void *block, void *context);
    void *context;

    jmp_buf *guard;
    bool exhausted;
    size_t used_bytes;

    struct list blocks;
    char *slab;
    size_t slab_left_bytes;
    void *spare[STORE_CLASSES + 1]; /* freed small objects, chained by size */

    /* Kept by terms/term.c. */
    ARRAY(ckit_term *) names;
    term_array temporaries;
};

/* The slow halves of the two functions below. */
void *store_take_fresh(struct store *store, size_t size) __attribute__((returns_nonnull));
void store_give_block(struct store *store, void *object);

/* Under the address sanitizer each object is a block of its own, so that misuse shows. */
static inline bool store_is_small(size_t size)
{
#ifdef STORE_SANITIZED
    (void)size;
    return false;
#else
    return size > 0 && size <= STORE_GRAIN * STORE_CLASSES;
#endif
}

static inline size_t store_class_of(size_t size)
{
    return (size + STORE_GRAIN - 1) / STORE_GRAIN;
}

/* Returns zeroed memory. */
STORE_INLINE void *store_take(struct store *store, size_t size)
{
    void **object = store_is_small(size) ? store->spare[store_class_of(size)] : NULL;

    if (object)
        store->spare[store_class_of(size)] = *object;
    else
        object = store_take_fresh(store, size);
    store->used_bytes += size;
    return memset(object, 0, size);
}

/* `size` is what was asked of store_take(). Accepts NULL. */
STORE_INLINE void store_give(struct store *store, void *object, size_t size)
{
    if (!object)
        return;
    store->used_bytes -= size;
    if (!store_is_small(size)) {
        store_give_block(store, object);
        return;
    }
    *(void **)object = store->spare[store_class_of(size)];
    store->spare[store_class_of(size)] = object;
}

/* The slow half of store_grow(). */
void *store_double(struct store *store, void *items, uint32_t *capacity, size_t item_size);

/* Gives an array more capacity, which is zeroed, and returns where its items now are. */
STORE_INLINE void *store_grow(struct store *store, void *items, uint32_t *capacity,
                              size_t item_size)
{
    uint32_t first = item_size < FIRST_ARRAY_BYTES ? FIRST_ARRAY_BYTES / item_size : 1;

    if (items)
        return store_double(store, items, capacity, item_size);
    items = store_take(store, first * item_size);
    *capacity = first;
    return items;
}

_Noreturn void store_give_up(struct store *store);
void store_destroy(struct store *store);

#define NEW(store, type) ((type *)store_take(store, sizeof(type)))
#define DELETE(store, object) store_give(store, object, sizeof *(object))

/* Makes room for one more item and is a pointer to it, for the caller to fill. */
#define ARRAY_PUSH(store, array)                                                         \
    ((array)->count == (array)->capacity                                                 \
         ? (void)((array)->items = store_grow(store, (array)->items, &(array)->capacity, \
                                              sizeof *(array)->items))                   \
         : (void)0,                                                                      \
     &(array)->items[(array)->count++])

#define ARRAY_FREE(store, array)                                                    \
    (store_give(store, (array)->items, (array)->capacity * sizeof *(array)->items), \
     (void)((array)->items = NULL), (void)((array)->count = (array)->capacity = 0))

#endif
