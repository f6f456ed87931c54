/* Messages under way on a perfect network, where they stay structs and none is lost or overtaken.
 */
#ifndef CKIT_SIM_FLIGHTS_H
#define CKIT_SIM_FLIGHTS_H

#include "sim/network.h"

struct flights {
    struct tree by_arrival;
    struct flight *latest; /* the last that was added to, which the next message usually shares */
    ckit_time earliest;    /* no new message arrives before this */
};

/* Takes the message. With a `delay` of CKIT_FOREVER it never arrives. */
void flights_add(struct context *context, struct flights *flights, ckit_time delay,
                 struct message *message);
/* Call it when a delay may be about to shrink. */
void flights_keep_order(struct flights *flights);
/* When the next message arrives; CKIT_FOREVER if none is under way. */
ckit_time flights_next(const struct flights *flights);
/* Moves the messages whose time has come to `arrived`. */
void flights_land(struct context *context, struct flights *flights, struct message_queue *arrived);

#endif
