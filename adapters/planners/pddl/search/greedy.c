/* Greedy best-first search. A successor waits under its parent's estimate, and is made and judged
 * only when its turn comes. Those by an operation of the relaxed plan also wait in a second queue,
 * which gets every other turn, and a run of turns whenever the search comes nearer to the goal. */
#include "search/heuristic.h"
#include "search/search.h"
#include "search/space.h"

#include <string.h>

enum { TURNS_FOR_PROGRESS = 1000 };

typedef struct greedy {
    const task *in;
    space reached;
    heuristic h;
    queue all, helpful; /* of a state and an operation */
    int64_t helpful_turns;
    uint32_t best_estimate, arrivals;
} greedy;

static void expand(greedy *search, uint32_t number)
{
    const task *in = search->in;
    const uint32_t *state = search->reached.state;
    uint32_t estimate = estimate_by_relaxed_plan(&search->h, state);
    if (estimate == UNREACHABLE)
        return;
    if (estimate < search->best_estimate) {
        search->best_estimate = estimate;
        search->helpful_turns += TURNS_FOR_PROGRESS;
    }
    budget_spend(in->spent, in->operation_count);
    for (uint32_t i = 0; i < in->finish; i++) {
        if (!task_can_apply(in, i, state))
            continue;
        queued successor = {rank_by(estimate, search->arrivals++), number, i};
        queue_push(&in->spent->memory, &search->all, successor);
        if (search->h.operations[i].chosen)
            queue_push(&in->spent->memory, &search->helpful, successor);
    }
}

/* The next state that is new, or NONE. */
static uint32_t advance(greedy *search)
{
    while (search->all.count > 0) {
        bool is_new, helpful = search->helpful.count > 0 && search->helpful_turns > 0;
        search->helpful_turns += helpful ? -1 : 1;
        queued next = queue_pop(helpful ? &search->helpful : &search->all);
        uint32_t number = space_advance(&search->reached, next.item, next.detail, &is_new);
        if (is_new)
            return number;
    }
    return NONE;
}

/* ---- Shortening ---- */

/* Plays the plan from `first` on, without the steps that cannot be taken. Those that can are moved
 * up to `into`, unless that is NULL. Returns how many they are. */
static size_t play_rest(const task *in, const id_array *plan, size_t first, uint32_t *state,
                        uint32_t *into)
{
    size_t taken = 0;
    budget_spend(in->spent, 2 * (plan->count - first) + in->state_bytes / sizeof *state);
    for (size_t i = first; i < plan->count; i++) {
        if (!task_can_apply(in, plan->items[i], state))
            continue;
        task_apply(in, plan->items[i], state);
        if (into)
            into[taken] = plan->items[i];
        taken++;
    }
    return taken;
}

/* Greedy plans wander, and robots would walk every detour. So a step is dropped, with those that
 * depend on it, wherever the goal is still reached. */
static void drop_detours(const task *in, id_array *plan)
{
    uint32_t *before = memcpy(task_make_state(in), in->initial, in->state_bytes);
    uint32_t *after = task_make_state(in);
    for (size_t i = 0; i < plan->count;) {
        play_rest(in, plan, i + 1, memcpy(after, before, in->state_bytes), NULL);
        if (task_is_goal(in, after))
            plan->count = i + play_rest(in, plan, i + 1, memcpy(after, before, in->state_bytes),
                                        plan->items + i);
        else
            task_apply(in, plan->items[i++], before);
    }
}

bool search_greedily(const task *in, id_array *plan)
{
    greedy search = {in, space_create(in), heuristic_create(in), .best_estimate = UNREACHABLE};
    for (uint32_t number = INITIAL_STATE; number != NONE; number = advance(&search)) {
        if (task_is_goal(in, search.reached.state)) {
            *plan = space_trace(&search.reached, number);
            drop_detours(in, plan);
            return true;
        }
        expand(&search, number);
    }
    return false;
}
