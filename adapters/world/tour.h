/* A short closed walk over an area. Everyone who patrols the area in the same way gets the same
 * one, wherever and whenever they work it out. */
#ifndef WORLD_TOUR_H
#define WORLD_TOUR_H

#include "area.h"

struct tour {
    struct tour *next;
    const struct area *area;
    bool flies;
    ckit_vertex island; /* on the ground, the part of the map that it covers */
    struct route stops; /* forwards; each is one step from the last, and the first follows it */
    double *offsets_m;  /* from the first stop to each, and then round to the first again */
};

/* The tour for a mover on `vertex` of the area, made when first needed. NULL when out of memory. */
const struct tour *tour_find(struct area *area, struct search *search, bool flies,
                             ckit_vertex vertex);
void tour_free_all(struct area *area);

static inline double tour_length_m(const struct tour *tour)
{
    return tour->offsets_m[tour->stops.count];
}

/* Replaces `route` with the way that a patrol takes between two stops. False when out of memory. */
bool tour_way(const struct tour *tour, struct search *search, ckit_vertex from, ckit_vertex to,
              struct route *route);
double tour_way_length_m(const struct tour *tour, const ckit_map *map, const struct route *route);

/* Fills `order` with the vertices that the tour must cover, each once, in a good order. Returns
 * false when out of memory. */
bool tour_order(const struct tour *tour, struct search *search, struct route *order);

/* Whether the tour goes straight between stops, there being no edges that it must keep to. */
static inline bool tour_ignores_edges(const struct tour *tour)
{
    return tour->flies && !tour->area->is_connected;
}

#endif
