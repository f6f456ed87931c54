/* A doubly linked circle, whose head is a link that belongs to no item. */
#ifndef AGENTSPEAK_RING_H
#define AGENTSPEAK_RING_H

#include <stdbool.h>
#include <stddef.h>

struct ring {
    struct ring *previous, *next;
};

#define RING_ITEM(link, type, member) ((type *)(void *)((char *)(link)-offsetof(type, member)))

static inline void ring_init(struct ring *ring)
{
    ring->previous = ring->next = ring;
}

static inline bool ring_is_empty(const struct ring *ring)
{
    return ring->next == ring;
}

/* Harmless for a link that is in no ring. */
static inline void ring_remove(struct ring *link)
{
    link->previous->next = link->next;
    link->next->previous = link->previous;
    ring_init(link);
}

static inline void ring_append(struct ring *ring, struct ring *link)
{
    *link = (struct ring){ring->previous, ring};
    ring->previous->next = link;
    ring->previous = link;
}

#endif
