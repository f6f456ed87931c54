/* A solution that comes and goes again, or goes and comes back, cancels out. So however many
 * changes are folded in, a difference is no larger than the state that its reader last saw and the
 * present one together. */
#include "difference.h"

#include <search.h>
#include <stdlib.h>

typedef struct moved {
    chain_link link;
    ckit_solution solution;
    bool added;
    ckit_fact facts[]; /* kept, as the bindings are */
} moved;

static int by_facts(const void *first, const void *second)
{
    const ckit_solution *a = &((const moved *)first)->solution;
    const ckit_solution *b = &((const moved *)second)->solution;
    int order = 0;
    for (size_t i = 0; order == 0 && i < a->fact_count; i++) {
        order = ckit_compare(a->facts[i].key, b->facts[i].key);
        if (order == 0)
            order = ckit_compare(a->facts[i].value, b->facts[i].value);
    }
    return order;
}

static void discard(ckit *kit, difference *sum, moved *item)
{
    tdelete(item, &sum->index, by_facts);
    chain_remove(&sum->solutions, &item->link);
    sum->count--;
    ckit_release(kit, item->solution.bindings);
    for (size_t i = 0; i < item->solution.fact_count; i++) {
        ckit_release(kit, item->facts[i].key);
        ckit_release(kit, item->facts[i].value);
    }
    free(item);
}

static bool insert(difference *sum, const ckit_solution *solution, bool added)
{
    moved *item = malloc(sizeof *item + solution->fact_count * sizeof(ckit_fact));
    if (!item)
        return false;
    *item = (moved){.solution = *solution, .added = added};
    if (!tsearch(item, &sum->index, by_facts)) {
        free(item);
        return false;
    }
    ckit_keep(solution->bindings);
    for (size_t i = 0; i < solution->fact_count; i++)
        item->facts[i] = (ckit_fact){.key = ckit_keep(solution->facts[i].key),
                                     .value = ckit_keep(solution->facts[i].value)};
    item->solution.facts = item->facts;
    chain_append(&sum->solutions, &item->link);
    sum->count++;
    return true;
}

static bool move(ckit *kit, difference *sum, const ckit_solution *solution, bool added)
{
    moved **opposite = tfind(&(moved){.solution = *solution}, &sum->index, by_facts);
    if (!opposite)
        return insert(sum, solution, added);
    discard(kit, sum, *opposite);
    return true;
}

bool difference_fold(ckit *kit, difference *sum, const ckit_answer *change)
{
    bool whole = true;
    for (size_t i = 0; whole && i < change->removed_count; i++)
        whole = move(kit, sum, &change->removed[i], false);
    for (size_t i = 0; whole && i < change->count; i++)
        whole = move(kit, sum, &change->solutions[i], true);
    return whole;
}

static size_t copy_side(const difference *sum, bool added, ckit_solution *copies)
{
    size_t count = 0;
    CHAIN_EACH (const moved, item, &sum->solutions)
        if (item->added == added)
            copies[count++] = item->solution;
    return count;
}

ckit_solution *difference_list(const difference *sum, ckit_answer *change)
{
    ckit_solution *all = malloc((sum->count + 1) * sizeof *all);
    if (!all)
        return NULL;
    change->solutions = all;
    change->count = copy_side(sum, true, all);
    change->removed = all + change->count;
    change->removed_count = copy_side(sum, false, all + change->count);
    return all;
}

void difference_clear(ckit *kit, difference *sum)
{
    while (sum->solutions.first)
        discard(kit, sum, (moved *)sum->solutions.first);
}
