/* A program that runs a mission of plug-ins, and prints the facts that they tell. */
#include <ckit/library.h>
#include <stdio.h>

static void print_fact(const ckit_event *event, void *kit)
{
    puts(ckit_text(kit, event->term));
}

int main(int argc, char **argv)
{
    const ckit_adapter *adapters[] = {ckit_library_adapter()};
    ckit_mission_options options = {.adapters = adapters, .adapter_count = 1};
    ckit_mission *mission = ckit_mission_load(argv[argc - 1], &options, NULL);
    ckit *kit = mission ? ckit_sim_create(NULL) : NULL;
    bool ran =
        kit && ckit_observe(kit, CKIT_EVENT_BIT(CKIT_EVENT_FACT), print_fact, kit) == CKIT_OK &&
        ckit_mission_start(mission, kit) == CKIT_OK && ckit_run(kit, CKIT_FOREVER) == CKIT_OK;

    ckit_destroy(kit);
    ckit_mission_free(mission);
    return ran ? 0 : 1;
}
