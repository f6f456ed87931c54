/* The one place that lists the adapters. */
#include "load.h"

#include "complain.h"

#include <ckit/actions.h>
#include <ckit/vehicle.h>
#ifdef CKIT_WITH_PROCESS
#include <ckit/process.h>
#endif
#ifdef CKIT_WITH_LIBRARY
#include <ckit/library.h>
#endif
#ifdef CKIT_WITH_CLIPS
#include <ckit/clips.h>
#endif
#ifdef CKIT_WITH_PDDL
#include <ckit/pddl.h>
#endif
#ifdef CKIT_WITH_AGENTSPEAK
#include <ckit/agentspeak.h>
#endif
#ifdef CKIT_WITH_TEAMWORK
#include <ckit/teamwork.h>
#endif
#ifdef CKIT_WITH_AGREEMENTS
#include <ckit/agreements.h>
#endif
#ifdef CKIT_WITH_PARTNER
#include <ckit/partner.h>
#endif
#ifdef CKIT_WITH_REMOTE
#include <ckit/remote.h>
#endif
#ifdef CKIT_WITH_TRANSPORTS
#include <ckit/transports.h>
#endif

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
    const ckit_adapter *adapters[] = {
        ckit_actions_adapter(),    ckit_world_adapter(), ckit_vehicle_adapter(),
#ifdef CKIT_WITH_PROCESS
        ckit_process_adapter(),
#endif
#ifdef CKIT_WITH_LIBRARY
        ckit_library_adapter(),
#endif
#ifdef CKIT_WITH_CLIPS
        ckit_clips_adapter(),
#endif
#ifdef CKIT_WITH_PDDL
        ckit_pddl_adapter(),
#endif
#ifdef CKIT_WITH_AGENTSPEAK
        ckit_agentspeak_adapter(),
#endif
#ifdef CKIT_WITH_TEAMWORK
        ckit_teamwork_adapter(),
#endif
#ifdef CKIT_WITH_AGREEMENTS
        ckit_agreements_adapter(),
#endif
#ifdef CKIT_WITH_PARTNER
        ckit_partner_adapter(),
#endif
#ifdef CKIT_WITH_REMOTE
        ckit_listen_adapter(),
#endif
#ifdef CKIT_WITH_TRANSPORTS
        ckit_hosts_adapter(),      ckit_key_adapter(),   ckit_insecure_adapter(),
        ckit_nats_adapter(),
#endif
    };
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
