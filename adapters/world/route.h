/* A list of vertices that grows. As a route it is held backwards: the next vertex is the last. */
#ifndef WORLD_ROUTE_H
#define WORLD_ROUTE_H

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
    if (route->count == route->capacity) {
        size_t capacity = route->capacity ? 2 * route->capacity : 8;
        ckit_vertex *vertices = realloc(route->vertices, capacity * sizeof *vertices);

        if (!vertices)
            return false;
        route->vertices = vertices;
        route->capacity = capacity;
    }
    route->vertices[route->count++] = vertex;
    return true;
}

#endif
