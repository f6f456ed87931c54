/* Installing, settling and removing hooks. What feeds them is in source.c, and what they send is in
 * subscriber.c. */
#include "knowledge/hook.h"

#include "knowledge/polling.h"
#include "knowledge/silence.h"
#include "knowledge/source.h"
#include "knowledge/subscriber.h"
#include "knowledge/watcher.h"
#include "terms/index.h"
#include "terms/order.h"

static const ckit_term *hooked_pattern(const struct tree_node *node)
{
    return OWNER(node, struct hook, by_pattern)->pattern;
}

static int hook_order(const void *key, const struct tree_node *node)
{
    const struct inquiry *a = key;
    const struct hook *b = OWNER(node, struct hook, node);
    int order = term_compare(a->subject, b->pattern);

    if (order == 0)
        order = term_order(a->test, b->test);
    return order ? order : term_order(a->via, b->via);
}

static int id_order(const void *id, const struct tree_node *node)
{
    return COMPARE(*(const uint64_t *)id, OWNER(node, struct hook, by_id)->id);
}

void hook_unsettle(struct hook *hook)
{
    list_add(&hook->arbitrator->knowledge.unsettled_hooks, &hook->unsettled);
    arbitrator_unsettle(hook->arbitrator);
}

void hooks_take_fact(struct arbitrator *arbitrator, const struct fact *fact)
{
    const struct tree *hooks = &arbitrator->knowledge.hooks_by_pattern;

    for (const struct tree_node *node = NULL;
         (node = index_covering(hooks, hooked_pattern, node, fact->key));)
        source_take_fact(OWNER(node, struct hook, by_pattern), fact);
}

/* ---- Coming and going ---- */

static struct hook *hook_create(struct arbitrator *arbitrator, const struct inquiry *inquiry)
{
    struct hook *hook = NEW(store_of(arbitrator), struct hook);

    hook->arbitrator = arbitrator;
    hook->id = next_id(arbitrator->context);
    hook->pattern = term_keep(inquiry->subject);
    hook->test = term_keep(inquiry->test);
    hook->via = term_keep(inquiry->via);
    hook->budget = inquiry->budget;
    hook->metered = inquiry->metered;
    hook->ledger.merger = merger_of(arbitrator->context, hook->pattern);
    tree_insert(&arbitrator->knowledge.hooks, &hook->node, inquiry, hook_order);
    tree_insert(&arbitrator->knowledge.hooks_by_id, &hook->by_id, &hook->id, id_order);
    index_add(&arbitrator->knowledge.hooks_by_pattern, hooked_pattern, &hook->by_pattern);
    EMIT(arbitrator, CKIT_EVENT_HOOK, .id = hook->id, .term = hook->pattern, .value = hook->test,
         .peer = term_text(hook->via));
    sources_connect(hook);
    return hook;
}

static struct hook *hook_find(const struct arbitrator *arbitrator, const struct inquiry *inquiry)
{
    return TREE_FIND(&arbitrator->knowledge.hooks, inquiry, hook_order, struct hook, node);
}

struct hook *hook_acquire(struct arbitrator *arbitrator, const struct inquiry *inquiry)
{
    struct hook *hook = hook_find(arbitrator, inquiry);

    if (!hook)
        hook = hook_create(arbitrator, inquiry);
    hook_unsettle(hook);
    return hook;
}

static bool is_current(const struct hook *hook, bool may_be_stale)
{
    return hook && hook->ready && hook->roll.left == 0 && (may_be_stale || !hook->silences.root);
}

struct hook *hook_covering(const struct arbitrator *arbitrator, const ckit_term *pattern,
                           const ckit_term *via, bool may_be_stale)
{
    struct inquiry wanted = {.subject = pattern, .via = via};

    if (!arbitrator->knowledge.hooks.root)
        return NULL;

    struct hook *hook = hook_find(arbitrator, &wanted);
    if (is_current(hook, may_be_stale))
        return hook;
    wanted.subject = generalise(store_of(arbitrator), pattern);
    hook = hook_find(arbitrator, &wanted);
    return is_current(hook, may_be_stale) ? hook : NULL;
}

static void hook_destroy(struct hook *hook)
{
    struct arbitrator *arbitrator = hook->arbitrator;
    struct store *store = store_of(arbitrator);

    EMIT(arbitrator, CKIT_EVENT_UNHOOK, .id = hook->id, .term = hook->pattern);
    sources_disconnect(hook);
    silences_clear(hook);
    tree_remove(&arbitrator->knowledge.hooks, &hook->node);
    tree_remove(&arbitrator->knowledge.hooks_by_id, &hook->by_id);
    tree_remove(&arbitrator->knowledge.hooks_by_pattern, &hook->by_pattern);
    deadline_clear(arbitrator->context, &hook->deadline);
    roll_free(store, &hook->roll);
    ledger_free(&hook->ledger);
    term_release(store, hook->pattern);
    term_release(store, hook->test);
    term_release(store, hook->via);
    term_release(store, hook->missing);
    DELETE(store, hook);
}

void hooks_review(struct arbitrator *arbitrator)
{
    TREE_EACH (hook, &arbitrator->knowledge.hooks, struct hook, node)
        if (!hook->ready)
            hook_unsettle(hook);
}

/* ---- Messages ---- */

void hook_on_hook(struct link *link, const struct message *message)
{
    struct inquiry inquiry = message->inquiry;

    inquiry.budget = link_budget_left(message, inquiry.budget);
    if (inquiry.via == link->arbitrator->name)
        inquiry.via = NULL;
    subscriber_add(hook_acquire(link->arbitrator, &inquiry), link, message);
}

void hook_on_unhook(struct link *link, const struct message *message)
{
    subscriber_remove(link, message->id);
}

void hook_on_update(struct link *link, const struct message *message)
{
    struct arbitrator *arbitrator = link->arbitrator;

    /* Steps from different links may settle together, but two from one link stay two. */
    if (link->updated == arbitrator->knowledge.settlings)
        hooks_settle(arbitrator);
    link->updated = arbitrator->knowledge.settlings;

    for (uint32_t i = 0; i < message->update.count; i++) {
        const struct bulletin *bulletin = &message->update.items[i];
        struct hook *hook = TREE_FIND(&arbitrator->knowledge.hooks_by_id, &bulletin->id, id_order,
                                      struct hook, by_id);
        if (hook)
            source_take_bulletin(hook, link, bulletin);
    }
}

/* ---- Settling ---- */

static void tell_readers(struct hook *hook, const entry_array *merged)
{
    for (uint32_t i = 0; i < merged->count; i++) {
        const struct entry *entry = &merged->items[i];
        EMIT(hook->arbitrator, CKIT_EVENT_BELIEF, .id = hook->id, .term = entry->key,
             .value = entry->partial.value);
        watchers_touch(hook, entry->key);
    }
}

static bool is_read_merged(const struct hook *hook)
{
    return hook->readers.root || hook->lookers > 0 ||
           is_observed(hook->arbitrator->context, CKIT_EVENT_BELIEF);
}

static void hook_settle(struct hook *hook, link_array *updated)
{
    struct context *context = hook->arbitrator->context;
    struct news news = {0};

    if (hook->roll.left == 0) {
        roll_free(&context->store, &hook->roll);
        deadline_clear(context, &hook->deadline);
    }
    ledger_settle(&hook->ledger, hook->subscribers.first ? &news.upward : NULL,
                  is_read_merged(hook) ? &news.merged : NULL);
    news.missing = hook->silences_changed && silences_gather(hook);
    if (!hook->ready && hook->roll.left == 0 && hook->arbitrator->unstarted_roles == 0)
        hook->ready = news.missing = true;
    if (news.missing)
        watchers_touch_all(hook);
    tell_readers(hook, &news.merged);
    if (hook->ready)
        subscribers_inform(hook, &news, updated);
    entries_free(&context->store, &news.upward);
    entries_free(&context->store, &news.merged);
    polling_weigh(hook);
}

void hooks_settle_changes(struct arbitrator *arbitrator)
{
    struct knowledge *knowledge = &arbitrator->knowledge;
    link_array updated = {0};
    struct hook *hook;

    knowledge->settlings++;
    while (knowledge->unsettled_hooks.first || knowledge->unsettled_watchers.first) {
        while ((hook = LIST_POP(&knowledge->unsettled_hooks, struct hook, unsettled)))
            if (hook->readers.root || hook->meters.first || hook->subscribers.first)
                hook_settle(hook, &updated);
            else
                hook_destroy(hook);
        watchers_settle(arbitrator);
    }
    subscribers_flush(arbitrator, &updated);
}
