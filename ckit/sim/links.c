/* The functions of ckit/sim.h that shape the network. */
#include "require.h"
#include "sim/sim.h"

static bool set_latency(ckit *kit, ckit_time latency, ckit_time spread)
{
    if (!require_sim(kit) || !require_duration(kit, latency, "a latency") ||
        !require_duration(kit, spread, "a spread"))
        return false;
    flights_keep_order(&sim_of(kit)->flights);
    network_set_latency(&sim_of(kit)->network, latency, spread);
    return true;
}

ckit_status ckit_sim_set_latency(ckit *kit, ckit_time latency, ckit_time spread)
{
    RETURN_STATUS(kit, set_latency(kit, latency, spread));
}

bool require_hosts(ckit *kit, const char *a, const char *b, const ckit_term *hosts[2])
{
    hosts[0] = require_name(kit, a, "a host's name");
    hosts[1] = hosts[0] ? require_name(kit, b, "a host's name") : NULL;
    return hosts[1] != NULL;
}

static bool set_link(ckit *kit, const char *a, const char *b, ckit_time latency)
{
    const ckit_term *hosts[2];

    if (!require_sim(kit) || !require_duration(kit, latency, "a latency") ||
        !require_hosts(kit, a, b, hosts))
        return false;
    flights_keep_order(&sim_of(kit)->flights);
    network_set_link(&sim_of(kit)->network, hosts[0], hosts[1], latency);
    return true;
}

ckit_status ckit_sim_set_link(ckit *kit, const char *a, const char *b, ckit_time latency)
{
    RETURN_STATUS(kit, set_link(kit, a, b, latency));
}

static bool is_chance(double chance)
{
    return chance >= 0 && chance <= 1;
}

static bool set_quality(ckit *kit, const char *a, const char *b, ckit_link_quality quality)
{
    const ckit_term *hosts[2];

    if (!require_fallible_sim(kit) || !require_duration(kit, quality.jitter, "`jitter`"))
        return false;
    if (!is_chance(quality.loss) || !is_chance(quality.repeat))
        return FAIL(kit, CKIT_INVALID, "`loss` and `repeat` must be from 0 to 1");
    if (!(quality.bandwidth >= 0))
        return FAIL(kit, CKIT_INVALID, "`bandwidth` cannot be negative");
    if (kit->context.now > 0)
        sim_await_aftermath(kit);
    if (!a && !b) {
        sim_of(kit)->network.quality = quality;
        return true;
    }
    if (!require_hosts(kit, a, b, hosts))
        return false;
    for (int i = 0; i < 2; i++) {
        struct way *way = network_way(&sim_of(kit)->network, hosts[i], hosts[!i]);
        way->has_quality = true;
        way->quality = quality;
    }
    return true;
}

ckit_status ckit_sim_set_quality(ckit *kit, const char *a, const char *b,
                                 const ckit_link_quality *quality)
{
    RETURN_STATUS(kit, set_quality(kit, a, b, quality ? *quality : (ckit_link_quality){0}));
}
