/* The planner `pddl` in missions. */
#include "data.h"
#include "story.h"

#include <stdio.h>

TestSuite(planner, .init = enter_scratch_folder, .fini = remove_scratch_folder);

#define GOAL "goal: at(d)"
#define ORDER "script:\n  - {at: 0s, agent: head, do: achieve(at(d))}\n"

Test(planner, one_arm_builds_the_towers_in_twice_the_time_of_two)
{
    const char *one_arm = SOURCE_DIR "/examples/blocks/one-arm.yaml";
    const char *two_arms = SOURCE_DIR "/examples/blocks/mission.yaml";
    ASSERT_STORY(CKIT("run", one_arm, "--check").output, "10.0s  arm started stack(d, e)",
                 "12.0s  arm achieved");
    ASSERT_STORY(CKIT("run", two_arms, "--check").output, "0.0s  left started unstack(c, a)",
                 "0.0s  right started unstack(f, d)", "4.0s  left started stack(a, b)",
                 "4.0s  right started stack(d, e)", "5.0s  cell misses on(b, c)",
                 "6.0s  cell plans [unstack(a, b), stack(b, c), stack(a, b)]",
                 "12.0s  cell achieved");
}

Test(planner, the_domain_alone_is_enough_to_take_instructions)
{
    ASSERT_STORY(run(MISSION("", GO) ORDER "  - {at: 9s, agent: head, ask: 'at(?p) = true'}\n"),
                 "head plans [go(a, b), go(b, d)]", "2.0s  car finished go(a, b)",
                 "car started go(b, d)", "4.0s  head finished achieve(at(d))", ": at(d)\n");
}

Test(planner, a_competition_problem_runs_as_it_is)
{
    char folder[1024], mission[4096];
    snprintf(folder, sizeof folder, "%s", test_data("data/pddl/gripper"));
    snprintf(mission, sizeof mission,
             "ckit: 1\nagents:\n  head:\n    members: [R1..R2]\n"
             "    planner: {pddl: {domain: '%s/domain.pddl', problem: '%s/prob01.pddl', optimal: "
             "true}}\n"
             "  R1..R2: {actions: {move: {takes: 1s}, pick: {takes: 1s}, drop: {takes: 1s}}}\n",
             folder, folder);
    /* Eleven steps, of which the picks and the drops go in pairs. */
    assert_has(run(mission), " 7.0s  head achieved");
}

Test(planner, it_plans_again_when_a_later_step_is_no_longer_sound)
{
    const char *story =
        run(MISSION(GOAL, GO) "script:\n  - {at: 1s, agent: car, forget: 'road(b, d)'}\n");
    ASSERT_STORY(story, "1.0s  head misses road(b, d)", "2.0s  car finished go(a, b)",
                 "head plans [go(b, x), go(x, y), go(y, d)]", "8.0s  head achieved at(d)");
    assert_lacks(story, "started go(b, d)");
}

Test(planner, a_change_that_leaves_the_rest_sound_changes_nothing)
{
    const char *story = run(MISSION(GOAL, GO) "script:\n  - {at: 1s, agent: car, tell: shut(x)}\n"
                                              "  - {at: 3s, agent: car, forget: 'road(a, b)'}\n");
    assert_has(story, "4.0s  head achieved");
    assert_lacks(story, "misses");
}

Test(planner, a_step_that_waits_for_its_actuator_is_withdrawn_if_it_loses_its_precondition)
{
    const char *story = run(MISSION(
        GOAL, GO ", wash: {takes: 5s}") "    goals: [{do: wash, priority: 1}]\n"
                                        "script:\n  - {at: 1s, agent: car, tell: shut(b)}\n");
    ASSERT_STORY(story, "1.0s  head misses absent(shut(b))", "5.0s  car started go(a, x)",
                 "achieved");
    assert_lacks(story, "started go(a, b)");
}

Test(planner, a_failed_step_is_planned_around)
{
    ASSERT_STORY(run(MISSION(GOAL, "'go(a, b)': {takes: 1s, fails: true}, " GO)),
                 "head setback \"go(a, b) failed: the action is set to fail\"",
                 "head plans [go(a, x), go(x, y), go(y, d)]", "7.0s  head achieved");
}

Test(planner, a_displaced_step_is_taken_again)
{
    ASSERT_STORY(
        run(MISSION(GOAL,
                    GO ", wash: {takes: 5s}") "script:\n"
                                              "  - {at: 1s, agent: car, do: wash, priority: 1}\n"),
        "car started go(a, b)", "6.0s  car started go(a, b)", "10.0s  head achieved");
}

Test(planner, a_lost_step_is_taken_again_when_its_member_is_back)
{
    ASSERT_STORY(run(MISSION(GOAL, GO) "until: 1m\nscript:\n"
                                       "  - {at: 1s, crash: car}\n"
                                       "  - {at: 20s, restart: car}\n"),
                 "setback \"go(a, b) lost", "head plans [go(a, b), go(b, d)]", "head achieved");
}

Test(planner, a_standing_goal_is_taken_up_when_its_steps_are_offered)
{
    ASSERT_STORY(run("agents:\n"
                     "  head:\n"
                     "    planner: {pddl: {domain: d.pddl, goal: at(b)}}\n"
                     "    facts: {at(a): true, 'road(a, b)': true}\n"
                     "  car: {actions: {" GO "}}\n"
                     "script: [{at: 10s, agent: car, join: head}]\n"),
                 "head stuck", "nobody offers go", "10.0s  car started go(a, b)", "head achieved");
}

Test(planner, an_instruction_with_no_plan_fails_and_says_why)
{
    ASSERT_STORY(run(MISSION("", "'go(_, d)': {fails: true}, " GO) ORDER), "failed achieve(at(d))",
                 "go(y, d) failed: the action is set to fail; no plan exists", "nobody offers fly");
    ASSERT_STORY(run(MISSION("", GO) "script: [{at: 0s, agent: head, do: achieve(near(d))}]\n"),
                 "failed achieve(near(d))", "has no predicate \"near\"");
}

Test(planner, a_standing_goal_waits_for_a_plan_and_is_restored)
{
    ASSERT_STORY(run(MISSION("goal: at(z)",
                             GO) "script:\n"
                                 "  - {at: 5s, agent: car, tell: 'road(a, z)'}\n"
                                 "  - {at: 20s, agent: car, tell: {at(z): false, at(a): true}}\n"),
                 "0.0s  head stuck \"no plan exists", "7.0s  head achieved",
                 "20.0s  head misses at(z)", "22.0s  head achieved");
}

Test(planner, an_instruction_comes_before_the_standing_goal)
{
    ASSERT_STORY(run(MISSION(GOAL ", tasks: {'visit(?p)': 'at(?p)'}",
                             GO) "script:\n"
                                 "  - {at: 1s, agent: head, do: visit(x)}\n"),
                 "2.0s  car started go(b, x)", "4.0s  head finished visit(x)",
                 "8.0s  head achieved");
}

Test(planner, types_come_from_facts_and_only_offered_steps_are_planned)
{
#define FIELDS                                            \
    "script:\n  - {at: 0s, agent: car, tell: field(y)}\n" \
    "  - {at: 1s, agent: head, do: achieve(at(y))}\n"
    assert_has(run(MISSION("", GO ", fly: {takes: 1s}") FIELDS), "plans [fly(a, y)]");
    assert_has(run(MISSION("", GO) FIELDS), "plans [go(a, x), go(x, y)]");
    assert_has(run(MISSION(GOAL, "'go(_, x)': {}, 'go(x, _)': {}, 'go(y, d)': {}")),
               "plans [go(a, x), go(x, y), go(y, d)]");
}

#define SENSED_GO(takes) "'go(?a, ?b)': {takes: " takes ", tell: 'at(?b)', forget: 'at(?a)'}"

Test(planner, a_sensed_effect_is_never_assumed)
{
    assert_has(run(MISSION(GOAL ", sensed: [at]", SENSED_GO("2s"))), "4.0s  head achieved");
    assert_lacks(run(MISSION(GOAL ", sensed: [at]", SENSED_GO("0s"))), "misses");

    const char *story = run(MISSION(GOAL ", sensed: [at], max_replans: 1", GO));
    ASSERT_STORY(story, "3.0s  head setback \"go(a, b) was done, but this did not change: at(b)\"",
                 "car started go(a, b)", "6.0s  head stuck", "max_replans, which is 1");
    assert_lacks(story, "started go(b, d)");
}

Test(planner, a_late_sensor_has_time_to_settle)
{
    const char *story =
        run(MISSION("goal: at(b), sensed: [at]",
                    GO) "script:\n"
                        "  - {at: 2500ms, agent: car, tell: at(b), forget: at(a)}\n");
    assert_has(story, "2.5s  head achieved");
    assert_lacks(story, "setback");
}

Test(planner, a_predicate_can_be_a_condition_on_other_facts)
{
    assert_has(run(MISSION("derived: {'shut(?p)': 'flood(?p) > 2'}",
                           GO) "script:\n"
                               "  - {at: 0s, agent: car, tell: {flood(b): 3, flood(x): 1}}\n"
                               "  - {at: 1s, agent: head, do: achieve(at(d))}\n"),
               "plans [go(a, x), go(x, y), go(y, d)]");
}

Test(planner, a_silent_member_is_waited_for)
{
#define FAR_TOWER(facts)                                                                  \
    "ckit: 1\nnetwork: {latency: 4s}\npatience: 1s\nlease: 1m\ngone_after: 5m\nagents:\n" \
    "  tower: {facts: {" facts "}}\n"                                                     \
    "  car:\n"                                                                            \
    "    members: [tower]\n"                                                              \
    "    planner: {pddl: {domain: d.pddl}}\n"                                             \
    "    actions: {go: {}}\n"                                                             \
    "    facts: {at(a): true, 'road(a, b)': true}\n"                                      \
    "    goals: [{do: achieve(at(b))}]\n"
    const char *story = run(FAR_TOWER("shut(b): true"));
    ASSERT_STORY(story, "plans [go(a, b)]", "misses absent(shut(b))", "failed achieve");
    assert_lacks(story, "started go");
    assert_has(run(FAR_TOWER("shut(x): true")), "finished achieve");
}

Test(planner, terms_that_look_alike_are_different_objects)
{
    assert_has(run("ckit: 1\nagents:\n  car:\n"
                   "    planner: {pddl: {domain: d.pddl, goal: at(P)}}\n"
                   "    actions: {go: {}}\n"
                   "    facts:\n"
                   "      at(p): true\n"
                   "      road(p, p(a)): true\n"
                   "      road(p(a), p(a, b)): true\n"
                   "      road(p(a, b), p([a, b])): true\n"
                   "      road(p([a, b]), p(\"a, b\")): true\n"
                   "      road(p(\"a, b\"), p(1)): true\n"
                   "      road(p(1), p(\"1\")): true\n"
                   "      road(p(\"1\"), term-1): true\n"
                   "      road(term-1, P): true\n"),
               "plans [go(p, p(a)), go(p(a), p(a, b)), go(p(a, b), p([a, b])), "
               "go(p([a, b]), p(\"a, b\")), go(p(\"a, b\"), p(1)), go(p(1), p(\"1\")), "
               "go(p(\"1\"), term-1), go(term-1, P)]");
}

Test(planner, a_domain_in_capitals_meets_facts_in_small_letters)
{
    assert_has(run_with("(DEFINE (DOMAIN D) (:CONSTANTS D) (:PREDICATES (AT ?P) (ROAD ?A ?B))"
                        "(:ACTION GO :PARAMETERS (?A ?B) :PRECONDITION (AND (AT ?A) (ROAD ?A ?B))"
                        " :EFFECT (AT ?B)))",
                        MISSION(GOAL, GO), "--check"),
               "car finished go(b, d)");
}

Test(planner, an_offer_that_spells_a_declared_object_otherwise_is_named)
{
    assert_has(run_with("(define (domain d) (:constants d) (:predicates (at ?p) (road ?a ?b))"
                        "(:action go :parameters (?a ?b) :effect (at ?b)))",
                        MISSION(GOAL, "'go(_, D)': {}"), "--check"),
               "go(_, D) is offered, but the facts or the goal have d; spell it one way");
}

/* Twelve pigeons and eleven holes, which no search here gets to the end of. */
#define PIGEONS                                                                \
    "(define (domain d) (:types bird hole) (:predicates (in ?b) (full ?h))"    \
    "(:constants a b c d e f g h i j k l - bird m n o p q r s t u v w - hole)" \
    "(:action put :parameters (?b - bird ?h - hole)"                           \
    " :precondition (and (not (in ?b)) (not (full ?h))) :effect (and (in ?b) (full ?h))))"
#define LOFT(settings)                                                                            \
    MISSION(settings ", tasks: {house: '[in(a), in(b), in(c), in(d), in(e), in(f), in(g), in(h)," \
                     " in(i), in(j), in(k), in(l)]'}",                                            \
            "put: {}, wash: {takes: 10ms}")                                                       \
    "script:\n  - {at: 0s, agent: head, do: house}\n"

Test(planner, a_simulated_search_takes_virtual_time_and_repeats)
{
    const char *mission = LOFT("time_limit: 20ms") "  - {at: 5ms, agent: car, do: wash}\n";
    const char *trace = run_with(PIGEONS, mission, "--json");
    ASSERT_STORY(trace, "\"task\":\"wash\",\"outcome\":\"done\"", "time limit of 0.02 s");
    cr_assert_str_eq(run_with(PIGEONS, mission, "--json"), trace);
    assert_has(run_with(PIGEONS, LOFT("memory_limit: 1"), "--check"), "memory limit of 1 MiB");
}

Test(planner, a_live_kit_goes_on_during_a_search_which_can_be_cancelled)
{
    ASSERT_STORY(
        run_with(PIGEONS,
                 LOFT("time_limit: 1h") "  - {at: 50ms, agent: car, do: wash}\n"
                                        "  - {at: 300ms, agent: head, cancel: house}\n"
                                        "  - {at: 300ms, agent: head, do: achieve(in(a))}\n",
                 "--realtime"),
        "car finished wash", "house", "head finished achieve(in(a))");
    assert_has(run_with(PIGEONS, LOFT("time_limit: 1h") "until: 100ms\n", "--realtime"),
               "Ended at");
}
