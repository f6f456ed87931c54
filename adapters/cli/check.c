/* `ckit check`: reports a mission's mistakes without running it. */
#include "graph.h"
#include "load.h"

#include <stdio.h>

static enum exit_status perform(const struct arguments *arguments)
{
    enum exit_status failure;
    ckit_mission *mission = load_mission(arguments, true, &failure);

    if (!mission)
        return failure;

    size_t agents = ckit_mission_agent_count(mission);

    if (arguments->graph)
        print_graph(mission);
    else
        printf("%zu agent%s, no errors\n", agents, agents == 1 ? "" : "s");
    ckit_mission_free(mission);
    return EXIT_RAN;
}

const struct command check_command = {
    .name = "check",
    .options = " graph ",
    .operands = {"a mission file"},
    .help = "ckit check MISSION [--graph]\n"
            "  Reports a mission's mistakes without running it.\n"
            "  --graph  print its hierarchy for Graphviz, as in ckit check MISSION --graph | dot "
            "-Tsvg\n",
    .perform = perform,
};
