/* What each kind of step does, and how plans and casts are chosen. */
#include "drill.h"

DRILL_SUITE(plans);

/* Runs `job` at a crew of three, whose members' `go` has the prices 3, 1 and 2. */
static const char *run(const char *plans, const char *script)
{
    drill_start(plans,
                text_of("agents:\n"
                        "  crew:\n"
                        "    members: [A, B, C]\n"
                        "    teamwork: {plans: cleanup.plans, patience: 20s}\n"
                        "    facts: {size(x): 1, size(y): 2, size(z): 3, void: false}\n"
                        "    actions: {think: {takes: 4s}}\n"
                        "  A: {teamwork: {}, facts: [fast(A), tall(A)], actions:\n"
                        "      {work: &w {takes: 2s}, go: {price: 3}, slip: {fails: true}}}\n"
                        "  B: {teamwork: {}, facts: [fast(B)],\n"
                        "      actions: {work: *w, go: {price: 1}}}\n"
                        "  C: {teamwork: {}, actions: {work: *w, go: {price: 2}}}\n"
                        "script:\n"
                        "  - {at: 1s, agent: crew, do: job}\n%s",
                        script));
    return run_out();
}

#define JOB(steps) "plan job\nrole a needs tall(?a)\nrole b needs fast(?b)\n" steps "end\n"

Test(plans, a_sequence_keeps_its_order_across_agents)
{
    run(JOB("a: work(1)\nb: work(2)\nleader: think\na: work(3)\n"), "");
    assert_order("A ends work(1) done", "B starts work(2)", "B ends work(2) done",
                 "crew starts think", "crew ends think done", "A starts work(3)", "got job done");
}

Test(plans, parallel_branches_start_together_and_end_with_the_last)
{
    run(JOB("parallel\na: work(1)\na: work(2)\nand\nb: work(3)\nend\nb: work(4)\n"), "");
    cr_assert_eq(time_of("A starts work(1)"), time_of("B starts work(3)"));
    cr_assert_eq(time_of("B starts work(4)"), 5);
}

Test(plans, one_branch_of_a_condition_runs_with_its_bindings)
{
    run(JOB("if void\na: work(no)\nelif size(?s) > 2\na: work(?s)\nb: work(?a)\nelse\nb: work(no)\n"
            "end\nif size(x) = 1\nskip\nelse\nb: work(no)\nend\n"),
        "");
    assert_order("A ends work(z) done", "B ends work(A) done", "got job done");
    assert_lacks(drill.log, "work(no)");
}

Test(plans, a_loop_runs_while_its_condition_holds)
{
    run(JOB("while size(?s) and not seen(?s)\na: work(?s)\nb: tell seen(?s)\nend\n"), "");
    assert_order("ends work(x)", "ends work(y)", "ends work(z)", "got job done");
    cr_assert_eq(count_lines("starts work"), 3);
}

Test(plans, a_loop_can_take_its_solutions_in_batches)
{
    run(JOB("while size(?s) and not seen(?s) taking 2 as ?some, ?n\na: work(?some, ?n)\n"
            "each ?s in ?some\na: tell seen(?s)\nend\nend\n"),
        "");
    assert_order("ends work([x, y], 2)", "ends work([z], 1)", "got job done");
}

Test(plans, a_wait_ends_when_its_condition_becomes_true)
{
    run(JOB("a: wait size(x) > 5\na: pause 2s\na: work\n"),
        "  - {at: 30s, agent: C, tell: {size(x): 6}}\n");
    cr_assert_eq(time_of("A starts work"), 32);
}

Test(plans, an_action_needs_its_condition_and_then_has_its_effects)
{
    static const char plans[] = JOB("a: work(x)\nb: work(x)\n") "action work(?s)\n"
                                                                "needs size(?s) and size(?s) = ?n\n"
                                                                "adds did(?self) = ?n\n"
                                                                "deletes size(?s)\n"
                                                                "end\n";
    run(plans, "");
    assert_text(facts_at("crew", "did(_)"), "did(A) = 1");
    assert_has(drill.log, "got job failed: B dropped the role b: cleanup.plans:5: work(x) needs "
                          "size(x) and size(x) = ?n");
    assert_lacks(drill.log, "B starts work");
}

Test(plans, a_failure_stops_the_other_branches_unless_it_was_only_tried)
{
    run(JOB("parallel\na: try slip\na: pause 1s\na: slip\nand\nb: work\nend\n"), "");
    cr_assert_eq(count_lines("A ends slip failed"), 2);
    cr_assert_eq(time_of("B ends work cancelled"), 2);
    assert_has(drill.log, "got job failed: A dropped the role a: cleanup.plans:7: slip failed");
}

Test(plans, a_plan_must_achieve_what_it_says_within_its_time)
{
    assert_has(run(JOB("achieves made(?a)\na: tell made(?a)\n"), ""), "got job done");
    assert_has(run(JOB("achieves made(?b)\na: tell made(?a)\n"), ""),
               "got job failed: the plan job ran, but did not achieve made(B)");
    run(JOB("within 10s\na: wait never\n"), "");
    cr_assert_eq(time_of("got job failed: the plan job did not end within its time"), 11);
}

Test(plans, a_leaders_action_that_is_displaced_is_done_again)
{
    run("plan job\nleader: think\nend\n", "  - {at: 2s, agent: crew, do: think(x), priority: 5}\n");
    cr_assert_eq(time_of("got job done"), 10);
}

Test(plans, endless_recursion_and_bad_values_fail_with_their_line)
{
    assert_has(run("plan job\nleader: job\nend\n", ""),
               "got job failed: cleanup.plans:2: plans can call one another at most 64 deep");
    assert_has(run("plan job\nif size(x) = ?n\neach ?i in ?n\nleader: think\nend\nend\nend\n", ""),
               "got job failed: cleanup.plans:3: 1 is not a list");
    assert_has(run("plan job\nparallel\nleader: job\nand\nleader: job\nend\nend\n", ""),
               "at most 2000 plans under way");
    assert_has(run("plan job\nleader: fly\nend\n", ""), "cleanup.plans:2: fly refused");
}

Test(plans, a_loop_that_never_waits_does_not_stop_the_clock)
{
    assert_has(run("plan job\nwithin 20ms\nwhile true\nleader: tell busy\nend\nend\n", ""),
               "did not end within its time");
}

/* ---- Choosing ---- */

Test(plans, a_role_does_not_take_the_only_agent_that_fits_another)
{
    assert_has(run("plan job\nrole one needs fast(?one)\nrole two needs tall(?two)\nend\n", ""),
               "one(B), two(A)");
}

Test(plans, a_priced_role_goes_to_the_cheapest_and_a_busy_agent_is_avoided)
{
    static const char plans[] = "plan job\nrole r priced by go\nr: work\nend\n";
    assert_has(run(plans, ""), "began [job, plan(job), r(B), cost(11.0)]");
    assert_has(run(plans, "  - {at: 0s, agent: B, do: work}\n"), "r(C), cost(12.0)]");
}

Test(plans, the_candidate_with_the_best_fit_is_taken)
{
    static const char plans[] = "plan job as never\nwhen void\nend\n"
                                "plan job as solo\nrole a\ntakes 100s\nend\n"
                                "plan job as pair\nrole a\nrole b\ntakes 50s\nend\n"
                                "plan job as trio\nrole a\nrole b\nrole c\ntakes 45s\nend\n"
                                "plan job as army\nrole a\nrole b\nrole c\nrole d\nend\n";
    assert_has(run(plans, ""), "plan(pair), a(A), b(B), cost(70.0)");
    assert_has(run(plans, "  - {at: 0s, agent: A, do: work}\n  - {at: 0s, agent: B, do: work}\n"),
               "plan(solo), a(C), cost(110.0)");
}

Test(plans, a_task_fails_if_no_plan_applies_or_none_can_be_cast)
{
    run("plan job\nwhen void\nend\n", "");
    cr_assert_eq(time_of("got job failed: no plan for job applies"), 1);
    run("plan job\nrole r needs winged(?r)\nend\n", "");
    cr_assert_geq(time_of("got job failed: the roles of the plan job cannot be filled"), 21);
    assert_has(run("plan job\nrole r needs winged(?r)\nend\n",
                   "  - {at: 5s, agent: C, tell: winged(C)}\n"),
               "got job done");
}

Test(plans, a_plan_that_cannot_be_cast_says_why)
{
    assert_has(run("plan job\nrole a\nrole r needs winged(?r)\nend\n", ""),
               "cannot be filled: no teammate qualifies as r");
    assert_has(run("plan job\nrole r priced by fly\nend\n", ""),
               "cannot be filled: no teammate qualifies as r");
    assert_has(run("plan job\nrole a needs tall(?a)\nrole b needs tall(?b)\nend\n", ""),
               "cannot be filled: too few of those who qualify are free");
    drill_start("plan job\nrole r\nend\n",
                "agents: {A: {}, crew: {members: [A], teamwork: {plans: cleanup.plans},\n"
                "  goals: [{do: job}]}}\n");
    assert_has(run_out(), "cannot be filled: no direct member is a teammate");
}

Test(plans, the_last_volunteer_to_fail_gives_the_cause)
{
    drill_start("plan job\nrole r\nr: wrok\nend\n",
                "agents: {A: {teamwork: {}}, B: {teamwork: {}}, crew: {members: [A, B],\n"
                "  teamwork: {plans: cleanup.plans, commitment: weak}, goals: [{do: job}]}}\n");
    assert_has(run_out(), "got job failed: B dropped the role r: cleanup.plans:3: wrok refused");
}

#define CHORE "plan chore(?n)\nrole r needs tall(?r)\nr: work(?n)\nr: pause 30s\nend\n"

Test(plans, plans_stand_in_line_for_a_teammate_for_longer_than_patience)
{
    run("plan job\neach size(?s)\nleader: chore(?s)\nend\nend\n" CHORE, "");
    cr_assert_eq(count_lines("A ends work"), 3);
    cr_assert_float_eq(time_of("got job done"), 1 + 3 * 32, 0.5);
}

Test(plans, a_higher_priority_takes_a_teammate_from_a_lower)
{
    run("plan job\nleader: chore(low)\nend\n" CHORE,
        "  - {at: 2s, agent: crew, do: chore(high), priority: 1}\n"
        "  - {at: 3s, agent: crew, do: chore(same), priority: 1}\n");
    cr_assert_eq(time_of("A starts work(high)"), 2);
    cr_assert_geq(time_of("A starts work(same)"), 34);
    assert_has(drill.log, "abandoned [chore(low), \"A dropped the role r: ");
}

Test(plans, one_task_wanted_twice_is_done_twice_in_turn)
{
    run("plan job\nrole r\nr: work\nend\n", "  - {at: 1s, agent: crew, do: job}\n");
    assert_order("starts work", "ends work done", "starts work", "ends work done");
    cr_assert_eq(count_lines("got job done"), 2);
}
