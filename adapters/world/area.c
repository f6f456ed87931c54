/* Areas as sorted lists, so that many small ones on a large map stay small. */
#include "area.h"

static int compare_vertices(const void *left, const void *right)
{
    ckit_vertex one = *(const ckit_vertex *)left;
    ckit_vertex other = *(const ckit_vertex *)right;

    return (one > other) - (one < other);
}

static void sort_and_thin(struct area *area)
{
    size_t kept = 1;

    qsort(area->vertices, area->count, sizeof *area->vertices, compare_vertices);
    for (size_t i = 1; i < area->count; i++)
        if (area->vertices[i] != area->vertices[kept - 1])
            area->vertices[kept++] = area->vertices[i];
    area->count = kept;
}

static bool stays_inside(const void *area, ckit_vertex from, ckit_vertex to)
{
    (void)from;
    return area_contains(area, to);
}

static bool own_edges_connect(const struct area *area, struct search *search)
{
    size_t reached = 0;

    search_begin(search, (struct search_rules){CKIT_NO_VERTEX, stays_inside, area});
    search_add_start(search, area->vertices[0], 0);
    while (search_next(search) != CKIT_NO_VERTEX)
        reached++;
    return reached == area->count;
}

static void take_whole_map(struct area *area, const ckit_map *map)
{
    area->is_connected = true;
    for (ckit_vertex vertex = 0; vertex < area->count; vertex++) {
        area->vertices[vertex] = vertex;
        area->is_connected &= map_connects(map, 0, vertex);
    }
}

bool area_init(struct area *area, const ckit_area_options *options, struct search *search)
{
    *area = (struct area){.count = options ? options->vertex_count : search->map->vertex_count};
    area->vertices = calloc(area->count, sizeof *area->vertices);
    if (!area->vertices)
        return false;
    if (!options) {
        take_whole_map(area, search->map);
        return true;
    }
    for (size_t i = 0; i < area->count; i++)
        area->vertices[i] = options->vertices[i];
    sort_and_thin(area);
    area->is_connected = own_edges_connect(area, search);
    return true;
}

void area_free(struct area *area)
{
    free(area->vertices);
}

size_t area_index(const struct area *area, ckit_vertex vertex)
{
    if (vertex < area->count && area->vertices[vertex] == vertex)
        return vertex;

    const ckit_vertex *found =
        bsearch(&vertex, area->vertices, area->count, sizeof vertex, compare_vertices);

    return found ? (size_t)(found - area->vertices) : area->count;
}

void area_search(const struct area *area, struct search *search, ckit_vertex start,
                 ckit_vertex goal)
{
    search_begin(search,
                 (struct search_rules){goal, area->is_connected ? stays_inside : NULL, area});
    search_add_start(search, start, 0);
}
