/* Pursuit by what the team believes. */
#include "play.h"

#include <stdio.h>

#define TEAM                                  \
    "agents:\n  team:\n    members: [A, B]\n" \
    "    goals: [{when: \"target(?t)\", do: \"pursue(?t)\", priority: 1}]\n"

TestSuite(pursuit, .fini = play_close);

Test(pursuit, a_blind_pursuer_prices_and_steers_by_what_a_teammate_sees)
{
    play_text(DEPOT "  targets: [{name: t, at: 2}]\n" TEAM
                    "  A: {vehicle: {at: 3, speed: 0.1, sight: 25}}\n"
                    "  B: {vehicle: {at: 0, speed: 2, sight: 0}}\n");
    play_out();
    assert_text(play_history("A"), "");
    cr_assert_float_eq(play_time_s("B", "-pursue(t):done"), 29.5, 0.1);
    assert_text(play_ask("team", "captured(?t)"), "captured(t)=true");
    assert_text(play_ask("team", "target(?t)"), "");
}

Test(pursuit, a_target_that_nobody_has_seen_cannot_be_pursued)
{
    play_text(DEPOT "  targets: [{name: t, at: 1}]\n"
                    "agents:\n  A: {vehicle: {at: 0}, goals: [{do: pursue(t)}]}\n");
    play_out();
    assert_has(play_history("A"), "-pursue(t):failed");
    assert_text(play_notes("move"), "A [position([0.0, 0.0]), vertex(0)]\n"
                                    "- [target(t), position([30.0, 0.0]), vertex(1)]\n");
}

Test(pursuit, a_false_report_leads_the_pursuer_astray)
{
    play_text(DEPOT
              "  targets: [{name: t, at: 1}]\n" TEAM
              "  A: {vehicle: {at: 0}}\n  B: {facts: {\"target(t)\": true, \"seen(t)\": 6}}\n");
    play_until(41);
    assert_text(play_ask("A", "at(A)"), "at(A)=6");
}

Test(pursuit, it_fails_a_minute_after_the_last_sighting_and_begins_again_at_the_next)
{
    /* B flies by the target at 1 s and at 200 s. A is too slow to get there. */
    play_text(DEPOT "  targets: [{name: t, at: 1}]\n"
                    "agents:\n  team:\n    members: [A, B]\n"
                    "    goals: [{when: \"target(?t)\", do: \"pursue(?t)\", actuator: A}]\n"
                    "  A: {vehicle: {at: 5, speed: 0.1}}\n"
                    "  B: {vehicle: {at: 0, speed: 30, sight: 3, flies: true}}\n"
                    "script:\n"
                    "  - {at: 0s, agent: B, do: goto(2)}\n"
                    "  - {at: 200s, agent: B, do: goto(0)}\n");
    play_out();
    assert_text(play_history("A"), "+pursue(t) -pursue(t):failed +pursue(t) -pursue(t):failed");
    cr_assert_float_eq(play_time_s("A", "-pursue(t):failed"), 61.1, 0.1);
}

Test(pursuit, one_that_only_saw_the_target_forgets_it_on_hearing_of_the_capture)
{
    /* B sees the target from vertex 1 at the start, and is far off when A captures it. */
    play_text(DEPOT "  areas: {top: [5, 6]}\n  targets: [{name: t, at: 1}]\n"
                    "agents:\n  team:\n    members: [A, B]\n    goals:\n"
                    "      - {when: \"target(?t)\", do: \"pursue(?t)\", actuator: A}\n"
                    "      - {do: patrol(top), actuator: B}\n"
                    "  A: {vehicle: {at: 0}}\n  B: {vehicle: {at: 1, flies: true}}\n");
    play_until(28);
    assert_text(play_ask("B", "seen(?t)"), "seen(t)=1");
    play_until(30);
    assert_text(play_ask("B", "seen(?t)"), "");
    assert_text(play_ask("B", "target(?t)"), "");
    assert_text(play_history("A"), "+pursue(t) -pursue(t):done");
    assert_text(play_history("B"), "+patrol(top)");
}

Test(pursuit, a_far_teammate_is_done_when_it_hears_and_so_is_a_later_pursuit)
{
    play_text(DEPOT "  targets: [{name: t, at: 1}]\n" TEAM "    team: {pursue: 2}\n"
                    "  A: {vehicle: {at: 0, sight: 30}}\n  B: {vehicle: {at: 11}}\n"
                    "script: [{at: 100s, agent: team, do: pursue(t)}]\n");
    play_out();
    assert_text(play_history("B"), "+pursue(t) -pursue(t):done +pursue(t) -pursue(t):done");
    cr_assert_float_eq(play_time_s("B", "-pursue(t):done"), 29, 0.1);
    assert_text(play_ask("team", "closing(?t, ?k)"), "");
}

static bool is_caught_by_team_of(int size)
{
    char text[1024];

    play_close();
    snprintf(text, sizeof text,
             "%s  targets: [{name: t, at: 11, speed: 2}]\nuntil: 10m\n" TEAM
             "    team: {pursue: %d}\n"
             "  A: {vehicle: {at: 9, speed: 2, sight: 99}}\n"
             "  B: {vehicle: {at: 9, speed: 2, sight: 0}}\n",
             DEPOT, size);
    play_text(text);
    play_out();
    return strstr(play_summary(), "captured([t])") != NULL;
}

Test(pursuit, two_pursuers_catch_what_one_cannot)
{
    cr_assert_not(is_caught_by_team_of(1));
    cr_assert(is_caught_by_team_of(2));
}
