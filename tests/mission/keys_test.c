/* What each key of a mission does when it runs. */
#include "rehearsal.h"

TestSuite(keys, .init = rehearsal_begin, .fini = rehearsal_end);

Test(keys, a_range_makes_agents_alike_and_each_is_itself)
{
    const char *events =
        simulate("agents:\n  R08..R10: {facts: {battery(?self): 80, me: '?self'}}");
    cr_assert_eq(ckit_mission_agent_count(rehearsal.mission), 3);
    cr_assert_str_eq(ckit_mission_agent_name(rehearsal.mission, 2), "R10");
    cr_assert_null(ckit_mission_agent_name(rehearsal.mission, 3));
    assert_has(events, "R09 fact battery(R09)=80\n");
    assert_has(events, "R10 fact me=R10\n");
}

Test(keys, a_value_is_a_term_only_if_it_looks_like_one)
{
    const char *events = simulate("agents:\n"
                                  "  a:\n"
                                  "    facts:\n"
                                  "      - ready\n"
                                  "      - place: point(1, 2)\n"
                                  "        note: low (but not empty)\n"
                                  "        route: [1, [x], f(y)]\n"
                                  "        code: '\"f(x\"'\n");
    assert_has(events, "ready=true\n");
    assert_has(events, "place=point(1, 2)\n");
    assert_has(events, "note=\"low (but not empty)\"\n");
    assert_has(events, "route=[1, [x], f(y)]\n");
    assert_has(events, "code=\"f(x\"\n");
}

Test(keys, the_script_changes_and_asks_merged_facts)
{
    const char *events = simulate("merge: {water: sum}\n"
                                  "agents:\n"
                                  "  crew: {members: [R1..R3]}\n"
                                  "  R1..R3: {facts: {water: 40}}\n"
                                  "script:\n"
                                  "  - {at: 4s, agent: crew, ask: water, fresh: true}\n"
                                  "  - {at: 1s, agent: R1..R2, tell: {water: 15}}\n"
                                  "  - {at: 2s, agent: crew, ask: water}\n"
                                  "  - {at: 3s, agent: R3, forget: water}\n");
    assert_has(events, "2.002 crew answer water=70\n");
    assert_has(events, "4.002 crew answer water=30\n");
}

Test(keys, telling_and_forgetting_in_one_entry_are_one_step)
{
    const char *events = simulate("agents:\n"
                                  "  a:\n"
                                  "    facts: [at(shed)]\n"
                                  "    actions: {panic: {}}\n"
                                  "    goals: [{when: not at(_), do: panic}]\n"
                                  "script:\n"
                                  "  - {at: 1s, agent: a, tell: at(barn), forget: at(_)}\n"
                                  "  - {at: 2s, agent: a, forget: at(barn)}\n");
    assert_lacks(events, "1.0 a started");
    assert_has(events, "2.0 a started panic\n");
}

Test(keys, a_goal_fires_for_each_binding_until_its_condition)
{
    const char *events = simulate("agents:\n"
                                  "  a:\n"
                                  "    slots: 2\n"
                                  "    facts: [fire(shed), fire(barn)]\n"
                                  "    actions: {douse: {takes: 9s}}\n"
                                  "    goals:\n"
                                  "      - {when: fire(?p), do: douse(?p), until: not fire(?p)}\n"
                                  "script: [{at: 2s, agent: a, forget: fire(barn)}]\n");
    assert_has(events, "0.0 a started douse(barn)\n");
    assert_has(events, "2.0 a ended douse(barn) cancelled");
    assert_has(events, "9.0 a ended douse(shed) done");
}

Test(keys, a_role_has_its_own_goals_and_priority_decides)
{
    const char *events =
        simulate("agents:\n"
                 "  R1:\n"
                 "    facts: {battery(?self): 80}\n"
                 "    actions: {work: {takes: 9s}, recharge: {takes: 1s}}\n"
                 "    goals: [{do: work}]\n"
                 "    roles:\n"
                 "      upkeep:\n"
                 "        goals:\n"
                 "          - {when: battery(?self) < 20, do: recharge, priority: 9}\n"
                 "script: [{at: 2s, agent: R1, tell: {battery(?self): 5}}]\n");
    assert_has(events, "2.0 R1 started recharge\n");
    assert_has(events, "3.0 R1 started work\n");
}

#define CREW(keys) \
    "agents:\n  g: {members: [R1..R3], " keys "}\n  R1..R3: {actions: {go: {takes: 5s}}}\n"

Test(keys, a_team_takes_as_many_as_it_says)
{
    const char *events = simulate(CREW("team: {go: 2}, goals: [{do: go}]"));
    assert_has(events, "R2 started go\n");
    assert_lacks(events, "R3 started");
    assert_has(simulate(CREW("team: {go: 1..all}, goals: [{do: go}]")), "R3 started go\n");
}

Test(keys, prefer_falls_back_and_actuator_waits)
{
    const char *events = simulate(CREW("goals: [{do: go(1), prefer: R3, priority: 1}, "
                                       "{do: go(2), actuator: R3}]"));
    assert_has(events, "0.0 R3 started go(1)\n");
    assert_has(events, "5.0 R3 started go(2)\n");
    assert_has(simulate(CREW("goals: [{do: go(1), actuator: R3, priority: 1}, "
                             "{do: go(2), prefer: R3}]")),
               "0.0 R1 started go(2)\n");
}

Test(keys, failed_work_is_retried_until_its_timeout)
{
    const char *events = simulate("agents:\n"
                                  "  a:\n"
                                  "    actions: {go: {takes: 1s, fails: true}}\n"
                                  "    goals: [{do: go, retry: 2s, timeout: 5s}]\n");
    assert_has(events, "3.0 a started go\n");
    assert_has(events, "5.0 a ended go failed");
    assert_lacks(events, "6.0");
}

Test(keys, a_goal_can_escalate)
{
    assert_has(simulate("agents:\n"
                        "  g: {members: [a, b]}\n"
                        "  a: {goals: [{do: go, escalate: true}]}\n"
                        "  b: {actions: {go: {}}}\n"),
               "b started go\n");
}

Test(keys, the_script_gives_and_cancels_work_and_moves_members)
{
    const char *events = simulate("agents:\n"
                                  "  g: {members: [a]}\n"
                                  "  a: &doer {actions: {go: {takes: forever}}}\n"
                                  "  b: *doer\n"
                                  "script:\n"
                                  "  - {at: 1s, agent: g, do: go(far), priority: 1}\n"
                                  "  - {at: 2s, agent: b, join: g}\n"
                                  "  - {at: 3s, agent: a, leave: g}\n"
                                  "  - {at: 4s, agent: g, cancel: go}\n"
                                  "  - {at: 5s, agent: g, cancel: go}\n"
                                  "  - {at: 6s, agent: a, leave: g}\n");
    assert_has(events, "1.0 a started go(far)\n");
    assert_has(events, "3.0 b started go(far)\n");
    assert_has(events, "4.0 b ended go(far) cancelled");
    cr_assert_eq(strncmp(rehearsal.diagnostics, "11:31: warning: this did not happen", 35), 0, "%s",
                 rehearsal.diagnostics);
}

Test(keys, members_inherit_a_host_unless_they_have_their_own)
{
    const char *events = simulate("agents:\n"
                                  "  leaf: {}\n"
                                  "  away: {host: field}\n"
                                  "  middle: {members: [leaf, away]}\n"
                                  "  top: {host: base, members: [middle]}\n");
    assert_has(events, "leaf agent on base\n");
    assert_has(events, "away agent on field\n");
}

#define ASK_FAR(keys)                                          \
    keys "\nagents: {g: {members: [a]}, a: {facts: {x: 1}}}\n" \
         "script: [{at: 10s, agent: g, ask: x}]"

Test(keys, the_network_sets_delays_and_patience_bounds_them)
{
    assert_has(simulate(ASK_FAR("network: {latency: 100ms}")), "10.200 g answer x=1\n");
    assert_has(simulate(ASK_FAR("network: {links: [{between: [a, g], latency: 1s}]}")),
               "12.000 g answer x=1\n");
    assert_has(simulate(ASK_FAR("network: {latency: 1s}\npatience: 500ms")), "10.500 g answer\n");
}

Test(keys, a_link_that_is_too_slow_for_the_lease_gets_a_warning)
{
    assert_has(load(ASK_FAR("network: {latency: 1500ms, loss: 1%}")),
               "warning: a round trip takes the whole lease of 3 s");
    assert_has(load(ASK_FAR("network: {links: [{between: [a, g], latency: 1s}]}\nlease: 2s")),
               "warning: a round trip takes the whole lease of 2 s");
    cr_assert_str_empty(load(ASK_FAR("network: {latency: 1500ms}\nlease: 30s")));
    cr_assert_str_empty(load(ASK_FAR("network: {latency: 1500ms}")), "it has no lease");
}

Test(keys, until_ends_the_run_and_a_mission_starts_once)
{
    assert_lacks(simulate("until: 3s\n" CREW("goals: [{do: go}]")), "ended");
    cr_assert_eq(ckit_now(rehearsal.kit), CKIT_SECONDS(3));
    cr_assert_eq(ckit_mission_start(rehearsal.mission, rehearsal.kit), CKIT_INVALID);
}

Test(keys, the_script_passes_over_an_agent_that_is_gone)
{
    start_in(ckit_sim_create(NULL), "agents: {a: {}}\nscript: [{at: 1s, agent: a, tell: x}]");
    ckit_agent_destroy(ckit_agent_find(rehearsal.kit, "a"));
    cr_assert_eq(ckit_run(rehearsal.kit, CKIT_FOREVER), CKIT_OK);
    assert_has(rehearsal.diagnostics, "2:35: warning: a is gone");
}

Test(keys, a_restarted_host_rejoins_the_agents_of_other_hosts)
{
    const char *events = simulate("agents:\n"
                                  "  top: {members: [mid]}\n"
                                  "  mid: {members: [R1]}\n"
                                  "  R1: {actions: {dig: {takes: 1s}}}\n"
                                  "script:\n"
                                  "  - {at: 1s, restart: mid}\n"
                                  "  - {at: 60s, agent: top, do: dig}\n");
    assert_has(events, "top ended dig done");
}
