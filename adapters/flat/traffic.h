/* Counts the messages and link crossings that the simulator tells of. */
#ifndef FLAT_TRAFFIC_H
#define FLAT_TRAFFIC_H

#include "stage.h"

#include <jansson.h>

struct traffic {
    struct stage *stage;
    bool letters_only;   /* the rest are for a flat team's own bodies, or for links it lacks */
    ckit_time heartbeat; /* the silence after which one is sent */

    struct tally *kinds, *agents, *hosts;
    struct pair *channels, *ways;
    int64_t messages, between_hosts, writes, crossings, bytes, heartbeats;

    /* The last message between hosts, as far as it has gone */
    struct tally *from, *to;
    ckit_time sent_at;
};

void traffic_observe(struct traffic *traffic);
/* The figures up to now. NULL if memory ran out. */
json_t *traffic_figures(struct traffic *traffic);
void traffic_free(struct traffic *traffic);

#endif
