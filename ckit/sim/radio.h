/* Packets under way on a network that can fail. They are the bytes that real hosts exchange. */
#ifndef CKIT_SIM_RADIO_H
#define CKIT_SIM_RADIO_H

#include "hosts/station.h"
#include "sim/network.h"

struct radio {
    struct network *network;
    uint64_t draws;
    struct list parked; /* packets that have reached a paused host */
    uint32_t parked_count;
    ckit_error
        refusal; /* of a packet by a host; they are all this library, so that is a fault in it */
};

void radio_send(struct radio *radio, const ckit_term *from, const ckit_term *to,
                struct span packet);
/* A host is no longer paused. */
void radio_unpark(struct radio *radio);

#endif
