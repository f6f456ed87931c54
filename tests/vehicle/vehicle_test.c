/* What a vehicle does, tells and charges. */
#include "play.h"

#define PAIR "agents:\n  team: {members: [A, B]}\n"

TestSuite(vehicle, .fini = play_close);

static double now_s(void)
{
    return (double)ckit_now(play_kit()) / 1e9;
}

Test(vehicle, it_drives_there_tells_where_it_is_and_lets_the_simulation_end)
{
    play_text(DEPOT "agents:\n  A: {vehicle: {at: 0, speed: 2}, goals: [{do: goto(2)}]}\n");
    play_until(20);
    assert_text(play_ask("A", "at(?who)"), "at(A)=1");
    play_out();
    cr_assert_float_eq(play_time_s("A", "-goto(2):done"), 30, 0.01);
    cr_assert_lt(now_s(), 45);
    assert_text(play_ask("A", "at(?who)"), "at(A)=2");
    assert_text(play_notes("move"),
                "A [position([0.0, 0.0]), vertex(0)]\n"
                "A [position([0.0, 0.0]), vertex(1), to([30.0, 0.0]), takes(15.0)]\n"
                "A [position([30.0, 0.0]), vertex(2), to([60.0, 0.0]), takes(15.0)]\n"
                "A [position([60.0, 0.0]), vertex(2)]\n");
}

Test(vehicle, the_one_that_would_be_there_soonest_is_chosen)
{
    /* A is 15 m from vertex 11 as the crow flies, but has 145 m to drive. */
    play_text(DEPOT PAIR "  A: {vehicle: {at: 3}}\n  B: {vehicle: {at: 7}}\n"
                         "script: [{at: 1s, agent: team, do: goto(11)}]\n");
    play_out();
    assert_text(play_history("A"), "");
    assert_text(play_history("B"), "+goto(11) -goto(11):done");
}

Test(vehicle, displaced_in_mid_edge_it_turns_where_it_is)
{
    play_text(DEPOT "agents:\n  A: {vehicle: {at: 0}}\n"
                    "script:\n"
                    "  - {at: 0s, agent: A, do: goto(1)}\n"
                    "  - {at: 10s, agent: A, do: goto(7), priority: 1}\n");
    play_out();
    cr_assert_float_eq(play_time_s("A", "-goto(7):done"), 10 + 10 + 20, 0.01);
}

Test(vehicle, with_two_slots_it_still_makes_one_journey_at_a_time)
{
    play_text(DEPOT "agents:\n  A: {slots: 2, vehicle: {at: 0}}\n"
                    "script:\n"
                    "  - {at: 0s, agent: A, do: goto(1)}\n"
                    "  - {at: 10s, agent: A, do: goto(7), priority: 1}\n");
    play_out();
    cr_assert_float_eq(play_time_s("A", "-goto(7):done"), 40, 0.01);
    cr_assert_gt(play_time_s("A", "-goto(1):done"), 40 + 20 + 30 - 0.01);
}

Test(vehicle, what_cannot_be_driven_to_goes_to_an_aircraft)
{
    play_save_map("type octile height 1 width 5 map ..@..");
    play_text("ckit: 1\nworld: {map: map}\n" PAIR
              "  A: {vehicle: {at: 1}}\n  B: {vehicle: {at: 0, flies: true}}\n"
              "script: [{at: 1s, agent: team, do: goto(2), prefer: B}, "
              "{at: 2s, agent: team, do: goto(3)}]\n");
    play_until(20);
    assert_has(play_history("A"), "+goto(3) -goto(3):refused");
    assert_text(play_history("B"), "+goto(2) -goto(2):done +goto(3) -goto(3):done");
}

Test(vehicle, a_task_that_names_nothing_in_the_world_fails)
{
    play_text(DEPOT "agents:\n  A:\n    vehicle: {at: 0}\n    facts: {\"wish(99)\": true}\n"
                    "    goals: [{when: \"wish(?v)\", do: \"goto(?v)\"}]\n");
    play_out();
    assert_has(play_history("A"), "-goto(99):failed");
}

Test(vehicle, a_sighting_lasts_while_in_sight_and_for_a_minute_after)
{
    play_text(DEPOT "  targets: [{name: t, at: 0}]\n"
                    "agents:\n  A: {vehicle: {at: 0, sight: 4}}\n"
                    "script: [{at: 10m, agent: A, do: goto(1)}]\n");
    play_until(663.9);
    assert_text(play_ask("A", "seen(?t)"), "seen(t)=0");
    assert_text(play_ask("A", "target(?t)"), "target(t)=true");
    play_until(664.1);
    assert_text(play_ask("A", "seen(?t)"), "");
    assert_text(play_ask("A", "target(?t)"), "");
}

Test(vehicle, watching_a_target_that_stands_still_lets_the_simulation_end)
{
    play_text(DEPOT "  targets: [{name: t, at: 0, appears: 20s}]\n"
                    "agents:\n  A: {vehicle: {at: 0}}\n");
    play_out();
    cr_assert_float_eq(now_s(), 20, 0.1);
    assert_text(play_notes("spotted"), "A t\n");
}

Test(vehicle, the_summary_has_the_idleness_of_each_area)
{
    play_text(DEPOT "  areas: {gate: [7, 15]}\nuntil: 60s\n"
                    "agents:\n  A: {vehicle: {at: 7}, goals: [{do: patrol(gate)}]}\n");
    play_out();
    assert_has(play_summary(), "[world([vertices(16), captured([]), idleness([all([mean(");
    assert_has(play_summary(), "worst(60.0)]), gate([mean(13.125), worst(30.0)])");
}

Test(vehicle, one_whose_agent_is_destroyed_stops_and_its_teammate_goes_on)
{
    play_text(DEPOT
              "  targets: [{name: t, at: 9, appears: 30s}]\n"
              "agents:\n"
              "  team: {members: [A, B], team: {patrol: 1..all}, goals: [{do: patrol(all)}]}\n"
              "  A: {vehicle: {at: 0, sight: 100}}\n  B: {vehicle: {at: 4, sight: 1}}\n");
    play_until(10);
    ckit_agent_destroy(ckit_agent_find(play_kit(), "A"));
    play_until(600);
    assert_text(play_history("B"), "+patrol(all)");
    assert_text(play_notes("spotted"), "B t\n");
}
