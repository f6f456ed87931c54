/* Subscribes a hook to its sources as links come and go, and feeds its ledger from them. */
#include "knowledge/source.h"

#include "knowledge/silence.h"
#include "knowledge/subscriber.h"
#include "terms/condition.h"

/* Ports and the sources of facts share the ledger's numbers. */
static uint64_t own_source(const struct fact *fact)
{
    return fact->source | UINT64_C(1) << 63;
}

static void stop_waiting(struct deadline *deadline)
{
    struct hook *hook = OWNER(deadline, struct hook, deadline);
    struct store *store = store_of(hook->arbitrator);

    for (uint32_t slot = 0; slot < hook->roll.ports.count; slot++) {
        const struct link *link = roll_awaited(hook->arbitrator->context, &hook->roll, slot);
        if (link)
            silence_set(hook, link->port, term_list(store, 1, &link->peer));
    }
    roll_free(store, &hook->roll);
    hook_unsettle(hook);
}

static void note_silence(struct hook *hook, const struct link *link)
{
    roll_strike_link(&hook->roll, link);
    silence_set(hook, link->port,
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
    silence_set(hook, link->port, NULL);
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
        silence_set(hook, hook->route, term_list(store_of(arbitrator), 1, &hook->via));
    if (link)
        silence_set(hook, 0, NULL);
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

void source_take_fact(struct hook *hook, const struct fact *fact)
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

static void connect_below(struct hook *hook)
{
    struct arbitrator *arbitrator = hook->arbitrator;

    hook->ledger.test = hook->test;
    hook->ledger.origin = arbitrator->knowledge.shared ? arbitrator->name : NULL;
    arbitrator_reveal(arbitrator, hook->pattern);
    TREE_EACH_EQUAL (fact, &arbitrator->knowledge.facts, hook->pattern, fact_pattern_order,
                     struct fact, node)
        source_take_fact(hook, fact);
    TREE_EACH (link, &arbitrator->constituents, struct link, node)
        if (link_is_active_member(link))
            subscribe_to(hook, link);
}

void sources_connect(struct hook *hook)
{
    if (hook->via) {
        hook->ledger.merger.merge = CKIT_MERGE_OWN; /* its one source sends merged values */
        find_route(hook);
    } else {
        connect_below(hook);
    }
}

void sources_disconnect(struct hook *hook)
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

/* ---- Links coming and going ---- */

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

/* ---- Updates ---- */

void source_take_bulletin(struct hook *hook, struct link *link, const struct bulletin *bulletin)
{
    if (!draws_on(hook, link))
        return;
    if (roll_strike(&hook->roll, link, bulletin->slot))
        hook->poll_cost += bulletin->cost;
    else
        hook->spent += bulletin->cost;
    silence_set(hook, link->port, bulletin->missing);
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
