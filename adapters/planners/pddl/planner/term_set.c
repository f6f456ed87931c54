/* A set of a kit's terms, as a sorted array. */
#include "planner/term_set.h"

#include "plumbing/array.h"

#include <stdlib.h>
#include <string.h>

/* Whether the set has the term. Either way, `at` is where it belongs. */
static bool locate(const term_set *set, const ckit_term *term, size_t *at)
{
    size_t low = 0, high = set->count;
    while (low < high) {
        *at = low + (high - low) / 2;
        int order = ckit_compare(term, set->items[*at].term);
        if (order == 0)
            return true;
        if (order < 0)
            high = *at;
        else
            low = *at + 1;
    }
    *at = low;
    return false;
}

bool term_set_has(const term_set *set, const ckit_term *term)
{
    size_t at;
    return locate(set, term, &at);
}

bool term_set_add(term_set *set, const ckit_term *term, uint32_t symbol)
{
    size_t at;
    if (locate(set, term, &at)) {
        set->items[at].count++;
        return true;
    }
    if (!MAKE_ROOM(set->items, set->capacity, set->count + 1))
        return false;
    memmove(set->items + at + 1, set->items + at, (set->count++ - at) * sizeof *set->items);
    set->items[at] = (term_entry){ckit_keep(term), symbol, 1};
    return true;
}

void term_set_remove(ckit *kit, term_set *set, const ckit_term *term)
{
    size_t at;
    if (!locate(set, term, &at) || --set->items[at].count > 0)
        return;
    ckit_release(kit, set->items[at].term);
    memmove(set->items + at, set->items + at + 1, (--set->count - at) * sizeof *set->items);
}

void term_set_clear(ckit *kit, term_set *set)
{
    for (size_t i = 0; i < set->count; i++)
        ckit_release(kit, set->items[i].term);
    free(set->items);
    *set = (term_set){0};
}
