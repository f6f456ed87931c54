/* Maps: places joined by ways, read from a patrol graph or from a grid. */
#ifndef CKIT_MAP_H
#define CKIT_MAP_H

#include <ckit/base.h>

/* A map never changes once read, so any number of worlds and threads may share one. */
typedef struct ckit_map ckit_map;

/* Vertices count from 0. Those of a grid are its open cells, in reading order. */
typedef uint32_t ckit_vertex;
#define CKIT_NO_VERTEX UINT32_MAX

typedef struct ckit_point {
    double x_m, y_m;
} ckit_point;

/* A map past one of these limits is refused. */
enum {
    CKIT_MAX_MAP_BYTES = 64 << 20,
    CKIT_MAX_MAP_VERTICES = 1 << 21, /* of a graph; for a grid, cells of any kind */
    CKIT_MAX_MAP_NEIGHBOURS = 64     /* that one vertex of a graph lists */
};

typedef struct ckit_map_error {
    unsigned line, column; /* from 1, or both 0 when the cause is not in the text */
    int system_error;      /* an errno value, such as ENOENT or ENOMEM; 0 for a bad map */
    char message[200];     /* what is wrong, and what would be right; printable ASCII */
} ckit_map_error;

/* Reads a map of either format, which its first word tells apart. The caller frees the result.
 * On failure returns NULL and fills `error`. */
CKIT_API ckit_map *ckit_map_load(const char *path, ckit_map_error *error);

/* The same for `size` bytes in memory, which need no terminator and are not kept. */
CKIT_API ckit_map *ckit_map_parse(const char *text, size_t size, ckit_map_error *error);

/* Frees a map that no world uses any more. Accepts NULL. */
CKIT_API void ckit_map_free(ckit_map *map);

/* At least 1. Every function that takes a vertex needs it to be below this. */
CKIT_API size_t ckit_map_vertex_count(const ckit_map *map);

/* Where a vertex is. The cell in a grid's row r and column c is at (c, r). */
CKIT_API ckit_point ckit_map_position(const ckit_map *map, ckit_vertex vertex);

/* The neighbours of `vertex` by ascending number, each once: returns the one at `index` and
 * stores the length of the way to it, or returns CKIT_NO_VERTEX past the last. Every way can be
 * travelled in both directions, whose lengths may differ. */
CKIT_API ckit_vertex ckit_map_neighbour(const ckit_map *map, ckit_vertex vertex, size_t index,
                                        double *length_m);

#endif
