/* A program that uses every installed adapter: it tells a mission's story, as `ckit run` does. */
#include <ckit/actions.h>
#include <ckit/trace.h>
#include <ckit/vehicle.h>
#include <stdio.h>

static void print_line(const char *line, void *context)
{
    (void)context;
    puts(line);
}

int main(int argc, char **argv)
{
    const ckit_adapter *adapters[] = {ckit_actions_adapter(), ckit_world_adapter(),
                                      ckit_vehicle_adapter()};
    ckit_mission_options options = {.adapters = adapters, .adapter_count = 3};
    ckit_mission *mission = ckit_mission_load(argv[argc - 1], &options, NULL);

    if (!mission)
        return 1;

    ckit *kit = ckit_sim_create(&(ckit_sim_options){.kit = ckit_mission_kit_options(mission)});
    ckit_trace *story = kit ? ckit_trace_create(kit, &(ckit_trace_options){.form = CKIT_TRACE_STORY,
                                                                           .write = print_line})
                            : NULL;
    bool told = story && ckit_mission_start(mission, kit) == CKIT_OK &&
                ckit_run(kit, ckit_mission_until(mission)) == CKIT_OK &&
                ckit_trace_finish(story, ckit_mission_summary(mission)) == CKIT_OK;

    ckit_destroy(kit);
    ckit_trace_free(story);
    ckit_mission_free(mission);
    return told ? 0 : 1;
}
