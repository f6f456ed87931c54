/* A binary heap that knows where each item is. */
#include "min_queue.h"

#include <stdlib.h>
#include <string.h>

bool min_queue_reserve(struct min_queue *queue, size_t item_count)
{
    if (item_count <= queue->capacity)
        return true;

    size_t capacity = item_count > 2 * queue->capacity ? item_count : 2 * queue->capacity;
    struct queued *heap = realloc(queue->heap, capacity * sizeof *heap);

    if (!heap)
        return false;
    queue->heap = heap;

    uint32_t *slots = realloc(queue->slots, capacity * sizeof *slots);

    if (!slots)
        return false;
    memset(slots + queue->capacity, 0, (capacity - queue->capacity) * sizeof *slots);
    queue->slots = slots;
    queue->capacity = capacity;
    return true;
}

void min_queue_free(struct min_queue *queue)
{
    free(queue->heap);
    free(queue->slots);
}

static bool precedes(struct queued one, struct queued other)
{
    return one.key < other.key || (one.key == other.key && one.item < other.item);
}

static void put(struct min_queue *queue, uint32_t slot, struct queued entry)
{
    queue->heap[slot] = entry;
    queue->slots[entry.item] = slot;
}

void min_queue_offer(struct min_queue *queue, uint32_t item, double key)
{
    struct queued entry = {key, item};
    uint32_t slot = queue->slots[item];

    if (slot >= queue->count || queue->heap[slot].item != item)
        slot = queue->count++;
    else if (key >= queue->heap[slot].key)
        return;
    for (; slot > 0 && precedes(entry, queue->heap[(slot - 1) / 2]); slot = (slot - 1) / 2)
        put(queue, slot, queue->heap[(slot - 1) / 2]);
    put(queue, slot, entry);
}

uint32_t min_queue_take(struct min_queue *queue)
{
    uint32_t first = queue->heap[0].item;
    struct queued last = queue->heap[--queue->count];
    uint32_t slot = 0;

    for (uint32_t child = 1; child < queue->count; child = 2 * slot + 1) {
        if (child + 1 < queue->count && precedes(queue->heap[child + 1], queue->heap[child]))
            child++;
        if (!precedes(queue->heap[child], last))
            break;
        put(queue, slot, queue->heap[child]);
        slot = child;
    }
    put(queue, slot, last);
    return first;
}
