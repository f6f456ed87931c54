/* The planner key `library`, which loads the plug-ins of plugin.h. */
#ifndef CKIT_LIBRARY_H
#define CKIT_LIBRARY_H

#include <ckit/mission.h>

/* The descriptor, for ckit_mission_options. The program must export the API to its plug-ins, with
 * `-Wl,--export-dynamic-symbol='ckit_*'`; the CMake target adds that. */
CKIT_API const ckit_adapter *ckit_library_adapter(void);

#endif
