/* The Communications interface: messages between agents. */
#ifndef CKIT_COMMS_H
#define CKIT_COMMS_H

#include <ckit/term.h>

/* Sends a ground term to the agent named `to`, whose roles get it through `message`. It arrives at
 * most once, and in order with what else the sending agent sends there. If it does not arrive, the
 * role's `undelivered` is called. Fails with CKIT_NOT_FOUND if the kit knows no such agent. */
CKIT_API ckit_status ckit_send(ckit_role *role, const char *to, const ckit_term *content);

#endif
