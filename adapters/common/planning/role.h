/* Giving an agent one of these planners' roles, from C or from a mission's key. */
#ifndef PLANNING_ROLE_H
#define PLANNING_ROLE_H

#include "terms.h"

/* Makes a role that offers each of `patterns`, a list. If that fails, it fills in `error`, has the
 * table's `destroy` free the context, and returns NULL. */
ckit_role *role_open(ckit_agent *agent, const ckit_role_options *options, const ckit_term *patterns,
                     ckit_error *error);
/* The same ending for a role whose next step has failed in the kit. */
ckit_role *role_abandon(ckit_role *role, ckit_error *error);

/* In a key's `check`: declares each of `patterns`. */
void key_declare(ckit_mission *mission, const ckit_term *patterns);
void key_read_period(ckit_mission *mission, const ckit_config *node, ckit_time *period);
/* In its `create`: the agent, and the result for a role that was or was not made. */
ckit_agent *key_agent(const ckit_part *part);
ckit_status key_conclude(ckit_mission *mission, const ckit_config *node, const ckit_role *role,
                         const ckit_error *error);

/* Two values for a reader's `report`. The context of the first is a zeroed ckit_error, and of the
 * second a mission. */
void keep_first_fault(const ckit_diagnostic *fault, void *error);
void pass_fault_on(const ckit_diagnostic *fault, void *mission);

#endif
