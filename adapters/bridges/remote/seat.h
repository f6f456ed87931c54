/* A visitor's role at an agent, with the protocol on it. */
#ifndef REMOTE_SEAT_H
#define REMOTE_SEAT_H

#include <ckit/private/visit.h>

struct seat;

/* It calls `receive` and `ended` of the options' table. Returns NULL, and stores why, on failure.
 */
struct seat *seat_take(ckit_mission *mission, const ckit_visit_options *options, ckit_error *error);
/* Takes calls, cut anywhere. */
void seat_read(struct seat *seat, const char *bytes);
/* It never calls back again. Accepts NULL. */
void seat_leave(struct seat *seat);

#endif
