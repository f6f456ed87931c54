/* The planner key `clips`: a CLIPS rule base, which sees beliefs as facts and acts by functions. */
#ifndef CKIT_CLIPS_H
#define CKIT_CLIPS_H

#include <ckit/mission.h>

#define CKIT_MAX_CLIPS_BYTES (16 << 20)        /* bytes in a rule file */
#define CKIT_MAX_CLIPS_DEPTH 200               /* brackets inside one another */
#define CKIT_MAX_CLIPS_MEMORY (256 << 20)      /* bytes that one engine holds */
#define CKIT_DEFAULT_CLIPS_STEP_LIMIT 10000000 /* the default of `step_limit` */

/* The descriptor, for ckit_mission_options. */
CKIT_API const ckit_adapter *ckit_clips_adapter(void);

#endif
