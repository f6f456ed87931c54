/* Loads a mission with every adapter of this build. */
#include "load.h"

#include "catalogue.h"
#include "complain.h"

enum exit_status exit_status_of(ckit_status status)
{
    return status == CKIT_NO_MEMORY || status == CKIT_SYSTEM ? EXIT_COULD_NOT_RUN : EXIT_BAD_INPUT;
}

static void print_error(const ckit_diagnostic *diagnostic, void *context)
{
    if (diagnostic->severity == CKIT_ERROR)
        print_diagnostic(diagnostic, context);
}

ckit_mission *load_mission(const struct arguments *arguments, bool strict,
                           enum exit_status *failure)
{
    const ckit_adapter *adapters[] = {ALL_ADAPTERS};
    ckit_mission_options options = {
        .adapters = adapters,
        .adapter_count = sizeof adapters / sizeof *adapters,
        .report = arguments->warned ? print_error : print_diagnostic,
        .seed = arguments->seed,
        .strict = strict,
        .host = arguments->host,
    };
    ckit_status status = CKIT_OK;
    ckit_mission *mission = ckit_mission_load(arguments->mission, &options, &status);

    if (!mission)
        *failure = exit_status_of(status);
    return mission;
}
