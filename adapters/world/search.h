/* Shortest routes: A* towards a goal, or Dijkstra's search without one. The caller takes vertices
 * one at a time and stops when it likes. A search costs only as much as it explores, and allocates
 * nothing, since one workspace serves each in turn. */
#ifndef WORLD_SEARCH_H
#define WORLD_SEARCH_H

#include "map.h"
#include "min_queue.h"
#include "route.h"

struct search_rules {
    ckit_vertex goal; /* or CKIT_NO_VERTEX */
    /* Which edges may be taken; NULL for all. */
    bool (*allows)(const void *context, ckit_vertex from, ckit_vertex to);
    const void *context;
};

struct search {
    const ckit_map *map;
    struct search_rules rules;
    struct search_mark *marks;
    struct min_queue frontier;
    uint64_t round;
};

bool search_init(struct search *search, const ckit_map *map);
void search_free(struct search *search);

/* Forgets the last search. The new one needs at least one start. */
void search_begin(struct search *search, struct search_rules rules);
void search_add_start(struct search *search, ckit_vertex vertex, double distance_m);

/* Begins a search from one vertex, with no goal and over every edge. */
void search_around(struct search *search, ckit_vertex centre);

/* Settles and returns the next vertex, or CKIT_NO_VERTEX when there is none. */
ckit_vertex search_next(struct search *search);

/* Goes on until `vertex` is settled, and returns its distance. Gives up, with infinity, when that
 * must be over `limit_m`. */
double search_reach_m(struct search *search, ckit_vertex vertex, double limit_m);

/* These three need a settled vertex. The one before a start is CKIT_NO_VERTEX. */
double search_distance_m(const struct search *search, ckit_vertex vertex);
ckit_vertex search_previous(const struct search *search, ckit_vertex vertex);

/* Replaces `route` with the way to `vertex`, start included. False when out of memory. */
bool search_trace(const struct search *search, ckit_vertex vertex, struct route *route);

#endif
