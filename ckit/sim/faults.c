/* The functions of ckit/sim.h that break hosts and links, and mend them. */
#include "agent.h"
#include "directory.h"
#include "edges/contact.h"
#include "hosts/channel.h"
#include "require.h"
#include "sim/sim.h"

static void do_nothing(struct deadline *deadline)
{
    (void)deadline;
}

void sim_await_aftermath(ckit *kit)
{
    deadline_set(&kit->context, &sim_of(kit)->aftermath, 2 * kit->context.lease, do_nothing);
}

static void announce(ckit *kit, const char *fault, const ckit_term *host, const ckit_term *peer)
{
    sim_await_aftermath(kit);
    EMIT_FROM(&kit->context, NULL, CKIT_EVENT_FAULT, .name = fault, .host = term_text(host),
              .peer_host = term_text(peer));
}

/* ---- Links ---- */

static bool set_cut(ckit *kit, const char *from, const char *to, bool cut)
{
    const ckit_term *hosts[2];

    if (!require_fallible_sim(kit) || !require_hosts(kit, from, to, hosts))
        return false;
    if (hosts[0] == hosts[1])
        return FAIL(kit, CKIT_INVALID, "the host %s cannot be cut off from itself",
                    brief(hosts[0]).text);

    struct way *way = network_way(&sim_of(kit)->network, hosts[0], hosts[1]);
    if (way->cut != cut) {
        sim_of(kit)->cuts += cut - way->cut;
        way->cut = cut;
        announce(kit, cut ? "cut" : "heal", hosts[0], hosts[1]);
    }
    network_tidy_way(&sim_of(kit)->network, hosts[0], hosts[1]);
    return true;
}

ckit_status ckit_sim_cut(ckit *kit, const char *from, const char *to)
{
    RETURN_STATUS(kit, set_cut(kit, from, to, true));
}

ckit_status ckit_sim_heal(ckit *kit, const char *from, const char *to)
{
    RETURN_STATUS(kit, set_cut(kit, from, to, false));
}

/* ---- Hosts ---- */

static struct station *require_station(ckit *kit, const char *host)
{
    const ckit_term *name =
        require_fallible_sim(kit) ? require_name(kit, host, "a host's name") : NULL;

    return name ? station_of(kit, name) : NULL;
}

/* What waited is looked at again, ahead of what has come since. */
static void release_what_waited(ckit *kit)
{
    struct list *notices = &kit->context.notices;
    struct list_node *node;

    while ((node = list_pop(notices)))
        list_add(&kit->hosts.notices, node);
    *notices = kit->hosts.notices;
    kit->hosts.notices = (struct list){0};
    queue_join(&kit->hosts.letters, &kit->arrived);
    queue_join(&kit->arrived, &kit->hosts.letters);
    radio_unpark(&sim_of(kit)->radio);
}

static void enter(struct station *station, enum station_state state, const char *fault)
{
    ckit *kit = station->kit;

    kit->hosts.paused += (state == STATION_PAUSED) - (station->state == STATION_PAUSED);
    if (station->state == STATION_PAUSED)
        release_what_waited(kit);
    station->state = state;
    announce(kit, fault, station->name, NULL);
}

/* The agents wind up as if they were destroyed, but no word of it leaves the host. */
static void bring_down(struct station *station)
{
    ckit *kit = station->kit;

    if (station->state == STATION_DOWN)
        return;
    enter(station, STATION_DOWN, "crash");
    LIST_EACH (agent, &kit->agents, ckit_agent, node) {
        const ckit_term *name = agent->arbitrator.name;

        if (agent_is_here(agent) && agent->arbitrator.host == station->name) {
            bool lasts = !agent->arbitrator.steward;
            agent->arbitrator.crashed = true;
            agent_retire(agent);
            if (lasts)
                directory_add_elsewhere(kit, name, station->name);
        }
    }
    TREE_EACH (channel, &station->channels, struct channel, node) {
        channel_lapse(channel);
        contact_abandon(&channel->lease);
    }
}

static bool crash(ckit *kit, const char *host)
{
    struct station *station = require_station(kit, host);

    if (station)
        bring_down(station);
    return station != NULL;
}

ckit_status ckit_sim_crash(ckit *kit, const char *host)
{
    RETURN_STATUS(kit, crash(kit, host));
}

static bool begin_restart(ckit *kit, const char *host)
{
    struct station *station = require_station(kit, host);

    if (!station)
        return false;
    if (kit->hosts.home)
        return FAIL(kit, CKIT_INVALID, "a host cannot restart from within another's set-up");
    bring_down(station);
    TREE_EACH (channel, &station->channels, struct channel, node)
        channel_lapse(channel); /* forgets what the dead queued as they wound up */
    enter(station, STATION_UP, "restart");
    kit->hosts.home = station->name;
    return true;
}

static ckit_status begin_restart_guarded(ckit *kit, const char *host)
{
    RETURN_STATUS(kit, begin_restart(kit, host));
}

static void end_restart(ckit *kit)
{
    struct station *station = station_find(&kit->hosts, kit->hosts.home);

    kit->hosts.home = NULL;
    if (!kit_store(kit)->exhausted)
        station_tidy(station);
}

ckit_status ckit_sim_restart(ckit *kit, const char *host, ckit_timer_fn set_up, void *context)
{
    ckit_status status = begin_restart_guarded(kit, host);
    bool running = kit->running;

    if (status != CKIT_OK)
        return status;
    kit->running = true; /* so that `set_up` can neither run the kit nor free it */
    if (set_up)
        set_up(kit, context);
    kit->running = running;
    end_restart(kit);
    if (kit->doomed && !running && !kit->turning)
        kit_free(kit);
    return CKIT_OK;
}

static void resume(struct station *station)
{
    enter(station, STATION_UP, "resume");
    TREE_EACH (channel, &station->channels, struct channel, node) {
        channel_check_lease(channel);
        channel_rouse(channel);
    }
}

static bool set_paused(ckit *kit, const char *host, bool paused)
{
    struct station *station = require_station(kit, host);

    if (!station)
        return false;
    if (paused && station->state == STATION_UP)
        enter(station, STATION_PAUSED, "pause");
    else if (!paused && station->state == STATION_PAUSED)
        resume(station);
    station_tidy(station);
    return true;
}

ckit_status ckit_sim_pause(ckit *kit, const char *host)
{
    RETURN_STATUS(kit, set_paused(kit, host, true));
}

ckit_status ckit_sim_resume(ckit *kit, const char *host)
{
    RETURN_STATUS(kit, set_paused(kit, host, false));
}
