/* Loading a mission with the adapters that the command knows. */
#ifndef CLI_LOAD_H
#define CLI_LOAD_H

#include "command.h"

/* Prints the mission's mistakes. If one is an error, returns NULL and stores the exit status. */
ckit_mission *load_mission(const struct arguments *arguments, bool strict,
                           enum exit_status *failure);

/* Whose fault it is that a mission did not load or start. */
enum exit_status exit_status_of(ckit_status status);

#endif
