/* Gathers all that a step changed into one UPDATE for each link. */
#include "knowledge/subscriber.h"

struct subscriber {
    struct tree_node node; /* in its link */
    struct list_node in_hook;
    struct hook *hook;
    struct link *link;
    uint64_t id;
    uint32_t slot;
    bool synced, metered;
};

static int id_order(const void *id, const struct tree_node *node)
{
    return COMPARE(*(const uint64_t *)id, OWNER(node, struct subscriber, node)->id);
}

void subscriber_add(struct hook *hook, struct link *link, const struct message *request)
{
    struct subscriber *subscriber = NEW(store_of(link->arbitrator), struct subscriber);

    subscriber->hook = hook;
    subscriber->link = link;
    subscriber->id = request->id;
    subscriber->slot = request->slot;
    subscriber->metered = request->inquiry.metered;
    tree_insert(&link->subscribers, &subscriber->node, &subscriber->id, id_order);
    list_add(&hook->subscribers, &subscriber->in_hook);
    hook->lookers += link->side == LINK_TO_MEMBER;
}

static void subscriber_destroy(struct subscriber *subscriber)
{
    tree_remove(&subscriber->link->subscribers, &subscriber->node);
    list_remove(&subscriber->hook->subscribers, &subscriber->in_hook);
    subscriber->hook->lookers -= subscriber->link->side == LINK_TO_MEMBER;
    hook_unsettle(subscriber->hook);
    DELETE(store_of(subscriber->link->arbitrator), subscriber);
}

void subscriber_remove(struct link *link, uint64_t id)
{
    TREE_EACH_EQUAL (subscriber, &link->subscribers, &id, id_order, struct subscriber, node)
        subscriber_destroy(subscriber);
}

void subscribers_detach(struct link *link)
{
    TREE_EACH (subscriber, &link->subscribers, struct subscriber, node)
        subscriber_destroy(subscriber);
}

static entry_array *add_bulletin(const struct subscriber *subscriber, uint64_t cost,
                                 link_array *updated)
{
    struct link *link = subscriber->link;
    struct store *store = store_of(link->arbitrator);

    if (!link->update) {
        link->update = message_create(store, MESSAGE_UPDATE, 0);
        *ARRAY_PUSH(store, updated) = link;
    }

    struct bulletin *bulletin = ARRAY_PUSH(store, &link->update->update);
    *bulletin = (struct bulletin){.id = subscriber->id,
                                  .slot = subscriber->slot,
                                  .cost = cost < UINT32_MAX ? (uint32_t)cost : UINT32_MAX,
                                  .missing = term_keep(subscriber->hook->missing),
                                  .whole = !subscriber->synced};
    return &bulletin->entries;
}

void subscribers_inform(struct hook *hook, const struct news *news, link_array *updated)
{
    /* Changes that a merge absorbs cost messages too. Whoever weighs the hook against polling hears
     * of them once they come to more than a query here would. */
    uint64_t unreported = hook->spent - hook->reported;
    bool costly = unreported > hook->poll_cost;

    LIST_EACH (subscriber, &hook->subscribers, struct subscriber, in_hook) {
        bool merged = subscriber->link->side == LINK_TO_MEMBER;
        const entry_array *changes = merged ? &news->merged : &news->upward;

        if (!subscriber->synced) {
            ledger_read(&hook->ledger, hook->pattern, merged,
                        add_bulletin(subscriber, 2 + (uint64_t)hook->poll_cost, updated));
            subscriber->synced = true;
        } else if (changes->count > 0 || news->missing || (costly && subscriber->metered)) {
            entry_array *entries = add_bulletin(subscriber, 1 + unreported, updated);
            for (uint32_t i = 0; i < changes->count; i++)
                entries_push(store_of(hook->arbitrator), entries, &changes->items[i]);
            hook->reported = hook->spent;
        }
    }
}

void subscribers_flush(struct arbitrator *arbitrator, link_array *updated)
{
    for (uint32_t i = 0; i < updated->count; i++) {
        struct link *link = updated->items[i];
        link_send(link, link->update);
        link->update = NULL;
    }
    ARRAY_FREE(store_of(arbitrator), updated);
}
