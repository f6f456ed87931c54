/* Installing hooks, and feeding them from their sources. What they send is in subscriber.c. */
#include "knowledge/hook.h"

#include "knowledge/polling.h"
#include "knowledge/subscriber.h"
#include "knowledge/watcher.h"
#include "terms/index.h"
#include "terms/order.h"

/* The agents that are missing behind one source. */
struct silence {
    struct tree_node node;
    uint64_t port; /* 0 for a `via` that no link leads to */
    const ckit_term *names;
};

/* Ports and the sources of facts share the ledger's numbers. */
static uint64_t own_source(const struct fact *fact)
{
    return fact->source | UINT64_C(1) << 63;
}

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

static int silence_order(const void *port, const struct tree_node *node)
{
    return COMPARE(*(const uint64_t *)port, OWNER(node, struct silence, node)->port);
}

void hook_unsettle(struct hook *hook)
{
    list_add(&hook->arbitrator->knowledge.unsettled_hooks, &hook->unsettled);
    arbitrator_unsettle(hook->arbitrator);
}

/* ---- Who is missing ---- */

static void set_silence(struct hook *hook, uint64_t port, const ckit_term *names)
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

/* Returns whether the list has changed. */
static bool gather_missing(struct hook *hook)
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

static void stop_waiting(struct deadline *deadline)
{
    struct hook *hook = OWNER(deadline, struct hook, deadline);
    struct store *store = store_of(hook->arbitrator);

    for (uint32_t slot = 0; slot < hook->roll.ports.count; slot++) {
        const struct link *link = roll_awaited(hook->arbitrator->context, &hook->roll, slot);
        if (link)
            set_silence(hook, link->port, term_list(store, 1, &link->peer));
    }
    roll_free(store, &hook->roll);
    hook_unsettle(hook);
}

/* ---- Sources ---- */

static void note_silence(struct hook *hook, const struct link *link)
{
    roll_strike_link(&hook->roll, link);
    set_silence(hook, link->port,
                term_list(store_of(hook->arbitrator), 1, hook->via ? &hook->via : &link->peer));
    hook_unsettle(hook);
}

static void subscribe_to(struct hook *hook, struct link *link)
{
    struct context *context = hook->arbitrator->context;

    if (link->contact == CONTACT_LOST)
        note_silence(hook, link);
    if (link->contact >= CONTACT_LOST)
        return;

    struct message *message = message_create(&context->store, MESSAGE_HOOK, hook->id);
    if (!deadline_is_set(&hook->deadline))
        deadline_set(context, &hook->deadline, hook->ready ? context->patience : hook->budget,
                     stop_waiting);
    message->slot = roll_add(&hook->roll, link);
    message->inquiry = (struct inquiry){
        .subject = term_keep(hook->pattern),
        .test = term_keep(hook->test),
        .via = term_keep(hook->via),
        .budget =
            hook->deadline.at == CKIT_FOREVER ? CKIT_FOREVER : hook->deadline.at - context->now,
        .metered = hook->metered,
    };
    link_send(link, message);
}

static void drop_source(struct hook *hook, const struct link *link)
{
    roll_strike_link(&hook->roll, link);
    set_silence(hook, link->port, NULL);
    ledger_withdraw(&hook->ledger, link->port);
    hook_unsettle(hook);
}

/* Either link may be NULL. */
static void change_route(struct hook *hook, struct link *old, struct link *link)
{
    struct arbitrator *arbitrator = hook->arbitrator;

    if (old)
        drop_source(hook, old);
    if (old && old->state == LINK_ACTIVE)
        link_signal(old, MESSAGE_UNHOOK, hook->id);
    hook->route = link ? link->port : 0;
    if (link)
        subscribe_to(hook, link);
    if (!link || hook->ready) /* until the new route speaks, what it had is missing */
        set_silence(hook, hook->route, term_list(store_of(arbitrator), 1, &hook->via));
    if (link)
        set_silence(hook, 0, NULL);
    hook_unsettle(hook);
}

/* Tries the next superior if this one does not lead to `via`, and has brought no facts from it.
 * When none does, the search comes round to where it began. */
static void take_detour(struct hook *hook, struct link *route, const ckit_term *missing)
{
    struct link *next = arbitrator_detour(route, hook->via, missing);

    if (!next || hook->ledger.contributions.root) {
        hook->detours = 0;
    } else if (hook->detours < tree_count(&hook->arbitrator->superiors)) {
        hook->detours++;
        change_route(hook, route, next);
    }
}

/* Subscribes to the superior that now leads to `via`, if that has changed. */
static void find_route(struct hook *hook)
{
    struct arbitrator *arbitrator = hook->arbitrator;
    struct link *old = hook->route ? link_at(arbitrator->context, hook->route) : NULL;
    struct link *link = arbitrator_route_up(arbitrator, hook->via);

    hook->detours = 0;
    if (old && old->state == LINK_ACTIVE && (link == old || link->peer != hook->via))
        take_detour(hook, old, hook->missing);
    else
        change_route(hook, old, link);
}

static void take_fact(struct hook *hook, const struct fact *fact)
{
    const struct merger *merger = &hook->ledger.merger;
    const ckit_term *test = hook->test;
    struct entry entry = {.key = fact->key};

    if (hook->via || !matches(hook->pattern, fact->key))
        return;
    if (fact->value && (!test || !merge_drops_failures(merger, test) ||
                        comparison_holds(test, fact->value, test->args[1])))
        entry.partial = merge_one(merger, fact->value, fact->stamp, hook->arbitrator->name);
    ledger_apply(&hook->ledger, own_source(fact), &entry);
    hook_unsettle(hook);
}

void hooks_take_fact(struct arbitrator *arbitrator, const struct fact *fact)
{
    const struct tree *hooks = &arbitrator->knowledge.hooks_by_pattern;

    for (const struct tree_node *node = NULL;
         (node = index_covering(hooks, hooked_pattern, node, fact->key));)
        take_fact(OWNER(node, struct hook, by_pattern), fact);
}

static void connect_below(struct hook *hook)
{
    struct arbitrator *arbitrator = hook->arbitrator;

    hook->ledger.test = hook->test;
    hook->ledger.origin = arbitrator->knowledge.shared ? arbitrator->name : NULL;
    arbitrator_reveal(arbitrator, hook->pattern);
    TREE_EACH_EQUAL (fact, &arbitrator->knowledge.facts, hook->pattern, fact_pattern_order,
                     struct fact, node)
        take_fact(hook, fact);
    TREE_EACH (link, &arbitrator->constituents, struct link, node)
        if (link_is_active_member(link))
            subscribe_to(hook, link);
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
    if (hook->via) {
        hook->ledger.merger.merge = CKIT_MERGE_OWN; /* its one source sends merged values */
        find_route(hook);
    } else {
        connect_below(hook);
    }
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

static void unsubscribe(struct hook *hook)
{
    struct link *route = hook->route ? link_at(hook->arbitrator->context, hook->route) : NULL;

    if (route)
        link_signal(route, MESSAGE_UNHOOK, hook->id);
    if (hook->via)
        return;
    TREE_EACH (link, &hook->arbitrator->constituents, struct link, node)
        if (link_is_active_member(link))
            link_signal(link, MESSAGE_UNHOOK, hook->id);
}

static void hook_destroy(struct hook *hook)
{
    struct arbitrator *arbitrator = hook->arbitrator;
    struct store *store = store_of(arbitrator);

    EMIT(arbitrator, CKIT_EVENT_UNHOOK, .id = hook->id, .term = hook->pattern);
    unsubscribe(hook);
    TREE_EACH (silence, &hook->silences, struct silence, node)
        set_silence(hook, silence->port, NULL);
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

static bool has_several_superiors(const struct arbitrator *arbitrator)
{
    uint32_t count = 0;

    TREE_EACH (link, &arbitrator->superiors, struct link, node)
        if (link->state == LINK_ACTIVE && ++count > 1)
            return true;
    return false;
}

void hooks_attach(struct link *link)
{
    struct arbitrator *arbitrator = link->arbitrator;
    bool upward = link->side == LINK_TO_SUPERIOR;
    bool unfold = upward && !arbitrator->knowledge.shared && has_several_superiors(arbitrator);

    arbitrator->knowledge.shared |= unfold;
    TREE_EACH (hook, &arbitrator->knowledge.hooks, struct hook, node)
        if (hook->via && upward) {
            find_route(hook);
        } else if (!hook->via && !upward) {
            subscribe_to(hook, link);
        } else if (unfold) {
            ledger_unfold(&hook->ledger, arbitrator->name);
            hook_unsettle(hook);
        }
}

void hooks_detach(struct link *link)
{
    subscribers_detach(link);
    TREE_EACH (hook, &link->arbitrator->knowledge.hooks, struct hook, node)
        if (hook->route == link->port)
            find_route(hook);
        else if (!hook->via && link->side == LINK_TO_MEMBER)
            drop_source(hook, link);
}

static bool draws_on(const struct hook *hook, const struct link *link)
{
    return hook->via ? hook->route == link->port : link_is_active_member(link);
}

void hooks_suspend(struct link *link)
{
    subscribers_detach(link);
    TREE_EACH (hook, &link->arbitrator->knowledge.hooks, struct hook, node)
        if (draws_on(hook, link))
            note_silence(hook, link);
}

void hooks_resume(struct link *link)
{
    TREE_EACH (hook, &link->arbitrator->knowledge.hooks, struct hook, node)
        if (draws_on(hook, link)) {
            roll_strike_link(&hook->roll, link);
            subscribe_to(hook, link);
        }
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

static void take_bulletin(struct hook *hook, struct link *link, const struct bulletin *bulletin)
{
    if (roll_strike(&hook->roll, link, bulletin->slot))
        hook->poll_cost += bulletin->cost;
    else
        hook->spent += bulletin->cost;
    set_silence(hook, link->port, bulletin->missing);
    if (bulletin->whole)
        ledger_withdraw(&hook->ledger, link->port);
    for (uint32_t i = 0; i < bulletin->entries.count; i++) {
        const struct entry *entry = &bulletin->entries.items[i];
        if (!link->tether ||
            (matches(hook->pattern, entry->key) && entry_is_sound(entry, hook->via != NULL)))
            ledger_apply(&hook->ledger, link->port, entry);
        else
            note_silence(hook, link); /* its host merges by another rule */
    }
    if (hook->via)
        take_detour(hook, link, bulletin->missing);
    hook_unsettle(hook);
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
        if (hook && draws_on(hook, link))
            take_bulletin(hook, link, bulletin);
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

static void hook_settle(struct hook *hook, link_array *updated)
{
    struct context *context = hook->arbitrator->context;
    struct news news = {0};

    if (hook->roll.left == 0) {
        roll_free(&context->store, &hook->roll);
        deadline_clear(context, &hook->deadline);
    }
    ledger_settle(&hook->ledger, hook->subscribers.first ? &news.upward : NULL, &news.merged);
    news.missing = hook->silences_changed && gather_missing(hook);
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
