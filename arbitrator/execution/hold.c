/* The holds that pass through one arbitrator. */
#include "execution/hold.h"

#include "execution/outbox.h"

static int id_order(const void *id, const struct tree_node *node)
{
    return COMPARE(*(const ckit_id *)id, OWNER(node, struct hold, node)->id);
}

static int hold_order(const void *key, const struct tree_node *node)
{
    const struct charge *charge = key;
    int order = id_order(&charge->hold, node);

    return order ? order : COMPARE(charge->depth, OWNER(node, struct hold, node)->depth);
}

static struct hold *find(const struct work *work)
{
    return TREE_FIND(&execution_of(work->arbitrator)->holds, &work->charge, hold_order, struct hold,
                     node);
}

const struct hold *hold_of(const struct work *work)
{
    return find(work);
}

static struct hold *find_or_create(struct work *work)
{
    struct hold *hold = find(work);

    if (!hold) {
        hold = NEW(store_of(work->arbitrator), struct hold);
        hold->id = work->charge.hold;
        hold->depth = work->charge.depth;
        hold->issuer = work->link ? work->link->port : 0;
        tree_insert(&execution_of(work->arbitrator)->holds, &hold->node, &work->charge, hold_order);
    }
    return hold;
}

void hold_touch(struct work *work, const struct link *link, bool started)
{
    if (!work->charge.hold || link->side == LINK_TO_SUPERIOR)
        return;

    struct hold *hold = started ? find(work) : find_or_create(work);
    uint32_t i = 0;

    if (!hold)
        return;
    while (i < hold->pins.count && hold->pins.items[i].port != link->port)
        i++;
    if (i == hold->pins.count)
        *ARRAY_PUSH(store_of(work->arbitrator), &hold->pins) = (struct pin){.port = link->port};
    if (!started || hold->pins.items[i].bound)
        return;
    hold->pins.items[i].bound = true;
    hold->bound_to_roles |= link->side == LINK_TO_ROLE;
    hold->bound_members += link->side == LINK_TO_MEMBER;
}

bool hold_enter(struct work *work)
{
    if (!work->charge.hold || !work->owner)
        return true;

    struct hold *hold = find_or_create(work);
    if (!hold->user)
        hold->user = work;
    return hold->user == work;
}

void hold_leave(struct work *work)
{
    struct hold *hold = find(work);

    if (hold && hold->user == work) {
        hold->user = NULL;
        waiting_wake_all(work->arbitrator);
    }
}

static void release(struct arbitrator *arbitrator, struct hold *hold)
{
    for (uint32_t i = 0; i < hold->pins.count; i++) {
        struct link *link = link_at(arbitrator->context, hold->pins.items[i].port);
        if (link)
            outbox_stage(link, MESSAGE_RELEASE, hold->id);
    }
    tree_remove(&execution_of(arbitrator)->holds, &hold->node);
    ARRAY_FREE(store_of(arbitrator), &hold->pins);
    DELETE(store_of(arbitrator), hold);
}

void hold_release(struct arbitrator *arbitrator, ckit_id id)
{
    TREE_EACH_EQUAL (hold, &execution_of(arbitrator)->holds, &id, id_order, struct hold, node)
        release(arbitrator, hold);
}

void holds_detach(const struct link *link)
{
    struct tree *holds = &execution_of(link->arbitrator)->holds;

    for (struct tree_node *node = tree_first(holds); node;) {
        const struct hold *hold = OWNER(node, struct hold, node);
        ckit_id id = hold->id;

        node = tree_next(node);
        if (hold->issuer == link->port) {
            hold_release(link->arbitrator, id); /* at every depth */
            node = tree_seek(holds, &id, id_order);
        }
    }
}
