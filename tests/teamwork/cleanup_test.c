/* The example `cleanup`, with its own agents and plans, and with other things happening. */
#include "drill.h"

#include <stdio.h>

DRILL_SUITE(cleanup);

/* ---- The safety properties, watched from outside the plans ---- */

static struct {
    char spread[1024]; /* the areas that have solid on them, each in brackets */
    int64_t aboard, most_aboard;
    unsigned catalysts, early_catalysts;
} seen;

static void watch_safety(const ckit_event *event, void *context)
{
    (void)context;
    const char *task = ckit_text(drill.kit, event->term);
    const char *area = text_of("[%s]", ckit_text(drill.kit, ckit_arg(event->term, 1)));
    char *solid = strstr(seen.spread, area);
    bool is_done = event->kind == CKIT_EVENT_ACTION_ENDED && event->outcome == CKIT_DONE;
    if (is_done && strncmp(task, "pour(S1", 7) == 0 && !solid)
        snprintf(seen.spread + strlen(seen.spread), 32, "%s", area);
    if (is_done && strncmp(task, "react(X2", 8) == 0 && solid)
        *solid = ' ';
    if (event->kind == CKIT_EVENT_ACTION && strncmp(task, "pour(K1", 7) == 0) {
        seen.catalysts++;
        seen.early_catalysts += !solid;
    }
    if (is_done && strncmp(task, "upload(", 7) == 0)
        seen.aboard += ckit_as_int(ckit_arg(event->term, 1));
    if (is_done && strncmp(task, "spray(", 6) == 0)
        seen.aboard -= (int64_t)ckit_arity(ckit_arg(event->term, 1));
    seen.most_aboard = seen.aboard > seen.most_aboard ? seen.aboard : seen.most_aboard;
}

static void start_with(const char *plans, const char *mission)
{
    memset(&seen, 0, sizeof seen);
    drill_start(plans, mission);
    ckit_observe(drill.kit,
                 CKIT_EVENT_BIT(CKIT_EVENT_ACTION) | CKIT_EVENT_BIT(CKIT_EVENT_ACTION_ENDED),
                 watch_safety, NULL);
}

/* The example's mission, in which only these things are told to the ground, at the start. */
static const char *mission_with(const char *facts)
{
    const char *whole = example_file("mission.yaml");
    return text_of("%.*sscript:\n  - {at: 1s, agent: ground, tell: {%s}}\n",
                   (int)(strstr(whole, "script:\n") - whole), whole, facts);
}

static void start(const char *facts)
{
    start_with(example_file("cleanup.plans"), mission_with(facts));
}

static void assert_safe(void)
{
    cr_assert_str_empty(facts_at("coordinator", "level(_, _) > 30"), "%s", drill.log);
    assert_text(facts_at("coordinator", "safe(?sector)"), "safe(north) = true; safe(south) = true");
    cr_assert_eq(seen.early_catalysts, 0, "%s", drill.log);
    cr_assert_leq(seen.most_aboard, 2, "%s", drill.log);
}

/* Runs it, and asserts that `plan` is the one remedy that is begun. */
static void assert_remedy(const char *facts, const char *plan)
{
    static const char *const remedies[] = {"E(", "D1R(", "D1N(", "D2R(", "D2N("};
    start(facts);
    run_until(130);
    for (size_t i = 0; i < sizeof remedies / sizeof *remedies; i++)
        cr_assert_eq(count_lines(text_of("began %s", remedies[i])) +
                         count_lines(text_of("began [%s", remedies[i])),
                     strncmp(plan, remedies[i], strlen(remedies[i])) == 0, "%s", drill.log);
    assert_order("UAV1 ends measure(north) done", plan);
}

/* ---- Each danger, in each weather ---- */

Test(cleanup, the_first_poison_in_rain_has_liquid_poured_on_it)
{
    assert_remedy("weather: rain, 'level(X1, farm)': 80", "D1R(north)");
    assert_order("R1 ends get(L1) done", "R1 ends goto(4) done", "R1 ends pour(L1, farm) done",
                 "R1 ends goto(30) done");
    assert_safe();
}

Test(cleanup, the_first_poison_out_of_rain_is_sprayed_from_the_air)
{
    for (const char *const *weather = (const char *[]){"normal", "dry", NULL}; *weather;
         weather++) {
        assert_remedy(text_of("weather: %s, 'level(X1, farm)': 80", *weather), "D1N(north)");
        assert_order("pilot joins UAV1", "pilot ends upload(L2, 1) done",
                     "pilot ends take_off done", "pilot ends spray(L2, [farm]) done",
                     "pilot ends land done", "pilot leaves UAV1");
        assert_lacks(drill.log, "pour(");
        assert_safe();
    }
}

Test(cleanup, the_second_poison_in_rain_gets_solid_and_then_catalyst)
{
    assert_remedy("weather: rain, 'level(X2, farm)': 80", "D2R(north)");
    cr_assert_eq(time_of("R1 starts goto(4)"), time_of("R2 starts goto(4)"));
    assert_order("R2 ends goto(4) done", "R1 ends pour(S1, farm) done", "R2 starts pour(K1, farm)");
    cr_assert_eq(seen.catalysts, 1);
    assert_safe();
}

Test(cleanup, the_second_poison_out_of_rain_gets_solid_alone)
{
    for (const char *const *weather = (const char *[]){"normal", "dry", NULL}; *weather;
         weather++) {
        assert_remedy(text_of("weather: %s, 'level(X2, farm)': 80", *weather), "D2N(north)");
        assert_order("R1 ends get(S1) done", "R1 ends pour(S1, farm) done");
        assert_lacks(drill.log, "K1");
        assert_safe();
    }
}

Test(cleanup, the_compound_is_evacuated_in_any_weather)
{
    for (const char *const *weather = (const char *[]){"rain", "normal", "dry", NULL}; *weather;
         weather++) {
        assert_remedy(text_of("weather: %s, temperature: 35, 'level(X1, farm)': 25, "
                              "'level(X2, farm)': 25",
                              *weather),
                      "E(north)");
        assert_order("coordinator orders rescuers evacuate(farm)", "ends evacuate(farm) done");
        assert_lacks(drill.log, "rescue(");
    }
}

Test(cleanup, an_explosion_brings_a_rescue)
{
    assert_remedy("exploded(farm): true", "E(north)");
    assert_has(drill.log, "rescuers starts rescue(farm)");
    assert_lacks(drill.log, "evacuate(");
}

Test(cleanup, dangers_are_treated_from_the_worst_down)
{
    start("weather: rain, temperature: 35, 'level(X1, farm)': 70, 'level(X2, farm)': 70");
    run_until(260);
    assert_order("began E(north)", "began D1R(north)", "began D2R(north)");
    cr_assert_lt(time_of("began E(north)"), time_of("began D1R(north)"));
    cr_assert_lt(time_of("began D1R(north)"), time_of("began D2R(north)"));
    assert_safe();
}

Test(cleanup, a_risky_sector_is_looked_at_twice_as_often_and_not_treated)
{
    start("'level(X2, well)': 40");
    run_until(299);
    cr_assert_eq(count_lines("starts measure(north)"), 5);
    cr_assert_eq(count_lines("starts measure(south)"), 10);
    assert_lacks(drill.log, "began D");
    assert_text(facts_at("coordinator", "safe(?sector)"),
                "safe(north) = true; safe(south) = false");
}

Test(cleanup, robots_go_round_the_water)
{
    start("'level(X2, pasture)': 80");
    run_until(120);
    double straight_s = 11 / 0.5;
    cr_assert_gt(time_of("ends goto(35) done") - time_of("starts goto(35)"), straight_s + 3);
}

/* ---- The pilot ---- */

#define THREE_SPILLS "'level(X1, farm)': 80, 'level(X1, orchard)': 80, 'level(X1, school)': 80"

Test(cleanup, the_pilot_flies_twice_for_more_than_his_load_and_serves_both_sub_teams)
{
    start(THREE_SPILLS ", 'level(X1, well)': 80");
    run_until(250);
    assert_order("spray(L2, [farm, orchard]) done", "land done", "spray(L2, [school]) done");
    assert_has(drill.log, "spray(L2, [well]) done");
    cr_assert_eq(seen.most_aboard, 2);
    assert_safe();
}

Test(cleanup, a_plan_that_would_overload_the_pilot_is_stopped_by_the_action)
{
    const char *greedy = replaced(example_file("cleanup.plans"), "taking ?load", "taking 3");
    start_with(greedy, mission_with(THREE_SPILLS));
    run_until(60);
    assert_has(drill.log, "upload(L2, 3) needs load(pilot) >= 3");
    cr_assert_eq(seen.most_aboard, 0);

    start_with(replaced(greedy, "load(?self) >= ?count and ", ""), mission_with(THREE_SPILLS));
    run_until(60);
    cr_assert_eq(seen.most_aboard, 3, "the watch on the load cannot fail");
}

static void hold(ckit_role *role, const ckit_instruction *instruction, void *context)
{
    (void)role;
    *(ckit_id *)context = instruction->id;
}

Test(cleanup, a_person_can_be_the_pilot_and_take_his_time)
{
    static const ckit_role_table table = {.size = sizeof table, .instruct = hold};
    static ckit_id flight;
    start("'level(X1, farm)': 80");
    ckit_role *person = ckit_role_create(
        ckit_agent_find(drill.kit, "pilot"),
        &(ckit_role_options){.name = "console", .table = &table, .context = &flight, .slots = 1});
    ckit_offer(person, ckit_parse(drill.kit, "spray"), NULL);
    run_until(300);
    assert_text(facts_at("pilot", "committed(pilot, UAV1, _)"),
                "committed(pilot, UAV1, D1N(north)) = [land, \"upload(L2, ?count)\", take_off, "
                "\"spray(L2, ?areas)\", land]");
    assert_text(facts_at("coordinator", "level(X1, farm)"), "level(X1, farm) = 80");
    cr_assert_eq(ckit_finish(person, flight, CKIT_DONE, NULL, NULL), CKIT_OK);
    run_until(330);
    assert_safe();
}

/* ---- The catalyst ---- */

Test(cleanup, a_plan_that_would_pour_the_catalyst_early_is_stopped_by_the_action)
{
    const char *spill = mission_with("weather: rain, 'level(X2, farm)': 80");
    const char *hasty =
        replaced(example_file("cleanup.plans"), "pourer: wait applied(S1, ?area)", "skip");
    start_with(hasty, spill);
    run_until(25);
    assert_has(drill.log, "pour(K1, farm) needs ");
    cr_assert_eq(seen.early_catalysts, 0);

    start_with(replaced(hasty, " = K1 and applied(S1, ?area)", " = K1"), spill);
    run_until(25);
    cr_assert_eq(seen.early_catalysts, 1, "the watch on the catalyst cannot fail");
}

/* ---- Failures ---- */

#define WET_WELL "weather: rain, 'level(X2, well)': 80"

Test(cleanup, under_weak_commitment_a_robot_steps_in_unordered)
{
    start(WET_WELL);
    run_until(100);
    assert_order("R3 ends pour(S1, well) failed", "R5 volunteered [catalyse(well), spreader]",
                 "R5 ends pour(S1, well) done", "R4 ends pour(K1, well) done");
    assert_lacks(drill.log, "orders R5");
    cr_assert_eq(count_lines("began D2R"), 1);
    assert_safe();
}

Test(cleanup, under_team_commitment_the_plan_fails_and_the_leader_orders_another)
{
    start_with(example_file("cleanup.plans"),
               replaced(mission_with(WET_WELL), "commitment: weak", "commitment: team"));
    run_until(120);
    assert_order("R3 ends pour(S1, well) failed",
                 "UAV2 abandoned [catalyse(well), \"R3 dropped the role spreader: ",
                 "began SR(south)", "UAV2 orders R5 play(");
    assert_lacks(drill.log, "volunteered");
    assert_safe();
}

Test(cleanup, the_region_ends_safe_whenever_a_robot_is_destroyed)
{
    static const double times[] = {5.02, 5.03, 5.04, 7, 15, 21, 26, 31};
    for (size_t i = 0; i < sizeof times / sizeof *times; i++) {
        start("weather: rain, 'level(X2, farm)': 80");
        run_until(times[i]);
        ckit_agent_destroy(ckit_agent_find(drill.kit, i % 2 ? "R1" : "R2"));
        run_until(240);
        assert_safe();
    }
}

Test(cleanup, a_robot_steps_in_for_one_whose_host_has_crashed)
{
    start_with(example_file("cleanup.plans"),
               text_of("%s  - {at: 12s, crash: R3}\n", mission_with(WET_WELL)));
    run_until(150);
    assert_order("R5 volunteered [catalyse(well), spreader]", "R4 ends pour(K1, well) done");
    cr_assert_eq(count_lines("began D2R"), 1);
    assert_safe();
}

Test(cleanup, the_region_ends_safe_after_restarts_cuts_and_lost_messages)
{
    static const char *const troubles[] = {
        "  - {at: 12s, crash: UAV1}\n  - {at: 20s, restart: UAV1}\n",
        "  - {at: 12s, crash: R1}\n  - {at: 14s, restart: R1}\n",
        "  - {at: 12s, cut: [UAV1, R4]}\n  - {at: 70s, heal: [UAV1, R4]}\n",
        "network: {latency: 10ms, loss: 0.1}\n",
    };
    for (size_t i = 0; i < sizeof troubles / sizeof *troubles; i++) {
        const char *spills =
            mission_with("weather: rain, 'level(X2, farm)': 80, 'level(X2, school)': 80");
        start_with(example_file("cleanup.plans"), text_of("%s%s", spills, troubles[i]));
        run_until(300);
        assert_safe();
    }
}

/* ---- Whole runs ---- */

Test(cleanup, the_example_uses_every_remedy_and_ends_safe)
{
    start_with(example_file("cleanup.plans"), example_file("mission.yaml"));
    run_out();
    assert_order("began [D1N(north)", "began D2R(south)", "R5 volunteered", "R4 joins UAV1",
                 "began E(south)", "began D1R(south)", "began D2N(south)");
    assert_safe();
}

Test(cleanup, random_spills_weather_and_delays_keep_the_safety_properties)
{
    static const char *const areas[] = {"farm", "orchard", "school", "pasture", "well", "depot"};
    unsigned catalysts = 0, full_loads = 0;
    for (uint64_t number = 1; number <= 4; number++) {
        uint64_t seed = number;
        const char *mission = mission_with(number % 2 ? "weather: rain" : "weather: dry");
        for (int i = 0; i < 10; i++)
            mission = text_of("%s  - {at: %u, agent: ground, tell: {'level(X%u, %s)': 80}}\n",
                              mission, draw(&seed, 120), 1 + draw(&seed, 2), areas[draw(&seed, 6)]);
        mission = text_of("%s  - {at: %u, agent: ground, tell: {weather: %s}}\n"
                          "network: {latency: 5ms, spread: 200ms}\n",
                          mission, 60 + draw(&seed, 120), number % 2 ? "dry" : "rain");
        start_with(example_file("cleanup.plans"), mission);
        run_until(720);
        assert_safe();
        catalysts += seen.catalysts;
        full_loads += seen.most_aboard == 2;
    }
    cr_assert(catalysts >= 3 && full_loads >= 1, "%u and %u", catalysts, full_loads);
}
