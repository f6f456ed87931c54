/* Estimates of the steps from a state to the goal, in the relaxed task where nothing is deleted. */
#include "search/heuristic.h"

#include "base/bits.h"

enum { COST_CEILING = 1 << 30 }; /* sums can grow exponentially */

/* What an operation's needs cost together. */
typedef enum combining { SUM_OF_NEEDS, DEAREST_NEED } combining;

heuristic heuristic_create(const task *in)
{
    pool *memory = &in->spent->memory;
    return (heuristic){
        .in = in,
        .facts = pool_allocate(memory, in->fact_count, sizeof(relaxed_fact)),
        .operations = pool_allocate(memory, in->operation_count, sizeof(relaxed_operation)),
    };
}

static void push_fact(heuristic *h, uint32_t fact)
{
    APPEND(&h->in->spent->memory, &h->stack, fact);
}

/* ---- The cost of each fact, by Dijkstra's method ---- */

static void reset_costs(heuristic *h)
{
    for (uint32_t i = 0; i < h->in->operation_count; i++)
        h->operations[i] = (relaxed_operation){.cost = i != h->in->finish};
}

static void offer_cost(heuristic *h, uint32_t fact, uint32_t cost, uint32_t supporter)
{
    if (cost >= h->facts[fact].cost)
        return;
    h->facts[fact] = (relaxed_fact){cost, supporter, UNMARKED};
    queue_push(&h->in->spent->memory, &h->frontier, (queued){rank_by(cost, fact), fact, cost});
}

static void settle(heuristic *h, uint32_t fact, uint32_t cost, combining rule)
{
    span users = h->in->needed_by[fact];
    for (uint32_t i = 0; i < users.count; i++) {
        relaxed_operation *user = &h->operations[users.ids[i]];
        user->sum = user->sum + cost < COST_CEILING ? user->sum + cost : COST_CEILING;
        if (--user->unmet > 0)
            continue;
        user->dearest = fact;
        uint32_t total = (rule == SUM_OF_NEEDS ? user->sum : cost) + user->cost;
        span adds = h->in->operations[users.ids[i]].adds;
        for (uint32_t a = 0; a < adds.count; a++)
            offer_cost(h, adds.ids[a], total, users.ids[i]);
    }
}

/* Returns the cost of the goal. */
static uint32_t explore(heuristic *h, const uint32_t *state, combining rule)
{
    const task *in = h->in;
    budget_spend(in->spent, in->size + in->operation_count + LOOKUP_WORK * in->fact_count);
    for (uint32_t i = 0; i < in->operation_count; i++)
        h->operations[i] = (relaxed_operation){
            .unmet = in->operations[i].needs.count, .dearest = NONE, .cost = h->operations[i].cost};
    for (uint32_t fact = 0; fact < in->fact_count; fact++)
        h->facts[fact] = (relaxed_fact){has_bit(state, fact) ? 0 : UNREACHABLE, NONE, UNMARKED};
    for (uint32_t fact = 0; fact < in->fact_count; fact++)
        if (has_bit(state, fact))
            settle(h, fact, 0, rule);
    while (h->frontier.count > 0) {
        queued next = queue_pop(&h->frontier);
        if (next.detail == h->facts[next.item].cost)
            settle(h, next.item, next.detail, rule);
    }
    return h->facts[in->goal_fact].cost;
}

/* ---- The relaxed plan ---- */

uint32_t estimate_by_relaxed_plan(heuristic *h, const uint32_t *state)
{
    reset_costs(h);
    if (explore(h, state, SUM_OF_NEEDS) == UNREACHABLE)
        return UNREACHABLE;
    uint32_t length = 0;
    for (push_fact(h, h->in->goal_fact); h->stack.count > 0;) {
        uint32_t supporter = h->facts[h->stack.items[--h->stack.count]].supporter;
        if (supporter == NONE || h->operations[supporter].chosen)
            continue;
        h->operations[supporter].chosen = true;
        length += h->operations[supporter].cost;
        span needs = h->in->operations[supporter].needs;
        for (uint32_t i = 0; i < needs.count; i++)
            push_fact(h, needs.ids[i]);
    }
    return length;
}

/* ---- Landmark cuts ----
 *
 * Join each operation's dearest need to its adds. The goal zone is the facts from which the goal is
 * then reached for nothing. Every plan uses one of the operations that lead into the zone from the
 * side of the state, so they count for one step, and are free in the rounds that follow. */

static void enter_zone(heuristic *h, uint32_t fact, int zone)
{
    if (h->facts[fact].zone != UNMARKED)
        return;
    h->facts[fact].zone = zone;
    push_fact(h, fact);
}

static void mark_goal_zone(heuristic *h)
{
    for (enter_zone(h, h->in->goal_fact, GOAL_ZONE); h->stack.count > 0;) {
        span adders = h->in->added_by[h->stack.items[--h->stack.count]];
        for (uint32_t i = 0; i < adders.count; i++) {
            const relaxed_operation *adder = &h->operations[adders.ids[i]];
            if (adder->cost == 0 && adder->dearest != NONE)
                enter_zone(h, adder->dearest, GOAL_ZONE);
        }
    }
}

static void cut_or_cross(heuristic *h, uint32_t index)
{
    span adds = h->in->operations[index].adds;
    for (uint32_t i = 0; i < adds.count; i++)
        if (h->facts[adds.ids[i]].zone == GOAL_ZONE)
            h->operations[index].cost = 0;
        else
            enter_zone(h, adds.ids[i], BEFORE_CUT);
}

static void make_cut_free(heuristic *h, const uint32_t *state)
{
    budget_spend(h->in->spent, h->in->size);
    for (uint32_t fact = 0; fact < h->in->fact_count; fact++)
        if (has_bit(state, fact))
            enter_zone(h, fact, BEFORE_CUT);
    while (h->stack.count > 0) {
        uint32_t fact = h->stack.items[--h->stack.count];
        span users = h->in->needed_by[fact];
        for (uint32_t i = 0; i < users.count; i++)
            if (h->operations[users.ids[i]].dearest == fact)
                cut_or_cross(h, users.ids[i]);
    }
}

uint32_t estimate_by_landmark_cuts(heuristic *h, const uint32_t *state)
{
    reset_costs(h);
    for (uint32_t cuts = 0;; cuts++) {
        uint32_t left = explore(h, state, DEAREST_NEED);
        if (left == 0 || left == UNREACHABLE)
            return left == 0 ? cuts : UNREACHABLE;
        mark_goal_zone(h);
        make_cut_free(h, state);
    }
}
