/* A priority queue: a binary heap with the least rank first. */
#ifndef PDDL_QUEUE_H
#define PDDL_QUEUE_H

#include "base/pool.h"

typedef struct queued {
    uint64_t rank;
    uint32_t item, detail;
} queued;

typedef ARRAY(queued) queue;

static inline uint64_t rank_by(uint32_t first, uint32_t on_a_tie)
{
    return (uint64_t)first << 32 | on_a_tie;
}

static inline void queue_push(pool *memory, queue *heap, queued added)
{
    RESERVE(memory, heap, heap->count + 1);
    size_t hole = heap->count++;
    for (; hole > 0 && added.rank < heap->items[(hole - 1) / 2].rank; hole = (hole - 1) / 2)
        heap->items[hole] = heap->items[(hole - 1) / 2];
    heap->items[hole] = added;
}

/* The queue must not be empty. */
static inline queued queue_pop(queue *heap)
{
    queued least = heap->items[0], last = heap->items[--heap->count];
    size_t hole = 0;
    for (size_t child = 1; child < heap->count; hole = child, child = 2 * child + 1) {
        child += child + 1 < heap->count && heap->items[child + 1].rank < heap->items[child].rank;
        if (last.rank <= heap->items[child].rank)
            break;
        heap->items[hole] = heap->items[child];
    }
    heap->items[hole] = last;
    return least;
}

#endif
