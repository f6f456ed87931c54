/* Goals: the built-in planner. */
#include "fixture.h"

static struct body *top, *a;

static void set_up(void)
{
    begin();
    top = agent("top", NULL);
    a = worker("A", top, "douse");
}

TestSuite(goals, .init = set_up, .fini = end);

Test(goals, when_fires_at_the_start_and_once_for_each_binding)
{
    struct body *b = worker("B", top, "douse");
    struct wish *wish;

    tell(a, "fire(shed)", "true");
    wish = goal_with(top, "douse(?place)", (ckit_goal_options){.when = term("fire(?place)")});
    settle();
    expect_text(doing(a), "douse(shed)");
    tell(b, "fire(shed)", "2");
    tell(b, "fire(hut)", "false");
    settle();
    expect_text(doing(b), "");
    tell(b, "fire(barn)", "true");
    settle();
    expect_text(doing(b), "douse(barn)");
    assert_ok(ckit_cancel(kit, wish->id));
    settle();
    expect_text(wish->outcome, "cancelled, cancelled");
}

Test(goals, when_fires_again_only_after_it_has_been_false)
{
    struct wish *wish = goal_with(top, "douse", (ckit_goal_options){.when = term("heat > 50")});

    a->takes = 1;
    tell(a, "heat", "60");
    settle();
    tell(a, "heat", "70");
    settle();
    expect_text(wish->outcome, "done");
    tell(a, "heat", "10");
    settle();
    tell(a, "heat", "80");
    settle();
    expect_text(wish->outcome, "done, done");
}

Test(goals, a_binding_has_one_live_goal_however_often_when_flickers)
{
    struct body *b = worker("B", top, "douse");

    goal_with(top, "douse", (ckit_goal_options){.when = term("fire")});
    for (int i = 0; i < 6; i++) {
        tell(a, "fire", i % 2 ? NULL : "true");
        settle();
    }
    cr_expect(a->starts == 1 && a->cancels == 0 && b->starts == 0);
}

Test(goals, until_ends_the_goal_of_its_own_binding)
{
    struct body *b = worker("B", top, "douse");
    struct wish *wish =
        goal_with(top, "douse(?place)",
                  (ckit_goal_options){.when = term("fire(?place)"), .until = term("out(?place)")});

    tell(a, "fire(shed)", "true");
    settle();
    tell(a, "fire(barn)", "true");
    settle();
    tell(b, "out(shed)", "true");
    settle();
    expect_text(wish->outcome, "cancelled");
    expect_text(doing(a), "");
    expect_text(doing(b), "douse(barn)");
}

Test(goals, one_whose_until_holds_already_never_starts)
{
    struct wish *wish;

    tell(a, "out", "true");
    settle();
    wish = goal_with(top, "douse", (ckit_goal_options){.until = term("out")});
    settle();
    expect_text(wish->outcome, "cancelled");
    cr_expect_eq(a->starts, 0);
}

Test(goals, when_must_bind_the_tasks_variables)
{
    ckit_goal_options options = {.when = term("fire(_) and not wet(?place)")};

    cr_expect_eq(ckit_goal(top->role, term("douse(?place)"), &options, NULL, NULL), 0);
    cr_expect_eq(ckit_last_error(kit)->status, CKIT_INVALID);
    cr_expect_eq(ckit_goal(top->role, term("douse(?place)"), NULL, NULL, NULL), 0);
}

Test(goals, one_waits_until_somebody_offers_the_task_even_its_own_role)
{
    struct wish *wish = goal(top, "fly", 0);

    settle();
    cr_expect_eq(wish->reports, 0);
    offer(top, "fly", (ckit_offer_options){0});
    settle();
    expect_text(doing(top), "fly");
}

Test(goals, a_displaced_goal_is_placed_again_and_reports_once)
{
    struct wish *wish = goal(top, "douse(shed)", 0);

    a->takes = 10;
    run(5);
    act(top, "douse(house)", 1);
    settle();
    expect_text(wish->outcome, "done");
    cr_expect_float_eq(wish->ended_at, 25, 0.1);
}

Test(goals, a_lost_goal_is_placed_again_unless_it_is_marked_once)
{
    struct body *group = agent("G", top), *b = worker("B", group, "blast");
    struct body *spare = worker("C", group, "blast");
    struct wish *again = goal(top, "douse", 0);
    struct wish *once = goal_with(top, "blast", (ckit_goal_options){.act.once = true});

    offer(spare, "douse", (ckit_offer_options){0});
    settle();
    ckit_role_destroy(b->role);
    settle();
    expect_text(once->outcome, "lost");
    cr_expect_eq(spare->starts, 0);
    ckit_role_destroy(a->role);
    settle();
    expect_text(doing(spare), "douse");
    cr_expect_eq(again->reports, 0);
}

Test(goals, failed_work_is_tried_again_only_with_retry)
{
    struct wish *plain = goal(top, "douse", 0), *stubborn;

    a->takes = 1;
    a->outcome = CKIT_FAILED;
    run(100);
    expect_text(plain->outcome, "failed");
    stubborn = goal_with(top, "douse", (ckit_goal_options){.retry = CKIT_SECONDS(10)});
    run(15);
    a->outcome = CKIT_DONE;
    settle();
    expect_text(stubborn->outcome, "done");
    cr_expect_float_eq(stubborn->ended_at, 123, 0.1);
}

Test(goals, one_that_a_role_keeps_refusing_does_not_spin)
{
    struct wish *wish = goal(top, "douse", 0);

    a->takes = 1e-6;
    a->outcome = CKIT_REFUSED;
    run(60);
    cr_expect(a->starts >= 2 && a->starts <= 120, "%d tries", a->starts);
    a->outcome = CKIT_DONE;
    settle();
    expect_text(wish->outcome, "done");
}

Test(goals, one_moves_back_to_the_constituent_that_it_prefers)
{
    struct body *b = worker("B", top, "douse");
    struct wish *wish = goal_with(top, "douse(shed)", (ckit_goal_options){.act.prefer = "B"});
    struct wish *own;

    a->stops_in = 1;
    settle();
    own = goal(b, "douse(own)", 1);
    settle();
    expect_text(doing(a), "douse(shed)");
    ckit_cancel(kit, own->id);
    settle();
    expect_text(doing(b), "douse(shed)");
    cr_expect(a->cancels == 1 && b->started_at >= a->ended_at && wish->reports == 0);
}

Test(goals, one_keeps_running_if_the_preferred_one_is_taken_before_it_is_reserved)
{
    struct body *b = worker("B", top, "douse");
    struct wish *own = goal(b, "douse(own)", 1);

    assert_ok(ckit_sim_set_link(kit, "top", "B", CKIT_SECONDS(1)));
    goal_with(top, "douse(shed)", (ckit_goal_options){.act.prefer = "B"});
    settle();
    ckit_cancel(kit, own->id);
    run(0.5);
    goal(b, "douse(own)", 1);
    settle();
    cr_expect(a->starts == 1 && a->cancels == 0);
}

Test(goals, freed_capacity_tries_only_as_many_as_it_could_take)
{
    enum { GOALS = 300 };

    a->takes = 1;
    for (int i = 0; i < GOALS; i++)
        cr_assert(ckit_goal(top->role, term("douse(%d)", i), NULL, NULL, NULL));
    settle();
    cr_expect_eq(a->starts, GOALS);
    cr_expect_leq(new_messages(), (uint64_t)8 * GOALS);
}

static void expect_feeding_to_fail(const char *task, const char *reason)
{
    struct wish *fed = goal_with(a, task, (ckit_goal_options){.when = term("desires(?a, ?t)")});

    goal(a, "seed", 0);
    settle();
    expect_text(fed->outcome, "failed");
    expect_text(fed->reason, reason);
}

Test(goals, one_that_feeds_on_itself_fails_at_the_limit_on_depth)
{
    expect_feeding_to_fail("f(?t)", "desires(agent, task) can be nested at most 24 deep");
}

Test(goals, one_that_multiplies_itself_fails_at_the_limit_on_parts)
{
    expect_feeding_to_fail("f(?t, ?t, ?t, ?t)",
                           "desires(agent, task) can have at most 1048576 parts");
}

static void expect_no_wait_behind(const char *offered, const char *stuck, const char *offered_too,
                                  const char *task)
{
    struct body *busy = worker("B", top, offered), *other = worker("C", top, offered_too);

    other->takes = 1;
    goal(busy, stuck, 0);
    goal(other, task, 0);
    run(0.5);
    goal(top, stuck, 0);
    goal(top, task, 0);
    settle();
    cr_expect_eq(other->starts, 2);
}

Test(goals, none_waits_behind_one_with_more_arguments)
{
    expect_no_wait_behind("go(?a, ?b)", "go(1, 2)", "go(?a)", "go(1)");
}

Test(goals, none_waits_behind_one_with_other_values)
{
    expect_no_wait_behind("go(?a, at(1, ?b))", "go(0, at(1, 0))", "go(?a, at(2, ?b))",
                          "go(0, at(2, 0))");
}

Test(goals, those_that_wait_find_offers_that_come_and_go)
{
    struct body *b = agent("B", top);

    for (int i = 0; i < 4; i++)
        goal(top, ckit_text(kit, term("douse(%d)", i)), 0);
    settle();
    offer(b, "douse(3)", (ckit_offer_options){0});
    settle();
    expect_text(doing(b), "douse(3)");
    offer(b, "douse(1)", (ckit_offer_options){0});
    settle();
    assert_ok(ckit_withdraw(b->role, term("douse(1)")));
    settle();
    assert_ok(ckit_cancel_task(top->agent, term("douse(0)")));
    settle();
    expect_text(doing(a), "douse(1)");
}
