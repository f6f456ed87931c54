/* Planners that the mission does not start: one that connects to a socket, and visitors such as a
 * person at the console. Both speak the protocol of protocol.h. */
#ifndef CKIT_REMOTE_H
#define CKIT_REMOTE_H

#include <ckit/mission.h>

/* The kind of planner `listen`, for ckit_mission_options.adapters. It is guarded by the keys `key`
 * and `insecure` of transports.h. */
CKIT_API const ckit_adapter *ckit_listen_adapter(void);

/* ---- Taking visitors ---- */

#define CKIT_MAX_GUESTS 256       /* visits to one host at once */
#define CKIT_REMEMBERED_WORK 1000 /* pieces of work that are over, and can still be explained */

typedef struct ckit_reception ckit_reception;

/* Keeps a record of the kit's agents and work for visitors, so create it before the mission starts.
 * If the mission was loaded for a host, it also adds the agent `@HOST`, through which whoever can
 * reach that host may visit. NULL if there is no memory, or that name is taken. */
CKIT_API ckit_reception *ckit_reception_create(ckit *kit, ckit_mission *mission);
/* Destroy its kit first. Accepts NULL. */
CKIT_API void ckit_reception_free(ckit_reception *reception);

#endif
