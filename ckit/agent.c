/* Agents and their membership: the first half of ckit/agent.h. */
#include "agent.h"

#include "ascent.h"
#include "directory.h"
#include "edges/contact.h"
#include "edges/join.h"
#include "edges/membership.h"
#include "execution/offer.h"
#include "request.h"
#include "require.h"

ckit_agent *ckit_agent_find(ckit *kit, const char *name)
{
    const ckit_term *known =
        name && !kit_store(kit)->exhausted ? term_find_string(kit_store(kit), name) : NULL;
    ckit_agent *agent = known ? directory_find(known) : NULL;

    return agent && agent->presence != AGENT_VISITING ? agent : NULL;
}

bool ckit_agent_is_here(const ckit_agent *agent)
{
    return agent_is_here(agent);
}

const char *ckit_agent_host(const ckit_agent *agent)
{
    return term_text(agent->arbitrator.host);
}

const char *ckit_agent_name(const ckit_agent *agent)
{
    return term_text(agent->arbitrator.name);
}

ckit *ckit_agent_kit(const ckit_agent *agent)
{
    return agent->arbitrator.context->kit;
}

/* Whether it is this call's business to make what is on that host. */
static bool is_home(const ckit *kit, const ckit_term *host)
{
    return kit->hosts.home ? host == kit->hosts.home : !station_is(&kit->hosts, host, STATION_DOWN);
}

static ckit_agent *create(ckit *kit, const char *text, const ckit_agent_options *options)
{
    const ckit_term *name = require_name(kit, text, "an agent's name"), *host;

    if (!name || !optional_name(kit, options ? options->host : NULL, "a host's name", &host))
        return NULL;
    if (!host && kit->hosts.home != name)
        host = kit->hosts.home;

    const ckit_agent *known = directory_find(name);
    bool here = is_home(kit, host ? host : name);
    if (known && (agent_is_here(known) || (known->presence == AGENT_ELSEWHERE && !here))) {
        FAIL(kit, CKIT_EXISTS, "there is an agent named %s already", brief(name).text);
        return NULL;
    }
    return here ? directory_add_here(kit, name, host)
                : directory_add_elsewhere(kit, name, host ? host : name);
}

ckit_agent *ckit_agent_create(ckit *kit, const char *name, const ckit_agent_options *options)
{
    RETURN_GUARDED(kit, CHANGES_KIT, ckit_agent *, create(kit, name, options), NULL);
}

void agent_retire(ckit_agent *agent)
{
    bool here = agent_is_here(agent);

    TREE_EACH (role, &agent->roles, ckit_role, in_agent)
        kit_close_role(role);
    directory_remove(ckit_agent_kit(agent), agent);
    if (here)
        arbitrator_retire(&agent->arbitrator);
}

static ckit_status retire_guarded(ckit_agent *agent)
{
    RETURN_STATUS(ckit_agent_kit(agent), (agent_retire(agent), true));
}

void ckit_agent_destroy(ckit_agent *agent)
{
    if (agent)
        retire_guarded(agent);
}

/* ---- Membership ---- */

static bool is_new_member(ckit *kit, const ckit_agent *member, const ckit_term *group)
{
    membership_leave_dissolved(&member->arbitrator, group);
    return !membership_find(&member->arbitrator, group) ||
           FAIL(kit, CKIT_EXISTS, "%s is a member of %s already, or is joining it",
                brief(member->arbitrator.name).text, brief(group).text);
}

static bool is_made_here(const ckit *kit, const ckit_agent *agent)
{
    return agent_is_here(agent) && is_home(kit, agent->arbitrator.host);
}

static bool closes_no_cycle(ckit *kit, const ckit_agent *group, const ckit_agent *member)
{
    const ckit_term *path = ascent_find_path(&member->arbitrator, &group->arbitrator);

    if (path)
        join_describe_cycle(path, &kit->error);
    return !path;
}

static void expect(ckit *kit, struct arbitrator *end, enum link_side side,
                   const struct arbitrator *peer)
{
    contact_expect(end, side, peer->name, station_lease(kit, end->host, peer->host));
}

static bool add_member(ckit *kit, ckit_agent *group, ckit_agent *member)
{
    struct arbitrator *above = &group->arbitrator, *below = &member->arbitrator;

    if (ckit_agent_kit(member) != kit)
        return FAIL(kit, CKIT_INVALID, "the group and the member are in different kits");

    bool upper = is_made_here(kit, group), lower = is_made_here(kit, member);
    if ((lower && !is_new_member(kit, member, above->name)) ||
        (upper && lower && !closes_no_cycle(kit, group, member)))
        return false;
    if (!kit->context.lease || above->host == below->host) {
        if (upper && lower)
            membership_add(above, below);
        return true;
    }
    if (upper && !membership_find_member(above, below->name))
        expect(kit, above, LINK_TO_MEMBER, below);
    if (lower)
        expect(kit, below, LINK_TO_SUPERIOR, above);
    return true;
}

ckit_status ckit_add_member(ckit_agent *group, ckit_agent *member)
{
    RETURN_STATUS(ckit_agent_kit(group), add_member(guarded, group, member));
}

/* Returns false if the group is to be joined by a link within the kit. */
static bool join_afar(ckit_agent *agent, const ckit_term *group, const ckit_term *host,
                      ckit_id request)
{
    ckit *kit = ckit_agent_kit(agent);
    struct arbitrator *member = &agent->arbitrator;

    if (!kit->context.lease || host == member->host)
        return false;
    contact_join(member, group, station_lease(kit, member->host, host), request);
    return true;
}

void agent_join_briskly(ckit_agent *agent, const ckit_term *group, const ckit_term *host,
                        ckit_id request)
{
    ckit_agent *near = directory_find_on(group, host);

    if (membership_find(&agent->arbitrator, group) || join_afar(agent, group, host, request) ||
        !near)
        return;

    struct link *link = link_open(&near->arbitrator, &agent->arbitrator, NULL);
    join_open(link, request);
    join_search(link);
}

static bool join(ckit *kit, ckit_agent *agent, const char *text, ckit_role *role, ckit_join_fn fn,
                 void *context)
{
    const ckit_term *name = require_name(kit, text, "a group's name");

    if (!name || !require_here(agent))
        return false;

    ckit_agent *group = directory_find(name);
    if (!group || (!agent_is_here(group) && group->arbitrator.host == agent->arbitrator.host))
        return FAIL(kit, CKIT_NOT_FOUND, "there is no agent named %s", brief(name).text);
    if (!is_new_member(kit, agent, name))
        return false;

    struct request *request = request_create(kit, role, REQUEST_JOIN, context);
    request->joined = fn;
    if (!join_afar(agent, name, group->arbitrator.host, request->id))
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

    if (!name || !require_here(agent))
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

    if (!name || !require_team(kit, team, name))
        return false;
    if (is_made_here(kit, group))
        trade_set_team(&group->arbitrator, name, team);
    return true;
}

ckit_status ckit_set_team(ckit_agent *group, const char *task, ckit_team team)
{
    RETURN_STATUS(ckit_agent_kit(group), set_team(guarded, group, task, team));
}
