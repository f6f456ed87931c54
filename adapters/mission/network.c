/* The key `network`: the links between the simulator's hosts. */
#include "model.h"

#include <string.h>

#define QUALITY_KEYS "bandwidth", "loss", "repeat", "jitter"

typedef struct host_link {
    const char *ends[2];
    ckit_time latency;
    ckit_link_quality quality;
    bool has_quality;
} host_link;

struct mission_network {
    const ckit_config *node;
    host_link others; /* and the defaults of those that are listed */
    ckit_time spread;
    bool only_links;
    size_t link_count;
    host_link links[];
};

/* ---- Reading ---- */

/* `0.2` or `20%`. */
static void read_chance(ckit_mission *mission, const ckit_config *node, double *chance)
{
    const char *text = ckit_config_text(node), *percent = text ? strchr(text, '%') : NULL;
    const char *number =
        percent && !percent[1] ? mission_copy_text(mission, text, (size_t)(percent - text)) : text;
    ckit_config_kind kind = number ? mission_scalar_kind(number) : CKIT_CONFIG_NULL;
    double value = kind == CKIT_CONFIG_INT || kind == CKIT_CONFIG_FLOAT
                       ? mission_scalar_number(number) / (percent ? 100 : 1)
                       : -1;
    if (value >= 0 && value <= 1)
        *chance = value;
    else
        mission_expected(mission, node, "a chance from 0 to 1, such as 0.2 or 20%");
}

static void read_settings(ckit_mission *mission, const ckit_config *node, host_link *link)
{
    static const char *const keys[] = {QUALITY_KEYS};
    ckit_link_quality *quality = &link->quality;
    ckit_config_duration(mission, ckit_config_get(node, "latency"), &link->latency);
    ckit_config_duration(mission, ckit_config_get(node, "jitter"), &quality->jitter);
    ckit_config_number(mission, ckit_config_get(node, "bandwidth"), 1, &quality->bandwidth);
    read_chance(mission, ckit_config_get(node, "loss"), &quality->loss);
    read_chance(mission, ckit_config_get(node, "repeat"), &quality->repeat);
    link->has_quality = false;
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (ckit_config_get(node, keys[i])) {
            link->has_quality = true;
            mission->fallible = node;
        }
}

static void read_link(ckit_mission *mission, const ckit_config *node, host_link *link)
{
    static const char *const keys[] = {"between", "latency", QUALITY_KEYS, NULL};
    if (ckit_config_kind_of(node) == CKIT_CONFIG_LIST) {
        mission_read_ends(mission, node, false, link->ends);
    } else if (ckit_config_map(mission, node, keys)) {
        read_settings(mission, node, link);
        mission_read_ends(mission, ckit_config_require(mission, node, "between"), false,
                          link->ends);
    }
}

static bool outlasts_the_lease(const ckit_mission *mission, const host_link *link)
{
    ckit_time lease = ckit_mission_kit_options(mission).lease;

    return lease > 0 && link->latency >= lease - link->latency;
}

static void warn_of_slow_links(ckit_mission *mission, const struct mission_network *network)
{
    bool slow = !network->only_links && outlasts_the_lease(mission, &network->others);

    for (size_t i = 0; i < network->link_count; i++)
        slow |= outlasts_the_lease(mission, &network->links[i]);
    if (slow)
        ckit_mission_warning(mission, network->node,
                             "a round trip takes the whole lease of %g s, so its hosts cannot stay "
                             "in contact; make `lease` about ten round trips",
                             (double)ckit_mission_kit_options(mission).lease / 1e9);
}

void mission_check_network(ckit_mission *mission, const ckit_config *node)
{
    static const char *const keys[] = {"latency",    "spread",     "links",
                                       "only_links", QUALITY_KEYS, NULL};
    if (!ckit_config_map(mission, node, keys))
        return;
    const ckit_config *links = ckit_config_get(node, "links");
    size_t count = ckit_config_list(mission, links) ? links->count : 0;
    struct mission_network *network =
        ckit_mission_allocate(mission, 1, sizeof *network + count * sizeof(host_link));
    if (!network)
        return;
    *network = (struct mission_network){
        .node = node, .others.latency = CKIT_MILLISECONDS(1), .link_count = count};
    read_settings(mission, node, &network->others);
    ckit_config_duration(mission, ckit_config_get(node, "spread"), &network->spread);
    ckit_config_bool(mission, ckit_config_get(node, "only_links"), &network->only_links);
    for (size_t i = 0; i < count && !mission->out_of_memory; i++) {
        network->links[i] = network->others;
        read_link(mission, &links->items[i], &network->links[i]);
    }
    mission->network = network;
    warn_of_slow_links(mission, network);
}

/* ---- Starting ---- */

static ckit_status set_quality(ckit *kit, const host_link *link)
{
    return link->has_quality
               ? ckit_sim_set_quality(kit, link->ends[0], link->ends[1], &link->quality)
               : CKIT_OK;
}

ckit_status mission_start_network(ckit_mission *mission)
{
    const struct mission_network *network = mission->network;
    ckit *kit = mission->kit;
    if (!network)
        return CKIT_OK;
    if (ckit_loop_of(kit)) {
        ckit_mission_warning(mission, network->node,
                             "`network` is for the simulator, and does nothing in real time");
        return CKIT_OK;
    }
    ckit_status status = ckit_sim_set_latency(
        kit, network->only_links ? CKIT_FOREVER : network->others.latency, network->spread);
    if (status == CKIT_OK)
        status = set_quality(kit, &network->others);
    for (size_t i = 0; status == CKIT_OK && i < network->link_count; i++) {
        const host_link *link = &network->links[i];
        status = ckit_sim_set_link(kit, link->ends[0], link->ends[1], link->latency);
        if (status == CKIT_OK)
            status = set_quality(kit, link);
    }
    return mission_blame(mission, network->node, status);
}
