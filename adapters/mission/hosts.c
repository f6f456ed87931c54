/* The hosts that a mission's agents are on, and names that must be one of them. */
#include "model.h"

#include <string.h>

static int by_name(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Every host's name once, in order. It is made when it is first needed. */
static const struct array *all_hosts(ckit_mission *mission)
{
    struct array *hosts = &mission->hosts;
    if (hosts->count > 0)
        return hosts;
    for (size_t i = 0; i < mission->agents.count; i++) {
        const char **name = mission_add(mission, hosts, sizeof *name);
        if (name)
            *name = mission_host_of(mission_agent_at(mission, i));
    }
    array_sort(hosts, sizeof(const char *), by_name);
    const char **names = hosts->items;
    size_t kept = 0;
    for (size_t i = 0; i < hosts->count; i++)
        if (kept == 0 || strcmp(names[kept - 1], names[i]) != 0)
            names[kept++] = names[i];
    hosts->count = kept;
    return hosts;
}

static bool is_host(ckit_mission *mission, const char *name)
{
    return array_find(all_hosts(mission), &name, sizeof name, by_name) != NULL;
}

bool mission_is_on(const ckit_mission *mission, const mission_agent *agent, const char *host)
{
    host = host ? host : mission->options.host;
    return !host || strcmp(mission_host_of(agent), host) == 0;
}

const char *mission_read_host(ckit_mission *mission, const ckit_config *node, bool by_agent)
{
    const char *name = ckit_config_name(mission, node);
    if (!name || is_host(mission, name))
        return name;
    const mission_agent *agent = mission_find_agent(mission, name);
    if (agent && by_agent)
        return agent->host;
    if (agent)
        ckit_mission_error(mission, node, "a link joins hosts, and %s is on \"%s\"; name that",
                           name, agent->host);
    else
        ckit_mission_unknown(mission, node, "host", name, mission->hosts.items,
                             mission->hosts.count);
    return NULL;
}

bool mission_read_ends(ckit_mission *mission, const ckit_config *node, bool by_agent,
                       const char *ends[2])
{
    if (!ckit_config_list(mission, node))
        return false;
    for (size_t i = 0; i < 2; i++)
        ends[i] = node->count == 2 ? mission_read_host(mission, &node->items[i], by_agent) : NULL;
    if (node->count != 2)
        ckit_mission_error(mission, node, "a link is between two hosts, such as [base, field]");
    else if (ends[0] && ends[1] && strcmp(ends[0], ends[1]) == 0)
        ckit_mission_error(mission, node,
                           "a link is between two hosts, and both of these are on \"%s\"", ends[0]);
    else
        return ends[0] && ends[1];
    return false;
}

void mission_check_own_host(ckit_mission *mission)
{
    const char *host = mission->options.host;
    if (host && !is_host(mission, host))
        ckit_mission_unknown(mission, NULL, "host", host, mission->hosts.items,
                             mission->hosts.count);
}
