/* `ckit console`: a person as one more planner of an agent. */
#include "console.h"

#include "complain.h"
#include "load.h"

#include <limits.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

static volatile sig_atomic_t last_signal;

static void note_signal(int number)
{
    last_signal = number;
}

/* Each is caught every time, and cuts a read short. */
static void catch_signals(void)
{
    struct sigaction action = {.sa_handler = note_signal};

    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGHUP, &action, NULL);
}

enum exit_status run_console(const struct arguments *arguments, ckit_console_options options,
                             const ckit_console_request *errand)
{
    static const enum exit_status statuses[] = {[CKIT_CONSOLE_RAN] = EXIT_RAN,
                                                [CKIT_CONSOLE_FAILED] = EXIT_COULD_NOT_RUN,
                                                [CKIT_CONSOLE_BAD_INPUT] = EXIT_BAD_INPUT};
    enum exit_status status;
    struct arguments loading = *arguments;

    loading.warned = options.attach; /* by the hosts, which run the mission */

    ckit_mission *mission = load_mission(&loading, false, &status);

    if (!mission)
        return status;
    catch_signals();
    options.signal = &last_signal;
    status = statuses[errand ? ckit_console_put(mission, &options, errand)
                             : ckit_console_run(mission, &options)];
    ckit_mission_free(mission);
    return status;
}

static enum exit_status perform(const struct arguments *arguments)
{
    const char *home = getenv("HOME");
    char history[PATH_MAX];

    if (!arguments->as) {
        complain("say which agent you plan for, with --as AGENT; see ckit --help");
        return EXIT_BAD_INPUT;
    }
    snprintf(history, sizeof history, "%s/.ckit_history", home ? home : "");
    setlocale(LC_CTYPE, "C.UTF-8"); /* terms are UTF-8, whatever the user's locale */
    return run_console(arguments,
                       (ckit_console_options){.agent = arguments->as,
                                              .attach = arguments->attach,
                                              .history = home ? history : NULL},
                       NULL);
}

const struct command console_command = {
    .name = "console",
    .options = " as attach seed ",
    .operands = {"a mission file"},
    .help = "ckit console MISSION --as AGENT [OPTION]...\n"
            "  Makes you one more planner of an agent, in a simulation that you step and run.\n"
            "  --as AGENT    the agent that you plan for\n"
            "  --attach      join the mission as it runs on its hosts, and simulate nothing\n"
            "  --seed N      seed the simulation's random numbers (default 0)\n",
    .perform = perform,
};
