/* The dial: what each kind of commitment lets a group know and do, and what depth costs. */
#include "drill.h"

DRILL_SUITE(commitment);

static const char plans[] = "plan haul\n"
                            "  role lifter needs strong(?lifter)\n"
                            "  role driver\n"
                            "  leader: tell open\n"
                            "  lifter: lift\n"
                            "  driver: drive\n"
                            "end\n";

/* A lifts and B drives. C is a bystander, and D is strong too. */
static const char *crew(const char *dial, const char *script)
{
    return text_of("agents:\n"
                   "  crew: {members: [A, B, C, D], teamwork: {plans: cleanup.plans, %s}}\n"
                   "  A: &hand\n"
                   "    teamwork:\n"
                   "    facts: ['strong(?self)']\n"
                   "    actions: {lift: {takes: 10s}, drive: {takes: 10s}, rest: {takes: 20s}}\n"
                   "  B: {<<: *hand, facts: []}\n"
                   "  C: {<<: *hand, facts: []}\n"
                   "  D: *hand\n"
                   "script:\n"
                   "  - {at: 1s, agent: crew, do: haul}\n%s",
                   dial, script);
}

/* A's lift fails. The anchor goes to an agent outside the crew. */
static const char *with_weak_a(const char *mission)
{
    return replaced(mission, "  A: &hand\n",
                    "  A: {teamwork: {}, facts: [strong(A)],\n"
                    "      actions: {lift: {takes: 2s, fails: true}}}\n"
                    "  outsider: &hand\n");
}

Test(commitment, attitudes_hold_while_the_plan_runs_and_no_longer)
{
    drill_start(plans, crew("commitment: weak, depth: 3", ""));
    run_until(5);
    assert_text(facts_at("crew", "general_intention(_, _)"),
                "general_intention(crew, haul) = true");
    assert_text(facts_at("crew", "mutual_intention(_, _)"), "mutual_intention(crew, haul) = 3");
    assert_text(facts_at("crew", "collective_intention(_, _)"),
                "collective_intention(crew, haul) = 3");
    assert_text(facts_at("crew", "collective_commitment(_, _)"),
                "collective_commitment(crew, haul) = weak");
    assert_text(facts_at("crew", "committed(_, _, _)"),
                "committed(A, crew, haul) = [lift]; committed(B, crew, haul) = [drive]");
    assert_text(facts_at("C", "intention(_, _, _)"), "intention(C, crew, haul) = 3");
    assert_text(facts_at("C", "aware(_, _, _)"), "aware(C, crew, haul) = 3");

    assert_has(run_out(), "crew got haul done");
    assert_has(drill.log, "crew got play(A, lifter, crew, haul) done");
    static const char *const all[] = {"general_intention(_, _)",
                                      "mutual_intention(_, _)",
                                      "collective_intention(_, _)",
                                      "collective_commitment(_, _)",
                                      "committed(_, _, _)",
                                      "intention(_, _, _)",
                                      "aware(_, _, _)",
                                      "briefed(_, _, _)",
                                      "undertaking(_, _)"};
    for (size_t i = 0; i < sizeof all / sizeof *all; i++)
        assert_text(facts_at("crew", all[i]), "");
    cr_assert_eq(ckit_sim_check_calm(drill.kit), CKIT_OK);
}

Test(commitment, an_intention_is_mutual_before_it_is_collective_and_work_waits_for_that)
{
    drill_start(plans, crew("depth: 40", "network: {latency: 100ms}\n"));
    run_until(5);
    assert_text(facts_at("crew", "mutual_intention(_, _)"), "mutual_intention(crew, haul) = 40");
    assert_text(facts_at("crew", "collective_intention(_, _)"), "");
    assert_text(facts_at("crew", "aware(A, _, _) = 40"), "");
    assert_lacks(drill.log, "starts lift");
    run_until(12);
    assert_text(facts_at("crew", "collective_intention(_, _)"),
                "collective_intention(crew, haul) = 40");
}

static const char *briefing_of(const char *agent)
{
    return strchr(facts_at(agent, "briefed(_, _, _)"), '=') + 2;
}

Test(commitment, the_dial_sets_how_much_of_the_plan_each_gets)
{
    drill_start(plans, crew("commitment: team", ""));
    run_until(5);
    assert_text(briefing_of("A"), "\"lifter: lift\\n\"");
    assert_text(briefing_of("C"), "\"skip\\n\"");
    drill_start(plans, crew("commitment: weak", ""));
    run_until(5);
    assert_text(briefing_of("C"), "\"lifter: lift\\ndriver: drive\\n\"");
    drill_start(plans, crew("commitment: strong", ""));
    run_until(5);
    assert_text(briefing_of("C"), "\"leader: tell open\\nlifter: lift\\ndriver: drive\\n\"");
}

Test(commitment, each_level_of_depth_costs_two_messages_a_member)
{
    uint64_t messages[3];
    for (int k = 1; k <= 3; k++) {
        drill_start(plans, crew(text_of("depth: %d", k), ""));
        run_out();
        messages[k - 1] = ckit_messages_total(drill.kit);
    }
    cr_assert_eq(messages[1] - messages[0], 2 * 4);
    cr_assert_eq(messages[2] - messages[1], 2 * 4);
}

Test(commitment, with_weak_or_more_one_who_qualifies_steps_in)
{
    for (const char *const *kind = (const char *[]){"weak", "strong", NULL}; *kind; kind++) {
        drill_start(plans, with_weak_a(crew(text_of("commitment: %s", *kind), "")));
        run_out();
        assert_order("A ends lift failed", "D volunteered [haul, lifter]", "D ends lift done",
                     "B starts drive", "crew got haul done");
        assert_lacks(drill.log, "orders D");
        assert_lacks(drill.log, "C volunteered");
        assert_text(facts_at("crew", "failed(_)"), "failed(A) = haul");
    }
}

Test(commitment, with_team_nobody_steps_in)
{
    drill_start(plans, with_weak_a(crew("commitment: team", "")));
    assert_has(run_out(), "crew got haul failed: A dropped the role lifter: cleanup.plans:5: "
                          "lift failed");
    assert_lacks(drill.log, " D ");
}

Test(commitment, the_dial_can_be_turned_by_a_task)
{
    drill_start(plans, with_weak_a(crew("commitment: team",
                                        "  - {at: 0s, agent: crew, do: 'dial(crew, weak, 2)'}\n"
                                        "  - {at: 0s, agent: crew, do: 'dial(crew, firm, 1)'}\n")));
    run_until(5);
    assert_text(facts_at("crew", "collective_intention(_, _)"),
                "collective_intention(crew, haul) = 2");
    assert_has(run_out(), "D volunteered");
    assert_has(drill.log, "got dial(crew, firm, 1) failed: a dial is team, weak or strong");
}

Test(commitment, a_vacancy_suspends_the_commitment_until_patience_runs_out)
{
    drill_start(plans, with_weak_a(crew("commitment: weak, patience: 30s",
                                        "  - {at: 2s, agent: D, forget: strong(D)}\n")));
    run_until(10);
    assert_text(facts_at("crew", "collective_commitment(_, _)"), "");
    assert_text(facts_at("crew", "collective_intention(_, _)"),
                "collective_intention(crew, haul) = 1");
    assert_has(run_out(), "and nobody stepped in");
    cr_assert_eq(time_of("crew got haul failed"), 33);
}

Test(commitment, one_who_stepped_in_can_be_replaced_in_turn)
{
    drill_start(plans,
                with_weak_a(crew("commitment: weak", "  - {at: 4s, agent: C, tell: strong(C)}\n")));
    run_until(6);
    ckit_agent_destroy(ckit_agent_find(drill.kit, "D"));
    run_out();
    assert_order("D volunteered", "C volunteered", "C ends lift done", "crew got haul done");
}

Test(commitment, one_who_is_called_away_is_replaced_and_not_blamed)
{
    drill_start(plans, crew("commitment: weak", "  - {at: 4s, agent: A, do: rest, priority: 5}\n"));
    run_out();
    assert_order("A starts rest", "D ends lift done", "crew got haul done");
    assert_text(facts_at("crew", "failed(_)"), "");
}

Test(commitment, one_who_leaves_with_nothing_more_to_do_is_not_missed)
{
    drill_start(plans, crew("commitment: team", "  - {at: 15s, agent: A, leave: crew}\n"));
    assert_has(run_out(), "crew got haul done");
    assert_text(facts_at("A", "intention(_, _, _)"), "");
}

Test(commitment, a_bystander_that_leaves_gives_up_the_intention)
{
    drill_start(plans, crew("commitment: weak", "  - {at: 3s, agent: C, leave: crew}\n"));
    assert_has(run_out(), "crew got haul done");
    assert_text(facts_at("C", "intention(_, _, _)"), "");
}

Test(commitment, cancelling_the_task_stops_every_part)
{
    drill_start(plans, crew("commitment: weak", "  - {at: 5s, agent: crew, cancel: haul}\n"));
    run_out();
    cr_assert_eq(time_of("A ends lift cancelled"), 5);
    assert_has(drill.log, "crew got haul cancelled");
    assert_lacks(drill.log, "volunteered");
    assert_text(facts_at("crew", "intention(_, _, _)"), "");
}

Test(commitment, teammates_stop_when_their_leader_is_destroyed)
{
    drill_start(plans, with_weak_a(crew("commitment: weak", "")));
    run_until(6);
    ckit_agent_destroy(ckit_agent_find(drill.kit, "crew"));
    assert_lacks(run_out(), "ends lift done");
    assert_text(facts_at("D", "intention(_, _, _)"), "");
}

Test(commitment, the_mission_in_the_manual_does_what_it_says)
{
    const char *page = source_file("docs/teamwork.md"),
               *shown = source_file("tests/teamwork/haul.plans");
    assert_has(page, shown);
    const char *start = strstr(page, "ckit: 1");
    const char *mission = text_of("%.*s", (int)(strstr(start, "```") - start), start);
    drill_start(shown, replaced(mission, "tests/teamwork/haul", "cleanup"));
    run_out();
    assert_order("lifter(R1), driver(R2)", "R3 volunteered", "crew got haul(crate) done");
}
