/* Who takes part in placing a task. Tasks that the same individuals can do share a circle, and so
 * are placed together. */
#include "teams/team.h"

static bool can_do(const struct node *node, const ckit_term *task)
{
    if (node->members) {
        for (const struct node *member = node->members; member; member = member->next)
            if (can_do(member, task))
                return true;
        return false;
    }
    for (const struct ability *offer = node->abilities; offer; offer = offer->next)
        if (covers(kit_of(node), offer->pattern, task))
            return true;
    return false;
}

/* Counts the able individuals on from `count`, and is false if they are not the circle's. Without
 * `peers` it only counts. */
static bool take_roll(const struct circle *circle, const struct node *node, const ckit_term *task,
                      size_t *count)
{
    if (!node->members && can_do(node, task)) {
        size_t seat = (*count)++;

        return !circle->peers || (seat < circle->able && circle->peers[seat] == node);
    }
    for (const struct node *member = node->members; member; member = member->next)
        if (!take_roll(circle, member, task, count))
            return false;
    return true;
}

static bool seat_unit(struct circle *circle, struct unit *unit, struct node *node,
                      const ckit_term *task)
{
    size_t count = 0;

    unit->node = node;
    if (!node->members) {
        unit->seat = circle->size++;
        circle->peers[unit->seat] = node;
        return true;
    }
    for (const struct node *member = node->members; member; member = member->next)
        count += can_do(member, task);
    unit->members = stage_take(stage_of(node), count, sizeof *unit->members);
    unit->choices = stage_take(stage_of(node), count, sizeof *unit->choices);
    if (!unit->members || !unit->choices)
        return false;
    for (struct node *member = node->members; member; member = member->next)
        if (can_do(member, task) && !seat_unit(circle, &unit->members[unit->count++], member, task))
            return false;
    return true;
}

/* The circle's size if the individual is not in it. */
static size_t seat_of(const struct circle *circle, const struct node *peer)
{
    size_t seat = 0;

    while (seat < circle->size && circle->peers[seat] != peer)
        seat++;
    return seat;
}

static struct circle *create(struct node *group, const ckit_term *task)
{
    struct team *team = group->team;
    struct circle *circle = NEW(team->stage, struct circle);

    if (!circle)
        return NULL;
    take_roll(circle, group, task, &circle->able);
    circle->group = group;
    circle->number = HASH_COUNT(team->circles);
    circle->peers = stage_take(team->stage, circle->able + 1, sizeof *circle->peers);
    circle->plan = stage_take(team->stage, circle->able + 1, sizeof *circle->plan);
    if (!circle->peers || !circle->plan || !seat_unit(circle, &circle->top, group, task))
        return NULL;
    if (seat_of(circle, group->steward) == circle->size)
        circle->peers[circle->size++] = group->steward;
    LL_PREPEND(group->circles, circle);
    HASH_ADD(hh, team->circles, number, sizeof circle->number, circle);
    if (!circle->hh.tbl)
        stage_no_memory(team->stage);
    return circle->hh.tbl ? circle : NULL;
}

struct circle *circle_for(struct node *group, const ckit_term *task)
{
    for (struct circle *circle = group->circles; circle; circle = circle->next) {
        size_t count = 0;

        if (take_roll(circle, group, task, &count) && count == circle->able)
            return circle;
    }
    return create(group, task);
}

static bool prepare_to_decide(struct table *table)
{
    struct stage *stage = stage_of(table->peer);
    size_t size = table->circle->size;

    table->bids = stage_take(stage, size, sizeof *table->bids);
    table->early = stage_take(stage, size, sizeof *table->early);
    table->seats = stage_take(stage, size, sizeof *table->seats);
    return table->bids && table->early && table->seats;
}

struct table *table_of(struct node *peer, struct circle *circle)
{
    struct table *table;

    LL_SEARCH_SCALAR(peer->tables, table, circle, circle);
    if (table || !circle)
        return table;

    size_t seat = seat_of(circle, peer);

    table = seat < circle->size ? NEW(stage_of(peer), struct table) : NULL;
    if (!table)
        return NULL;
    *table = (struct table){.peer = peer, .circle = circle, .seat = seat};
    if ((peer->team->mesh || peer == circle->group->steward) && !prepare_to_decide(table))
        return NULL;
    LL_PREPEND(peer->tables, table);
    return table;
}
