/* What `ckit check` says of the key `pddl`. */
#include "story.h"

TestSuite(settings, .init = enter_scratch_folder, .fini = remove_scratch_folder);

static void assert_refused(const char *mission, const char *message)
{
    write_file("m.yaml", mission);
    struct result result = CKIT("check", "m.yaml");
    assert_status(result, 2);
    assert_has(result.errors, message);
}

Test(settings, the_files_are_read)
{
    assert_refused(MISSION("", GO), "m.yaml:5:30: d.pddl: cannot read the file");
    write_file("d.pddl", "(define (domain d)\n (:action a :effect (p)))");
    assert_refused(MISSION("", GO), "d.pddl:2:22: unknown predicate \"p\"");
    write_file("d.pddl", TRAVEL);
    assert_status(CKIT("check", "m.yaml"), 0);
    write_file("p.pddl", "(define (problem p)\n (:goal (at z)))");
    assert_refused(MISSION("problem: p.pddl", GO), "p.pddl:2:13: unknown object \"z\"");
}

Test(settings, each_mistake_is_named)
{
    static const char *const cases[][2] = {
        {MISSION("gaol: at(d)", GO), "\"goal\""},
        {MISSION("goal: near(d)", GO), "the domain \"travel\" has no predicate \"near\""},
        {MISSION("goal: road(a)", GO), "takes 2 arguments, but here it has 1"},
        {MISSION("goal: at(d) < 3", GO), "found at(d) < 3, but expected a fact"},
        {MISSION("tasks: {'visit(?p)': 'at(?q)'}", GO), "nothing gives ?q a value"},
        {MISSION("tasks: {3: at(a)}", GO), "expected a task"},
        {MISSION("derived: {'shut(?p)': fog}", GO), "nothing gives ?p a value"},
        {MISSION("sensed: [raod]", GO), "unknown predicate \"raod\""},
        {MISSION("sensed: [at], private: [AT]", GO), "\"at\" is listed twice"},
        {MISSION("internal: [walk]", GO), "unknown action \"walk\""},
        {MISSION("solver: ff", GO), "`solver` is a list"},
        {MISSION("solver: [ff], optimal: true", GO), "`optimal` is for the built-in solver"},
        {MISSION("time_limit: 0", GO), "more than 0"},
        {"ckit: 1\nagents: {a: {planner: {pddl: {}}}}", "domain"},
        {"ckit: 1\nagents: {a: {planner: {pddl: d.pddl}}}", "as in pddl: {domain: "},
    };
    write_file("d.pddl", TRAVEL);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_refused(cases[i][0], cases[i][1]);
}

Test(settings, an_action_that_nobody_offers_is_a_warning)
{
    write_file("d.pddl", TRAVEL);
    write_file("m.yaml", MISSION("", GO ", fyl: {}"));
    struct result result = CKIT("check", "m.yaml");
    assert_status(result, 0);
    cr_assert_str_eq(result.errors,
                     "m.yaml:5:30: warning: nobody offers fly(_, _); did you mean \"fyl\"?\n");
    cr_assert_str_empty(CKIT("run", "m.yaml").errors);

    write_file("m.yaml", MISSION("internal: [fly]", "go(?to): {}"));
    result = CKIT("check", "m.yaml");
    assert_has(result.errors, "nobody offers go(_, _); the arguments do not fit the offer go(?to)");
    assert_lacks(result.errors, "fly");
}
