/* Outside solvers, played by shell scripts. */
#include "story.h"

#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

TestSuite(outside, .init = enter_scratch_folder, .fini = remove_scratch_folder);

#define SOLVER "goal: at(d), solver: [sh, solve.sh]"
#define LONG_WAY "echo '(go a x) (go x y) (GO Y D)'"

static const char *run_script(const char *script, const char *mission)
{
    glob_t left;
    write_file("solve.sh", script);
    setenv("TMPDIR", ".", 1);
    const char *story = run(mission);
    cr_assert_eq(glob("ckit-pddl-*", 0, NULL, &left), GLOB_NOMATCH);
    return story;
}

/* Under the sanitizers the command reserves terabytes of addresses. */
Test(outside, a_real_solver_reads_the_files_and_its_plan_is_followed)
{
    ASSERT_STORY(
        run_script("cp \"$2\" posed; '" CKIT_COMMAND "' plan \"$1\" \"$2\" >\"$3\"",
                   MISSION("goal: 'at(\") (x\")', solver: [sh, solve.sh], "
                           "memory_limit: 1000000000",
                           GO) "script: [{at: 0s, agent: car, tell: 'road(b, \") (x\")'}]\n"),
        "car finished go(b, \") (x\")", "achieved");
    ASSERT_STORY(read_file("posed"), "(:domain travel)", "a - place", "(road b term-");
}

Test(outside, the_files_go_where_the_command_names_them)
{
    assert_has(
        run_script("grep -q '(:init' \"$3\" && [ \"$2\" = '; x' ] && " LONG_WAY " >\"$1\"",
                   MISSION("goal: at(d), solver: [sh, solve.sh, $plan, '; x', $problem]", GO)),
        "plans [go(a, x), go(x, y), go(y, d)]");
}

Test(outside, the_last_of_numbered_plans_is_taken)
{
    assert_has(
        run_script(LONG_WAY " >\"$3.1\"; echo '(go a b)(go b d)' >\"$3.2\"", MISSION(SOLVER, GO)),
        "plans [go(a, b), go(b, d)]");
}

Test(outside, a_plan_that_is_wrong_or_cannot_be_done_is_never_begun)
{
    const char *story = run_script("echo '(go a b)(go b y)(go y d)' >\"$3\"", MISSION(SOLVER, GO));
    ASSERT_STORY(story, "the solver's plan is wrong: step 2", "needs (road b y)");
    assert_lacks(story, "started");
    story = run_script(LONG_WAY " >\"$3\"", MISSION(SOLVER, "'go(a, _)': {}"));
    ASSERT_STORY(story, "step 2", "is not offered");
    assert_lacks(story, "started");
}

Test(outside, a_solver_that_writes_no_plan_is_quoted)
{
    assert_has(run_script("echo working; echo no luck >&2; exit 12", MISSION(SOLVER, GO)),
               "the solver wrote no plan, and exited with status 12: no luck");
    ASSERT_STORY(run(MISSION("goal: at(d), solver: [./absent]", GO)), "status 127", "./absent");
}

Test(outside, a_solver_is_held_to_the_limits)
{
    assert_has(run_script("ulimit -v", MISSION(SOLVER ", memory_limit: 64", GO)),
               "status 0: 65536");
    assert_has(run_script("sleep 1000", MISSION(SOLVER ", time_limit: 50ms", GO)),
               "stopped at its time limit of 0.05 s");
}

/* The solver's child holds a named pipe, which comes to its end only when that has gone. */
Test(outside, a_live_kit_goes_on_meanwhile_and_the_solver_never_outlives_it)
{
    write_file("d.pddl", TRAVEL);
    write_file(
        "m.yaml",
        MISSION(
            SOLVER, GO
            ", wash: {run: [sh, -c, 'read _ <go; echo washed >alive']}") "script: [{at: 0s, agent: "
                                                                         "car, do: wash}]\n");
    write_file("solve.sh", "(echo >go; sleep 1000) >alive & wait");
    setenv("TMPDIR", ".", 1);
    cr_assert(mkfifo("alive", 0600) == 0 && mkfifo("go", 0600) == 0);
    pid_t process = start_ckit(ARGUMENTS("run", "m.yaml", "--realtime"), -1, -1);
    int alive = open("alive", O_RDONLY);
    assert_has(read_until(alive, "washed"), "washed");
    kill(process, SIGKILL);
    cr_assert_eq(waitpid(process, NULL, 0), process);
    assert_lacks(read_until(alive, NULL), "washed");
    close(alive);
}
