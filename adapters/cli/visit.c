/* `ckit ask` and `ckit do`: one question or task for a mission that is running on its hosts. */
#include "console.h"

static enum exit_status visit(const struct arguments *arguments, ckit_console_request errand)
{
    errand.timeout = arguments->timeout > 0 ? arguments->timeout : 0;
    errand.json = arguments->json;
    return run_console(arguments,
                       (ckit_console_options){.agent = arguments->operands[1], .attach = true},
                       &errand);
}

static enum exit_status ask(const struct arguments *arguments)
{
    return visit(arguments, (ckit_console_request){.condition = arguments->operands[2],
                                                   .fresh = arguments->fresh});
}

static enum exit_status act(const struct arguments *arguments)
{
    return visit(arguments, (ckit_console_request){.task = arguments->operands[2],
                                                   .priority = arguments->priority});
}

const struct command ask_command = {
    .name = "ask",
    .options = " fresh timeout json ",
    .operands = {"a mission file", "an agent", "a condition"},
    .help = "ckit ask MISSION AGENT CONDITION [OPTION]...\n"
            "  Asks an agent of a mission that is running on its hosts.\n"
            "  --fresh         ask the sources, whatever the agent has heard already\n"
            "  --timeout TIME  then answer without those who are silent (default 5s)\n"
            "  --json          print the answer as JSON\n",
    .perform = ask,
};

const struct command do_command = {
    .name = "do",
    .options = " priority timeout json ",
    .operands = {"a mission file", "an agent", "a task"},
    .help = "ckit do MISSION AGENT TASK [OPTION]...\n"
            "  Gives such an agent a task, and waits for the report. Status 1 unless it is done.\n"
            "  --priority N    higher wins (default 0)\n"
            "  --timeout TIME  then stop the task, which has failed\n"
            "  --json          print its progress and its report as JSON lines\n",
    .perform = act,
};
