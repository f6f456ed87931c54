/* Queries need no settling: each is answered as soon as its last source has spoken. */
#include "knowledge/query.h"

#include "edges/membership.h"
#include "edges/roll.h"
#include "knowledge/hook.h"
#include "knowledge/polling.h"
#include "terms/order.h"

struct query {
    struct tree_node node, by_id;
    struct arbitrator *arbitrator;
    uint64_t id;
    struct inquiry inquiry;
    ckit_time began;
    uint32_t reports_heard;
    uint32_t detours; /* the superiors that have proved not to lead to its `via` */

    struct roll roll;
    struct deadline deadline;
    entry_array entries;
    term_array missing;

    ARRAY(struct caller) callers;
    ARRAY(struct ask) asks;
};

/* Queries that are equal in this order can be joined. A fresh one equals only its own copies, which
 * reach a shared member by several paths. */
static int query_order(const void *key, const struct tree_node *node)
{
    const struct inquiry *a = key, *b = &OWNER(node, struct query, node)->inquiry;
    int order = COMPARE(a->fresh ? a->root : 0, b->fresh ? b->root : 0);

    if (order == 0)
        order = term_order(a->subject, b->subject);
    return order ? order : term_order(a->via, b->via);
}

static int id_order(const void *id, const struct tree_node *node)
{
    return COMPARE(*(const uint64_t *)id, OWNER(node, struct query, by_id)->id);
}

/* ---- Answering ---- */

/* Takes the entries. */
static void send_answer(struct link *link, const struct caller *caller, entry_array entries,
                        const ckit_term *missing)
{
    struct message *message =
        message_create(store_of(link->arbitrator), MESSAGE_ANSWER, caller->id);

    message->answer =
        (struct bulletin){.slot = caller->slot, .missing = term_keep(missing), .entries = entries};
    link_send(link, message);
}

static void fold_own_part(struct arbitrator *arbitrator, const struct inquiry *inquiry,
                          entry_array *entries)
{
    bool named = inquiry->unfolded || arbitrator->knowledge.shared;

    gather_own_facts(arbitrator, inquiry->subject, entries);
    gather_fold(arbitrator->context, entries, named ? arbitrator->name : NULL);
}

/* Answers those who asked from one side: superiors, or members that look up. */
static void answer_callers(struct query *query, enum link_side side, const ckit_term *missing)
{
    struct context *context = query->arbitrator->context;

    for (uint32_t i = 0; i < query->callers.count; i++) {
        struct link *link = link_at(context, query->callers.items[i].port);
        entry_array copy = {0};

        if (!link || link->side != side || link->state != LINK_ACTIVE)
            continue;
        for (uint32_t j = 0; j < query->entries.count; j++)
            entries_push(&context->store, &copy, &query->entries.items[j]);
        send_answer(link, &query->callers.items[i], copy, missing);
    }
}

static bool wants_merged_values(const struct query *query)
{
    for (uint32_t i = 0; i < query->callers.count; i++) {
        const struct link *link = link_at(query->arbitrator->context, query->callers.items[i].port);
        if (link && link->side == LINK_TO_MEMBER)
            return true;
    }
    return query->asks.count > 0;
}

static void answer_asks(struct query *query, const ckit_term *missing)
{
    struct arbitrator *arbitrator = query->arbitrator;
    struct store *store = store_of(arbitrator);
    struct snapshot snapshot;

    snapshot_take(store, &snapshot, &query->entries);
    for (uint32_t i = 0; i < query->asks.count; i++) {
        ask_complete(arbitrator, &query->asks.items[i], &snapshot, missing);
        term_release(store, query->asks.items[i].role);
        term_release(store, query->asks.items[i].condition);
    }
    if (!missing && !query->inquiry.unfolded)
        polling_remember(arbitrator, &query->inquiry, &snapshot, query->began);
    snapshot_free(store, &snapshot);
}

static void query_destroy(struct query *query)
{
    struct arbitrator *arbitrator = query->arbitrator;
    struct store *store = store_of(arbitrator);

    tree_remove(&arbitrator->knowledge.queries, &query->node);
    tree_remove(&arbitrator->knowledge.queries_by_id, &query->by_id);
    deadline_clear(arbitrator->context, &query->deadline);
    term_release(store, query->inquiry.subject);
    term_release(store, query->inquiry.via);
    roll_free(store, &query->roll);
    entries_free(store, &query->entries);
    terms_free(store, &query->missing);
    ARRAY_FREE(store, &query->callers);
    ARRAY_FREE(store, &query->asks);
    DELETE(store, query);
}

/* The agent's own facts are read last, so that a role that joins a query sees what it has told. */
static void conclude(struct query *query)
{
    struct arbitrator *arbitrator = query->arbitrator;
    const ckit_term *missing =
        query->missing.count ? terms_as_set(store_of(arbitrator), &query->missing) : NULL;

    if (!query->inquiry.via) {
        fold_own_part(arbitrator, &query->inquiry, &query->entries);
        answer_callers(query, LINK_TO_SUPERIOR, missing);
    }
    if (wants_merged_values(query)) {
        if (!query->inquiry.via)
            gather_finish(arbitrator->context, &query->entries, query->inquiry.unfolded);
        answer_callers(query, LINK_TO_MEMBER, missing);
    }
    if (query->asks.count > 0)
        answer_asks(query, missing);
    query_destroy(query);
}

static void conclude_if_complete(struct query *query)
{
    if (query->roll.left == 0 && query->arbitrator->unstarted_roles == 0)
        conclude(query);
}

static void stop_waiting(struct deadline *deadline)
{
    struct query *query = OWNER(deadline, struct query, deadline);
    struct context *context = query->arbitrator->context;

    for (uint32_t slot = 0; slot < query->roll.ports.count; slot++) {
        const struct link *link = roll_awaited(context, &query->roll, slot);
        if (link)
            terms_push(&context->store, &query->missing, link->peer);
    }
    conclude(query);
}

/* ---- Asking ---- */

static void note_missing(struct query *query, const struct link *link)
{
    terms_push(store_of(query->arbitrator), &query->missing,
               query->inquiry.via ? query->inquiry.via : link->peer);
}

static void send_query(struct query *query, struct link *link)
{
    if (link->contact == CONTACT_LOST)
        note_missing(query, link);
    if (link->contact >= CONTACT_LOST)
        return;

    struct message *message = message_create(store_of(link->arbitrator), MESSAGE_QUERY, query->id);
    message->slot = roll_add(&query->roll, link);
    message->inquiry = query->inquiry;
    if (query->inquiry.budget != CKIT_FOREVER)
        message->inquiry.budget -= link->arbitrator->context->now - query->began;
    term_keep(query->inquiry.subject);
    term_keep(query->inquiry.via);
    link_send(link, message);
}

static void scatter(struct query *query)
{
    struct arbitrator *arbitrator = query->arbitrator;
    const ckit_term *via = query->inquiry.via;
    struct link *route = via ? arbitrator_route_up(arbitrator, via) : NULL;

    if (route) {
        send_query(query, route);
    } else if (via) {
        terms_push(store_of(arbitrator), &query->missing, via);
    } else {
        TREE_EACH (link, &arbitrator->constituents, struct link, node)
            if (link_is_active_member(link))
                send_query(query, link);
    }
    if (query->roll.left > 0)
        deadline_set(arbitrator->context, &query->deadline, query->inquiry.budget, stop_waiting);
}

/* A query that began before a report came in could lack the facts told before that report. */
static bool can_join(const struct query *query, const struct inquiry *inquiry)
{
    return query->inquiry.root == inquiry->root ||
           (query->inquiry.budget == inquiry->budget &&
            query->reports_heard == query->arbitrator->knowledge.reports_heard);
}

static struct query *query_for(struct arbitrator *arbitrator, const struct inquiry *inquiry)
{
    struct knowledge *knowledge = &arbitrator->knowledge;

    TREE_EACH_EQUAL (query, &knowledge->queries, inquiry, query_order, struct query, node) {
        if (can_join(query, inquiry))
            return query;
        tree_remove(&knowledge->queries, &query->node); /* later asks join the newer one */
    }

    struct query *query = NEW(store_of(arbitrator), struct query);
    query->arbitrator = arbitrator;
    query->id = next_serial(arbitrator->context);
    query->inquiry = *inquiry;
    term_keep(inquiry->subject);
    term_keep(inquiry->via);
    query->began = arbitrator->context->now;
    query->reports_heard = knowledge->reports_heard;
    arbitrator->context->paths_meet |= knowledge->shared;
    tree_insert(&knowledge->queries, &query->node, inquiry, query_order);
    tree_insert(&knowledge->queries_by_id, &query->by_id, &query->id, id_order);
    scatter(query);
    return query;
}

void query_for_ask(struct arbitrator *arbitrator, const struct inquiry *inquiry,
                   const struct ask *ask)
{
    struct query *query = query_for(arbitrator, inquiry);

    *ARRAY_PUSH(store_of(arbitrator), &query->asks) = *ask;
    term_keep(ask->role);
    term_keep(ask->condition);
    conclude_if_complete(query);
}

/* Finds the answer without asking anybody, where that is possible. */
static bool answer_at_once(struct link *link, const struct inquiry *inquiry, entry_array *entries)
{
    struct arbitrator *arbitrator = link->arbitrator;
    bool merged = link->side == LINK_TO_MEMBER;

    if (!merged && arbitrator->unstarted_roles == 0 && !membership_has_members(arbitrator)) {
        fold_own_part(arbitrator, inquiry, entries);
        return true;
    }
    if (inquiry->fresh)
        return false;
    hooks_settle(arbitrator);
    return gather_from_hooks(arbitrator, inquiry->subject, inquiry->via, merged, entries);
}

void query_on_query(struct link *link, const struct message *message)
{
    struct inquiry inquiry = message->inquiry;
    struct caller caller = caller_of(link, message);
    entry_array entries = {0};

    if (inquiry.via == link->arbitrator->name)
        inquiry.via = NULL;
    if (answer_at_once(link, &inquiry, &entries)) {
        send_answer(link, &caller, entries, NULL);
        return;
    }
    inquiry.budget = link_budget_left(message, inquiry.budget);

    struct query *query = query_for(link->arbitrator, &inquiry);
    *ARRAY_PUSH(store_of(link->arbitrator), &query->callers) = caller;
    conclude_if_complete(query);
}

void query_on_answer(struct link *link, const struct message *message)
{
    struct context *context = link->arbitrator->context;
    const struct bulletin *answer = &message->answer;
    struct query *query = TREE_FIND(&link->arbitrator->knowledge.queries_by_id, &message->id,
                                    id_order, struct query, by_id);

    if (!query || !roll_strike(&query->roll, link, answer->slot))
        return;

    const ckit_term *via = query->inquiry.via;
    struct link *detour = via ? arbitrator_detour(link, via, answer->missing) : NULL;
    if (detour && ++query->detours < tree_count(&link->arbitrator->superiors)) {
        send_query(query, detour);
        return;
    }

    bool whole = true;
    for (uint32_t i = 0; i < answer->entries.count; i++)
        if (!link->tether || entry_is_sound(&answer->entries.items[i], via != NULL))
            gather_entry(context, &query->entries, &answer->entries.items[i]);
        else
            whole = false;
    if (!whole) /* its host merges by another rule */
        terms_push(&context->store, &query->missing, via ? via : link->peer);
    terms_extend(&context->store, &query->missing, answer->missing);
    conclude_if_complete(query);
}

void queries_detach(struct link *link)
{
    TREE_EACH (query, &link->arbitrator->knowledge.queries_by_id, struct query, by_id) {
        if (!roll_strike_link(&query->roll, link))
            continue;
        if (query->inquiry.via)
            terms_push(store_of(link->arbitrator), &query->missing, query->inquiry.via);
        conclude_if_complete(query);
    }
}

void queries_suspend(struct link *link)
{
    TREE_EACH (query, &link->arbitrator->knowledge.queries_by_id, struct query, by_id)
        if (roll_strike_link(&query->roll, link)) {
            note_missing(query, link);
            conclude_if_complete(query);
        }
}

void queries_resume(struct link *link)
{
    TREE_EACH (query, &link->arbitrator->knowledge.queries_by_id, struct query, by_id)
        if (query->deadline.at > link->arbitrator->context->now &&
            roll_strike_link(&query->roll, link))
            send_query(query, link);
}

void queries_review(struct arbitrator *arbitrator)
{
    TREE_EACH (query, &arbitrator->knowledge.queries_by_id, struct query, by_id)
        conclude_if_complete(query);
}
