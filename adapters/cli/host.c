/* Connects the kit of `ckit run --host`. */
#include "host.h"

#include "complain.h"
#include "load.h"

#include <ckit/transports.h>

static void log_line(const char *line, void *context)
{
    (void)context;
    complain("%s", line);
}

enum exit_status connect_host(const ckit_mission *mission, ckit *kit)
{
    ckit_network_options options = ckit_mission_network_options(mission);
    ckit_error error;

    if (options.host_count == 0) {
        complain("--host needs each host's URL; add `hosts` to the mission, such as "
                 "`hosts: {%s: \"tcp://127.0.0.1:7401\"}`",
                 options.host);
        return EXIT_BAD_INPUT;
    }
    options.guard.log = log_line;
    if (ckit_use_network(kit, &options, &error) == CKIT_OK)
        return EXIT_RAN;
    complain("%s", error.message);
    return exit_status_of(error.status);
}
