/* A list of vertices that grows. As a route it is held backwards: the next vertex is the last. */
#ifndef WORLD_ROUTE_H
#define WORLD_ROUTE_H

#include "plumbing/array.h"

#include <ckit/map.h>
#include <stdbool.h>
#include <stdlib.h>

struct route {
    ckit_vertex *vertices;
    size_t count, capacity;
};

/* Returns false when out of memory. */
static inline bool route_push(struct route *route, ckit_vertex vertex)
{
    if (!MAKE_ROOM(route->vertices, route->capacity, route->count + 1))
        return false;
    route->vertices[route->count++] = vertex;
    return true;
}

#endif
