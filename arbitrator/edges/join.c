/* The search for a cycle, and the end of a join. */
#include "edges/join.h"

#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "edges/contact.h"
#include "edges/membership.h"
#include "edges/roll.h"
#include "step/notice.h"

struct join {
    ckit_id request; /* also its seniority: the lesser is senior */
    uint64_t probe;  /* 0 before the search for a cycle, and after it */
};

/* A probe that has gone on from here to the superiors. */
struct probe {
    struct tree_node node;
    uint64_t id, seniority;
    const ckit_term *seeker;
    struct roll roll;
    ARRAY(struct caller) callers; /* it can arrive by several paths */
};

static int probe_order(const void *id, const struct tree_node *node)
{
    return COMPARE(*(const uint64_t *)id, OWNER(node, struct probe, node)->id);
}

void join_describe_cycle(const ckit_term *path, ckit_error *error)
{
    char chain[2 * sizeof error->message] = "";
    size_t length = 0;

    for (uint32_t i = 0; i < path->count && length < sizeof error->message; i++)
        length += (size_t)snprintf(chain + length, sizeof chain - length, "%s > ",
                                   brief(path->args[i]).text);
    error_set(error, CKIT_CYCLE, "that would close a cycle: %s%s", chain,
              brief(path->args[0]).text);
}

static void send_probe(struct link *link, const struct probe *probe, uint32_t slot)
{
    struct message *message = message_create(store_of(link->arbitrator), MESSAGE_PROBE, probe->id);

    message->slot = slot;
    message->probe.seeker = term_keep(probe->seeker);
    message->probe.seniority = probe->seniority;
    link_send(link, message);
}

static void probe_afresh(struct link *link)
{
    struct join *join = link->join;

    join->probe = next_serial(link->arbitrator->context);
    send_probe(link,
               &(struct probe){
                   .id = join->probe, .seniority = join->request, .seeker = link->arbitrator->name},
               0);
}

static bool is_searching(const struct link *superior)
{
    return superior->join && superior->join->probe;
}

void join_open(struct link *superior, ckit_id request)
{
    superior->join = NEW(store_of(superior->arbitrator), struct join);
    superior->join->request = request;
}

void join_start(struct arbitrator *member, struct arbitrator *group, ckit_id request)
{
    struct link *link = link_open(group, member, NULL);

    join_open(link, request);
    probe_afresh(link);
}

/* `above` is the path from the seeker down to a superior, or NULL if there is none. */
static void send_verdict(struct arbitrator *arbitrator, const struct caller *caller,
                         const ckit_term *above)
{
    struct store *store = store_of(arbitrator);
    struct link *link = link_at(arbitrator->context, caller->port);

    if (!link)
        return;

    struct message *message = message_create(store, MESSAGE_VERDICT, caller->id);
    message->slot = caller->slot;
    if (above) {
        term_array path = {0};
        terms_extend(store, &path, above);
        terms_push(store, &path, arbitrator->name);
        message->probe.path = term_keep(term_list(store, path.count, path.items));
        terms_free(store, &path);
    }
    link_send(link, message);
}

static void conclude_if_known(struct arbitrator *arbitrator, struct probe *probe,
                              const ckit_term *above)
{
    struct store *store = store_of(arbitrator);

    if (!above && probe->roll.left > 0)
        return;
    for (uint32_t i = 0; i < probe->callers.count; i++)
        send_verdict(arbitrator, &probe->callers.items[i], above);
    tree_remove(&arbitrator->probes, &probe->node);
    term_release(store, probe->seeker);
    roll_free(store, &probe->roll);
    ARRAY_FREE(store, &probe->callers);
    DELETE(store, probe);
}

static struct probe *spread_probe(struct arbitrator *arbitrator, const struct message *message)
{
    struct probe *probe = NEW(store_of(arbitrator), struct probe);

    probe->id = message->id;
    probe->seniority = message->probe.seniority;
    probe->seeker = term_keep(message->probe.seeker);
    tree_insert(&arbitrator->probes, &probe->node, &probe->id, probe_order);
    TREE_EACH (link, &arbitrator->superiors, struct link, node)
        if (link_is_usable(link))
            send_probe(link, probe, roll_add(&probe->roll, link));
        else if (is_searching(link) && link->join->request < probe->seniority)
            roll_add(&probe->roll, link);
        else if (is_searching(link))
            probe_afresh(link);
    return probe;
}

static void on_probe(struct link *link, const struct message *message)
{
    struct arbitrator *arbitrator = link->arbitrator;
    struct caller caller = caller_of(link, message);

    if (message->probe.seeker == arbitrator->name && !arbitrator->retiring) {
        send_verdict(arbitrator, &caller, term_list(store_of(arbitrator), 0, NULL));
        return;
    }

    struct probe *probe =
        TREE_FIND(&arbitrator->probes, &message->id, probe_order, struct probe, node);
    if (!probe)
        probe = spread_probe(arbitrator, message);
    *ARRAY_PUSH(store_of(arbitrator), &probe->callers) = caller;
    conclude_if_known(arbitrator, probe, NULL);
}

void join_extend_probes(struct link *superior)
{
    TREE_EACH (probe, &superior->arbitrator->probes, struct probe, node)
        send_probe(superior, probe, roll_add(&probe->roll, superior));
}

static void complete(struct link *link, ckit_status status, const char *reason)
{
    struct store *store = store_of(link->arbitrator);
    struct notice *notice =
        notice_post(link->arbitrator->context, NOTICE_JOINED, link->join->request);

    notice->status = status;
    if (status != CKIT_OK) {
        notice->ending.reason = term_keep(term_string(store, reason));
        EMIT(link->arbitrator, CKIT_EVENT_JOIN_REFUSED, .peer = term_text(link->peer),
             .reason = reason);
    }
    DELETE(store, link->join);
    link->join = NULL;
}

static void activate(struct link *link)
{
    if (link->tether)
        contact_make(link);
    else
        membership_activate(link);
}

static void commit(struct link *link)
{
    link->join->probe = 0;
    link_signal(link, MESSAGE_JOIN, link->join->request == link->arbitrator->steward);
    activate(link);
    TREE_EACH (probe, &link->arbitrator->probes, struct probe, node)
        if (roll_strike_link(&probe->roll, link))
            send_probe(link, probe, roll_add(&probe->roll, link));
}

static bool has_member_links(const struct arbitrator *arbitrator)
{
    TREE_EACH (link, &arbitrator->constituents, struct link, node)
        if (link->side == LINK_TO_MEMBER)
            return true;
    return false;
}

/* A join that nobody asked for has an id all the same, for its seniority. */
void join_search(struct link *superior)
{
    if (!superior->join)
        join_open(superior, next_id(superior->arbitrator->context));
    if (has_member_links(superior->arbitrator))
        probe_afresh(superior);
    else
        commit(superior);
}

static void refuse(struct link *link, const ckit_term *path)
{
    ckit_error error;

    join_describe_cycle(path, &error);
    complete(link, error.status, error.message);
    membership_leave(link, NULL);
}

static void on_verdict(struct link *link, const struct message *message)
{
    struct arbitrator *arbitrator = link->arbitrator;
    const ckit_term *path = message->probe.path;

    if (is_searching(link) && message->id == link->join->probe) {
        if (path)
            refuse(link, path);
        else
            commit(link);
        return;
    }

    struct probe *probe =
        TREE_FIND(&arbitrator->probes, &message->id, probe_order, struct probe, node);
    if (probe && roll_strike(&probe->roll, link, message->slot))
        conclude_if_known(arbitrator, probe, path);
}

static void on_join(struct link *link, bool as_coalition)
{
    if (link_is_usable(link))
        return;
    link->formed |= as_coalition;
    activate(link);
    link_signal(link, MESSAGE_WELCOME, 0);
}

static void on_welcome(struct link *link)
{
    if (!link->join || !link_is_usable(link))
        return;
    complete(link, CKIT_OK, NULL);
    if (link->tether)
        contact_welcomed(link);
}

void join_receive(struct link *link, struct message *message)
{
    bool from_member = link->side == LINK_TO_MEMBER;

    if (link->state == LINK_LEAVING)
        return;
    if (message->kind == MESSAGE_PROBE && from_member)
        on_probe(link, message);
    else if (message->kind == MESSAGE_JOIN && from_member)
        on_join(link, message->id != 0);
    else if (message->kind == MESSAGE_VERDICT && !from_member)
        on_verdict(link, message);
    else if (message->kind == MESSAGE_WELCOME && !from_member)
        on_welcome(link);
}

void join_detach(struct link *superior, const char *reason)
{
    if (superior->join)
        complete(superior, superior->state == LINK_ACTIVE ? CKIT_OK : CKIT_NOT_FOUND, reason);
    TREE_EACH (probe, &superior->arbitrator->probes, struct probe, node)
        if (roll_strike_link(&probe->roll, superior))
            conclude_if_known(superior->arbitrator, probe, NULL);
}

void join_interrupt(struct link *superior)
{
    if (superior->state != LINK_JOINING) {
        join_detach(superior, NULL);
        return;
    }
    complete(superior, CKIT_UNREACHABLE, "the group's host is out of contact");
    membership_leave(superior, NULL);
}
