/* Tells membership, knowledge and execution when contact comes and goes. */
#include "edges/contact.h"

#include "edges/join.h"
#include "edges/membership.h"
#include "execution/resync.h"
#include "knowledge/hook.h"
#include "knowledge/query.h"

static void enter(struct link *link, enum link_contact contact)
{
    static const char *const names[] = {
        [CONTACT_MADE] = "made", [CONTACT_LOST] = "lost", [CONTACT_GONE] = "gone"};

    link->contact = contact;
    arbitrator_unsettle(link->arbitrator);
    arbitrator_alert_steward(link->arbitrator);
    if (!link->arbitrator->retiring && link->state < LINK_LEAVING)
        EMIT(link->arbitrator, CKIT_EVENT_CONTACT, .peer = term_text(link->peer),
             .name = names[contact], .flags = link->side == LINK_TO_SUPERIOR ? CKIT_FLAG_ABOVE : 0);
}

/* ---- Ends ---- */

static struct link *tie(struct arbitrator *arbitrator, enum link_side side, const ckit_term *peer,
                        struct lease *lease)
{
    struct link *link = link_open_end(arbitrator, side, peer, lease->peer_host);

    link->contact = CONTACT_AWAITED;
    link->tether = NEW(store_of(arbitrator), struct tether);
    link->tether->lease = lease;
    link->tether->link = link;
    list_add(&lease->tethers, &link->tether->node);
    return link;
}

void contact_untie(struct link *link)
{
    struct tether *tether = link->tether;
    struct context *context = link->arbitrator->context;
    struct message *message;

    while ((message = queue_pop(&tether->owed)))
        message_destroy(&context->store, message);
    deadline_clear(context, &tether->gone);
    list_remove(&tether->lease->tethers, &tether->node);
    DELETE(&context->store, tether);
}

/* The link outlives the member's facts while the member may be doing offline work. */
static void declare_gone(struct deadline *deadline)
{
    struct link *link = OWNER(deadline, struct tether, gone)->link;

    if (link->peer_port || link->state != LINK_ACTIVE)
        return;
    enter(link, CONTACT_GONE);
    hooks_detach(link);
    queries_detach(link);
    if (!resync_give_up(link))
        membership_drop(link);
}

static void await_member(struct link *link, ckit_time silence)
{
    struct context *context = link->arbitrator->context;
    ckit_time left = context->gone_after > silence ? context->gone_after - silence : 0;

    if (link->contact != CONTACT_GONE && !deadline_is_set(&link->tether->gone) &&
        context->gone_after != CKIT_FOREVER)
        deadline_set(context, &link->tether->gone, left, declare_gone);
}

/* ---- Making contact ---- */

static void say_hello(struct link *link)
{
    if (!link->tether->lease->held || link->side != LINK_TO_SUPERIOR || link->state == LINK_LEAVING)
        return;

    struct message *message = message_create(store_of(link->arbitrator), MESSAGE_HELLO, 0);
    message->greeting =
        (struct greeting){term_keep(link->arbitrator->name), term_keep(link->peer), link->port};
    link_send(link, message);
}

void contact_expect(struct arbitrator *arbitrator, enum link_side side, const ckit_term *peer,
                    struct lease *lease)
{
    struct link *link = tie(arbitrator, side, peer, lease);

    membership_activate(link);
    if (side == LINK_TO_MEMBER)
        await_member(link, 0);
    say_hello(link);
}

void contact_join(struct arbitrator *member, const ckit_term *group, struct lease *lease,
                  ckit_id request)
{
    struct link *link = tie(member, LINK_TO_SUPERIOR, group, lease);

    join_open(link, request);
    say_hello(link);
}

/* Sends a message on behalf of no link. */
static void tell_host(struct lease *lease, enum message_kind kind, uint64_t port)
{
    struct message *message = message_create(&lease->context->store, kind, 0);

    message->port = port;
    lease->context->sent[kind]++;
    lease->context->dispatch(lease, 0, message);
}

void contact_begin(struct lease *lease)
{
    lease->held = true;
    LIST_EACH (tether, &lease->tethers, struct tether, node)
        say_hello(tether->link);
    tell_host(lease, MESSAGE_ROSTER, 0);
}

static bool is_unclaimed(const struct link *link)
{
    return link_is_active_member(link) && !link->peer_port;
}

static struct link *end_for(struct arbitrator *group, const ckit_term *member, struct lease *lease)
{
    TREE_EACH_EQUAL (link, &group->constituents, member, link_name_order, struct link, node)
        if (is_unclaimed(link) && link->tether->lease == lease)
            return link;
    return tie(group, LINK_TO_MEMBER, member, lease);
}

static void on_hello(struct lease *lease, const struct greeting *hello, struct arbitrator *group)
{
    if (!group) {
        tell_host(lease, MESSAGE_GREET, hello->port);
        return;
    }

    struct link *link = end_for(group, hello->member, lease);
    struct message *reply = message_create(store_of(group), MESSAGE_GREET, 0);
    link->peer_port = hello->port;
    reply->greeting.port = link->port;
    link_send(link, reply);
}

static void on_roster(struct lease *lease)
{
    LIST_EACH (tether, &lease->tethers, struct tether, node)
        if (is_unclaimed(tether->link))
            membership_drop(tether->link);
}

static void on_greet(struct link *link, uint64_t port)
{
    if (link->side != LINK_TO_SUPERIOR || link->peer_port)
        return;
    link->peer_port = port;
    if (!port)
        membership_leave(link, "the group is not on its host");
    else if (link->state != LINK_LEAVING)
        join_search(link);
}

static void pay_what_is_owed(struct link *link)
{
    struct message_queue owed = link->tether->owed;
    struct message *report;

    link->tether->owed = (struct message_queue){0};
    resync_mention_works(link);
    while ((report = queue_pop(&owed)))
        link_send(link, report);
}

void contact_make(struct link *link)
{
    deadline_clear(link->arbitrator->context, &link->tether->gone);
    enter(link, CONTACT_MADE);
    if (link->state == LINK_JOINING) {
        membership_activate(link);
        return;
    }
    hooks_resume(link);
    queries_resume(link);
    resync_resume(link);
    if (link->side == LINK_TO_MEMBER)
        pay_what_is_owed(link);
}

/* The hooks that came before the WELCOME are answered first, so that facts precede reports. */
void contact_welcomed(struct link *superior)
{
    resync_conclude(superior);
    hooks_settle(superior->arbitrator);
    pay_what_is_owed(superior);
    link_signal(superior, MESSAGE_SYNCED, 0);
}

void contact_receive(struct link *link, const struct message *message)
{
    if (message->kind == MESSAGE_GREET)
        on_greet(link, message->greeting.port);
    else if (message->kind == MESSAGE_SYNCED)
        resync_conclude(link);
}

/* ---- Losing it ---- */

static void suspend(struct link *link)
{
    if (link->contact >= CONTACT_LOST)
        return;
    enter(link, CONTACT_LOST);
    if (link->state == LINK_ACTIVE) {
        hooks_suspend(link);
        queries_suspend(link);
    }
    resync_suspend(link);
}

static void lose(struct link *link)
{
    const struct lease *lease = link->tether->lease;

    link->peer_port = 0;
    suspend(link);
    if (link->side == LINK_TO_SUPERIOR)
        join_interrupt(link);
    else if (link->state == LINK_ACTIVE && !link->arbitrator->retiring)
        await_member(link, lease->context->now - lease->heard);
    else
        membership_drop(link);
}

void contact_end(struct lease *lease)
{
    lease->held = false;
    LIST_EACH (tether, &lease->tethers, struct tether, node)
        lose(tether->link);
}

void contact_abandon(struct lease *lease)
{
    contact_end(lease);
    LIST_EACH (tether, &lease->tethers, struct tether, node)
        resync_abandon(tether->link);
}

/* ---- Messages ---- */

/* The adverts that rode on a report are out of date by the time that it is sent again. */
static void keep_if_owed(struct link *link, struct message *message)
{
    struct store *store = store_of(link->arbitrator);

    if (message->kind != MESSAGE_REPORT) {
        message_destroy(store, message);
        return;
    }
    adverts_free(store, &message->reply.adverts);
    queue_push(&link->tether->owed, message);
}

/* What a link carries before contact is made. */
static bool is_handshake(const struct message *message)
{
    return message->kind < MESSAGE_QUERY;
}

bool contact_withholds(struct link *link, struct message *message)
{
    if (message->kind == MESSAGE_HELLO || (link->peer_port && is_handshake(message)))
        return false;
    keep_if_owed(link, message);
    return true;
}

/* The other host chooses the port, so nothing about it can be assumed. */
static struct link *link_on(const struct lease *lease, uint64_t port)
{
    struct link *link =
        (uint32_t)port < lease->context->ports.count ? link_at(lease->context, port) : NULL;

    return link && link->tether && link->tether->lease == lease ? link : NULL;
}

void contact_take_back(struct lease *lease, uint64_t from, struct message *message)
{
    struct link *link = link_on(lease, from);

    if (link)
        keep_if_owed(link, message);
    else
        message_destroy(&lease->context->store, message);
}

static bool admits(const struct link *link, const struct message *message)
{
    if (link->state == LINK_CLOSED || (!link->peer_port && message->kind != MESSAGE_GREET))
        return false;
    return link->contact == CONTACT_MADE || is_handshake(message);
}

void contact_deliver(struct lease *lease, struct message *message, struct arbitrator *group)
{
    struct link *link = link_on(lease, message->port);

    if (message->kind == MESSAGE_HELLO)
        on_hello(lease, &message->greeting, group);
    else if (message->kind == MESSAGE_ROSTER)
        on_roster(lease);
    else if (link && admits(link, message))
        arbitrator_receive(link->arbitrator, link, message);
    else if (!link && message->kind == MESSAGE_GREET && message->greeting.port)
        tell_host(lease, MESSAGE_CLOSE, message->greeting.port); /* it has left since its HELLO */
    message_destroy(&lease->context->store, message);
}
