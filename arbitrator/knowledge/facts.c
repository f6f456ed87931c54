/* Stores the roles' facts, and passes each change to the hooks that cover it. */
#include "knowledge/facts.h"

#include "knowledge/hook.h"
#include "terms/match.h"
#include "terms/order.h"

struct expiry {
    struct deadline deadline;
    struct role *role;
    struct fact *fact;
};

int fact_pattern_order(const void *pattern, const struct tree_node *node)
{
    return term_order_prefix(pattern, OWNER(node, struct fact, node)->key);
}

static int fact_order(const void *key, const struct tree_node *node)
{
    const struct fact *a = key, *b = OWNER(node, struct fact, node);
    int order = term_compare(a->key, b->key);

    return order ? order : COMPARE(a->source, b->source);
}

void facts_begin_step(struct arbitrator *arbitrator)
{
    int64_t now = arbitrator->context->epoch + arbitrator->context->now;

    arbitrator->stamp = arbitrator->stamp < now ? now : arbitrator->stamp + 1;
}

static struct fact *find(const struct arbitrator *arbitrator, uint64_t source, const ckit_term *key)
{
    struct fact wanted = {.key = key, .source = source};
    return TREE_FIND(&arbitrator->knowledge.facts, &wanted, fact_order, struct fact, node);
}

const ckit_term *facts_recall(const struct role *role, const ckit_term *key)
{
    const struct fact *fact = find(role->arbitrator, role->source, key);

    return fact ? fact->value : NULL;
}

static struct fact *set(struct arbitrator *arbitrator, uint64_t source, const ckit_term *key,
                        const ckit_term *value)
{
    struct fact *fact = find(arbitrator, source, key);

    if (!fact) {
        fact = NEW(store_of(arbitrator), struct fact);
        fact->key = term_keep(key);
        fact->source = source;
        tree_insert(&arbitrator->knowledge.facts, &fact->node, fact, fact_order);
        merger_of(arbitrator->context, key);
    }
    term_assign(store_of(arbitrator), &fact->value, value);
    fact->stamp = arbitrator->stamp;
    hooks_take_fact(arbitrator, fact);
    return fact;
}

static void clear_expiry(struct context *context, struct fact *fact)
{
    if (!fact->expiry)
        return;
    deadline_clear(context, &fact->expiry->deadline);
    DELETE(&context->store, fact->expiry);
    fact->expiry = NULL;
}

static void drop(struct arbitrator *arbitrator, struct fact *fact)
{
    struct store *store = store_of(arbitrator);

    term_assign(store, &fact->value, NULL);
    hooks_take_fact(arbitrator, fact);
    clear_expiry(arbitrator->context, fact);
    tree_remove(&arbitrator->knowledge.facts, &fact->node);
    term_release(store, fact->key);
    DELETE(store, fact);
}

static void forget(struct role *role, struct fact *fact)
{
    EMIT(role->arbitrator, CKIT_EVENT_FACT, .role = term_text(role->name), .term = fact->key,
         .number = role->arbitrator->stamp);
    drop(role->arbitrator, fact);
}

/* The hooks settle later, so facts that were told together expire together. */
static void expire(struct deadline *deadline)
{
    struct expiry *expiry = OWNER(deadline, struct expiry, deadline);

    forget(expiry->role, expiry->fact);
}

void facts_tell(struct role *role, const ckit_term *key, const ckit_term *value, ckit_time ttl)
{
    struct arbitrator *arbitrator = role->arbitrator;
    struct fact *fact = set(arbitrator, role->source, key, value);

    clear_expiry(arbitrator->context, fact);
    if (ttl > 0) {
        fact->expiry = NEW(store_of(arbitrator), struct expiry);
        fact->expiry->role = role;
        fact->expiry->fact = fact;
        deadline_set(arbitrator->context, &fact->expiry->deadline, ttl, expire);
    }
    EMIT(arbitrator, CKIT_EVENT_FACT, .role = term_text(role->name), .term = key, .value = value,
         .number = fact->stamp);
}

void facts_forget(struct role *role, const ckit_term *pattern)
{
    TREE_EACH_EQUAL (fact, &role->arbitrator->knowledge.facts, pattern, fact_pattern_order,
                     struct fact, node)
        if (fact->source == role->source && matches(pattern, fact->key))
            forget(role, fact);
}

void facts_withdraw(struct role *role)
{
    TREE_EACH (fact, &role->arbitrator->knowledge.facts, struct fact, node)
        if (fact->source == role->source)
            forget(role, fact);
}

void facts_mark(struct arbitrator *arbitrator, uint64_t source, const ckit_term *key, bool held)
{
    struct fact *fact = find(arbitrator, source, key);

    if (held && !fact)
        set(arbitrator, source, key, term_bool(store_of(arbitrator), true));
    else if (fact && !held)
        drop(arbitrator, fact);
}
