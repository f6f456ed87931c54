/* A* search. Its estimate is admissible but not consistent, so a state that is reached again by a
 * shorter way is expanded again. */
#include "search/heuristic.h"
#include "search/search.h"
#include "search/space.h"

typedef struct optimal {
    const task *in;
    space reached;
    heuristic h;
    queue open; /* of a state and the depth at which it was queued */
} optimal;

static void open_state(optimal *search, uint32_t number, bool is_new)
{
    waypoint *way = &search->reached.waypoints.items[number];
    if (is_new)
        way->estimate = estimate_by_landmark_cuts(&search->h, search->reached.state);
    if (way->estimate != UNREACHABLE)
        queue_push(
            &search->in->spent->memory, &search->open,
            (queued){rank_by(way->depth + way->estimate, way->estimate), number, way->depth});
}

static void expand(optimal *search, uint32_t parent, uint32_t depth)
{
    budget_spend(search->in->spent, search->in->operation_count);
    for (uint32_t i = 0; i < search->in->finish; i++) {
        if (!task_can_apply(search->in, i, table_key(&search->reached.states, parent)))
            continue;
        bool is_new;
        uint32_t child = space_advance(&search->reached, parent, i, &is_new);
        waypoint *way = &search->reached.waypoints.items[child];
        if (!is_new && way->depth <= depth + 1)
            continue;
        *way = (waypoint){parent, i, depth + 1, way->estimate};
        open_state(search, child, is_new);
    }
}

bool search_optimally(const task *in, id_array *plan)
{
    optimal search = {in, space_create(in), heuristic_create(in), .open = {0}};
    for (open_state(&search, INITIAL_STATE, true); search.open.count > 0;) {
        queued next = queue_pop(&search.open);
        if (next.detail > search.reached.waypoints.items[next.item].depth)
            continue;
        if (task_is_goal(in, table_key(&search.reached.states, next.item))) {
            *plan = space_trace(&search.reached, next.item);
            return true;
        }
        expand(&search, next.item, next.detail);
    }
    return false;
}
