/* Actions that run a command. A command says that it is ready through a second action, which reads
 * a named pipe, so no test waits for a length of time. */
#include "rehearsal.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static int alive; /* a named pipe that a script's processes hold open for as long as they live */

static void begin(void)
{
    rehearsal_begin();
    cr_assert(mkfifo("missions/ready", 0600) == 0 && mkfifo("missions/alive", 0600) == 0);
    alive = open("missions/alive", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    cr_assert_eq(fcntl(alive, F_SETFL, 0), 0);
}

TestSuite(command, .init = begin, .fini = rehearsal_end, .timeout = 60);

#define SCRIPT(lines) "#!/bin/sh\nexec 9>alive\n" lines "\n"
#define BLOCK "tail -f /dev/null"

static void write_script(const char *text)
{
    write_file("missions/act", text);
    cr_assert_eq(chmod("missions/act", 0700), 0);
}

/* Blocks, and so fails by the suite's timeout, if any process of the script lives on. */
static void assert_none_left(void)
{
    char byte;
    cr_assert_eq(read(alive, &byte, 1), 0);
    cr_assert(waitpid(-1, NULL, WNOHANG) == -1 && errno == ECHILD);
}

static const char *run_in_real_time(const char *text)
{
    start_in(ckit_loop_create(NULL), text);
    cr_assert_eq(ckit_run(rehearsal.kit, CKIT_FOREVER), CKIT_OK);
    return rehearsal.events;
}

#define DOING(task, keys) \
    "agents:\n  a:\n    actions: {act: {" keys "}}\n    goals:\n      - do: " task "\n"

/* The goal ends, and so stops the script, once that has written to `ready`. */
#define STOPPED(keys)                                 \
    "agents:\n"                                       \
    "  a:\n"                                          \
    "    slots: 2\n"                                  \
    "    actions:\n"                                  \
    "      act: {run: [./act], " keys "}\n"           \
    "      await: {run: [cat, ready], tell: ready}\n" \
    "    goals: [{do: act, until: ready}, {do: await}]\n"

Test(command, it_runs_beside_the_file_with_the_tasks_arguments_and_no_shell)
{
    write_script(SCRIPT("printf '<%s>' \"$@\" >said"));
    const char *events = simulate(
        DOING("act(\"a b; $HOME\", 7, f([x]), \"\")", "run: [./act, '*', 1.50], tell: acted"));
    cr_assert_str_eq(read_file("missions/said"), "<*><1.50><a b; $HOME><7><f([x])><>");
    assert_has(events, "0.0 a fact acted=true\n");
    cr_assert_lt(ckit_now(rehearsal.kit), CKIT_MILLISECONDS(1));
}

Test(command, a_failure_says_why_in_both_kinds_of_kit)
{
    const char *(*const runners[])(const char *) = {simulate, run_in_real_time};
    for (size_t i = 0; i < 2; i++) {
        assert_has(runners[i](DOING("act", "run: [sh, -c, exit 3]")),
                   "failed: the command exited with status 3\n");
        assert_has(runners[i](DOING("act", "run: [sh, -c, kill -9 $$]")),
                   "failed: the command was ended by signal 9\n");
        assert_has(runners[i](DOING("act", "run: [./absent]")),
                   "failed: cannot run ./absent: no such file");
        assert_has(rehearsal.diagnostics, "3:27: warning: cannot run missions/./absent");
    }
}

Test(command, its_output_goes_to_standard_error)
{
    int saved = dup(STDERR_FILENO), log = open("missions/log", O_WRONLY | O_CREAT, 0600);
    cr_assert_eq(dup2(log, STDERR_FILENO), STDERR_FILENO);
    simulate(DOING("act", "run: [sh, -c, 'cat; echo out; echo err >&2']"));
    dup2(saved, STDERR_FILENO);
    cr_assert_str_eq(read_file("missions/log"), "out\nerr\n");
}

Test(command, what_it_leaves_behind_ends_with_it)
{
    write_script(SCRIPT(BLOCK " &"));
    assert_has(simulate(DOING("act", "run: [./act]")), "ended act done");
    assert_none_left();
}

Test(command, its_whole_group_gets_sigterm_and_may_clean_up)
{
    write_script(SCRIPT("(trap 'seq 200000 | tail -n 1 >cleaned; exit' TERM\n"
                        " sh -c ': >ready; exec " BLOCK "' & wait) &\nwait"));
    const char *events = run_in_real_time(STOPPED("stop_limit: 1h"));
    assert_has(events, "ended act cancelled");
    assert_lacks(events, "killed");
    cr_assert_str_eq(read_file("missions/cleaned"), "200000\n");
    assert_none_left();
}

Test(command, one_that_ignores_sigterm_is_killed_at_its_stop_limit)
{
    write_script(SCRIPT("trap '' TERM\n" BLOCK " &\n: >ready\nwait"));
    assert_has(run_in_real_time(STOPPED("stop_limit: 50ms")), "ended act cancelled");
    assert_none_left();
}

static void stop_when_ready(const ckit_event *event, void *context)
{
    (void)event;
    ckit_stop(context);
}

static void destroy_while_running(const char *mission)
{
    start_in(ckit_loop_create(NULL), mission);
    ckit_observe(rehearsal.kit, CKIT_EVENT_BIT(CKIT_EVENT_FACT), stop_when_ready, rehearsal.kit);
    cr_assert_eq(ckit_run(rehearsal.kit, CKIT_FOREVER), CKIT_OK);
    assert_lacks(rehearsal.events, "ended act");
    strike();
    assert_none_left();
}

#define UNENDING(limit)                                                                  \
    "agents:\n"                                                                          \
    "  a: {actions: {act: {run: [./act], stop_limit: " limit "}}, goals: [{do: act}]}\n" \
    "  b: {actions: {await: {run: [cat, ready], tell: ready}}, goals: [{do: await}]}\n"

Test(command, destroying_the_kit_stops_it_gently)
{
    write_script(
        SCRIPT("trap 'echo bye >cleaned; exit' TERM\nsh -c ': >ready; exec " BLOCK "' &\nwait"));
    destroy_while_running(UNENDING("1h"));
    cr_assert_str_eq(read_file("missions/cleaned"), "bye\n");
}

Test(command, destroying_the_kit_kills_one_that_will_not_stop)
{
    write_script(SCRIPT("trap '' TERM\n" BLOCK " &\n: >ready\nwait"));
    destroy_while_running(UNENDING("50ms"));
}

static volatile sig_atomic_t interrupts;

static void count_interrupt(int number)
{
    (void)number;
    interrupts++;
}

/* The script sends its signal to its parent, which is this test. */
Test(command, interrupting_a_simulation_stops_it_first)
{
    sigaction(SIGINT, &(struct sigaction){.sa_handler = count_interrupt}, NULL);
    write_script(SCRIPT("kill -INT $PPID\nexec " BLOCK));
    assert_has(simulate(DOING("act", "run: [./act]")), "failed: the run was interrupted\n");
    cr_assert_eq(interrupts, 1);
    assert_none_left();
}

Test(command, mistakes_have_their_place)
{
    assert_mistake(DOING("act", "run: echo hello"), "3:26:", "a list of the program");
    assert_mistake(DOING("act", "run: []"), "3:26:", "a list of the program");
    assert_mistake(DOING("act", "run: [echo, {a: b}]"), "3:33:", "put it in quotes");
    assert_mistake(DOING("act", "run: [echo], takes: 1s"), "3:41:", "for a simulated action");
}
