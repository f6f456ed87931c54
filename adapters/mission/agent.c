/* The keys of an agent: its teams, its own role and its other roles. */
#include "model.h"

#include <stdlib.h>
#include <string.h>

#define ROLE_KEYS "facts", "goals", "slots", "planner"

enum { MAX_SLOTS = 1000000 };

/* ---- Teams ---- */

/* Reads a count or `all`, and returns its end. NULL if there is neither. */
static const char *read_bound(const char *text, uint32_t *bound)
{
    if (strncmp(text, "all", strlen("all")) == 0) {
        *bound = CKIT_ALL;
        return text + strlen("all");
    }
    size_t digits = strspn(text, "0123456789");
    unsigned long long count = digits ? strtoull(text, NULL, 10) : 0;
    *bound = (uint32_t)count;
    return count >= 1 && count < CKIT_ALL ? text + digits : NULL;
}

bool mission_read_team_size(ckit_mission *mission, const ckit_config *node, ckit_team *size)
{
    const char *text = ckit_config_text(node);
    const char *end = text ? read_bound(text, &size->min) : NULL;
    size->max = size->min;
    if (end && strncmp(end, "..", 2) == 0)
        end = read_bound(end + 2, &size->max);
    return (end && !*end && size->min <= size->max) ||
           mission_expected(mission, node, "a team's size, such as 2, all, 2..4 or 1..all");
}

static uint32_t least_size(const mission_team *team)
{
    return team->size.min == CKIT_ALL ? 1 : team->size.min;
}

static void check_team_fits(ckit_mission *mission, const mission_definition *group,
                            const mission_team *team)
{
    uint32_t needed = least_size(team);
    for (uint32_t i = 0; i < group->agent_count; i++) {
        const mission_agent *agent = mission_agent_at(mission, group->first_agent + i);
        if (agent->member_count >= needed)
            continue;
        /* A planner can have agents join. */
        (mission->has_planner ? ckit_mission_warning : ckit_mission_error)(
            mission, team->node,
            "the team for %s is larger than its group: it needs %u, and %s has %u member%s; add "
            "members or make the team smaller",
            team->task, needed, agent->name, agent->member_count,
            agent->member_count == 1 ? "" : "s");
        return;
    }
}

static void check_teams(ckit_mission *mission, mission_definition *group)
{
    const ckit_config *node = ckit_config_get(group->node, "team");
    if (!ckit_config_map(mission, node, NULL))
        return;
    group->teams = ckit_mission_allocate(mission, node->count, sizeof *group->teams);
    for (size_t i = 0; group->teams && i < node->count; i++) {
        const ckit_config *key = ckit_config_key(node, i);
        mission_team team = {.task = mission_read_bare_name(mission, key, "task"),
                             .node = ckit_config_item(node, i)};
        if (!mission_read_team_size(mission, team.node, &team.size) || !team.task)
            continue;
        check_team_fits(mission, group, &team);
        mission_demand_team(mission, key, ckit_string(mission->kit, team.task), group->first_agent,
                            least_size(&team));
        group->teams[group->team_count++] = team;
    }
}

/* ---- Roles ---- */

static void check_goals(ckit_mission *mission, const ckit_config *list, uint32_t owner,
                        mission_role *role)
{
    static const char *const keys[] = {"do", MISSION_GOAL_OPTIONS, NULL};
    if (!ckit_config_list(mission, list))
        return;
    role->goals = ckit_mission_allocate(mission, list->count, sizeof *role->goals);
    for (size_t i = 0; role->goals && i < list->count; i++) {
        if (ckit_config_map(mission, &list->items[i], keys))
            mission_check_goal(mission, &list->items[i], owner, &role->goals[role->goal_count++]);
        mission_drop_terms(mission);
    }
}

/* An action never comes back to the role that took it, and a planner that dies takes its role with
 * it. So a planner shares a role with no body, nor with the agent's own facts and goals. */
static void check_planner(ckit_mission *mission, const ckit_config *node, mission_role *role)
{
    mission_plug *plug = node ? mission_check_planner(mission, node) : NULL;
    if (plug && role->name && role->plugs)
        ckit_mission_error(mission, node,
                           "a planner cannot share a role with a body; give it a role of its own");
    else if (plug && role->name)
        role->plugs = plug;
    else if (plug && (role->planner = ckit_mission_allocate(mission, 1, sizeof *role)))
        *role->planner = (mission_role){.name = "planner", .plugs = plug, .slots = 1};
}

static void check_role(ckit_mission *mission, const ckit_config *node, uint32_t owner,
                       mission_role *role)
{
    int64_t slots = 1;
    ckit_config_int(mission, ckit_config_get(node, "slots"), 1, MAX_SLOTS, &slots);
    role->slots = slots;
    role->facts = ckit_config_get(node, "facts");
    mission_check_changes(mission, NULL, role->facts, NULL, NULL);
    check_goals(mission, ckit_config_get(node, "goals"), owner, role);
    mission->checked_role = role->name;
    mission_check_plugs(mission, node, CKIT_KEY_OF_ROLE, &role->plugs);
    check_planner(mission, ckit_config_get(node, "planner"), role);
    mission_drop_terms(mission);
}

/* An actuator is named by its name alone, so a role cannot share one with its fellows. */
static void check_role_name(ckit_mission *mission, const mission_definition *definition,
                            const ckit_config *key)
{
    const mission_agent *namesake = mission_find_agent(mission, key->text);
    if (namesake && namesake->definition == definition)
        ckit_mission_error(mission, key,
                           "\"%s\" is the name of the agent's own role; use another, or put these "
                           "keys on the agent",
                           key->text);
    else if (definition->own.planner && strcmp(key->text, definition->own.planner->name) == 0)
        ckit_mission_error(mission, key,
                           "the agent's `planner` is the role of that name; use another");
    else if (namesake && mission_is_member(mission, namesake, definition->first_agent))
        ckit_mission_error(mission, key, "\"%s\" is the name of a member; give the role another",
                           key->text);
}

static void check_roles(ckit_mission *mission, mission_definition *definition)
{
    const ckit_config *node = ckit_config_get(definition->node, "roles");
    if (!ckit_config_map(mission, node, NULL))
        return;
    definition->roles = ckit_mission_allocate(mission, node->count, sizeof *definition->roles);
    for (size_t i = 0; definition->roles && i < node->count; i++) {
        const ckit_config *key = ckit_config_key(node, i), *value = ckit_config_item(node, i);
        mission_role *role = &definition->roles[definition->role_count++];
        role->name = ckit_config_name(mission, key);
        check_role_name(mission, definition, key);
        if (ckit_config_map(mission, value, mission->role_keys))
            check_role(mission, value, definition->first_agent, role);
    }
}

static void check_definition(ckit_mission *mission, mission_definition *definition)
{
    if (!ckit_config_map(mission, definition->node, mission->agent_keys))
        return;
    mission->checked_definition = definition;
    ckit_config_name(mission, ckit_config_get(definition->node, "host"));
    check_role(mission, definition->node, definition->first_agent, &definition->own);
    check_roles(mission, definition);
    mission->checked_definition = NULL;
}

void mission_check_definitions(ckit_mission *mission)
{
    static const char *const role_keys[] = {ROLE_KEYS, NULL};
    static const char *const agent_keys[] = {"members", "team", "host", "roles", ROLE_KEYS, NULL};
    mission->role_keys = mission_list_keys(mission, role_keys, CKIT_KEY_OF_ROLE);
    mission->agent_keys = mission_list_keys(mission, agent_keys, CKIT_KEY_OF_ROLE);
    for (size_t i = 0; i < mission->definition_count && !mission->out_of_memory; i++)
        if (mission->definitions[i].agent_count > 0)
            check_definition(mission, &mission->definitions[i]);
    /* Teams come last, when it is known whether there is a planner. */
    for (size_t i = 0; i < mission->definition_count && !mission->out_of_memory; i++)
        if (mission->definitions[i].agent_count > 0)
            check_teams(mission, &mission->definitions[i]);
}

/* ---- Starting ---- */

static ckit_status start_agent(ckit_mission *mission, mission_agent *agent)
{
    const mission_definition *definition = agent->definition;
    const mission_role *own = &definition->own;
    ckit_status status = CKIT_OK;
    for (size_t i = 0; status == CKIT_OK && i < definition->team_count; i++) {
        const mission_team *team = &definition->teams[i];
        status = ckit_set_team(agent->handle, team->task, team->size);
        mission_blame(mission, team->node, status);
    }
    if (status == CKIT_OK && (own->facts || own->goal_count || own->plugs || agent->scripted))
        status = mission_start_role(mission, agent, own);
    if (status == CKIT_OK && own->planner)
        status = mission_start_role(mission, agent, own->planner);
    for (size_t i = 0; status == CKIT_OK && i < definition->role_count; i++)
        status = mission_start_role(mission, agent, &definition->roles[i]);
    return status;
}

ckit_status mission_start_agents(ckit_mission *mission, const char *host)
{
    ckit_status status = CKIT_OK;
    for (size_t i = 0; status == CKIT_OK && i < mission->agents.count; i++)
        if (mission_is_on(mission, mission_agent_at(mission, i), host))
            status = start_agent(mission, mission_agent_at(mission, i));
    return status;
}
