/* Who is a member of whom: memberships, cycles, and the hosts that members inherit. */
#include "model.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PATH_NAMES = 12, MAX_PATH_NAME_BYTES = 120 };

/* ---- Memberships ---- */

void mission_add_membership(ckit_mission *mission, mission_membership membership)
{
    mission_membership *added = mission_add(mission, &mission->memberships, sizeof *added);
    if (added)
        *added = membership;
}

static void read_members(ckit_mission *mission, const mission_definition *group,
                         struct array *members)
{
    const ckit_config *list = ckit_config_get(group->node, "members");
    if (!ckit_config_list(mission, list) || group->agent_count == 0)
        return;
    for (size_t i = 0; i < list->count; i++) {
        const ckit_config *node = &list->items[i];
        members->count = 0;
        mission_read_agents(mission, node, members);
        if (!mission_count_references(mission, node,
                                      (uint64_t)members->count * (group->agent_count - 1)))
            return;
        const uint32_t *indices = members->items;
        for (size_t m = 0; m < members->count; m++)
            for (uint32_t g = 0; g < group->agent_count; g++)
                mission_add_membership(
                    mission, (mission_membership){indices[m], group->first_agent + g, node, false});
    }
}

static int by_pair(const void *left, const void *right)
{
    const mission_membership *a = left, *b = right;
    return a->member != b->member ? ORDER_OF(a->member, b->member) : ORDER_OF(a->group, b->group);
}

static int by_pair_and_place(const void *left, const void *right)
{
    const mission_membership *a = left, *b = right;
    int order = by_pair(a, b);
    if (order == 0)
        order = ORDER_OF(a->later, b->later);
    if (order == 0)
        order = ORDER_OF(a->node->line, b->node->line);
    return order ? order : ORDER_OF(a->node->column, b->node->column);
}

/* Sorts the memberships, keeps one for each pair, and gives each agent its own. */
static void index_memberships(ckit_mission *mission)
{
    array_sort(&mission->memberships, sizeof(mission_membership), by_pair_and_place);
    mission_membership *all = mission->memberships.items;
    const ckit_config *reported = NULL;
    size_t kept = 0;
    for (size_t i = 0; i < mission->memberships.count; i++) {
        mission_agent *member = mission_agent_at(mission, all[i].member);
        if (kept == 0 || by_pair(&all[kept - 1], &all[i]) != 0) {
            if (member->superior_count++ == 0)
                member->first_membership = kept;
            mission_agent_at(mission, all[i].group)->member_count++;
            all[kept++] = all[i];
        } else if (!all[i].later && all[i].node != reported) {
            reported = all[i].node;
            ckit_mission_error(mission, reported, "\"%s\" is listed twice in this group; keep one",
                               member->name);
        }
    }
    mission->memberships.count = kept;
}

bool mission_is_member(const ckit_mission *mission, const mission_agent *member, size_t group)
{
    mission_membership wanted = {.member = member - mission_agent_at(mission, 0), .group = group};
    return array_find(&mission->memberships, &wanted, sizeof wanted, by_pair) != NULL;
}

/* ---- Cycles and order ---- */

/* A depth-first search upwards, with a stack of its own because a chain can be as long as the
 * mission. An agent is finished after all its superiors, which is the order from the top down. */
typedef struct climb {
    struct climb_step {
        uint32_t agent, superiors_tried;
    } * path;
    uint32_t *place; /* by agent: 1 + its index in the path, FINISHED, or 0 before its turn */
    uint32_t depth, finished;
} climb;

#define FINISHED UINT32_MAX

/* The membership by which the search left the agent that is `back` steps from the path's end. */
static const mission_membership *step_taken(const ckit_mission *mission, const climb *search,
                                            size_t back)
{
    const struct climb_step *step = &search->path[search->depth - 1 - back];
    return mission_superior(mission, mission_agent_at(mission, step->agent),
                            step->superiors_tried - 1);
}

/* The path ends in a cycle of that length. The blame goes to the membership written last. */
static void report_cycle(ckit_mission *mission, const climb *search, size_t length)
{
    size_t last = 0;
    for (size_t i = 1; i < length && mission->reported[CKIT_ERROR] < CKIT_MAX_MISSION_DIAGNOSTICS;
         i++)
        if (step_taken(mission, search, i)->node->line >
            step_taken(mission, search, last)->node->line)
            last = i;
    char path[(MAX_PATH_NAMES + 1) * (MAX_PATH_NAME_BYTES + sizeof " > ")] = "";
    for (size_t i = 0, used = 0; i < length; i++) {
        uint32_t member = step_taken(mission, search, (last + i) % length)->member;
        const char *name = mission_agent_at(mission, member)->name;
        if (i == MAX_PATH_NAMES / 2 && length > MAX_PATH_NAMES) {
            name = "...";
            i = length - MAX_PATH_NAMES / 2 - 1;
        }
        used += (size_t)snprintf(path + used, sizeof path - used, "%s > ",
                                 strlen(name) <= MAX_PATH_NAME_BYTES ? name : "...");
    }
    const mission_membership *closing = step_taken(mission, search, last);
    ckit_mission_error(mission, closing->node,
                       "the members form a cycle, %s%s; no agent can be its own superior", path,
                       mission_agent_at(mission, closing->member)->name);
}

static void enter(climb *search, uint32_t agent)
{
    search->path[search->depth++] = (struct climb_step){.agent = agent};
    search->place[agent] = search->depth;
}

static void climb_from(ckit_mission *mission, climb *search, uint32_t start)
{
    enter(search, start);
    while (search->depth > 0) {
        struct climb_step *step = &search->path[search->depth - 1];
        const mission_agent *agent = mission_agent_at(mission, step->agent);
        if (step->superiors_tried == agent->superior_count) {
            search->place[step->agent] = FINISHED;
            mission->top_down[search->finished++] = step->agent;
            search->depth--;
            continue;
        }
        const mission_membership *up = mission_superior(mission, agent, step->superiors_tried++);
        if (up->later || search->place[up->group] == FINISHED)
            continue;
        if (search->place[up->group] == 0)
            enter(search, up->group);
        else
            report_cycle(mission, search, search->depth - search->place[up->group] + 1);
    }
}

static bool order_top_down(ckit_mission *mission)
{
    size_t count = mission->agents.count;
    climb search = {.path = calloc(count + 1, sizeof *search.path),
                    .place = calloc(count + 1, sizeof *search.place)};
    mission->top_down = ckit_mission_allocate(mission, count, sizeof *mission->top_down);
    bool ready = search.path && search.place && mission->top_down;
    if (!ready)
        ckit_mission_no_memory(mission);
    for (uint32_t i = 0; ready && i < count; i++)
        if (search.place[i] == 0)
            climb_from(mission, &search, i);
    free(search.path);
    free(search.place);
    return ready;
}

/* ---- Hosts ---- */

static void inherit_host(ckit_mission *mission, mission_agent *agent)
{
    const ckit_config *own = ckit_config_get(agent->definition->node, "host");
    agent->host = ckit_config_text(own);
    for (uint32_t i = 0; !own && i < agent->superior_count; i++) {
        const mission_membership *up = mission_superior(mission, agent, i);
        const char *host = mission_agent_at(mission, up->group)->host;
        if (up->later || !host)
            continue;
        if (agent->host && strcmp(agent->host, host) != 0) {
            ckit_mission_error(mission, agent->definition->key,
                               "%s has superiors on the hosts \"%s\" and \"%s\"; give it a `host`",
                               agent->definition->key->text, agent->host, host);
            return;
        }
        agent->host = host;
    }
}

void mission_check_hierarchy(ckit_mission *mission)
{
    struct array members = {0};
    for (size_t i = 0; i < mission->definition_count; i++)
        read_members(mission, &mission->definitions[i], &members);
    free(members.items);
    index_memberships(mission);
    if (!order_top_down(mission))
        return;
    for (size_t i = 0; i < mission->agents.count; i++)
        inherit_host(mission, mission_agent_at(mission, mission->top_down[i]));
}

/* ---- Starting ---- */

/* On a restart an agent may have been destroyed, and a join may have taken the place of a link. */
static ckit_status join_superiors(ckit_mission *mission, const mission_agent *agent,
                                  const char *host)
{
    ckit_agent *member = agent->handle;
    ckit_status status = CKIT_OK;
    for (uint32_t i = 0; member && status == CKIT_OK && i < agent->superior_count; i++) {
        const mission_membership *up = mission_superior(mission, agent, i);
        ckit_agent *group = mission_agent_at(mission, up->group)->handle;
        if (up->later || !group)
            continue;
        status = ckit_add_member(group, member);
        status = host && status == CKIT_CYCLE ? CKIT_OK : mission_blame(mission, up->node, status);
    }
    return status;
}

ckit_status mission_start_hierarchy(ckit_mission *mission, const char *host)
{
    for (size_t i = 0; i < mission->agents.count; i++) {
        mission_agent *agent = mission_agent_at(mission, i);
        if (host && !mission_is_on(mission, agent, host)) {
            agent->handle = ckit_agent_find(mission->kit, agent->name);
            continue;
        }
        ckit_agent_options options = {.host = mission->options.host ? mission_host_of(agent)
                                                                    : agent->host};
        if (mission->variation.apart)
            options.host = mission->variation.apart(i, mission->variation.context);
        agent->handle = ckit_agent_create(mission->kit, agent->name, &options);
        if (!agent->handle)
            return mission_blame(mission, agent->definition->key,
                                 ckit_last_error(mission->kit)->status);
    }
    if (mission->variation.apart)
        return CKIT_OK;
    /* From the top down an agent joins before it has members, so the kit seeks no cycle. */
    ckit_status status = CKIT_OK;
    for (size_t i = 0; status == CKIT_OK && i < mission->agents.count; i++)
        status = join_superiors(mission, mission_agent_at(mission, mission->top_down[i]), host);
    return status;
}
