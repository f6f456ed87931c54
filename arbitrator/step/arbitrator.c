/* The step: dispatch an input, then settle. */
#include "step/arbitrator.h"

#include "edges/contact.h"
#include "edges/join.h"
#include "edges/membership.h"
#include "execution/execution.h"
#include "execution/intention.h"
#include "knowledge/hook.h"
#include "knowledge/polling.h"
#include "knowledge/query.h"
#include "step/notice.h"

/* Their messages are then delivered and the memory used again, before the next ones settle. */
enum { MOST_SETTLED_AT_ONCE = 256 };

void arbitrator_init(struct arbitrator *arbitrator, struct context *context, const ckit_term *name,
                     const ckit_term *host)
{
    arbitrator->context = context;
    arbitrator->name = term_keep(name);
    arbitrator->host = term_keep(host ? host : name);
    arbitrator->incarnation = next_serial(context);
    arbitrator_unsettle(arbitrator);
    EMIT(arbitrator, CKIT_EVENT_AGENT, .name = term_text(host));
}

struct execution *arbitrator_equip(struct arbitrator *arbitrator)
{
    return arbitrator->execution = NEW(store_of(arbitrator), struct execution);
}

void arbitrator_alert_steward(struct arbitrator *arbitrator)
{
    if (arbitrator->steward)
        notice_post(arbitrator->context, NOTICE_MEMBERSHIP, arbitrator->steward);
}

void arbitrator_retire(struct arbitrator *arbitrator)
{
    arbitrator_alert_steward(arbitrator);
    arbitrator->retiring = true;
    polling_stop(arbitrator);
    membership_dissolve(arbitrator);
    arbitrator_unsettle(arbitrator);
    EMIT(arbitrator, CKIT_EVENT_AGENT_GONE, .name = NULL);
}

static void receive_knowledge(struct link *link, struct message *message)
{
    switch (message->kind) {
    case MESSAGE_QUERY:
        query_on_query(link, message);
        break;
    case MESSAGE_ANSWER:
        query_on_answer(link, message);
        break;
    case MESSAGE_HOOK:
        hook_on_hook(link, message);
        break;
    case MESSAGE_UNHOOK:
        hook_on_unhook(link, message);
        break;
    default:
        hook_on_update(link, message);
    }
}

void arbitrator_receive(struct arbitrator *arbitrator, struct link *link, struct message *message)
{
    if (message->stamp > arbitrator->stamp)
        arbitrator->stamp = message->stamp;

    if (message->kind >= MESSAGE_OFFERS) {
        arbitrator->knowledge.reports_heard +=
            message->kind == MESSAGE_REPORT || message->kind == MESSAGE_PROGRESS;
        execution_receive(link, message);
    } else if (message->kind < MESSAGE_PROBE) {
        contact_receive(link, message);
    } else if (message->kind < MESSAGE_QUERY) {
        membership_receive(link, message);
    } else if (link->state == LINK_ACTIVE) {
        receive_knowledge(link, message);
    }
}

static void finish_retiring(struct arbitrator *arbitrator)
{
    if (arbitrator->constituents.root || arbitrator->superiors.root ||
        execution_of(arbitrator)->works.root || arbitrator->knowledge.hooks.root)
        return;
    execution_free(arbitrator);
    DELETE(store_of(arbitrator), arbitrator->execution);
    term_release(store_of(arbitrator), arbitrator->name);
    term_release(store_of(arbitrator), arbitrator->host);
    list_remove(&arbitrator->context->unsettled, &arbitrator->unsettled);
    notice_post(arbitrator->context, NOTICE_RETIRED, 0)->arbitrator = arbitrator;
}

/* Knowledge goes first, so that a report never overtakes the facts told before it. */
static void settle(struct arbitrator *arbitrator)
{
    struct list *unsettled = &arbitrator->context->unsettled;

    hooks_settle(arbitrator);
    execution_settle(arbitrator);
    if (arbitrator->draining > 0 || arbitrator->leaving > 0)
        membership_settle(arbitrator);

    /* Placing work can change `desires` and `intends`. Those changes wait for the next round, so
     * that goals which feed on them cannot hold the step for ever. */
    list_remove(unsettled, &arbitrator->unsettled);
    if (arbitrator->knowledge.unsettled_hooks.first ||
        (arbitrator->execution && arbitrator->execution->unsettled_slots.first))
        list_add(unsettled, &arbitrator->unsettled);
    else if (arbitrator->retiring)
        finish_retiring(arbitrator);
}

void arbitrators_settle(struct context *context)
{
    const struct list_node *last = list_last(&context->unsettled);

    for (int left = last ? MOST_SETTLED_AT_ONCE : 0; left > 0; left--) {
        if (context->unsettled.first == last)
            left = 1;
        settle(LIST_FIRST(&context->unsettled, struct arbitrator, unsettled));
    }
}

void arbitrator_reveal(struct arbitrator *arbitrator, const ckit_term *pattern)
{
    if (is_intention(pattern))
        intentions_reveal(arbitrator);
}

struct link *arbitrator_route_up(const struct arbitrator *arbitrator, const ckit_term *name)
{
    struct link *link = link_find(&arbitrator->superiors, name);

    if (!link && tree_count(&arbitrator->superiors) > 1)
        link = execution_link_to_origin(arbitrator, name);
    if (link)
        return link;
    TREE_EACH (superior, &arbitrator->superiors, struct link, node)
        if (superior->state == LINK_ACTIVE)
            return superior;
    return NULL;
}

struct link *arbitrator_detour(const struct link *route, const ckit_term *name,
                               const ckit_term *missing)
{
    const struct tree_node *node = &route->node;

    if (route->peer == name || !missing || missing->count != 1 || missing->args[0] != name)
        return NULL;
    for (;;) {
        node = tree_next(node) ? tree_next(node) : tree_first(&route->arbitrator->superiors);

        struct link *link = OWNER(node, struct link, node);
        if (link == route || link_is_usable(link))
            return link == route ? NULL : link;
    }
}
