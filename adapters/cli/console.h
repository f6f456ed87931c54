/* What `ckit console`, `ckit ask` and `ckit do` share. */
#ifndef CLI_CONSOLE_H
#define CLI_CONSOLE_H

#include "command.h"

#include <ckit/console.h>

/* Loads the mission, and runs the errand or, if that is NULL, the console. */
enum exit_status run_console(const struct arguments *arguments, ckit_console_options options,
                             const ckit_console_request *errand);

#endif
