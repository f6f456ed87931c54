/* Agents and their membership: the first half of ckit/agent.h. */
#include "edges/join.h"
#include "edges/membership.h"
#include "execution/offer.h"
#include "request.h"
#include "require.h"

static int name_order(const void *name, const struct tree_node *node)
{
    return ckit_compare(name, OWNER(node, ckit_agent, node)->arbitrator.name);
}

ckit_agent *kit_find_agent(const ckit *kit, const ckit_term *name)
{
    return TREE_FIND(&kit->agents, name, name_order, ckit_agent, node);
}

ckit_agent *ckit_agent_find(ckit *kit, const char *name)
{
    const ckit_term *known =
        name && !kit_store(kit)->exhausted ? term_find_string(kit_store(kit), name) : NULL;
    return known ? kit_find_agent(kit, known) : NULL;
}

const char *ckit_agent_name(const ckit_agent *agent)
{
    return term_text(agent->arbitrator.name);
}

ckit *ckit_agent_kit(const ckit_agent *agent)
{
    return agent->arbitrator.context->kit;
}

static ckit_agent *create(ckit *kit, const char *text, const ckit_agent_options *options)
{
    const ckit_term *name = require_name(kit, text, "an agent's name"), *host;

    if (!name || !optional_name(kit, options ? options->host : NULL, "a host's name", &host))
        return NULL;
    if (kit_find_agent(kit, name)) {
        FAIL(kit, CKIT_EXISTS, "there is an agent named %s already", brief(name).text);
        return NULL;
    }

    ckit_agent *agent = NEW(kit_store(kit), ckit_agent);
    arbitrator_init(&agent->arbitrator, &kit->context, name, host);
    tree_insert(&kit->agents, &agent->node, name, name_order);
    return agent;
}

ckit_agent *ckit_agent_create(ckit *kit, const char *name, const ckit_agent_options *options)
{
    RETURN_GUARDED(kit, CHANGES_KIT, ckit_agent *, create(kit, name, options), NULL);
}

static bool retire(ckit *kit, ckit_agent *agent)
{
    tree_remove(&kit->agents, &agent->node);
    arbitrator_retire(&agent->arbitrator);
    return true;
}

static ckit_status retire_guarded(ckit *kit, ckit_agent *agent)
{
    RETURN_STATUS(kit, retire(kit, agent));
}

void ckit_agent_destroy(ckit_agent *agent)
{
    if (!agent || !kit_admits(ckit_agent_kit(agent), CHANGES_KIT))
        return;
    TREE_EACH (role, &agent->roles, ckit_role, in_agent)
        ckit_role_destroy(role);
    retire_guarded(ckit_agent_kit(agent), agent);
}

/* ---- Cycles among agents that are all in this kit ---- */

/* An agent that the search has reached, and the one below from which it did. */
struct visit {
    struct tree_node node;
    struct list_node queued;
    const struct arbitrator *arbitrator;
    const struct visit *below;
};

struct ascent {
    struct store *store;
    struct tree seen;
    struct list queue;
};

static int visit_order(const void *arbitrator, const struct tree_node *node)
{
    return COMPARE(((const struct arbitrator *)arbitrator)->incarnation,
                   OWNER(node, struct visit, node)->arbitrator->incarnation);
}

static void reach(struct ascent *ascent, const struct arbitrator *arbitrator,
                  const struct visit *below)
{
    if (tree_find(&ascent->seen, arbitrator, visit_order))
        return;

    struct visit *visit = NEW(ascent->store, struct visit);
    visit->arbitrator = arbitrator;
    visit->below = below;
    tree_insert(&ascent->seen, &visit->node, arbitrator, visit_order);
    list_add(&ascent->queue, &visit->queued);
}

static const ckit_term *path_down_from(struct store *store, const struct visit *visit)
{
    term_array names = {0};

    for (; visit; visit = visit->below)
        terms_push(store, &names, visit->arbitrator->name);

    const ckit_term *path = term_list(store, names.count, names.items);
    terms_free(store, &names);
    return path;
}

/* The list of agents from `top` down to `bottom`, or NULL if `top` is not above it. Joins that are
 * under way count as made. */
static const ckit_term *find_path(const struct arbitrator *top, const struct arbitrator *bottom)
{
    struct ascent ascent = {.store = store_of(top)};
    const struct visit *visit;

    reach(&ascent, bottom, NULL);
    while ((visit = LIST_POP(&ascent.queue, struct visit, queued)) && visit->arbitrator != top)
        TREE_EACH (link, &visit->arbitrator->superiors, struct link, node)
            if (link->state != LINK_LEAVING)
                reach(&ascent, link_at(top->context, link->peer_port)->arbitrator, visit);

    const ckit_term *path = visit ? path_down_from(ascent.store, visit) : NULL;
    TREE_EACH (seen, &ascent.seen, struct visit, node) {
        tree_remove(&ascent.seen, &seen->node);
        DELETE(ascent.store, seen);
    }
    return path;
}

static bool could_be_above(const struct arbitrator *member, const struct arbitrator *group)
{
    TREE_EACH (link, &member->constituents, struct link, node)
        if (link->side == LINK_TO_MEMBER)
            return true;
    return member == group;
}

/* ---- Membership ---- */

static bool is_new_member(ckit *kit, const ckit_agent *member, const ckit_term *group)
{
    return !membership_find(&member->arbitrator, group) ||
           FAIL(kit, CKIT_EXISTS, "%s is a member of %s already, or is joining it",
                brief(member->arbitrator.name).text, brief(group).text);
}

static bool add_member(ckit *kit, ckit_agent *group, ckit_agent *member)
{
    struct arbitrator *above = &group->arbitrator, *below = &member->arbitrator;

    if (ckit_agent_kit(member) != kit)
        return FAIL(kit, CKIT_INVALID, "the group and the member are in different kits");
    if (!is_new_member(kit, member, above->name))
        return false;

    const ckit_term *path = could_be_above(below, above) ? find_path(below, above) : NULL;
    if (path)
        join_describe_cycle(path, &kit->error);
    else
        membership_add(above, below);
    return !path;
}

ckit_status ckit_add_member(ckit_agent *group, ckit_agent *member)
{
    RETURN_STATUS(ckit_agent_kit(group), add_member(guarded, group, member));
}

static bool join(ckit *kit, ckit_agent *agent, const char *text, ckit_role *role, ckit_join_fn fn,
                 void *context)
{
    const ckit_term *name = require_name(kit, text, "a group's name");

    if (!name)
        return false;

    ckit_agent *group = kit_find_agent(kit, name);
    if (!group)
        return FAIL(kit, CKIT_NOT_FOUND, "there is no agent named %s", brief(name).text);
    if (!is_new_member(kit, agent, name))
        return false;

    struct request *request = request_create(kit, role, REQUEST_JOIN, context);
    request->joined = fn;
    join_start(&agent->arbitrator, &group->arbitrator, request->id);
    return true;
}

ckit_status ckit_join(ckit_agent *agent, const char *group, const ckit_join_options *options,
                      ckit_join_fn fn, void *context)
{
    RETURN_STATUS(ckit_agent_kit(agent),
                  join(guarded, agent, group, options ? options->role : NULL, fn, context));
}

static bool leave(ckit *kit, ckit_agent *agent, const char *text)
{
    const ckit_term *name = require_name(kit, text, "a group's name");

    if (!name)
        return false;

    struct link *link = membership_find(&agent->arbitrator, name);
    if (!link)
        return FAIL(kit, CKIT_NOT_FOUND, "%s is not a member of %s",
                    brief(agent->arbitrator.name).text, brief(name).text);
    membership_leave(link, "it left the group");
    return true;
}

ckit_status ckit_leave(ckit_agent *agent, const char *group)
{
    RETURN_STATUS(ckit_agent_kit(agent), leave(guarded, agent, group));
}

static bool set_team(ckit *kit, ckit_agent *group, const char *task, ckit_team team)
{
    const ckit_term *name = require_name(kit, task, "a task's name");

    if (!name)
        return false;
    if (team.min == 0 || team.min > team.max)
        return FAIL(kit, CKIT_INVALID,
                    "the team for %s needs a minimum of at least 1, and a maximum "
                    "no less than that",
                    brief(name).text);
    trade_set_team(&group->arbitrator, name, team);
    return true;
}

ckit_status ckit_set_team(ckit_agent *group, const char *task, ckit_team team)
{
    RETURN_STATUS(ckit_agent_kit(group), set_team(guarded, group, task, team));
}
