/* The states that a search has reached, each with the way to it. */
#include "search/space.h"

#include <string.h>

static uint32_t record_state(space *reached, waypoint way)
{
    budget *spent = reached->in->spent;
    size_t bytes = reached->in->state_bytes;
    budget_spend(spent, 4 * LOOKUP_WORK + bytes / sizeof *reached->state);
    uint32_t number = table_add(&spent->memory, &reached->states, reached->state, bytes);
    if (number == reached->waypoints.count)
        APPEND(&spent->memory, &reached->waypoints, way);
    spent->effort.states = reached->waypoints.count;
    return number;
}

space space_create(const task *in)
{
    space reached = {.in = in, .state = task_make_state(in)};
    memcpy(reached.state, in->initial, in->state_bytes);
    record_state(&reached, (waypoint){.parent = NONE, .operation = NONE});
    return reached;
}

uint32_t space_advance(space *reached, uint32_t parent, uint32_t index, bool *is_new)
{
    size_t known = reached->waypoints.count;
    uint32_t depth = reached->waypoints.items[parent].depth + 1;
    memcpy(reached->state, table_key(&reached->states, parent), reached->in->state_bytes);
    task_apply(reached->in, index, reached->state);
    uint32_t number = record_state(reached, (waypoint){parent, index, .depth = depth});
    *is_new = number == known;
    return number;
}

id_array space_trace(const space *reached, uint32_t last)
{
    const waypoint *ways = reached->waypoints.items;
    id_array plan = {0};
    for (uint32_t at = last; at != INITIAL_STATE; at = ways[at].parent)
        plan.count++;
    RESERVE(&reached->in->spent->memory, &plan, plan.count + 1);
    size_t next = plan.count;
    for (uint32_t at = last; at != INITIAL_STATE; at = ways[at].parent)
        plan.items[--next] = ways[at].operation;
    return plan;
}
