/* Reads a patrol graph, the format of Portugal and Iocchi's patrolling_sim:
 *
 *     vertex count, width px, height px, metres per px, x offset m, y offset m
 *     for each vertex: id, x px, y px, neighbour count
 *         for each neighbour: id, compass word, cost px
 */
#include "map.h"
#include "map_text.h"
#include "plumbing/array.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>

#define FARTHEST 1e9

/* One direction of a way. It is implied when only read from the other direction. */
struct arc {
    ckit_vertex from, to;
    float length_m;
    bool is_implied;
};

struct graph {
    struct map_text *text;
    uint32_t vertex_count;
    double metres_per_pixel;
    ckit_point origin;
    ckit_point *positions;
    bool *is_listed;
    struct arc *arcs;
    size_t arc_count, arc_capacity;
};

static bool read_header(struct graph *graph)
{
    struct map_text *text = graph->text;
    double unused_pixels;

    return map_text_whole(text, "'type octile' or the vertex count", 1, CKIT_MAX_MAP_VERTICES,
                          &graph->vertex_count) &&
           map_text_number(text, "the width in pixels", 0, FARTHEST, &unused_pixels) &&
           map_text_number(text, "the height in pixels", 0, FARTHEST, &unused_pixels) &&
           map_text_number(text, "the metres per pixel", 1e-6, 1e6, &graph->metres_per_pixel) &&
           map_text_number(text, "the x offset", -FARTHEST, FARTHEST, &graph->origin.x_m) &&
           map_text_number(text, "the y offset", -FARTHEST, FARTHEST, &graph->origin.y_m);
}

static bool add_way(struct graph *graph, ckit_vertex from, ckit_vertex to, double length_m)
{
    float kept_m = (float)fmax(length_m, SHORTEST_WAY_M);

    if (!MAKE_ROOM(graph->arcs, graph->arc_capacity, graph->arc_count + 2))
        return map_system_error(graph->text->error, ENOMEM);
    graph->arcs[graph->arc_count++] = (struct arc){from, to, kept_m, false};
    graph->arcs[graph->arc_count++] = (struct arc){to, from, kept_m, true};
    return true;
}

/* The word itself is of no use, but it shows where a count has gone wrong. */
static bool read_compass_word(struct map_text *text)
{
    static const char *const words[] = {"n", "s", "e", "w", "ne", "nw", "se", "sw"};

    map_text_next(text);
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (map_text_is(text, words[i]))
            return true;
    return map_text_expected(text, "a compass word: N, NE, E, SE, S, SW, W or NW");
}

static bool read_neighbour(struct graph *graph, ckit_vertex from)
{
    struct map_text *text = graph->text;
    ckit_vertex to;
    double cost_pixels;

    if (!map_text_whole(text, "a neighbour's id", 0, graph->vertex_count - 1, &to) ||
        !read_compass_word(text) ||
        !map_text_number(text, "the cost in pixels", 0, FARTHEST, &cost_pixels))
        return false;
    return to == from || add_way(graph, from, to, cost_pixels * graph->metres_per_pixel);
}

static bool read_position(struct graph *graph, ckit_point *position)
{
    double x_pixels;
    double y_pixels;

    if (!map_text_number(graph->text, "the vertex's x", -FARTHEST, FARTHEST, &x_pixels) ||
        !map_text_number(graph->text, "the vertex's y", -FARTHEST, FARTHEST, &y_pixels))
        return false;
    position->x_m = graph->origin.x_m + x_pixels * graph->metres_per_pixel;
    position->y_m = graph->origin.y_m + y_pixels * graph->metres_per_pixel;
    return true;
}

static bool read_vertex(struct graph *graph)
{
    struct map_text *text = graph->text;
    ckit_vertex vertex;
    uint32_t neighbour_count;

    if (!map_text_whole(text, "the next vertex's id", 0, graph->vertex_count - 1, &vertex))
        return false;
    if (graph->is_listed[vertex])
        return map_text_fail(text, "vertex %u is listed twice: each needs an id of its own",
                             vertex);
    graph->is_listed[vertex] = true;
    if (!read_position(graph, &graph->positions[vertex]) ||
        !map_text_whole(text, "the neighbour count", 0, CKIT_MAX_MAP_NEIGHBOURS, &neighbour_count))
        return false;
    while (neighbour_count--)
        if (!read_neighbour(graph, vertex))
            return false;
    return true;
}

static bool read_vertices(struct graph *graph)
{
    graph->positions = calloc(graph->vertex_count, sizeof *graph->positions);
    graph->is_listed = calloc(graph->vertex_count, sizeof *graph->is_listed);
    if (!graph->positions || !graph->is_listed)
        return map_system_error(graph->text->error, ENOMEM);
    for (uint32_t i = 0; i < graph->vertex_count; i++)
        if (!read_vertex(graph))
            return false;
    if (map_text_next(graph->text))
        return map_text_expected(graph->text, "the end of the map, whose vertex count is %u",
                                 graph->vertex_count);
    return true;
}

/* Of the arcs between two vertices, the one that counts sorts first: the shortest listed one. */
static int compare_arcs(const void *left, const void *right)
{
    const struct arc *one = left;
    const struct arc *other = right;

    if (one->from != other->from)
        return one->from < other->from ? -1 : 1;
    if (one->to != other->to)
        return one->to < other->to ? -1 : 1;
    if (one->is_implied != other->is_implied)
        return one->is_implied ? 1 : -1;
    return (one->length_m > other->length_m) - (one->length_m < other->length_m);
}

static void sort_and_thin_arcs(struct graph *graph)
{
    struct arc *arcs = graph->arcs;
    size_t kept = 1;

    if (graph->arc_count == 0)
        return;
    qsort(arcs, graph->arc_count, sizeof *arcs, compare_arcs);
    for (size_t i = 1; i < graph->arc_count; i++)
        if (arcs[i].from != arcs[kept - 1].from || arcs[i].to != arcs[kept - 1].to)
            arcs[kept++] = arcs[i];
    graph->arc_count = kept;
}

static ckit_map *assemble(struct graph *graph)
{
    sort_and_thin_arcs(graph);

    ckit_map *map = map_allocate(graph->vertex_count, graph->arc_count);
    uint32_t next = 0;

    if (!map) {
        map_system_error(graph->text->error, ENOMEM);
        return NULL;
    }
    for (ckit_vertex from = 0; from < graph->vertex_count; from++) {
        for (; next < graph->arc_count && graph->arcs[next].from == from; next++)
            map->edges[next] = (struct edge){graph->arcs[next].to, graph->arcs[next].length_m};
        map->first_edge[from + 1] = next;
        map->positions[from] = graph->positions[from];
    }
    return map;
}

ckit_map *map_read_graph(struct map_text *text)
{
    struct graph graph = {.text = text};
    ckit_map *map = read_header(&graph) && read_vertices(&graph) ? assemble(&graph) : NULL;

    free(graph.positions);
    free(graph.is_listed);
    free(graph.arcs);
    return map;
}
