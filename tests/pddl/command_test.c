/* `ckit plan`. */
#include "story.h"

TestSuite(command, .init = enter_scratch_folder, .fini = remove_scratch_folder);

#define PROBLEM(goal) \
    "(define (problem p) (:objects A B C - place) (:init (at a) (road a b)) (:goal " goal "))"

static struct result plan(const char *domain, const char *problem)
{
    write_file("d.pddl", domain);
    write_file("p.pddl", problem);
    return CKIT("plan", "d.pddl", "p.pddl");
}

Test(command, a_plan_is_one_step_a_line_and_the_rest_is_comment)
{
    struct result result = plan(TRAVEL, PROBLEM("(at b)"));
    assert_status(result, 0);
    cr_assert_eq(strstr(result.output, "(go a b)\n; 1 step;"), result.output);
    assert_has(CKIT("plan", "--optimal", "d.pddl", "p.pddl").output, "the fewest possible");
}

Test(command, no_plan_is_not_an_unsupported_requirement)
{
    struct result none = plan(TRAVEL, PROBLEM("(at c)"));
    assert_status(none, 1);
    cr_assert_str_eq(none.errors, "p.pddl: no plan exists: no actions can ever make (at c) true\n");
    cr_assert_str_empty(none.output);

    struct result beyond = plan("(define (domain d)\n  (:requirements :fluents))", PROBLEM("()"));
    assert_status(beyond, 2);
    assert_has(beyond.errors, "d.pddl:2:18: unsupported requirement :fluents; the supported ones");
}

Test(command, a_fault_names_its_file)
{
    struct result wrong = plan(TRAVEL, PROBLEM("(at z)"));
    assert_status(wrong, 2);
    assert_has(wrong.errors, "p.pddl:1:83: unknown object \"z\"");

    struct result missing = CKIT("plan", "d.pddl", "none.pddl");
    assert_status(missing, 2);
    assert_has(missing.errors, "none.pddl: cannot read the file: No such file");
}

Test(command, a_timeout_of_nothing_is_refused)
{
    struct result refused = CKIT("plan", "d.pddl", "p.pddl", "--timeout", "0");
    assert_status(refused, 2);
    assert_has(refused.errors, "--timeout must be more than 0");
}
