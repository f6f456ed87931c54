/* A tree of silences, by port. */
#include "knowledge/silence.h"

#include "terms/order.h"

/* The agents that are missing behind one source. */
struct silence {
    struct tree_node node;
    uint64_t port;
    const ckit_term *names;
};

static int silence_order(const void *port, const struct tree_node *node)
{
    return COMPARE(*(const uint64_t *)port, OWNER(node, struct silence, node)->port);
}

void silence_set(struct hook *hook, uint64_t port, const ckit_term *names)
{
    struct store *store = store_of(hook->arbitrator);
    struct silence *silence =
        TREE_FIND(&hook->silences, &port, silence_order, struct silence, node);

    if (term_equal(names, silence ? silence->names : NULL))
        return;
    if (!silence) {
        silence = NEW(store, struct silence);
        silence->port = port;
        tree_insert(&hook->silences, &silence->node, &port, silence_order);
    }
    term_assign(store, &silence->names, names);
    if (!names) {
        tree_remove(&hook->silences, &silence->node);
        DELETE(store, silence);
    }
    hook->silences_changed = true;
}

bool silences_gather(struct hook *hook)
{
    struct store *store = store_of(hook->arbitrator);
    term_array names = {0};

    TREE_EACH (silence, &hook->silences, struct silence, node)
        terms_extend(store, &names, silence->names);

    const ckit_term *missing = names.count ? terms_as_set(store, &names) : NULL;
    bool changed = !term_equal(missing, hook->missing);
    term_assign(store, &hook->missing, missing);
    terms_free(store, &names);
    hook->silences_changed = false;
    return changed;
}

void silences_clear(struct hook *hook)
{
    TREE_EACH (silence, &hook->silences, struct silence, node)
        silence_set(hook, silence->port, NULL);
}
