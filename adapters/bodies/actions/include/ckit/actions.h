/* The mission key `actions`: tasks that take simulated time, or that run a command. */
#ifndef CKIT_ACTIONS_H
#define CKIT_ACTIONS_H

#include <ckit/mission.h>

/* The descriptor, for ckit_mission_options.adapters. */
CKIT_API const ckit_adapter *ckit_actions_adapter(void);

#endif
