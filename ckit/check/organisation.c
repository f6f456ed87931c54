/* The model's agents, roles, memberships, team rules and offers. */
#include "model.h"

#include <stdlib.h>
#include <string.h>

struct model_agent *model_agent(struct checker *checker, const char *name)
{
    for (size_t i = checker->agents.count; i-- > 0;) {
        struct model_agent *agent = checker->agents.items[i];

        if (strcmp(agent->name, name) == 0)
            return agent;
    }
    model_fail(checker, "an event names the agent %s, which was never created", name);
    return NULL;
}

struct model_role *model_role(struct checker *checker, const char *agent, const char *name)
{
    /* An agent that is winding up may speak of its roles after another has taken its name. */
    for (size_t i = checker->agents.count; i-- > 0;) {
        const struct model_agent *holder = checker->agents.items[i];

        if (strcmp(holder->name, agent) != 0)
            continue;
        for (size_t j = holder->roles.count; j-- > 0;) {
            struct model_role *role = holder->roles.items[j];

            if (strcmp(role->name, name) == 0)
                return role;
        }
    }
    model_fail(checker, "an event names the role %s of %s, which was never created", name, agent);
    return NULL;
}

bool model_is_within(const struct model_agent *agent, const struct model_agent *group)
{
    for (size_t i = 0; agent != group && i < agent->superiors.count; i++)
        if (model_is_within(agent->superiors.items[i], group))
            return true;
    return agent == group;
}

struct model_team model_team(const struct model_agent *group, const ckit_term *task)
{
    const char *name = ckit_name(task);

    for (size_t i = group->teams.count; name && i-- > 0;) {
        const struct model_team *team = group->teams.items[i];

        if (strcmp(team->task, name) == 0)
            return *team;
    }
    return (struct model_team){.size = {1, 1}};
}

bool model_role_offers(const struct model_role *role, const ckit_term *task)
{
    const char *name = ckit_name(task);

    for (size_t i = 0; name && i < role->offers.count; i++) {
        const ckit_term *offer = role->offers.items[i];

        if (ckit_kind_of(offer) == CKIT_STRING ? strcmp(ckit_name(offer), name) == 0
                                               : model_matches(offer, task))
            return true;
    }
    return false;
}

static void add_agent(struct checker *checker, const ckit_event *event)
{
    struct model_agent *agent = model_new(checker, &checker->agents, sizeof *agent);

    if (!agent)
        return;
    agent->name = model_copy(checker, event->agent);
    agent->host = model_copy(checker, event->name ? event->name : event->agent);
}

static void add_role(struct checker *checker, const ckit_event *event)
{
    struct model_agent *agent = model_agent(checker, event->agent);

    for (size_t i = 0; agent && i < agent->roles.count; i++) {
        struct model_role *known = agent->roles.items[i];

        if (!known->gone && strcmp(known->name, event->role) == 0) {
            known->slots = (size_t)event->number;
            return;
        }
    }

    struct model_role *role = agent ? model_new(checker, &agent->roles, sizeof *role) : NULL;

    if (!role)
        return;
    role->name = model_copy(checker, event->role);
    role->agent = agent;
    role->slots = (size_t)event->number;
}

static void retire_role(struct checker *checker, struct model_role *role)
{
    if (!role)
        return;
    role->gone = true;
    while (role->offers.count)
        ckit_release(checker->kit, role->offers.items[--role->offers.count]);
    model_forget_facts(checker, role);
}

static void part(struct model_agent *group, struct model_agent *member)
{
    model_remove(&group->members, member);
    model_remove(&member->superiors, group);
}

static void retire_agent(struct checker *checker, struct model_agent *agent)
{
    if (!agent)
        return;
    agent->gone = true;
    for (size_t i = 0; i < agent->roles.count; i++)
        retire_role(checker, agent->roles.items[i]);
    while (agent->members.count)
        part(agent, agent->members.items[agent->members.count - 1]);
    while (agent->superiors.count)
        part(agent->superiors.items[agent->superiors.count - 1], agent);
}

/* A member that is out of contact counts as having left, until it is in contact again. */
static void change_membership(struct checker *checker, const ckit_event *event, bool joins)
{
    struct model_agent *member = model_agent(checker, event->agent);

    for (size_t i = member ? member->superiors.count : 0; i-- > 0;) {
        struct model_agent *superior = member->superiors.items[i];

        if (strcmp(superior->name, event->peer) == 0)
            part(superior, member);
    }

    if (member && event->flags & CKIT_FLAG_FORM)
        member->is_coalition = true;

    struct model_agent *group = member && joins ? model_agent(checker, event->peer) : NULL;
    if (!group || member->gone || group->gone)
        return;
    if (model_is_within(group, member))
        model_fail(checker, "%s joined %s, which closes a cycle", member->name, group->name);
    else if (model_add(checker, &group->members, member))
        model_add(checker, &member->superiors, group);
}

static void set_team(struct checker *checker, const ckit_event *event)
{
    struct model_agent *group = model_agent(checker, event->agent);
    struct model_team *team = group ? model_new(checker, &group->teams, sizeof *team) : NULL;

    if (team)
        *team = (struct model_team){model_copy(checker, ckit_name(event->term)), event->team,
                                    checker->events};
}

static void change_offer(struct checker *checker, const ckit_event *event)
{
    struct model_role *role = model_role(checker, event->agent, event->role);

    if (!role)
        return;
    for (size_t i = role->offers.count; i-- > 0;) {
        const ckit_term *offer = role->offers.items[i];

        if (ckit_compare(offer, event->term) == 0) {
            model_remove(&role->offers, offer);
            ckit_release(checker->kit, offer);
        }
    }
    if (event->kind == CKIT_EVENT_OFFER && model_add(checker, &role->offers, (void *)event->term))
        ckit_keep(event->term);
}

void model_follow_organisation(struct checker *checker, const ckit_event *event)
{
    switch (event->kind) {
    case CKIT_EVENT_AGENT:
        add_agent(checker, event);
        break;
    case CKIT_EVENT_AGENT_GONE:
        retire_agent(checker, model_agent(checker, event->agent));
        break;
    case CKIT_EVENT_ROLE:
        add_role(checker, event);
        break;
    case CKIT_EVENT_ROLE_GONE:
        retire_role(checker, model_role(checker, event->agent, event->role));
        break;
    case CKIT_EVENT_JOINED:
    case CKIT_EVENT_LEFT:
        change_membership(checker, event,
                          event->kind == CKIT_EVENT_JOINED && !(event->flags & CKIT_FLAG_AWAITED));
        break;
    case CKIT_EVENT_CONTACT:
        if (event->flags & CKIT_FLAG_ABOVE)
            change_membership(checker, event, strcmp(event->name, "made") == 0);
        break;
    case CKIT_EVENT_TEAM:
        set_team(checker, event);
        break;
    case CKIT_EVENT_OFFER:
    case CKIT_EVENT_WITHDRAWN:
        change_offer(checker, event);
        break;
    default:
        break;
    }
}

static void empty_agent(struct checker *checker, struct model_agent *agent)
{
    for (size_t i = 0; i < agent->roles.count; i++) {
        struct model_role *role = agent->roles.items[i];

        retire_role(checker, role);
        free(role->name);
        free(role->offers.items);
        free(role->actions.items);
    }
    for (size_t i = 0; i < agent->teams.count; i++)
        free(((struct model_team *)agent->teams.items[i])->task);
    model_free_all(&agent->roles);
    model_free_all(&agent->teams);
    free(agent->members.items);
    free(agent->superiors.items);
    model_free_all(&agent->silent);
    free(agent->name);
    free(agent->host);
}

void model_free_organisation(struct checker *checker)
{
    for (size_t i = 0; i < checker->agents.count; i++)
        empty_agent(checker, checker->agents.items[i]);
    model_free_all(&checker->agents);
}
