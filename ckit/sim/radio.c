/* A packet's fate is drawn when it sets out, link by link. */
#include "sim/radio.h"

#include "state.h"

#define LONGEST_QUEUE CKIT_SECONDS(2) /* of what waits for a link's bandwidth; more is dropped */
enum { MOST_PARKED = 4096 };

struct transmission {
    struct deadline arrival;
    struct list_node parked;
    struct radio *radio;
    const ckit_term *to;
    size_t size;
    char bytes[];
};

/* From 0 up to 1. */
static double draw(struct radio *radio)
{
    const uint64_t golden_gamma = UINT64_C(0x9e3779b97f4a7c15);

    return (double)(scramble(scramble(radio->network->seed) + ++radio->draws * golden_gamma) >>
                    11) *
           0x1p-53;
}

static bool happens(struct radio *radio, double chance)
{
    return chance > 0 && draw(radio) < chance;
}

static void arrive(struct deadline *deadline)
{
    struct transmission *packet = OWNER(deadline, struct transmission, arrival);
    struct radio *radio = packet->radio;
    ckit *kit = radio->network->context->kit;
    struct station *station = station_of(kit, packet->to);
    const ckit_term *from;

    if (station->state == STATION_PAUSED && radio->parked_count < MOST_PARKED) {
        list_add(&radio->parked, &packet->parked);
        radio->parked_count++;
        return;
    }
    if (station->state == STATION_UP)
        station_receive(station, (struct span){packet->bytes, packet->size}, &from,
                        &radio->refusal);
    station_tidy(station);
    term_release(kit_store(kit), packet->to);
    store_give(kit_store(kit), packet, sizeof *packet + packet->size);
}

void radio_unpark(struct radio *radio)
{
    struct transmission *packet;

    while ((packet = LIST_POP(&radio->parked, struct transmission, parked)))
        deadline_set(radio->network->context, &packet->arrival, 0, arrive);
    radio->parked_count = 0;
}

/* The channel that waits for it keeps the run going, if it is more than a heartbeat. */
static void launch(struct radio *radio, const ckit_term *to, struct span bytes, ckit_time at)
{
    struct context *context = radio->network->context;

    if (at == CKIT_FOREVER)
        return;

    struct transmission *packet = store_take(&context->store, sizeof *packet + bytes.size);
    packet->radio = radio;
    packet->to = term_keep(to);
    packet->size = bytes.size;
    memcpy(packet->bytes, bytes.data, bytes.size);
    packet->arrival.background = true;
    deadline_set(context, &packet->arrival, at - context->now, arrive);
}

static bool is_cut(const struct network *network, const ckit_term *from, const ckit_term *to)
{
    const struct way *way = network_find_way(network, from, to);

    return way && way->cut;
}

/* Returns when the last byte has left, or CKIT_FOREVER if the queue is full. */
static ckit_time queue_on(struct way *way, ckit_time at, double seconds)
{
    ckit_time start = way->busy_until > at ? way->busy_until : at;

    if (start - at > LONGEST_QUEUE || seconds > 1e6)
        return CKIT_FOREVER;
    return way->busy_until = time_after(start, CKIT_SECONDS(seconds));
}

struct passage {
    ckit_time at;           /* CKIT_FOREVER once it is lost */
    ckit_time repeat_after; /* CKIT_FOREVER unless it arrives twice */
};

static void cross(struct radio *radio, const ckit_term *from, const ckit_term *to, size_t size,
                  struct passage *passage)
{
    struct network *network = radio->network;
    const struct way *way = network_find_way(network, from, to);
    const ckit_link_quality *quality = way && way->has_quality ? &way->quality : &network->quality;
    ckit_time latency = network_latency(network, from, to);

    if (quality->bandwidth > 0)
        passage->at = queue_on(network_way(network, from, to), passage->at,
                               (double)size / quality->bandwidth);
    passage->at = time_after(passage->at, latency);
    if (quality->jitter > 0)
        passage->at = time_after(passage->at, (ckit_time)(draw(radio) * (double)quality->jitter));
    if (happens(radio, quality->repeat))
        passage->repeat_after =
            (ckit_time)(draw(radio) * (double)time_after(latency, quality->jitter));
    if (is_cut(network, from, to) || happens(radio, quality->loss) ||
        station_is(&network->context->kit->hosts, from, STATION_DOWN))
        passage->at = CKIT_FOREVER;
}

void radio_send(struct radio *radio, const ckit_term *from, const ckit_term *to, struct span packet)
{
    struct passage passage = {radio->network->context->now, CKIT_FOREVER};
    struct route route;

    network_route(radio->network, from, to, &route);
    if (route.count == 0 || is_cut(radio->network, from, to))
        return;
    for (uint32_t i = 1; i < route.count && passage.at != CKIT_FOREVER; i++)
        cross(radio, route.stops[i - 1], route.stops[i], packet.size, &passage);
    launch(radio, to, packet, passage.at);
    launch(radio, to, packet, time_after(passage.at, passage.repeat_after));
}
