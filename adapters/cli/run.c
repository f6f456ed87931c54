/* `ckit run`: runs a mission in the simulator or in real time, and tells what happens. */
#include "complain.h"
#include "interrupt.h"
#include "load.h"
#include "progress.h"
#include "sink.h"
#ifdef CKIT_WITH_TRANSPORTS
#include "host.h"
#endif
#ifdef CKIT_WITH_INSPECTOR
#include "view.h"
#endif

#include <ckit/trace.h>
#ifdef CKIT_WITH_REMOTE
#include <ckit/remote.h>
#endif

#define PULSE_INTERVAL CKIT_MILLISECONDS(50)

struct run {
    const struct arguments *arguments;
    ckit_mission *mission;
    ckit *kit;
    struct sink output, file;
    ckit_trace *shown, *saved; /* on `output`, and with --trace on `file` */
    struct ckit_reception *reception;
    struct ckit_inspector *inspector;
    ckit_trace *inspected;
    bool cut_short;
};

/* Attends to the world outside the kit. */
static void pulse(ckit *kit, void *context)
{
    struct run *run = context;

    if (was_interrupted() || run->output.error || run->file.error) {
        run->cut_short = true;
        ckit_stop(kit);
    }
    ckit_trace_flush(run->shown);
    progress_update(kit);
}

static void pulse_on_timer(ckit *kit, void *context)
{
    pulse(kit, context);
    ckit_after(kit, PULSE_INTERVAL, &(ckit_timer_options){.background = true}, pulse_on_timer,
               context);
}

/* Virtual time says nothing of real time, so there the pulse comes with each turn. */
static bool create_kit(struct run *run)
{
    const struct arguments *arguments = run->arguments;
    ckit_options options = ckit_mission_kit_options(run->mission);

    if (arguments->realtime) {
        run->kit = ckit_loop_create(&(ckit_loop_options){.kit = options, .host = arguments->host});
        return run->kit && ckit_after(run->kit, 0, NULL, pulse_on_timer, run) != 0;
    }
    run->kit = ckit_sim_create(&(ckit_sim_options){.kit = options,
                                                   .seed = arguments->seed,
                                                   .check = arguments->check,
                                                   .after_turn = pulse,
                                                   .context = run});
    return run->kit != NULL;
}

static bool open_sinks(struct run *run)
{
    const struct arguments *arguments = run->arguments;

    if (!sink_open(&run->output, NULL, arguments->realtime) ||
        (arguments->trace && !sink_open(&run->file, arguments->trace, arguments->realtime)))
        return false;
    divert_standard_output();
    return true;
}

static ckit_trace *create_trace(const struct run *run, ckit_trace_form form, ckit_line_fn write,
                                void *context)
{
    ckit_trace_options options = {
        .form = form, .write = write, .context = context, .host = run->arguments->host};

    return ckit_trace_create(run->kit, &options);
}

static bool create_traces(struct run *run)
{
    ckit_trace_form form = run->arguments->json ? CKIT_TRACE_MAIN : CKIT_TRACE_STORY;

    run->shown = create_trace(run, form, sink_write, &run->output);
    if (run->file.stream)
        run->saved = create_trace(run, CKIT_TRACE_FULL, sink_write, &run->file);
    return run->shown && (run->saved || !run->file.stream);
}

static bool finish_traces(struct run *run)
{
    const ckit_term *parts = ckit_mission_summary(run->mission);
    bool whole = ckit_trace_finish(run->shown, parts) == CKIT_OK;

    if (run->saved && ckit_trace_finish(run->saved, parts) != CKIT_OK)
        whole = false;
    if (run->inspected && ckit_trace_finish(run->inspected, parts) != CKIT_OK)
        whole = false;
    return whole && parts;
}

#ifdef CKIT_WITH_INSPECTOR
#define INSPECT_OPTION "inspect "
#define INSPECT_HELP "  --inspect     follow the run in a browser\n"

static bool start_inspector(struct run *run)
{
    const struct arguments *arguments = run->arguments;

    run->inspector = view_serve(&(ckit_inspector_options){
        .title = arguments->mission, .realtime = ckit_loop_of(run->kit) != NULL});
    if (!run->inspector)
        return false;
    run->inspected = create_trace(run, CKIT_TRACE_FULL, ckit_inspector_take, run->inspector);
    if (run->inspected)
        view_announce(run->inspector);
    else
        complain("cannot start: out of memory");
    return run->inspected != NULL;
}

/* A simulation is over before a browser has opened, so the page outlasts the run. */
static void stop_inspector(struct run *run, enum exit_status status)
{
    if (status == EXIT_RAN)
        view_linger();
    ckit_inspector_free(run->inspector);
}
#else
#define INSPECT_OPTION ""
#define INSPECT_HELP ""
#define start_inspector(run) false
#define stop_inspector(run, status) (void)0
#endif

#ifdef CKIT_WITH_TRANSPORTS
#define HOST_OPTION "host "
#define HOST_HELP \
    "  --host NAME   run only this host's agents, by the clock, and talk to the other hosts\n"
#else
#define HOST_OPTION ""
#define HOST_HELP ""
#define connect_host(mission, kit) EXIT_COULD_NOT_RUN
#endif

#ifdef CKIT_WITH_REMOTE
/* Before any trace begins, since its agent is none of the mission's. */
static bool take_visitors(struct run *run)
{
    if (run->arguments->host)
        run->reception = ckit_reception_create(run->kit, run->mission);
    return run->reception || !run->arguments->host;
}
#else
#define take_visitors(run) true
#define ckit_reception_free(reception) (void)0
#endif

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
    if (!create_kit(run) || !take_visitors(run) || !create_traces(run)) {
        complain("cannot start: out of memory or of file descriptors");
        return EXIT_COULD_NOT_RUN;
    }
    if (run->arguments->inspect && !start_inspector(run))
        return EXIT_COULD_NOT_RUN;

    enum exit_status connected =
        run->arguments->host ? connect_host(run->mission, run->kit) : EXIT_RAN;

    if (connected != EXIT_RAN)
        return connected;

    ckit_status status = ckit_mission_start(run->mission, run->kit);

    if (status != CKIT_OK)
        return exit_status_of(status);
    catch_interrupts();
    status = run_kit(run);
    if (status != CKIT_OK)
        complain("%s", ckit_last_error(run->kit)->message);
    if (status != CKIT_NO_MEMORY && !finish_traces(run)) {
        complain("out of memory: the trace is not whole");
        return EXIT_COULD_NOT_RUN;
    }
    return status == CKIT_OK ? EXIT_RAN : EXIT_COULD_NOT_RUN;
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
    ckit_reception_free(run.reception);
    ckit_trace_free(run.shown);
    ckit_trace_free(run.saved);
    ckit_trace_free(run.inspected);
    ckit_mission_free(run.mission);
    if (!sink_close(&run.output))
        status = EXIT_COULD_NOT_RUN;
    if (!sink_close(&run.file))
        status = EXIT_COULD_NOT_RUN;
    if (run.inspector)
        stop_inspector(&run, status);
    return status;
}

const struct command run_command = {
    .name = "run",
    .options = " until seed json trace realtime check " HOST_OPTION INSPECT_OPTION,
    .operands = {"a mission file"},
    .help =
        "ckit run MISSION [OPTION]...\n"
        "  Runs a mission and tells what happens.\n"
        "  --until TIME  stop at this time, such as 90s or 2m, and not at the mission's `until`\n"
        "  --seed N      seed the random numbers (default 0); a seed always gives the same run\n"
        "  --json        print the main events as JSON lines, and not as a story\n"
        "  --trace FILE  save every event in FILE, as JSON lines\n"
        "  --realtime    run by the clock, and not in the simulator\n" HOST_HELP INSPECT_HELP
        "  --check       have the simulator check the kit's invariants as it runs (slow)\n",
    .perform = perform,
};
