/* The key `network`: the delays between the simulator's hosts. */
#include "model.h"

#include <stdlib.h>
#include <string.h>

typedef struct host_link {
    const char *ends[2];
    ckit_time latency;
} host_link;

struct mission_network {
    const ckit_config *node;
    ckit_time latency, spread;
    size_t link_count;
    host_link links[];
};

static const char *const future_keys[] = {"bandwidth", "loss", NULL};

static int by_name(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Every host's name once, in order. An agent with no `host` is its own. */
static mission_array list_hosts(ckit_mission *mission)
{
    mission_array hosts = {0};
    for (size_t i = 0; i < mission->agents.count; i++) {
        const mission_agent *agent = mission_agent_at(mission, i);
        const char **name = mission_add(mission, &hosts, sizeof *name);
        if (name)
            *name = agent->host ? agent->host : agent->name;
    }
    mission_array_sort(&hosts, sizeof(const char *), by_name);
    const char **names = hosts.items;
    size_t kept = 0;
    for (size_t i = 0; i < hosts.count; i++)
        if (kept == 0 || strcmp(names[kept - 1], names[i]) != 0)
            names[kept++] = names[i];
    hosts.count = kept;
    return hosts;
}

static const char *read_host(ckit_mission *mission, const ckit_config *node,
                             const mission_array *hosts)
{
    const char *name = ckit_config_name(mission, node);
    if (!name || mission_array_find(hosts, &name, sizeof name, by_name))
        return name;
    const mission_agent *agent = mission_find_agent(mission, name);
    if (agent)
        ckit_mission_error(mission, node, "a link joins hosts, and %s is on \"%s\"; name that",
                           name, agent->host);
    else
        ckit_mission_unknown(mission, node, "host", name, hosts->items, hosts->count);
    return NULL;
}

static void read_link(ckit_mission *mission, const ckit_config *node, const mission_array *hosts,
                      host_link *link)
{
    static const char *const keys[] = {"between", "latency", NULL};
    if (!mission_check_keys(mission, node, keys, future_keys))
        return;
    ckit_config_duration(mission, ckit_config_require(mission, node, "latency"), &link->latency);
    const ckit_config *between = ckit_config_require(mission, node, "between");
    if (!ckit_config_list(mission, between))
        return;
    for (size_t i = 0; between->count == 2 && i < 2; i++)
        link->ends[i] = read_host(mission, &between->items[i], hosts);
    if (between->count != 2 ||
        (link->ends[0] && link->ends[1] && strcmp(link->ends[0], link->ends[1]) == 0))
        ckit_mission_error(mission, between, "a link is between two hosts, such as [base, field]");
}

void mission_check_network(ckit_mission *mission, const ckit_config *node)
{
    static const char *const keys[] = {"latency", "spread", "links", NULL};
    if (!mission_check_keys(mission, node, keys, future_keys))
        return;
    const ckit_config *links = ckit_config_get(node, "links");
    size_t count = ckit_config_list(mission, links) ? links->count : 0;
    struct mission_network *network =
        ckit_mission_allocate(mission, 1, sizeof *network + count * sizeof(host_link));
    if (!network)
        return;
    *network = (struct mission_network){node, CKIT_MILLISECONDS(1), 0, count};
    ckit_config_duration(mission, ckit_config_get(node, "latency"), &network->latency);
    ckit_config_duration(mission, ckit_config_get(node, "spread"), &network->spread);
    mission_array hosts = count ? list_hosts(mission) : (mission_array){0};
    for (size_t i = 0; i < count && !mission->out_of_memory; i++)
        read_link(mission, &links->items[i], &hosts, &network->links[i]);
    free(hosts.items);
    mission->network = network;
}

ckit_status mission_start_network(ckit_mission *mission)
{
    const struct mission_network *network = mission->network;
    if (!network)
        return CKIT_OK;
    if (ckit_loop_of(mission->kit)) {
        ckit_mission_warning(mission, network->node,
                             "`network` is for the simulator, and does nothing in real time");
        return CKIT_OK;
    }
    ckit_status status = ckit_sim_set_latency(mission->kit, network->latency, network->spread);
    for (size_t i = 0; status == CKIT_OK && i < network->link_count; i++) {
        const host_link *link = &network->links[i];
        status = ckit_sim_set_link(mission->kit, link->ends[0], link->ends[1], link->latency);
    }
    return mission_blame(mission, network->node, status);
}
