/* A reply finds its place in the roll by its slot, so gathering costs the same in any size of
 * group. */
#include "edges/roll.h"

#include "step/arbitrator.h"

uint32_t roll_add(struct roll *roll, const struct link *link)
{
    *ARRAY_PUSH(store_of(link->arbitrator), &roll->ports) = link->port;
    roll->left++;
    return roll->ports.count - 1;
}

bool roll_strike(struct roll *roll, const struct link *link, uint32_t slot)
{
    if (slot >= roll->ports.count || roll->ports.items[slot] != link->port)
        return false;
    roll->ports.items[slot] = 0;
    roll->left--;
    return true;
}

bool roll_strike_link(struct roll *roll, const struct link *link)
{
    for (uint32_t slot = 0; roll->left > 0 && slot < roll->ports.count; slot++)
        if (roll_strike(roll, link, slot))
            return true;
    return false;
}

struct link *roll_awaited(const struct context *context, const struct roll *roll, uint32_t slot)
{
    return roll->ports.items[slot] ? link_at(context, roll->ports.items[slot]) : NULL;
}

void roll_free(struct store *store, struct roll *roll)
{
    ARRAY_FREE(store, &roll->ports);
    roll->left = 0;
}
