/* The console's life: it starts or joins a mission, takes commands, and leaves. */
#include "command.h"
#include "editor.h"

#include <ckit/transports.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FAREWELL \
    CKIT_MILLISECONDS(20) /* for the last letters. If they are lost, the lease ends it. */
#define BIT(kind) CKIT_EVENT_BIT(CKIT_EVENT_##kind)

static int signal_of(const struct console *console)
{
    return console->options.signal ? *console->options.signal : 0;
}

bool console_goes_on(const struct console *console)
{
    return console->result == CKIT_CONSOLE_RAN && !console->quitting && !signal_of(console);
}

/* ---- A simulation ---- */

static void tell_story(const char *line, void *context)
{
    struct console *console = context;
    if (!console->story_off)
        say(console, "%s", line);
}

static void after_turn(ckit *kit, void *context)
{
    (void)kit;
    struct console *console = context;
    ckit_trace_flush(console->story);
    if (!console_goes_on(console))
        wake(console);
}

static bool simulate(struct console *console)
{
    ckit_mission *mission = console->mission;
    ckit *kit = console->kit = ckit_sim_create(&(ckit_sim_options){
        .kit = ckit_mission_kit_options(mission),
        .seed = ckit_mission_seed(mission),
        .after_turn = after_turn,
        .context = console,
    });

    if (kit) {
        console->reception = ckit_reception_create(kit, mission);
        console->story = ckit_trace_create(kit, &(ckit_trace_options){.form = CKIT_TRACE_STORY,
                                                                      .write = tell_story,
                                                                      .context = console});
        ckit_observe(kit,
                     BIT(ACTION) | BIT(STOPPING) | BIT(ACTION_ENDED) | BIT(WANTED) | BIT(JOINED) |
                         BIT(LEFT) | BIT(CONTACT) | BIT(FAULT),
                     on_deed, console);
    }
    if (!console->reception || !console->story)
        return fail(console, "out of memory");

    ckit_status status = ckit_mission_start(mission, kit);

    if (status != CKIT_OK)
        console->result = status == CKIT_NO_MEMORY || status == CKIT_SYSTEM
                              ? CKIT_CONSOLE_FAILED
                              : CKIT_CONSOLE_BAD_INPUT;
    return status == CKIT_OK;
}

/* ---- A live mission ---- */

static void log_link(const char *line, void *console)
{
    warn(console, "%s", line);
}

/* The console is a host of its own, with a name that no other visitor has. */
static bool attach(struct console *console, const char *host)
{
    ckit_network_options network = ckit_mission_network_options(console->mission);
    char name[sizeof "visitor-0123456789abcdef"];
    uint64_t unique = uv_hrtime();
    ckit_error error;

    if (network.host_count == 0)
        return object(console, "only a mission that runs on hosts can be reached; give it `hosts`, "
                               "and start each with `ckit run --host`");
    uv_random(NULL, NULL, &unique, sizeof unique, 0, NULL);
    snprintf(name, sizeof name, "visitor-%016" PRIx64, unique);
    console->home.host = host;
    console->kit = ckit_loop_create(
        &(ckit_loop_options){.kit = ckit_mission_kit_options(console->mission), .host = name});
    if (!console->kit)
        return fail(console, "cannot start: out of memory or of file descriptors");
    network.host = name;
    network.guard.log = log_link;
    network.guard.log_context = console;
    return ckit_use_network(console->kit, &network, &error) == CKIT_OK ||
           fail(console, "%s", error.message);
}

/* ---- Either ---- */

/* NULL, after a message, if the mission has no such agent. */
static const char *find_host(struct console *console)
{
    ckit_mission *mission = console->mission;
    const char *agent = console->options.agent;
    size_t count = ckit_mission_agent_count(mission);

    for (size_t i = 0; i < count; i++)
        if (strcmp(ckit_mission_agent_name(mission, i), agent) == 0)
            return ckit_mission_agent_host(mission, i) ? ckit_mission_agent_host(mission, i)
                                                       : agent;

    const char **names = ckit_mission_allocate(mission, count + 1, sizeof *names);

    for (size_t i = 0; names && i < count; i++)
        names[i] = ckit_mission_agent_name(mission, i);
    ckit_mission_unknown(mission, NULL, "agent", agent, names, names ? count : 0);
    console->result = CKIT_CONSOLE_BAD_INPUT;
    return NULL;
}

bool console_open(struct console *console, ckit_mission *mission,
                  const ckit_console_options *options, const char *role)
{
    *console = (struct console){.mission = mission, .options = *options, .events = json_array()};

    const char *host = find_host(console);

    return host && (options->attach ? attach(console, host) : simulate(console)) &&
           survey_home(console, role);
}

ckit_console_result console_close(struct console *console)
{
    bool owes_farewell = console->options.attach && console->home.visit;

    console->quitting = console->story_off = true;
    survey_end(console);
    if (owes_farewell)
        ckit_run(console->kit, ckit_now(console->kit) + FAREWELL);
    ckit_destroy(console->kit);
    ckit_trace_free(console->story);
    ckit_reception_free(console->reception);
    while (console->items)
        item_remove(console, console->items);
    json_decref(console->events);
    json_decref(console->reply);
    json_decref(console->vocabulary);
    free(console->received.items);
    return console->result;
}

/* At a terminal, Ctrl-C drops only the line or the command. */
static bool forgive_interrupt(struct console *console)
{
    if (!console->editor || signal_of(console) != SIGINT)
        return false;
    *console->options.signal = 0;
    return true;
}

static void converse(struct console *console, struct input *input)
{
    while (console_goes_on(console)) {
        char *line = console->editor ? editor_line(console->editor) : input_line(input);

        if (!line && !forgive_interrupt(console))
            return;
        if (line && !ckit_string(console->kit, line))
            object(console, "a command must be UTF-8, with no NUL");
        else if (line)
            command_obey(console, line);
        free(line);
        if (forgive_interrupt(console))
            say(console, "%s", "");
        show_events(console);
    }
}

ckit_console_result ckit_console_run(ckit_mission *mission, const ckit_console_options *options)
{
    struct console console;
    struct input input;

    if (!console_open(&console, mission, options, "console"))
        return console_close(&console);
    input_open(&input, &console);
    if (isatty(STDIN_FILENO) && isatty(STDOUT_FILENO)) {
        console.editor = editor_create(&input);
        learn_mission(&console);
        say(&console, "You are a planner of %s%s. `help` lists the commands.", options->agent,
            options->attach ? "" : ", and the clock stands until you `step` or `run`");
    }
    converse(&console, &input);
    editor_free(console.editor);
    console.editor = NULL;
    input_close(&input);
    return console_close(&console);
}
