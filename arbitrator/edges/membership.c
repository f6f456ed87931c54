/* Tells knowledge and execution when a link comes and goes. */
#include "edges/membership.h"

#include "edges/join.h"
#include "execution/execution.h"
#include "knowledge/hook.h"
#include "knowledge/query.h"

void membership_activate(struct link *link)
{
    link->state = LINK_ACTIVE;
    if (link->side == LINK_TO_SUPERIOR)
        EMIT(link->arbitrator, CKIT_EVENT_JOINED, .peer = term_text(link->peer),
             .flags = (link->contact == CONTACT_MADE ? 0 : CKIT_FLAG_AWAITED) |
                      (link->arbitrator->steward ? CKIT_FLAG_FORM : 0));
    hooks_attach(link);
    execution_attach(link);
    arbitrator_alert_steward(link->arbitrator);
    arbitrator_unsettle(link->arbitrator);
}

void membership_add(struct arbitrator *group, struct arbitrator *member)
{
    struct link *up = link_open(group, member, NULL);

    membership_activate(up);
    membership_activate(link_at(group->context, up->peer_port));
    join_extend_probes(up);
}

struct link *membership_find(const struct arbitrator *member, const ckit_term *name)
{
    TREE_EACH_EQUAL (link, &member->superiors, name, link_name_order, struct link, node)
        if (link->state != LINK_LEAVING)
            return link;
    return NULL;
}

bool membership_has_members(const struct arbitrator *group)
{
    TREE_EACH (link, &group->constituents, struct link, node)
        if (link_is_active_member(link))
            return true;
    return false;
}

struct link *membership_find_member(const struct arbitrator *group, const ckit_term *name)
{
    TREE_EACH_EQUAL (link, &group->constituents, name, link_name_order, struct link, node)
        if (link_is_active_member(link))
            return link;
    return NULL;
}

struct link *membership_find_either(const struct arbitrator *arbitrator, const ckit_term *name)
{
    struct link *superior = link_find(&arbitrator->superiors, name);

    return superior ? superior : membership_find_member(arbitrator, name);
}

static void deactivate(struct link *link, const char *reason)
{
    bool was_active = link->state == LINK_ACTIVE;

    link->state = LINK_LEAVING;
    arbitrator_alert_steward(link->arbitrator);
    arbitrator_unsettle(link->arbitrator);
    if (!was_active)
        return;
    if (link->side != LINK_TO_ROLE) {
        hooks_detach(link);
        queries_detach(link);
    }
    execution_detach(link, reason);
}

void membership_leave(struct link *superior, const char *reason)
{
    if (superior->state == LINK_LEAVING)
        return;
    if (superior->state == LINK_ACTIVE)
        EMIT(superior->arbitrator, CKIT_EVENT_LEFT, .peer = term_text(superior->peer));
    join_detach(superior, reason);
    superior->arbitrator->leaving++;
    link_signal(superior, MESSAGE_LEAVE, 0);
    deactivate(superior, reason);
}

void membership_end(struct link *link, const char *reason)
{
    if (link->side == LINK_TO_SUPERIOR)
        membership_leave(link, reason);
    else if (!link->peer_port)
        membership_drop(link);
    else if (link->state < LINK_LEAVING)
        link_signal(link, MESSAGE_DISMISS, 0);
}

void membership_leave_dissolved(const struct arbitrator *member, const ckit_term *name)
{
    struct link *link = membership_find(member, name);
    const struct link *far =
        link && !link->tether ? link_at(member->context, link->peer_port) : NULL;

    if (far && far->arbitrator->retiring)
        membership_leave(link, "the group was dissolved");
}

void membership_dissolve(struct arbitrator *arbitrator)
{
    TREE_EACH (link, &arbitrator->superiors, struct link, node)
        membership_leave(link, "its holder was destroyed");
    TREE_EACH (link, &arbitrator->constituents, struct link, node)
        if (link->side == LINK_TO_MEMBER)
            membership_end(link, NULL);
    execution_dissolve(arbitrator);
}

static void close_if_drained(struct link *link)
{
    if (link->state != LINK_CLOSED || link->instructions.first)
        return;
    link->arbitrator->draining--;
    link_close(link);
}

void membership_drop(struct link *link)
{
    if (link->state == LINK_CLOSED)
        return;
    deactivate(link, "the agent that wanted it left the group");
    execution_close(link);
    link->state = LINK_CLOSED;
    link->arbitrator->draining++;
    close_if_drained(link);
}

void membership_receive(struct link *link, struct message *message)
{
    bool from_above = link->side == LINK_TO_SUPERIOR;

    if (message->kind == MESSAGE_DISMISS && from_above)
        membership_leave(link, "the group was dissolved");
    else if (message->kind == MESSAGE_LEAVE && !from_above)
        deactivate(link, "the agent that wanted it left the group");
    else if (message->kind == MESSAGE_CLOSE && !from_above)
        membership_drop(link);
    else
        join_receive(link, message);
}

void membership_settle(struct arbitrator *arbitrator)
{
    if (arbitrator->draining > 0) {
        TREE_EACH (link, &arbitrator->constituents, struct link, node)
            close_if_drained(link);
    }
    if (arbitrator->leaving == 0)
        return;
    TREE_EACH (link, &arbitrator->superiors, struct link, node)
        if (link->state == LINK_LEAVING && !link->works.first && !link->instructions.first) {
            arbitrator->leaving--;
            link_signal(link, MESSAGE_CLOSE, 0);
            link_close(link);
        }
}
