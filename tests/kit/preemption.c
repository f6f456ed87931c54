/* Pre-emption, stop limits, and members that two superiors want. */
#include "fixture.h"

static struct body *top, *group, *a;

static void set_up(void)
{
    begin();
    top = agent("top", NULL);
    group = agent("G", top);
    a = agent("A", group);
    offer(a, "dig", (ckit_offer_options){.stop_limit = CKIT_SECONDS(3)});
}

TestSuite(preemption, .init = set_up, .fini = end);

Test(preemption, only_a_strictly_higher_priority_displaces)
{
    struct wish *first = act(top, "dig(1)", 1);

    settle();
    act(top, "dig(2)", 1);
    settle();
    expect_text(doing(a), "dig(1)");
    act(top, "dig(3)", 2);
    settle();
    expect_text(doing(a), "dig(3)");
    expect_text(first->outcome, "preempted");
}

Test(preemption, the_newcomer_starts_when_the_old_action_has_stopped)
{
    a->stops_in = 1;
    act(top, "dig(1)", 1);
    run(10);
    act(top, "dig(2)", 2);
    settle();
    expect_text(doing(a), "dig(2)");
    cr_expect(a->started_at >= 11 && a->started_at < 11.1, "%g", a->started_at);
    cr_expect_eq(a->kills, 0);
}

Test(preemption, a_still_higher_priority_takes_the_slot_that_is_being_freed)
{
    a->stops_in = 2;
    act(top, "dig(1)", 1);
    run(10);
    goal(top, "dig(2)", 2);
    run(1);
    act(top, "dig(3)", 3);
    settle();
    expect_text(doing(a), "dig(3)");
    cr_expect_eq(a->starts, 2);
}

Test(preemption, an_action_past_its_stop_limit_is_killed)
{
    struct wish *first = act(top, "dig(1)", 1);

    a->stops_in = 100;
    a->killable = true;
    run(10);
    act(top, "dig(2)", 2);
    settle();
    expect_text(first->outcome, "preempted");
    expect_text(doing(a), "dig(2)");
    cr_expect_float_eq(a->started_at, 13, 0.1);
}

Test(preemption, one_that_cannot_be_killed_is_lost_and_the_newcomer_goes_elsewhere)
{
    struct body *b = worker("B", group, "dig");
    struct wish *first = act_with(top, "dig(1)", (ckit_act_options){.once = true});

    a->stops_in = 100;
    run(10);
    act_with(group, "dig(2)", (ckit_act_options){.priority = 2, .prefer = "A"});
    run(10);
    expect_text(first->outcome, "lost");
    expect_text(doing(b), "dig(2)");
    act(top, "dig(3)", 1);
    run(10);
    expect_text(doing(a), "dig(1)");
    settle();
    expect_text(doing(a), "dig(3)");
    cr_expect(a->started_at >= 110 && first->reports == 1);
}

Test(preemption, a_group_tries_its_other_members_before_it_reports_up)
{
    struct body *b = worker("B", group, "dig");
    struct wish *wish = act(top, "dig(1)", 1);

    a->stops_in = 1;
    settle();
    goal(a, "dig(own)", 9);
    settle();
    expect_text(doing(b), "dig(1)");
    cr_expect(wish->reports == 0 && b->started_at >= a->ended_at);
}

static void ignore(ckit_role *holder, const ckit_instruction *instruction, void *starts)
{
    (void)holder;
    (void)instruction;
    ++*(int *)starts;
}

Test(preemption, a_role_with_no_cancel_function_stops_at_once)
{
    static const ckit_role_table table = {.size = sizeof table, .instruct = ignore};
    int starts = 0;
    ckit_role *bare = ckit_role_create(
        a->agent,
        &(ckit_role_options){.name = "bare", .table = &table, .context = &starts, .slots = 0});
    struct wish *first = act(top, "wait(1)", 1);

    assert_ok(ckit_offer(bare, term("wait"), NULL));
    run(1);
    act(top, "wait(2)", 2);
    run(0.1);
    expect_text(first->outcome, "preempted");
    cr_expect_eq(starts, 2);
}

Test(preemption, work_that_is_reassigned_as_it_starts_never_has_two_owners)
{
    struct body *b = worker("B", group, "dig");

    a->stops_in = 0.5;
    assert_ok(ckit_sim_set_link(kit, "G", "A", CKIT_SECONDS(0.01)));
    settle();
    for (int delay = 0; delay < 25; delay++) {
        struct wish *wish = goal(top, "dig(1)", 1), *own;

        run(0.001 * delay);
        own = goal(a, "dig(own)", 9);
        settle();
        expect_text(doing(b), "dig(1)");
        expect_text(doing(a), "dig(own)");
        ckit_cancel(kit, wish->id);
        ckit_cancel(kit, own->id);
        settle();
    }
    cr_expect(a->starts > 25 && a->starts < 50, "the race went both ways");
}

Test(preemption, between_two_superiors_priority_decides_and_running_work_wins_a_tie)
{
    struct body *rival = agent("H", NULL);
    struct wish *urgent;

    assert_ok(ckit_add_member(rival->agent, a->agent));
    goal(group, "dig(first)", 1);
    settle();
    goal(rival, "dig(tie)", 1);
    settle();
    expect_text(doing(a), "dig(first)");
    urgent = act(rival, "dig(urgent)", 2);
    settle();
    expect_text(doing(a), "dig(urgent)");
    ckit_cancel(kit, urgent->id);
    settle();
    cr_expect_eq(a->last.priority, 1);
}

Test(preemption, the_losers_work_goes_up_until_somebody_can_place_it)
{
    struct body *rival = agent("H", top), *b = worker("B", agent("K", top), "dig");
    struct wish *wish;

    assert_ok(ckit_add_member(rival->agent, a->agent));
    wish = act(top, "dig(1)", 1);
    settle();
    expect_text(doing(a), "dig(1)");
    act(rival, "dig(2)", 2);
    settle();
    expect_text(doing(a), "dig(2)");
    expect_text(doing(b), "dig(1)");
    cr_expect_eq(wish->reports, 0);
}

static struct wish *displace_own_goal_that_overruns(void)
{
    a->stops_in = 4;
    goal(a, "dig(own)", 0);
    run(1);
    return goal(top, "dig(urgent)", 3);
}

Test(preemption, a_slot_that_comes_back_late_goes_to_the_priority_that_it_turned_away)
{
    displace_own_goal_that_overruns();
    run(5);
    expect_text(doing(a), "dig(urgent)");
    cr_expect_eq(a->starts, 2);
}

Test(preemption, a_slot_waits_only_one_patience_for_the_work_that_it_turned_away)
{
    struct wish *urgent = displace_own_goal_that_overruns();

    run(3.5);
    assert_ok(ckit_cancel(kit, urgent->id));
    settle();
    expect_text(doing(a), "dig(own)");
    cr_expect_float_eq(a->started_at, 1 + 4 + 5, 0.01);
}

Test(preemption, stopping_at_the_very_limit_is_in_time)
{
    struct wish *first = act(top, "dig(1)", 0);

    a->stops_in = 3;
    run(1);
    act(top, "dig(2)", 1);
    settle();
    expect_text(first->outcome, "preempted");
    cr_expect_eq(a->kills, 0);
}
