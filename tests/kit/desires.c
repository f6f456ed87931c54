/* Desires, which go up, and a superior's view of what its constituents want and do. */
#include "fixture.h"

static struct body *top, *group, *asker;

static void set_up(void)
{
    begin();
    top = agent("top", NULL);
    group = agent("G", top);
    asker = agent("A", group);
}

TestSuite(desires, .init = set_up, .fini = end);

static struct wish *desire(const char *task)
{
    return desire_with(asker, task, (ckit_act_options){0});
}

Test(desires, the_nearest_able_superior_places_it_and_the_outcome_comes_back)
{
    struct body *near = worker("near", group, "tow"), *far = worker("far", top, "tow");
    struct wish *first = desire("tow(1)"), *second;

    near->takes = far->takes = 10;
    run(1);
    second = desire("tow(2)");
    run(1);
    expect_text(far->origin, "top");
    assert_ok(ckit_progress(far->role, far->last.id, term("hitched")));
    settle();
    expect_text(first->by, "[near]");
    expect_text(second->by, "[far]");
    expect_text(second->outcome, "done");
    expect_text(second->progress, "hitched");
}

Test(desires, one_that_nobody_offers_is_refused)
{
    struct wish *wish = desire("tow"),
                *from_the_top = desire_with(top, "tow", (ckit_act_options){0});

    settle();
    expect_text(wish->outcome, "refused");
    expect_text(from_the_top->outcome, "refused");
}

Test(desires, one_waits_while_those_that_offer_it_are_busy)
{
    struct body *far = worker("far", top, "tow");
    struct wish *wish;

    far->takes = 100;
    act(top, "tow(other)", 0);
    run(1);
    wish = desire("tow");
    settle();
    expect_text(wish->outcome, "done");
    cr_expect_lt(far->started_at, 101);
}

Test(desires, it_goes_to_one_superior_at_a_time)
{
    struct body *other = agent("H", NULL), *last = agent("K", NULL);
    struct body *x = worker("X", other, "tow"), *y = worker("Y", last, "tow");

    assert_ok(ckit_add_member(other->agent, asker->agent));
    assert_ok(ckit_add_member(last->agent, asker->agent));
    desire("tow");
    settle();
    cr_expect_eq(x->starts + y->starts, 1);
}

Test(desires, a_cancel_follows_it_up_and_down)
{
    struct body *far = worker("far", top, "tow");
    struct wish *wish = desire("tow");

    settle();
    assert_ok(ckit_cancel(kit, wish->id));
    settle();
    expect_text(wish->outcome, "cancelled");
    cr_expect_eq(far->cancels, 1);
}

Test(desires, it_stops_when_its_owner_goes)
{
    struct body *far = worker("far", top, "tow");

    desire("tow");
    settle();
    ckit_agent_destroy(asker->agent);
    settle();
    cr_expect_eq(far->cancels, 1);
}

Test(desires, escalate_passes_up_only_what_cannot_be_placed_here)
{
    struct body *far = worker("far", top, "tow");

    offer(asker, "tow", (ckit_offer_options){0});
    act_with(group, "tow(1)", (ckit_act_options){.escalate = true});
    settle();
    goal_with(group, "tow(2)", (ckit_goal_options){.act.escalate = true});
    settle();
    expect_text(doing(asker), "tow(1)");
    expect_text(doing(far), "tow(2)");
}

Test(desires, one_names_no_actuator)
{
    cr_expect_eq(
        ckit_desire(asker->role, term("tow"), &(ckit_act_options){.actuator = "B"}, NULL, NULL), 0);
    cr_expect_eq(
        ckit_desire(asker->role, term("tow"), &(ckit_act_options){.prefer = "B"}, NULL, NULL), 0);
    cr_expect_eq(ckit_last_error(kit)->status, CKIT_INVALID);
}

Test(desires, a_superior_reads_desires_and_intentions_as_facts)
{
    struct heard *heard = watch(top, "desires(?who, ?task)");
    struct wish *wish = goal(asker, "fly", 0);

    offer(asker, "dig", (ckit_offer_options){0});
    settle();
    expect_text(heard->added, "desires(A, fly)=true");
    act(group, "dig", 0);
    settle();
    expect_text(ask(top, "intends(_, _)")->added, "intends(A, dig)=true; intends(G, dig)=true");
    ckit_cancel(kit, wish->id);
    settle();
    expect_text(heard->removed, "desires(A, fly)=true");
}

Test(desires, one_goes_on_up_when_a_superior_falls_short_after_reserving)
{
    struct body *far = worker("far", top, "tow"), *shared = worker("shared", group, "tow");

    assert_ok(ckit_add_member(agent("H", group)->agent, shared->agent));
    team(group, "tow", 2, 2);
    desire("tow");
    settle();
    expect_text(doing(far), "tow");
}

Test(desires, one_never_comes_back_to_the_role_that_has_it)
{
    offer(asker, "tow", (ckit_offer_options){0});

    struct wish *desired = desire("tow(1)");
    struct wish *escalated = act_with(asker, "tow(2)", (ckit_act_options){.escalate = true});
    settle();
    expect_text(desired->outcome, "refused");
    expect_text(desired->reason, "nobody offers it");
    expect_text(escalated->outcome, "refused");

    struct body *other = worker("B", group, "tow");
    other->takes = 1;
    desire("tow(3)");
    desire("tow(4)");
    settle();
    cr_expect_eq(other->starts, 2);
    cr_expect_eq(asker->starts, 0);
}

Test(desires, a_team_of_all_leaves_out_the_role_that_desires_it)
{
    struct body *other = worker("B", group, "tow");

    offer(asker, "tow", (ckit_offer_options){0});
    team(group, "tow", CKIT_ALL, CKIT_ALL);
    desire("tow");
    settle();
    expect_text(doing(other), "tow");
    expect_text(doing(asker), "");
}

static uint64_t messages_for_escalated_goals(int count, struct body *tug)
{
    int starts = tug->starts;

    new_messages();
    for (int i = 0; i < count; i++)
        goal_with(asker, ckit_text(kit, term("tow(%d)", i)),
                  (ckit_goal_options){.act.escalate = true});
    settle();
    cr_expect_eq(tug->starts - starts, count);
    return new_messages();
}

Test(desires, those_that_wait_cost_messages_in_proportion_to_their_number)
{
    struct body *tug = worker("tug", top, "tow(?n)");

    tug->takes = 1;

    uint64_t few = messages_for_escalated_goals(10, tug);
    cr_expect_leq(messages_for_escalated_goals(100, tug), 12 * few);
}

Test(desires, none_waits_behind_one_that_the_superior_cannot_place)
{
    struct body *slow = worker("slow", top, "tow(1)"), *fast = worker("fast", top, "tow(2)");

    fast->takes = 1;
    for (int i = 0; i < 3; i++) {
        desire("tow(1)");
        desire("tow(2)");
    }
    settle();
    cr_expect_eq(slow->starts, 1);
    cr_expect_eq(fast->starts, 3);
}
