/* A queue of small integers by least key, then least integer. Keys may fall, and nothing but
 * reserving allocates. A zeroed queue is empty. */
#ifndef WORLD_MIN_QUEUE_H
#define WORLD_MIN_QUEUE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct min_queue {
    struct queued {
        double key;
        uint32_t item;
    } * heap;
    uint32_t *slots; /* by item: where it is in the heap, if it is there */
    uint32_t count;
    size_t capacity;
};

/* Makes room for the items below `item_count`. */
bool min_queue_reserve(struct min_queue *queue, size_t item_count);
void min_queue_free(struct min_queue *queue);

/* Adds an item, or lowers its key. A key that is no lower changes nothing. */
void min_queue_offer(struct min_queue *queue, uint32_t item, double key);

/* Removes the first item, which must exist. */
uint32_t min_queue_take(struct min_queue *queue);

#endif
