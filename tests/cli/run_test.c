/* `ckit run`: its options, its output, and how it ends. */
#include "session.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

TestSuite(run, .init = enter_scratch_folder, .fini = remove_scratch_folder);

#define SWEEP(takes)                                  \
    "ckit: 1\n"                                       \
    "agents:\n"                                       \
    "  site: {members: [R1], goals: [{do: sweep}]}\n" \
    "  R1: {actions: {sweep: {takes: " takes "}}}\n"

/* It goes on for ever, and after its first moments the story has nothing to tell. */
static void write_endless_patrol(void)
{
    write_file("row.map", "type octile\nheight 1\nwidth 3\nmap\n...\n");
    write_file("m.yaml", "ckit: 1\n"
                         "world: {map: row.map}\n"
                         "agents:\n"
                         "  site: {members: [G1], goals: [{do: patrol(all)}]}\n"
                         "  G1: {vehicle: {at: 0, speed: 0.001}}\n");
}

Test(run, ends_when_nothing_is_left_to_happen)
{
    write_file("m.yaml", SWEEP("90s"));

    struct result result = CKIT("run", "m.yaml");

    assert_status(result, 0);
    assert_has(result.output, "    0.0s  R1 started sweep\n"
                              "   90.0s  R1 finished sweep\n"
                              "Ended at 90.0s");
    cr_assert_str_empty(result.errors);
}

Test(run, until_overrides_the_missions_own)
{
    write_file("m.yaml", SWEEP("forever") "until: 1m\n");
    assert_has(CKIT("run", "m.yaml", "--json").output, "{\"t\":60,\"event\":\"summary\"");
    assert_has(CKIT("run", "--until=2m", "--json", "m.yaml").output,
               "{\"t\":120,\"event\":\"summary\"");
    assert_has(CKIT("run", "m.yaml", "--json", "--until", "0").output,
               "{\"t\":0,\"event\":\"summary\"");
}

Test(run, trace_saves_what_json_leaves_out)
{
    write_file("m.yaml", SWEEP("1s"));

    struct result result = CKIT("run", "m.yaml", "--json", "--trace", "trace");

    assert_status(result, 0);
    assert_has(result.output, "\"event\":\"started\"");
    assert_lacks(result.output, "\"event\":\"message\"");
    assert_has(read_file("trace"), "\"event\":\"message\"");
    assert_has(read_file("trace"), strstr(result.output, "\"event\":\"summary\""));
}

Test(run, the_same_mission_and_seed_give_the_same_trace)
{
    const char *missions[] = {SOURCE_DIR "/examples/coalition/mission.yaml",
                              SOURCE_DIR "/examples/overlapping/mission.yaml"};

    for (size_t i = 0; i < sizeof missions / sizeof *missions; i++) {
        assert_status(CKIT("run", missions[i], "--seed", "7", "--trace", "first"), 0);
        assert_status(CKIT("run", missions[i], "--seed", "7", "--trace", "again", "--json"), 0);
        assert_has(read_file("first"), "\"outcome\":\"preempted\"");
        cr_assert_eq(strcmp(read_file("first"), read_file("again")), 0, "%s", missions[i]);
    }
}

Test(run, realtime_runs_a_command_and_ends_by_itself)
{
    write_file("m.yaml", "ckit: 1\n"
                         "agents:\n"
                         "  R1:\n"
                         "    actions: {mark: {run: [touch]}}\n"
                         "    goals: [{do: mark(marked)}]\n");

    struct result result = CKIT("run", "m.yaml", "--realtime");

    assert_status(result, 0);
    assert_has(result.output, "R1 finished mark(marked)\n");
    cr_assert_eq(access("marked", F_OK), 0);
}

Test(run, realtime_tells_as_it_goes_and_sigterm_ends_it_with_the_summary)
{
    int ends[2];

    write_file("m.yaml", SWEEP("1h"));
    cr_assert_eq(pipe(ends), 0);

    pid_t process = start_ckit(ARGUMENTS("run", "m.yaml", "--realtime"), ends[1], -1);

    read_until(ends[0], "R1 started sweep\n");
    kill(process, SIGTERM);
    read_until(ends[0], "Nothing is waiting.\n");
    assert_status(finish_ckit(process), 0);
}

Test(run, a_long_run_shows_progress_on_a_terminal_and_sigint_ends_it_with_the_summary)
{
    int terminal = posix_openpt(O_RDWR | O_NOCTTY);

    cr_assert(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    write_endless_patrol();

    pid_t process =
        start_ckit(ARGUMENTS("run", "m.yaml"), -1, open(ptsname(terminal), O_WRONLY | O_NOCTTY));

    assert_has(read_until(terminal, " messages"), "\r\033[Krunning: ");
    kill(process, SIGINT);

    const char *rest = read_until(terminal, NULL), *erasure = strrchr(rest, '\r');
    struct result result = finish_ckit(process);

    cr_assert_str_eq(erasure, "\r\033[K", "the progress line was left on the terminal");
    assert_status(result, 0);
    assert_has(result.output, "Ended at ");
    assert_lacks(result.output, "running");
}

Test(run, sigint_ends_a_simulation_in_which_a_planner_only_sleeps)
{
    write_file("sleeper.py", "import itertools, os, signal, ckit\n"
                             "for naps in itertools.count():\n"
                             "    ckit.sleep(1)\n"
                             "    if naps == 10:\n"
                             "        os.kill(os.getppid(), signal.SIGINT)\n");
    write_file("m.yaml", "ckit: 1\n"
                         "until: 1h\n"
                         "agents: {A: {planner: {run: [python3, sleeper.py]}}}\n");

    struct result result = CKIT("run", "m.yaml");

    assert_status(result, 0);
    assert_has(result.output, "Ended at 11.0s");
}

Test(run, a_trace_that_cannot_be_written_stops_the_run)
{
    write_endless_patrol();

    struct result absent = CKIT("run", "m.yaml", "--trace", "absent/trace");
    struct result full = CKIT("run", "m.yaml", "--trace", "/dev/full");

    assert_status(absent, 1);
    cr_assert_str_eq(absent.errors, "ckit: cannot write absent/trace: No such file or directory\n");
    assert_status(full, 1);
    cr_assert_str_eq(full.errors, "ckit: cannot write /dev/full: No space left on device\n");
}

Test(run, output_that_nobody_reads_is_a_write_error)
{
    int ends[2];

    write_file("m.yaml", SWEEP("1s"));
    cr_assert_eq(pipe(ends), 0);
    close(ends[0]);

    struct result result = finish_ckit(start_ckit(ARGUMENTS("run", "m.yaml"), ends[1], -1));

    assert_status(result, 1);
    cr_assert_str_eq(result.errors, "ckit: cannot write standard output: Broken pipe\n");
}

Test(run, nothing_is_overwritten_by_mistake)
{
    write_file("m.yaml", SWEEP("1s"));
    assert_status(CKIT("run", "m.yaml", "--trace", "./m.yaml"), 2);
    assert_status(CKIT("run", "absent.yaml", "--trace", "m.yaml"), 2);
    cr_assert_str_eq(read_file("m.yaml"), SWEEP("1s"));
}
