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

/* A goal's coalition is made of its owner's members or, if there are none, is a new group. */
#define TEST_BOTH_KINDS(behaviour)             \
    Test(coalitions, of_members_##behaviour)   \
    {                                          \
        behaviour(true);                       \
    }                                          \
    Test(coalitions, of_strangers_##behaviour) \
    {                                          \
        behaviour(false);                      \
    }

static void last_as_long_as_their_goal_and_leave_nothing(bool members)
{
    build(members);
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

static void are_formed_again_for_a_goal_when_a_member_dies(bool members)
{
    build(members);

    struct wish *wish = goal_with(base, "lift(log)", (ckit_goal_options){.form = {2, 2}});
    run(1);
    assert_ok(ckit_sim_crash(kit, "R3"));
    run(60);
    expect_text(wish->outcome, "done");
    expect_text(wish->by, "[R1, R2]");
    settle();
}

static struct wish *form_for(const struct body *owner, const char *task, int32_t priority,
                             uint32_t size)
{
    return goal_with(owner, task,
                     (ckit_goal_options){.act.priority = priority, .form = {size, size}});
}

static void that_form_together_leave_nobody_idle(bool members)
{
    build(members);
    form_for(base, "lift(log)", 2, 2);
    form_for(base, "lift(rock)", 1, 2);
    run(0.2);
    expect_text(doing(robots[3]), "lift(log)");
    expect_text(doing(robots[2]), "lift(log)");
    expect_text(doing(robots[1]), "lift(rock)");
    expect_text(doing(robots[0]), "lift(rock)");
    settle();
}

static void take_whoever_becomes_free(bool members)
{
    build(members);
    for (int i = 0; i < 4; i++) {
        robots[i]->takes = i < 2 ? 12 : 100;
        goal(robots[i], "lift(own)", 5);
    }
    run(1);

    struct wish *wish = form_for(base, "lift(log)", 1, 2);
    run(40);
    expect_text(wish->by, "[R0, R1]");
    settle();
}

static void move_when_their_members_are_taken(bool members)
{
    build(members);
    form_for(base, "lift(log)", 1, 2);
    run(1);
    goal(robots[3], "lift(own)", 5);
    run(0.2);
    expect_text(doing(robots[2]), "lift(log)");
    expect_text(doing(robots[1]), "lift(log)");
    settle();
}

TEST_BOTH_KINDS(last_as_long_as_their_goal_and_leave_nothing)
TEST_BOTH_KINDS(are_formed_again_for_a_goal_when_a_member_dies)
TEST_BOTH_KINDS(that_form_together_leave_nobody_idle)
TEST_BOTH_KINDS(take_whoever_becomes_free)
TEST_BOTH_KINDS(move_when_their_members_are_taken)

Test(coalitions, of_rival_formers_leave_nobody_idle)
{
    build(false);

    struct body *rival = agent("rival", NULL);
    assert_ok(ckit_sim_set_link(kit, "base", "rival", CKIT_MILLISECONDS(1)));
    form_for(base, "lift(log)", 1, 2);
    form_for(rival, "lift(rock)", 1, 2);
    run(0.2);
    for (int i = 0; i < 4; i++)
        cr_expect_eq(robots[i]->starts, 1, "R%d", i);
    settle();
}

Test(coalitions, are_of_members_that_joined_while_strangers_were_being_asked)
{
    base = agent("base", NULL);
    agent("silent", NULL);
    assert_ok(ckit_sim_cut(kit, "silent", "base"));

    struct wish *wish = form_for(base, "lift(log)", 1, 2);
    run(1);
    worker("R0", base, "lift")->takes = 1;
    worker("R1", base, "lift")->takes = 1;
    run(10);
    expect_text(wish->by, "[R0, R1]");
}

Test(coalitions, of_members_do_not_hold_up_a_smaller_one)
{
    build(true);
    goal(robots[0], "lift(own)", 9);
    robots[1]->takes = robots[2]->takes = 1;
    robots[0]->takes = 100;
    run(1);
    form_for(base, "lift(ship)", 3, 4);
    form_for(base, "lift(log)", 2, 3);

    struct wish *last = form_for(base, "lift(rock)", 1, 2);
    run(5);
    expect_text(last->by, "[R1, R2]");
    settle();
}

Test(coalitions, of_members_leave_out_the_owners_roles_and_other_coalitions)
{
    build(true);
    form(base, 1, 1, (ckit_form_options){0});
    offer(base, "lift", (ckit_offer_options){0});

    struct wish *wish = form_for(base, "lift(log)", 1, CKIT_ALL);
    settle();
    expect_text(wish->by, "[R0, R1, R2, R3]");
}

static void note_coalition(const ckit_event *event, void *story)
{
    append(story, "; ", "%s %s", ckit_event_name(event->kind),
           event->by ? ckit_text(kit, event->by) : "it");
}

Test(coalitions, of_members_are_seen_to_form_change_and_dissolve)
{
    char story[TEXT_SIZE] = "";

    build(true);
    assert_ok(ckit_observe(kit,
                           CKIT_EVENT_BIT(CKIT_EVENT_FORMED) | CKIT_EVENT_BIT(CKIT_EVENT_DISSOLVED),
                           note_coalition, story));
    form_for(base, "lift(log)", 1, 2);
    run(1);
    goal(robots[3], "lift(own)", 5);
    settle();
    expect_text(story, "formed [R2, R3]; formed [R1, R2]; dissolved it");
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
    build(false);
    assert_ok(ckit_sim_set_link(kit, "base", "R3", CKIT_MILLISECONDS(1)));
    assert_ok(ckit_sim_cut(kit, "R2", "R3"));
    assert_ok(ckit_sim_cut(kit, "R3", "R2"));
    assert_ok(ckit_sim_set_link(kit, "base", "R2", CKIT_MILLISECONDS(1)));

    struct wish *wish = goal_with(base, "lift(log)", (ckit_goal_options){.form = {2, 2}});
    assert_ok(ckit_run(kit, CKIT_FOREVER));
    expect_text(wish->outcome, "done");
    expect_text(wish->by, "[R2, R3]");
}
