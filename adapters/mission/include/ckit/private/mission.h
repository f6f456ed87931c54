/* What the kit's own adapters need of a mission, beyond what is public. */
#ifndef CKIT_PRIVATE_MISSION_H
#define CKIT_PRIVATE_MISSION_H

#include <ckit/mission.h>

/* Another organisation for the same agents. Either function may be NULL. */
typedef struct ckit_variation {
    size_t size; /* sizeof(ckit_variation) */
    /* Gives the host for the agent at this place in the file, or NULL for one of its own. With it,
     * no agent starts as a member of another. */
    const char *(*apart)(size_t index, void *context);
    /* Takes each goal of the file and of its script, in place of ckit_goal(). */
    ckit_status (*goal)(ckit_role *role, const ckit_term *task, const ckit_goal_options *options,
                        void *context);
    void *context;
} ckit_variation;

/* Has the mission start in that way. Call it before ckit_mission_start(). The table is copied. */
CKIT_API void ckit_mission_vary(ckit_mission *mission, const ckit_variation *variation);

/* The descriptors that the mission was loaded with. NULL past the last. */
CKIT_API const ckit_adapter *ckit_mission_adapter(const ckit_mission *mission, size_t index);

#endif
