/* `ckit run`: runs a mission in the simulator or in real time, and tells what happens. */
#include "complain.h"
#include "load.h"
#include "progress.h"
#include "sink.h"

#include <ckit/trace.h>
#include <signal.h>
#include <sys/stat.h>

#define PULSE_INTERVAL CKIT_MILLISECONDS(50)

/* A simulation cannot go on for long without one of these. */
#define SIGNS_OF_LIFE                                                         \
    (CKIT_EVENT_BIT(CKIT_EVENT_MESSAGE) | CKIT_EVENT_BIT(CKIT_EVENT_ACTION) | \
     CKIT_EVENT_BIT(CKIT_EVENT_FACT) | CKIT_EVENT_BIT(CKIT_EVENT_NOTE))

struct run {
    const struct arguments *arguments;
    ckit_mission *mission;
    ckit *kit;
    struct sink output, file;
    ckit_trace *shown, *saved; /* on `output`, and with --trace on `file` */
    bool cut_short;
};

static volatile sig_atomic_t signalled;

static void note_signal(int number)
{
    (void)number;
    signalled = 1;
}

/* The first SIGINT or SIGTERM ends the run with its summary, and a second ends the process. A
 * closed pipe is caught too, so that it is a write error and commands are still stopped. */
static void catch_signals(void)
{
    struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART};

    sigaction(SIGPIPE, &action, NULL);
    action.sa_flags |= SA_RESETHAND;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

/* Attends to the world outside the kit. */
static void pulse(struct run *run)
{
    if (signalled || run->output.error || run->file.error) {
        run->cut_short = true;
        ckit_stop(run->kit);
    }
    ckit_trace_flush(run->shown);
    progress_update(run->kit);
}

static void pulse_on_event(const ckit_event *event, void *context)
{
    (void)event;
    pulse(context);
}

static void pulse_on_timer(ckit *kit, void *context)
{
    pulse(context);
    ckit_after(kit, PULSE_INTERVAL, &(ckit_timer_options){.background = true}, pulse_on_timer,
               context);
}

/* Virtual time says nothing of real time, so there the pulse comes from events, not a timer. */
static bool start_pulse(struct run *run)
{
    if (run->arguments->realtime)
        return ckit_after(run->kit, 0, NULL, pulse_on_timer, run) != 0;
    return ckit_observe(run->kit, SIGNS_OF_LIFE, pulse_on_event, run) == CKIT_OK;
}

static ckit *create_kit(const struct arguments *arguments, ckit_options options)
{
    if (arguments->realtime)
        return ckit_loop_create(&(ckit_loop_options){.kit = options});
    return ckit_sim_create(
        &(ckit_sim_options){.kit = options, .seed = arguments->seed, .check = arguments->check});
}

static bool open_sinks(struct run *run)
{
    const struct arguments *arguments = run->arguments;

    return sink_open(&run->output, NULL, arguments->realtime) &&
           (!arguments->trace || sink_open(&run->file, arguments->trace, arguments->realtime));
}

static bool create_traces(struct run *run)
{
    ckit_trace_form form = run->arguments->json ? CKIT_TRACE_MAIN : CKIT_TRACE_STORY;

    run->shown = ckit_trace_create(run->kit, form, sink_write, &run->output);
    if (run->file.stream)
        run->saved = ckit_trace_create(run->kit, CKIT_TRACE_FULL, sink_write, &run->file);
    return run->shown && (run->saved || !run->file.stream);
}

static bool finish_traces(struct run *run)
{
    const ckit_term *parts = ckit_mission_summary(run->mission);
    bool whole = ckit_trace_finish(run->shown, parts) == CKIT_OK;

    if (run->saved && ckit_trace_finish(run->saved, parts) != CKIT_OK)
        whole = false;
    return whole && parts;
}

static ckit_status run_kit(struct run *run)
{
    const struct arguments *arguments = run->arguments;
    ckit_time until = arguments->until >= 0 ? arguments->until : ckit_mission_until(run->mission);

    progress_begin(until);

    ckit_status status = ckit_run(run->kit, until);

    progress_erase();
    /* Only a run that came to rest by itself is known to be calm. */
    if (status == CKIT_OK && arguments->check && until == CKIT_FOREVER && !run->cut_short)
        return ckit_sim_check_calm(run->kit);
    return status;
}

static enum exit_status play(struct run *run)
{
    run->kit = create_kit(run->arguments, ckit_mission_kit_options(run->mission));
    if (!run->kit || !create_traces(run) || !start_pulse(run)) {
        complain("cannot start: out of memory or of file descriptors");
        return EXIT_COULD_NOT_RUN;
    }

    ckit_status status = ckit_mission_start(run->mission, run->kit);

    if (status != CKIT_OK)
        return exit_status_of(status);
    catch_signals();
    status = run_kit(run);
    if (status != CKIT_OK)
        complain("%s", ckit_last_error(run->kit)->message);
    if (status != CKIT_NO_MEMORY && !finish_traces(run)) {
        complain("out of memory: the trace is not whole");
        return EXIT_COULD_NOT_RUN;
    }
    return status == CKIT_OK ? EXIT_RAN : EXIT_COULD_NOT_RUN;
}

static bool is_same_file(const char *path, const char *other)
{
    struct stat a, b;

    return stat(path, &a) == 0 && stat(other, &b) == 0 && S_ISREG(a.st_mode) &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

static enum exit_status perform(const struct arguments *arguments)
{
    struct run run = {.arguments = arguments};
    enum exit_status status;

    if (arguments->trace && is_same_file(arguments->trace, arguments->mission)) {
        complain("--trace would overwrite the mission; name another file");
        return EXIT_BAD_INPUT;
    }
    run.mission = load_mission(arguments, false, &status);
    if (!run.mission)
        return status;
    status = open_sinks(&run) ? play(&run) : EXIT_COULD_NOT_RUN;
    ckit_destroy(run.kit);
    ckit_trace_free(run.shown);
    ckit_trace_free(run.saved);
    ckit_mission_free(run.mission);
    if (!sink_close(&run.output))
        status = EXIT_COULD_NOT_RUN;
    return sink_close(&run.file) ? status : EXIT_COULD_NOT_RUN;
}

const struct command run_command = {
    .name = "run",
    .options = " until seed json trace realtime check ",
    .operands = {"a mission file"},
    .help =
        "ckit run MISSION [OPTION]...\n"
        "  Runs a mission and tells what happens.\n"
        "  --until TIME  stop at this time, such as 90s or 2m, and not at the mission's `until`\n"
        "  --seed N      seed the random numbers (default 0); a seed always gives the same run\n"
        "  --json        print the main events as JSON lines, and not as a story\n"
        "  --trace FILE  save every event in FILE, as JSON lines\n"
        "  --realtime    run by the clock, and not in the simulator\n"
        "  --check       have the simulator check the kit's invariants as it runs (slow)\n",
    .perform = perform,
};
