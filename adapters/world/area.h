/* An area: a set of vertices. */
#ifndef WORLD_AREA_H
#define WORLD_AREA_H

#include "search.h"

#include <ckit/private/movers.h>

struct area {
    ckit_vertex *vertices; /* ascending */
    size_t count;
    bool is_connected;  /* by its own edges */
    struct tour *tours; /* those made so far, which tour.c keeps */
};

/* NULL options make the whole map. Returns false when out of memory. */
bool area_init(struct area *area, const ckit_area_options *options, struct search *search);
void area_free(struct area *area);

/* The vertex's place in `vertices`, or `count` if it is not in the area. */
size_t area_index(const struct area *area, ckit_vertex vertex);

static inline bool area_contains(const struct area *area, ckit_vertex vertex)
{
    return area_index(area, vertex) < area->count;
}

/* Begins a search from `start` that keeps to the area's own edges if they connect it. */
void area_search(const struct area *area, struct search *search, ckit_vertex start,
                 ckit_vertex goal);

#endif
