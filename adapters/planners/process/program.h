/* What a mission says of a program, shared by the agents of a range. */
#ifndef PROCESS_PROGRAM_H
#define PROCESS_PROGRAM_H

#include "child.h"

#include <ckit/mission.h>

typedef struct program {
    ckit_mission *mission;
    const ckit_config *node; /* of `run` */
    char **arguments;
    ckit_time think_limit, exit_limit;
    child *dismissed; /* and not yet buried */
} program;

/* The descriptor's `create`. */
ckit_status planner_create(ckit_mission *mission, void *settings, ckit_part *part);

/* Starts the program for a role. Returns 0, or an errno value. */
int program_start(program *settings, const ckit_role *role, child **started);
/* Has a child stop, without waiting for it. */
void program_dismiss(program *settings, child *running);

#endif
