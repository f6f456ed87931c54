/* Stations: the hosts whose agents are in this kit. A loop has one, and a simulator has them all.
 * There are none unless the kit has a lease. */
#ifndef CKIT_HOSTS_STATION_H
#define CKIT_HOSTS_STATION_H

#include "edges/lease.h"
#include "edges/link.h"
#include "wire/wire.h"

enum station_state { STATION_UP, STATION_PAUSED, STATION_DOWN };

struct station {
    struct tree_node node;
    ckit *kit;
    const ckit_term *name;
    enum station_state state;
    struct tree channels;
    uint32_t strangers;
};

/* A part of the kit. */
struct hosts {
    struct tree stations;
    const ckit_term *home; /* the only host whose ends are made: a loop's, or one that restarts */
    struct list due, congested; /* channels */
    struct decoder decoder;
    byte_array packet;
    size_t packet_limit; /* 0 for the default */
    unsigned turns;      /* since the last flush */

    /* The stations that are paused, and what waits for them */
    uint32_t paused;
    struct list notices;
    struct message_queue letters;
};

void hosts_init(ckit *kit, ckit_time lease, ckit_time gone_after);
/* Sends what the turn has queued, so that messages for one host share packets. */
void hosts_flush(struct hosts *hosts);
/* Whether the agent has a link on a channel that is full. */
bool hosts_are_congested(const struct hosts *hosts, const struct arbitrator *arbitrator);

struct station *station_find(const struct hosts *hosts, const ckit_term *name);
bool station_is(const struct hosts *hosts, const ckit_term *name, enum station_state state);
/* Finds or makes it. */
struct station *station_of(ckit *kit, const ckit_term *name);
/* Frees it if it is up and has no channel, and so is no different from one that is made afresh. */
void station_tidy(struct station *station);
/* The lease between two hosts, as the first sees it, for a link that is about to hang on it. */
struct lease *station_lease(ckit *kit, const ckit_term *here, const ckit_term *there);
/* Stores the name of the sender, a temporary, if the packet gives one. */
bool station_receive(struct station *station, struct span bytes, const ckit_term **from,
                     ckit_error *error);

#endif
