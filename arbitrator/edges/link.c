/* Opening and closing links, and passing messages over them. */
#include "edges/link.h"

#include "edges/contact.h"
#include "execution/allowance.h"
#include "execution/slots.h"
#include "step/arbitrator.h"
#include "terms/order.h"

int link_name_order(const void *name, const struct tree_node *node)
{
    return term_compare(name, OWNER(node, struct link, node)->peer);
}

struct link *link_find(const struct tree *links, const ckit_term *peer)
{
    TREE_EACH_EQUAL (link, links, peer, link_name_order, struct link, node)
        if (link->state == LINK_ACTIVE)
            return link;
    return NULL;
}

/* A port is an index, under a generation that is never 0. */
#define GENERATION (UINT64_C(1) << 32)

static uint64_t open_port(struct context *context, struct link *link)
{
    uint64_t port = context->ports.count;

    if (context->closed_ports.count > 0)
        port = context->closed_ports.items[--context->closed_ports.count];
    else
        *ARRAY_PUSH(&context->store, &context->ports) = NULL;
    context->ports.items[(uint32_t)port] = link;
    return port + GENERATION;
}

static void close_port(struct context *context, uint64_t port)
{
    context->ports.items[(uint32_t)port] = NULL;
    if (port / GENERATION < UINT32_MAX) /* else its place is worn out */
        *ARRAY_PUSH(&context->store, &context->closed_ports) = port;
}

static struct tree *tree_of(struct link *link)
{
    return link->side == LINK_TO_SUPERIOR ? &link->arbitrator->superiors
                                          : &link->arbitrator->constituents;
}

struct link *link_open_end(struct arbitrator *arbitrator, enum link_side side,
                           const ckit_term *peer, const ckit_term *peer_host)
{
    struct link *link = NEW(store_of(arbitrator), struct link);

    link->arbitrator = arbitrator;
    link->side = side;
    link->peer = term_keep(peer);
    link->peer_host = term_keep(peer_host);
    link->port = open_port(arbitrator->context, link);
    link->updated = arbitrator->knowledge.settlings - 1;
    if (side != LINK_TO_ARBITRATOR)
        tree_insert(tree_of(link), &link->node, peer, link_name_order);
    return link;
}

struct link *link_open(struct arbitrator *superior, struct arbitrator *constituent,
                       const ckit_term *role)
{
    struct link *down = link_open_end(superior, role ? LINK_TO_ROLE : LINK_TO_MEMBER,
                                      role ? role : constituent->name, constituent->host);
    struct link *up = link_open_end(constituent, role ? LINK_TO_ARBITRATOR : LINK_TO_SUPERIOR,
                                    superior->name, superior->host);

    down->peer_port = up->port;
    up->peer_port = down->port;
    if (role)
        down->state = up->state = LINK_ACTIVE;
    return up;
}

void link_close(struct link *link)
{
    struct store *store = store_of(link->arbitrator);

    if (link->tether)
        contact_untie(link);
    tree_remove(tree_of(link), &link->node);
    close_port(link->arbitrator->context, link->port);
    term_release(store, link->peer);
    term_release(store, link->peer_host);
    DELETE(store, link);
}

void link_send(struct link *link, struct message *message)
{
    struct arbitrator *sender = link->arbitrator;
    struct context *context = sender->context;

    if (link->contact != CONTACT_MADE && contact_withholds(link, message))
        return;
    message->port = link->peer_port;
    message->stamp = sender->stamp;
    if (link->side == LINK_TO_MEMBER || link->side == LINK_TO_SUPERIOR) {
        if (context->lease && message_has_reply(message))
            message->reply.wind_down = allowance_needed(link);
        context->sent[message->kind]++;
        EMIT(sender, CKIT_EVENT_MESSAGE, .peer = term_text(link->peer),
             .name = message_name(message->kind));
    }
    if (link->tether) {
        context->dispatch(link->tether->lease, link->port, message);
        return;
    }

    /* In a large fleet the other end is seldom in the cache. */
    const struct link *far = context->ports.items[(uint32_t)link->peer_port];
    if (far)
        __builtin_prefetch(&far->port);
    context->transmit(context, sender->host, link->peer_host, message);
}

void link_signal(struct link *link, enum message_kind kind, uint64_t id)
{
    link_send(link, message_create(store_of(link->arbitrator), kind, id));
}

void link_prefetch(const struct context *context, const struct message *message)
{
    const struct link *link = link_at(context, message->port);

    if (link) {
        __builtin_prefetch(link->arbitrator);
        __builtin_prefetch(&link->arbitrator->unstarted_roles);
        __builtin_prefetch(&link->arbitrator->knowledge.shared);
    }
}

void link_deliver(struct context *context, struct message *message)
{
    struct link *link = link_at(context, message->port);

    if (link && link->side == LINK_TO_ARBITRATOR)
        slots_receive(link->slots, message);
    else if (link)
        arbitrator_receive(link->arbitrator, link, message);
    message_destroy(&context->store, message);
}

/* The reply takes about as long as the request did. The rest is a margin, small enough for a chain
 * a thousand deep. */
ckit_time link_budget_left(const struct message *request, ckit_time budget)
{
    ckit_time transit = request->transit;

    if (budget == CKIT_FOREVER)
        return budget;
    if (transit >= budget / 2)
        return 0;

    ckit_time left = budget - 2 * transit - transit / 8 - CKIT_MILLISECONDS(0.01);
    return left > 0 ? left : 0;
}
