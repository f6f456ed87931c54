/* The one place that lists the adapters. */
#include "load.h"

#include "complain.h"

#include <ckit/actions.h>
#include <ckit/vehicle.h>

enum exit_status exit_status_of(ckit_status status)
{
    return status == CKIT_NO_MEMORY || status == CKIT_SYSTEM ? EXIT_COULD_NOT_RUN : EXIT_BAD_INPUT;
}

ckit_mission *load_mission(const struct arguments *arguments, bool strict,
                           enum exit_status *failure)
{
    const ckit_adapter *adapters[] = {
        ckit_actions_adapter(),
        ckit_world_adapter(),
        ckit_vehicle_adapter(),
    };
    ckit_mission_options options = {
        .adapters = adapters,
        .adapter_count = sizeof adapters / sizeof *adapters,
        .report = print_diagnostic,
        .seed = arguments->seed,
        .strict = strict,
    };
    ckit_status status = CKIT_OK;
    ckit_mission *mission = ckit_mission_load(arguments->mission, &options, &status);

    if (!mission)
        *failure = exit_status_of(status);
    return mission;
}
