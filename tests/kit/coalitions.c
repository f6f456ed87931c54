/* Coalitions that are formed on demand. */
#include "fixture.h"

#include <stdio.h>
#include <string.h>

static struct body *base, *robots[4];
static char formed[TEXT_SIZE];
static ckit_error failure;

/* On a line: base, R0, R1, R2, R3. The last is the cheapest, and the first the dearest. */
static void build(bool members)
{
    base = agent("base", NULL);
    assert_ok(ckit_sim_set_latency(kit, CKIT_FOREVER, 0));
    for (int i = 0; i < 4; i++) {
        robots[i] = agent(ckit_name(term("R%d", i)), members ? base : NULL);
        robots[i]->takes = 10;
        offer(robots[i], "lift", (ckit_offer_options){.pricing = CKIT_PRICE_FIXED, .price = 9 - i});
        assert_ok(ckit_sim_set_link(kit, i ? ckit_agent_name(robots[i - 1]->agent) : "base",
                                    ckit_agent_name(robots[i]->agent), CKIT_MILLISECONDS(1)));
    }
    run(1);
}

static void set_up(void)
{
    begin_with((ckit_options){.lease = CKIT_SECONDS(3)});
}

TestSuite(coalitions, .init = set_up, .fini = end);

static void on_formed(ckit_role *role, const char *group, const ckit_error *error, void *context)
{
    (void)role;
    (void)context;
    snprintf(formed, sizeof formed, "%s", group ? group : "");
    failure = error ? *error : (ckit_error){0};
}

static void form(const struct body *former, uint32_t min, uint32_t max, ckit_form_options options)
{
    cr_assert(ckit_form(former->role, term("lift(log)"), (ckit_team){min, max}, &options, on_formed,
                        NULL));
    settle();
}

Test(coalitions, take_the_best_start_at_their_centre_and_are_an_actuator)
{
    build(false);
    form(base, 2, 3, (ckit_form_options){0});
    expect_text(ckit_agent_host(ckit_agent_find(kit, formed)), "R2");

    struct wish *wish = act_with(base, "lift(log)", (ckit_act_options){.actuator = formed});
    settle();
    expect_text(wish->by, "[R1, R2, R3]");
    assert_ok(ckit_dissolve(base->agent, formed));
    settle();
    cr_expect_null(ckit_agent_find(kit, formed));
    cr_expect_eq(ckit_dissolve(base->agent, formed), CKIT_NOT_FOUND);
}

Test(coalitions, take_a_name_a_host_and_candidates)
{
    build(true);
    form(base, 2, CKIT_ALL,
         (ckit_form_options){.name = "crew",
                             .host = "base",
                             .among = (const char *[]){"R0", "R2"},
                             .among_count = 2});
    expect_text(ckit_agent_host(ckit_agent_find(kit, "crew")), "base");

    struct wish *wish = act_with(base, "lift(log)", (ckit_act_options){.actuator = "crew"});
    settle();
    expect_text(wish->by, "[R0, R2]");
    cr_expect_eq(ckit_dissolve(base->agent, "R0"), CKIT_NOT_FOUND);
}

Test(coalitions, are_the_superior_of_a_former_that_takes_part)
{
    build(false);
    form(robots[3], 2, 2, (ckit_form_options){0});

    struct body *planner = role(robots[3]->agent, "planner", 1);
    struct wish *wish = desire_with(planner, "lift(log)", (ckit_act_options){0});
    settle();
    expect_text(wish->by, "[R2, R3]");
}

Test(coalitions, can_be_asked_for_before_the_members_have_spoken)
{
    base = agent("base", NULL);
    worker("R0", base, "lift");
    worker("R1", base, "lift");
    form(base, 2, 2, (ckit_form_options){.name = "crew"});
    expect_text(formed, "crew");
}

Test(coalitions, say_so_when_too_few_can_do_the_task)
{
    build(false);
    form(base, 5, 5, (ckit_form_options){0});
    cr_expect_eq(failure.status, CKIT_NOT_FOUND);
    expect_text(failure.message, "lift(log) needs 5, and 4 could be found to do it");
}

Test(coalitions, dissolve_when_their_former_dies)
{
    build(false);
    form(base, 2, 2, (ckit_form_options){0});
    assert_ok(ckit_sim_crash(kit, "base"));
    settle();
    cr_expect_null(ckit_agent_find(kit, formed));
}

Test(coalitions, last_as_long_as_their_goal_and_leave_nothing)
{
    build(true);
    goal_with(base, "lift(first)", (ckit_goal_options){.form = {2, 2}});
    settle();
    run(100);

    size_t before = ckit_memory_used(kit);
    struct wish *wish = goal_with(base, "lift(log)", (ckit_goal_options){.form = {2, 2}});
    settle();
    expect_text(wish->outcome, "done");
    expect_text(wish->by, "[R2, R3]");
    run(100);
    cr_expect_eq(ckit_memory_used(kit), before);
}

Test(coalitions, are_formed_again_for_a_goal_when_a_member_dies)
{
    build(true);

    struct wish *wish = goal_with(base, "lift(log)", (ckit_goal_options){.form = {2, 2}});
    run(1);
    assert_ok(ckit_sim_crash(kit, "R3"));
    run(60);
    expect_text(wish->outcome, "done");
    expect_text(wish->by, "[R1, R2]");
    settle();
}

Test(coalitions, wait_for_enough_to_offer_the_task)
{
    build(false);

    struct wish *wish = goal_with(base, "lift(log)", (ckit_goal_options){.form = {5, 5}});
    run(20);
    base->takes = 1;
    offer(base, "lift", (ckit_offer_options){0});
    run(30);
    expect_text(wish->by, "[R0, R1, R2, R3, base]");
}

Test(coalitions, start_on_their_goals_host_if_the_members_cannot_reach_one_another)
{
    build(true);
    assert_ok(ckit_sim_set_link(kit, "base", "R3", CKIT_MILLISECONDS(1)));
    assert_ok(ckit_sim_cut(kit, "R2", "R3"));
    assert_ok(ckit_sim_cut(kit, "R3", "R2"));
    assert_ok(ckit_sim_set_link(kit, "base", "R2", CKIT_MILLISECONDS(1)));

    struct wish *wish = goal_with(base, "lift(log)", (ckit_goal_options){.form = {2, 2}});
    assert_ok(ckit_run(kit, CKIT_FOREVER));
    expect_text(wish->outcome, "done");
    expect_text(wish->by, "[R2, R3]");
}
