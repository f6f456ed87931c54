/* Memory that is freed all at once, and the way out of work that cannot go on. Since a pool owns
 * all that the work has made, a failure at any depth can jump straight back to pool_attempt(). */
#ifndef PDDL_POOL_H
#define PDDL_POOL_H

#include "base/message.h"

#include <setjmp.h>

/* All zeros is an empty pool with no limit. */
typedef struct pool {
    struct block *blocks;
    size_t used, limit;
    jmp_buf *escape;
    ckit_pddl_error *error;
} pool;

/* Calls `work`, and returns false if it failed. Only inside it may the pool grow or fail. */
bool pool_attempt(pool *memory, ckit_pddl_error *error, void (*work)(void *), void *context);
_Noreturn void pool_fail(pool *memory, ckit_pddl_status status, position at, const char *format,
                         ...) CKIT_PRINTF(4, 5);
_Noreturn void pool_fail_for_memory(pool *memory);

/* Zeroed memory; never NULL. */
void *pool_allocate(pool *memory, size_t count, size_t size);
char *pool_copy(pool *memory, const char *text);
/* Moves `items`, which may be NULL, to where at least `needed` fit. */
void *pool_grow(pool *memory, void *items, size_t *capacity, size_t needed, size_t size);
/* A place for a pointer from malloc(), which the pool will then free. */
void **pool_adopt(pool *memory);
void pool_free(pool *memory);

#define ARRAY(type)             \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

#define RESERVE(memory, array, needed)                                                           \
    ((needed) <= (array)->capacity                                                               \
         ? (void)0                                                                               \
         : (void)((array)->items = pool_grow(memory, (array)->items, &(array)->capacity, needed, \
                                             sizeof *(array)->items)))

/* The value must not itself append to the array. */
#define APPEND(memory, array, ...)                                                             \
    (RESERVE(memory, array, (array)->count + 1), (array)->items[(array)->count] = __VA_ARGS__, \
     (void)(array)->count++)

typedef ARRAY(uint32_t) id_array;

#endif
