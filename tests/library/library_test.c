/* The planner key `library`. */
#include "rehearsal.h"

#include <ckit/library.h>
#include <ckit/plugin.h>
#include <stdlib.h>
#include <unistd.h>

static void begin(void)
{
    rehearsal_begin();
    rehearsal.adapters[rehearsal.options.adapter_count++] = ckit_library_adapter();
}

TestSuite(library, .init = begin, .fini = rehearsal_end);

#define PLUGIN(name) "\"" PLUGINS name ".so\""
#define LED_BY(planner) "agents:\n  a:\n    planner: {library: " planner "}\n"
#define WITH_A_JOB                             \
    "    goals: [{do: job, once: true}]\n"     \
    "  b:\n    actions: {rest: {takes: 5s}}\n" \
    "    goals: [{do: rest}]\n"

Test(library, a_loop_does_work)
{
    assert_has(simulate(LED_BY(PLUGIN("loop")) WITH_A_JOB), "a ended job done");
    assert_lacks(rehearsal.diagnostics, "the planner of");
}

Test(library, a_program_gets_the_arguments_and_its_failure_is_reported)
{
    const char *events = simulate(LED_BY(PLUGIN("program") ", arguments: [one, two]"));
    assert_has(events, "0.0 a fact heard(one)");
    assert_has(events, "1.0 a fact heard(two)");
    assert_has(rehearsal.diagnostics, "3:24: the planner of a ended with status 3");
}

Test(library, callbacks_do_work_and_get_the_arguments)
{
    const char *events =
        simulate(LED_BY(PLUGIN("callbacks") ", arguments: [lift, job]") WITH_A_JOB);
    assert_has(events, "a fact did=job");
    assert_has(events, "a ended job done");
}

Test(library, each_role_has_global_variables_of_its_own)
{
    const char *events = simulate(
        "agents:\n  R1..R3:\n"
        "    planner: {library: " PLUGIN("loop") "}\n"
                                                 "    goals: [{do: job(1)}, {do: job(2)}]\n");
    assert_has(events, "R1 fact jobs=2");
    assert_has(events, "R3 fact jobs=1");
    assert_lacks(events, "jobs=3");
}

Test(library, a_copy_that_cannot_be_made_is_explained)
{
    setenv("TMPDIR", "/no/such/folder", true);
    load("agents:\n  R1..R2:\n    planner: {library: " PLUGIN("loop") "}\n");
    rehearsal.kit = ckit_sim_create(NULL);
    cr_assert_neq(ckit_mission_start(rehearsal.mission, rehearsal.kit), CKIT_OK);
    assert_has(rehearsal.diagnostics, "set TMPDIR");
}

Test(library, a_bare_name_is_a_file_beside_the_mission)
{
    cr_assert_eq(symlink(PLUGINS "loop.so", "missions/mine.so"), 0);
    write_file("missions/m.yaml", LED_BY("mine.so"));
    cr_assert_eq(chdir("missions"), 0);
    rehearsal.mission = ckit_mission_load("m.yaml", &rehearsal.options, NULL);
    cr_assert_eq(chdir(".."), 0);
    cr_assert_not_null(rehearsal.mission, "%s", rehearsal.diagnostics);
}

Test(library, a_cxx_loop_with_no_end_is_unwound_with_the_run)
{
    assert_has(simulate("until: 2.5s\n" LED_BY(PLUGIN("cxx") ", arguments: [missions/log]")),
               "2.0 a fact cycle=\"2\"");
    strike();
    cr_assert_str_eq(read_file("missions/log"), "closed");
}

Test(library, a_loop_that_returns_loses_its_work)
{
    const char *events = simulate(LED_BY(PLUGIN("loop") ", arguments: [quit]") WITH_A_JOB);
    assert_has(events, "a ended job lost");
    assert_has(events, "5.0 b ended rest done");
}

Test(library, a_loop_that_hangs_is_named)
{
    const char *events =
        simulate(LED_BY(PLUGIN("loop") ", arguments: [hang], think_limit: 500ms") WITH_A_JOB);
    assert_has(rehearsal.diagnostics, "3:24: the planner of a made no call for 0.5 s of real time");
    assert_has(events, "a ended job lost");
    assert_has(events, "5.0 b ended rest done");
}

Test(library, a_wrong_call_is_reported_at_the_key)
{
    assert_has(simulate(LED_BY(PLUGIN("loop") ", arguments: [err]") WITH_A_JOB), "ended job done");
    assert_has(rehearsal.diagnostics, "3:24: warning: the planner of a called tell in vain");
}

Test(library, a_list_of_offers_lets_the_goals_be_checked)
{
    assert_has(load(LED_BY(PLUGIN("loop")) WITH_A_JOB), "warning: nobody offers job, unless");
    cr_assert_str_empty(load(LED_BY(PLUGIN("loop") ", offers: [job]") WITH_A_JOB));
    assert_mistake(LED_BY(PLUGIN("loop") ", offers: []") WITH_A_JOB, "4:18:", "nobody offers job");
    assert_mistake(LED_BY(PLUGIN("loop") ", offers: [job(?n)]") WITH_A_JOB, "4:18:", "do not fit");
    assert_mistake(LED_BY(PLUGIN("loop") ", offers: job"), "3:", "expected a list");
    assert_mistake(LED_BY(PLUGIN("loop") ", offers: [job, 3]") WITH_A_JOB, "3:", "a task's name");
}

Test(library, mistakes_have_their_place_and_cause)
{
    assert_mistake(LED_BY("none.so"), "3:24:", "cannot open missions/none.so: No such file");
    assert_mistake(LED_BY("m.yaml"), "3:24:", "cc -shared -fPIC");
    assert_mistake(LED_BY("."), "3:24:", "not a file");
    assert_mistake(LED_BY("[a]"), "3:24:", "a path");
    assert_mistake(LED_BY(PLUGIN("no_entry")), "3:24:", "has no symbol ckit_plugin_entry");
    assert_mistake(LED_BY(PLUGIN("other_version")),
                   "3:24:", "of version 2, and this program runs version 1");
    assert_mistake(LED_BY(PLUGIN("empty")), "3:24:", "`size`");
    assert_mistake(LED_BY(PLUGIN("no_main")), "3:24:", "shows no main()");
    assert_mistake(LED_BY(PLUGIN("unlinked")), "3:24:", "undefined symbol: left_behind");
    assert_mistake(LED_BY(PLUGIN("loop") ", argument: []"), "3:", "did you mean \"arguments\"?");
    assert_mistake(LED_BY(PLUGIN("loop") ", arguments: [[a]]"), "3:", "an argument is text");
    assert_mistake(LED_BY(PLUGIN("loop") ", think_limit: 0"), "3:", "more than 0");
}
