/* A breadth-first search upward. */
#include "ascent.h"

#include "directory.h"

/* An agent that the search has reached, and the one below from which it did. */
struct visit {
    struct tree_node node;
    struct list_node queued;
    const struct arbitrator *arbitrator;
    const struct visit *below;
};

struct ascent {
    struct store *store;
    struct tree seen;
    struct list queue;
};

static int visit_order(const void *arbitrator, const struct tree_node *node)
{
    return COMPARE(((const struct arbitrator *)arbitrator)->incarnation,
                   OWNER(node, struct visit, node)->arbitrator->incarnation);
}

static void reach(struct ascent *ascent, const struct arbitrator *arbitrator,
                  const struct visit *below)
{
    if (tree_find(&ascent->seen, arbitrator, visit_order))
        return;

    struct visit *visit = NEW(ascent->store, struct visit);
    visit->arbitrator = arbitrator;
    visit->below = below;
    tree_insert(&ascent->seen, &visit->node, arbitrator, visit_order);
    list_add(&ascent->queue, &visit->queued);
}

static const ckit_term *path_down_from(struct store *store, const struct visit *visit)
{
    term_array names = {0};

    for (; visit; visit = visit->below)
        terms_push(store, &names, visit->arbitrator->name);

    const ckit_term *path = term_list(store, names.count, names.items);
    terms_free(store, &names);
    return path;
}

static bool could_be_above(const struct arbitrator *top, const struct arbitrator *bottom)
{
    TREE_EACH (link, &top->constituents, struct link, node)
        if (link->side == LINK_TO_MEMBER)
            return true;
    return top == bottom;
}

/* NULL if it is not in this kit. */
static const struct arbitrator *superior_at(const struct link *link)
{
    const struct context *context = link->arbitrator->context;

    if (!link->tether)
        return link_at(context, link->peer_port)->arbitrator;

    const ckit_agent *agent = directory_find_on(link->peer, link->peer_host);
    return agent ? &agent->arbitrator : NULL;
}

const ckit_term *ascent_find_path(const struct arbitrator *top, const struct arbitrator *bottom)
{
    struct ascent ascent = {.store = store_of(top)};
    const struct visit *visit;

    if (!could_be_above(top, bottom))
        return NULL;
    reach(&ascent, bottom, NULL);
    while ((visit = LIST_POP(&ascent.queue, struct visit, queued)) && visit->arbitrator != top)
        TREE_EACH (link, &visit->arbitrator->superiors, struct link, node)
            if (link->state != LINK_LEAVING && superior_at(link))
                reach(&ascent, superior_at(link), visit);

    const ckit_term *path = visit ? path_down_from(ascent.store, visit) : NULL;
    TREE_EACH (seen, &ascent.seen, struct visit, node) {
        tree_remove(&ascent.seen, &seen->node);
        DELETE(ascent.store, seen);
    }
    return path;
}
