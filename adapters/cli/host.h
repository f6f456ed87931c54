/* A process that is one of a mission's hosts. */
#ifndef CLI_HOST_H
#define CLI_HOST_H

#include "command.h"

/* Gives the kit its links to the other hosts, which log to standard error. Complains on failure. */
enum exit_status connect_host(const ckit_mission *mission, ckit *kit);

#endif
