/* The kind of planner `run`: a program that speaks ckit/protocol.h on its input and output. */
#ifndef CKIT_PROCESS_H
#define CKIT_PROCESS_H

#include <ckit/mission.h>

/* The descriptor, for ckit_mission_options.adapters. The programs' standard error is the caller's
 * own. ckit_mission_free() waits until they have all ended. */
CKIT_API const ckit_adapter *ckit_process_adapter(void);

#endif
