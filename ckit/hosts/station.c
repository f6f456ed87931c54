/* Finds the channel for each link and each packet. */
#include "hosts/station.h"

#include "hosts/channel.h"
#include "state.h"

#define DEFAULT_GONE_AFTER CKIT_SECONDS(30)
enum { MOST_STRANGERS = 4096 };

void hosts_init(ckit *kit, ckit_time lease, ckit_time gone_after)
{
    kit->context.lease = lease;
    kit->context.gone_after = gone_after > 0 ? gone_after : DEFAULT_GONE_AFTER;
    kit->context.dispatch = channel_dispatch;
    kit->hosts.decoder.context = &kit->context;
}

void hosts_flush(struct hosts *hosts)
{
    struct channel *channel;

    hosts->turns = 0;
    while ((channel = LIST_POP(&hosts->due, struct channel, due)))
        channel_send(channel);
}

bool hosts_are_congested(const struct hosts *hosts, const struct arbitrator *arbitrator)
{
    LIST_EACH (channel, &hosts->congested, struct channel, congested)
        LIST_EACH (tether, &channel->lease.tethers, struct tether, node)
            if (tether->link->arbitrator == arbitrator)
                return true;
    return false;
}

static int name_order(const void *name, const struct tree_node *node)
{
    return ckit_compare(name, OWNER(node, struct station, node)->name);
}

struct station *station_find(const struct hosts *hosts, const ckit_term *name)
{
    return TREE_FIND(&hosts->stations, name, name_order, struct station, node);
}

bool station_is(const struct hosts *hosts, const ckit_term *name, enum station_state state)
{
    const struct station *station = station_find(hosts, name);

    return (station ? station->state : STATION_UP) == state;
}

struct station *station_of(ckit *kit, const ckit_term *name)
{
    struct station *station = station_find(&kit->hosts, name);

    if (!station) {
        station = NEW(kit_store(kit), struct station);
        station->kit = kit;
        station->name = term_keep(name);
        tree_insert(&kit->hosts.stations, &station->node, name, name_order);
    }
    return station;
}

void station_tidy(struct station *station)
{
    ckit *kit = station->kit;

    if (station->state != STATION_UP || station->channels.root || station->name == kit->hosts.home)
        return;
    tree_remove(&kit->hosts.stations, &station->node);
    term_release(kit_store(kit), station->name);
    DELETE(kit_store(kit), station);
}

struct lease *station_lease(ckit *kit, const ckit_term *here, const ckit_term *there)
{
    return &channel_open(station_of(kit, here), there)->lease;
}

static bool is_for(const struct station *station, const struct packet *packet, ckit_error *error)
{
    ckit_time lease = station->kit->context.lease;

    if (packet->to != station->name)
        return error_set(error, CKIT_INVALID, "its packet is for the host %s, and this is %s",
                         brief(packet->to).text, brief(station->name).text);
    if (packet->from == station->name)
        return error_set(error, CKIT_INVALID, "it has this host's own name, %s",
                         brief(station->name).text);
    if (packet->lease != lease)
        return error_set(error, CKIT_INVALID, "its lease is %g s, and this host's is %g s",
                         (double)packet->lease / 1e9, (double)lease / 1e9);
    return true;
}

bool station_receive(struct station *station, struct span bytes, const ckit_term **from,
                     ckit_error *error)
{
    struct packet packet;
    bool read = wire_read_packet(&station->kit->hosts.decoder, bytes, &packet, error);

    *from = packet.from;
    if (!read || !is_for(station, &packet, error))
        return false;

    struct channel *channel = channel_find(station, packet.from);
    if (!channel && station->strangers == MOST_STRANGERS)
        return true; /* as if it were lost */
    if (!channel) {
        channel = channel_create(station, packet.from);
        channel->stranger = true;
        station->strangers++;
    }
    return channel_receive(channel, &packet, error);
}
