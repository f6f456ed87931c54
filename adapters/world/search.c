/* A* over a workspace whose marks go stale by themselves. */
#include "search.h"

#include <math.h>

/* A grid has a great many routes of one length. Leaning on the estimate very slightly makes the
 * search follow one of them to the end, rather than widen all of them together. */
#define LEAN (1 + 1e-9)

struct search_mark {
    uint64_t round; /* the rest holds only in this one */
    double distance_m;
    ckit_vertex previous;
    bool is_settled;
};

bool search_init(struct search *search, const ckit_map *map)
{
    *search = (struct search){.map = map};
    search->marks = calloc(map->vertex_count, sizeof *search->marks);
    return search->marks && min_queue_reserve(&search->frontier, map->vertex_count);
}

void search_free(struct search *search)
{
    free(search->marks);
    min_queue_free(&search->frontier);
}

void search_begin(struct search *search, struct search_rules rules)
{
    search->rules = rules;
    search->frontier.count = 0;
    search->round++;
}

static void relax(struct search *search, ckit_vertex previous, ckit_vertex vertex,
                  double distance_m)
{
    struct search_mark *mark = &search->marks[vertex];
    double estimate_m = 0;

    if (mark->round == search->round && (mark->is_settled || mark->distance_m <= distance_m))
        return;
    *mark = (struct search_mark){search->round, distance_m, previous, false};
    if (search->rules.goal != CKIT_NO_VERTEX)
        estimate_m = LEAN * map_lower_bound_m(search->map, vertex, search->rules.goal);
    min_queue_offer(&search->frontier, vertex, distance_m + estimate_m);
}

void search_add_start(struct search *search, ckit_vertex vertex, double distance_m)
{
    relax(search, CKIT_NO_VERTEX, vertex, distance_m);
}

void search_around(struct search *search, ckit_vertex centre)
{
    search_begin(search, (struct search_rules){.goal = CKIT_NO_VERTEX});
    search_add_start(search, centre, 0);
}

ckit_vertex search_next(struct search *search)
{
    if (search->frontier.count == 0)
        return CKIT_NO_VERTEX;

    const struct search_rules *rules = &search->rules;
    ckit_vertex from = min_queue_take(&search->frontier);
    const struct edge *end = map_edges_end(search->map, from);

    search->marks[from].is_settled = true;
    for (const struct edge *edge = map_edges(search->map, from); edge < end; edge++)
        if (!rules->allows || rules->allows(rules->context, from, edge->to))
            relax(search, from, edge->to, search->marks[from].distance_m + edge->length_m);
    return from;
}

double search_reach_m(struct search *search, ckit_vertex vertex, double limit_m)
{
    const struct search_mark *mark = &search->marks[vertex];

    while (mark->round != search->round || !mark->is_settled) {
        if (search->frontier.count == 0 || search->frontier.heap[0].key > limit_m)
            return INFINITY;
        search_next(search);
    }
    return mark->distance_m;
}

double search_distance_m(const struct search *search, ckit_vertex vertex)
{
    return search->marks[vertex].distance_m;
}

ckit_vertex search_previous(const struct search *search, ckit_vertex vertex)
{
    return search->marks[vertex].previous;
}

bool search_trace(const struct search *search, ckit_vertex vertex, struct route *route)
{
    route->count = 0;
    for (; vertex != CKIT_NO_VERTEX; vertex = search_previous(search, vertex))
        if (!route_push(route, vertex))
            return false;
    return true;
}
