/* Teams: reserving, shares, growing, sparing members, and ending. */
#include "fixture.h"

static struct body *top, *group, *a, *b, *c;

static struct body *hand(const char *name, const struct body *superior)
{
    struct body *body = worker(name, superior, "lift");

    offer(body, "rest", (ckit_offer_options){0});
    return body;
}

static void set_up(void)
{
    begin();
    top = agent("top", NULL);
    group = agent("G", top);
    a = hand("A", group);
    b = hand("B", group);
    c = hand("C", group);
}

TestSuite(teams, .init = set_up, .fini = end);

/* Every point of the whole must lie in the share of exactly one of the bodies. */
static void expect_shares_tile(struct body *const *bodies)
{
    for (uint32_t point = 0; point < 60; point++) {
        int holders = 0;

        for (struct body *const *body = bodies; *body; body++)
            holders += point * (*body)->last.share.n / 60 + 1 == (*body)->last.share.k;
        cr_assert_eq(holders, 1, "%d hold the point %u of 60", holders, point);
    }
}

#define expect_tiling(...) expect_shares_tile((struct body *[]){__VA_ARGS__, NULL})

Test(teams, a_task_is_done_when_all_its_members_are)
{
    struct wish *wish = act(top, "lift", 0);

    team(group, "lift", 2, 2);
    a->takes = 9;
    b->takes = 2;
    b->result = "early";
    settle();
    expect_tiling(a, b);
    expect_text(wish->outcome, "done");
    expect_text(wish->by, "[A, B]");
    expect_text(wish->result, "early");
    cr_expect(wish->ended_at >= 9 && c->starts == 0);
}

Test(teams, one_failure_fails_the_team)
{
    struct wish *wish = act(top, "lift", 0);

    team(group, "lift", 2, 2);
    a->takes = 1;
    a->outcome = CKIT_FAILED;
    settle();
    expect_text(wish->outcome, "failed");
    cr_expect(b->cancels == 1 && c->starts == 0);
}

Test(teams, a_group_with_too_few_members_does_not_offer_the_task)
{
    struct wish *wish = act(top, "lift", 0);

    team(group, "lift", 4, 4);
    settle();
    expect_text(wish->outcome, "refused");
}

Test(teams, all_means_every_member_that_offers_the_task)
{
    agent("idler", group);
    team(group, "lift", CKIT_ALL, CKIT_ALL);
    act(top, "lift", 0);
    settle();
    expect_tiling(a, b, c);
}

Test(teams, nothing_is_stopped_until_the_whole_minimum_is_reserved)
{
    struct wish *urgent;

    team(group, "lift", 3, 3);
    goal(a, "rest", 0);
    settle();
    assert_ok(ckit_sim_set_link(kit, "G", "C", CKIT_SECONDS(1)));
    urgent = goal(c, "rest", 9);
    goal(top, "lift", 5);
    settle();
    cr_expect(a->cancels == 0 && b->starts == 0);
    ckit_cancel(kit, urgent->id);
    settle();
    expect_text(doing(a), "lift");
    expect_tiling(a, b, c);
}

Test(teams, a_team_inside_a_team_divides_its_share_again)
{
    struct body *d = hand("D", top);

    team(top, "lift", 2, 2);
    team(group, "lift", 3, 3);
    act(top, "lift", 0);
    settle();
    expect_tiling(a, b, c, d);
    cr_expect(d->last.share.n == 2 && a->last.share.n == 6);
}

Test(teams, a_running_team_takes_idle_members_without_a_restart)
{
    struct wish *rest = goal(c, "rest", -5);

    team(group, "lift", 1, CKIT_ALL);
    settle();
    act(top, "lift", 0);
    settle();
    expect_tiling(a, b);
    expect_text(doing(c), "rest");
    ckit_cancel(kit, rest->id);
    settle();
    expect_tiling(a, b, c);
    cr_expect(a->starts == 1 && a->share_changes >= 1);
}

Test(teams, waiting_work_has_its_turn_before_a_team_grows)
{
    team(group, "lift", 2, 3);
    c->takes = 10;
    offer(c, "sweep", (ckit_offer_options){0});
    act(group, "sweep(1)", 0);
    act(group, "sweep(2)", 0);
    run(1);
    act(group, "lift", 0);
    run(10);
    expect_text(doing(c), "sweep(2)");
    cr_expect_eq(c->starts, 2);
}

Test(teams, a_team_above_its_minimum_gives_members_up_to_any_priority)
{
    team(group, "lift", 2, CKIT_ALL);
    goal(top, "lift", 9);
    settle();
    offer(a, "rest", (ckit_offer_options){.pricing = CKIT_PRICE_FIXED, .price = 1});
    settle();
    goal(top, "rest(1)", -1);
    goal(top, "rest(2)", -1);
    settle();
    expect_text(doing(a), "rest(1)");
    expect_tiling(b, c);
    cr_expect_eq(b->cancels + c->cancels, 0);
}

Test(teams, a_member_that_is_taken_away_is_replaced)
{
    team(group, "lift", 2, 2);
    act(top, "lift", 0);
    settle();
    goal(a, "rest", 9);
    settle();
    expect_tiling(b, c);
    cr_expect_eq(b->starts, 1);
}

Test(teams, below_the_minimum_with_no_replacement_the_rest_are_stopped)
{
    struct wish *wish = act(top, "lift", 0);

    team(group, "lift", 3, 3);
    settle();
    goal(a, "rest", 9);
    settle();
    expect_text(wish->outcome, "preempted");
    cr_expect(b->cancels == 1 && c->cancels == 1);
}

Test(teams, rivals_for_the_same_members_neither_deadlock_nor_livelock)
{
    struct body *rival = agent("H", NULL);
    struct wish *ours, *theirs;

    assert_ok(ckit_add_member(rival->agent, a->agent));
    assert_ok(ckit_add_member(rival->agent, b->agent));
    assert_ok(ckit_add_member(rival->agent, c->agent));
    assert_ok(ckit_sim_set_link(kit, "G", "A", CKIT_SECONDS(0.05)));
    assert_ok(ckit_sim_set_link(kit, "H", "C", CKIT_SECONDS(0.05)));
    team(group, "lift", 3, 3);
    team(rival, "lift", 3, 3);
    a->takes = b->takes = c->takes = 10;
    settle();
    ours = act(group, "lift(ours)", 0);
    theirs = act(rival, "lift(theirs)", 0);
    run(22);
    expect_text(ours->outcome, "done");
    expect_text(theirs->outcome, "done");
    cr_expect(a->starts == 2 && a->cancels + b->cancels + c->cancels == 0);
}

Test(teams, a_member_of_two_parts_of_a_team_counts_once)
{
    struct body *other = agent("H", top), *twice = role(a->agent, "twice", 2);

    offer(twice, "carry", (ckit_offer_options){0});
    assert_ok(ckit_add_member(other->agent, a->agent));
    team(top, "carry", 2, 2);
    goal(top, "carry", 0);
    run(600);
    cr_expect_eq(twice->starts, 0);
    new_messages();
    run(600);
    cr_expect_eq(new_messages(), 0, "it keeps trying though nothing has changed");
}

Test(teams, one_of_all_ends_when_those_that_are_left_are_done)
{
    struct wish *wish = act(group, "lift", 0);

    team(group, "lift", CKIT_ALL, CKIT_ALL);
    a->takes = b->takes = 1;
    c->takes = 5;
    c->outcome = CKIT_REFUSED;
    run(2);
    ckit_role_destroy(a->role);
    run(60);
    cr_expect_eq(wish->reports, 1);
}

Test(teams, a_member_that_rejoins_while_it_is_stopping_does_not_run_the_work_twice)
{
    struct body *second = role(a->agent, "second", 0);

    team(group, "lift", 1, CKIT_ALL);
    a->stops_in = 2;
    act(group, "lift", 0);
    settle();
    offer(second, "lift", (ckit_offer_options){0});
    assert_ok(ckit_leave(a->agent, "G"));
    assert_ok(ckit_join(a->agent, "G", NULL, NULL, NULL));
    run(1);
    cr_expect_eq(second->starts, 0);
    settle();
    cr_expect_eq(a->starts + second->starts, 2);
}

Test(teams, a_preferred_member_is_not_passed_back_and_forth)
{
    team(group, "lift", 1, 2);
    assert_ok(ckit_withdraw(c->role, term("lift")));
    goal_with(group, "rest", (ckit_goal_options){.act = {.priority = -1, .actuator = "B"}});
    goal_with(a, "rest", (ckit_goal_options){.act = {.priority = -1}});
    settle();
    goal_with(group, "lift", (ckit_goal_options){.act.prefer = "B"});
    run(60);
    cr_expect_leq(b->starts, 3);
    assert_ok(ckit_sim_check_calm(kit));
}

Test(teams, a_goal_that_moves_from_its_own_role_to_a_team_stops_that_role)
{
    struct body *late = hand("late", NULL);

    team(group, "lift", 1, CKIT_ALL);
    offer(group, "lift", (ckit_offer_options){0});
    goal_with(group, "lift", (ckit_goal_options){.act.prefer = "late"});
    settle();
    expect_text(doing(group), "lift");
    assert_ok(ckit_join(late->agent, "G", NULL, NULL, NULL));
    settle();
    expect_text(doing(group), "");
    expect_text(doing(late), "lift");
}

/* A finishes its third of the work at 1 s, and the others would at 10 s. */
static struct wish *lift_until_one_is_done(uint32_t min)
{
    struct wish *wish;

    team(group, "lift", min, CKIT_ALL);
    a->takes = 1;
    b->takes = c->takes = 10;
    wish = act(group, "lift", 0);
    run(2);
    return wish;
}

Test(teams, one_with_a_member_done_spares_nobody)
{
    struct wish *wish = lift_until_one_is_done(1);

    act_with(group, "rest", (ckit_act_options){.actuator = "B"});
    run(1);
    expect_text(doing(b), "lift");
    settle();
    expect_text(wish->by, "[A, B, C]");
    cr_expect_eq(b->starts, 2);
}

Test(teams, each_share_that_is_lost_after_one_is_done_is_filled)
{
    struct wish *wish = lift_until_one_is_done(1);

    ckit_agent_destroy(b->agent);
    ckit_agent_destroy(c->agent);
    run(0.5);
    cr_expect_eq(a->last.share.k, 3);
    run(1);
    cr_expect_eq(a->last.share.k, 2);
    expect_text(wish->outcome, "");
    settle();
    expect_text(wish->outcome, "done");
    cr_expect_eq(a->starts, 3);
}

Test(teams, one_with_a_share_that_nobody_can_fill_is_not_done)
{
    struct wish *wish = lift_until_one_is_done(1);

    a->takes = b->takes = 0;
    goal(a, "rest", 9);
    goal(b, "rest", 9);
    assert_ok(ckit_withdraw(c->role, term("lift")));
    settle();
    expect_text(wish->outcome, "preempted");
}

Test(teams, a_share_that_grows_after_part_of_it_is_done_is_done_again)
{
    struct body *other = hand("D", top);
    struct wish *wish;

    team(top, "lift", 1, CKIT_ALL);
    team(group, "lift", CKIT_ALL, CKIT_ALL);
    a->takes = 1;
    b->takes = c->takes = other->takes = 10;
    wish = act(top, "lift", 0);
    run(2);
    cr_assert_eq(a->last.share.n, 6);
    ckit_agent_destroy(other->agent);
    settle();
    expect_text(wish->outcome, "done");
    cr_expect_eq(a->last.share.n, 3);
}

static struct body *second_group_with_a_and(const char *name)
{
    struct body *second = agent("H", top), *own = hand(name, second);

    assert_ok(ckit_add_member(second->agent, a->agent));
    team(top, "lift", CKIT_ALL, CKIT_ALL);
    team(group, "lift", CKIT_ALL, CKIT_ALL);
    team(second, "lift", CKIT_ALL, CKIT_ALL);
    return own;
}

Test(teams, nested_teams_of_all_count_a_shared_member_once)
{
    struct body *d = second_group_with_a_and("D");

    goal(top, "lift", 0);
    settle();
    cr_expect(a->starts == 1 && b->starts == 1 && c->starts == 1 && d->starts == 1);
}

static void note_reason(const ckit_event *event, void *text)
{
    *(char *)text = 0;
    append(text, "", "%s", event->reason);
}

Test(teams, one_that_lacks_members_because_they_are_shared_says_so)
{
    struct body *second = agent("H", top);
    char *reason = allocate(TEXT_SIZE);

    assert_ok(ckit_observe(kit, CKIT_EVENT_BIT(CKIT_EVENT_WAITING), note_reason, reason));
    assert_ok(ckit_add_member(second->agent, a->agent));
    team(top, "lift", 2, 2);
    team(group, "lift", 3, 3);
    goal(top, "lift", 0);
    settle();
    expect_text(reason, "too few can do it, as a member of two groups counts only once");
}

Test(teams, a_coalition_of_members_costs_no_more_than_a_team)
{
    struct body *owner = agent("owner", NULL);

    hand("X", owner)->takes = 1;
    hand("Y", owner)->takes = 1;
    hand("Z", owner)->takes = 1;
    settle();
    new_messages();
    goal_with(owner, "lift", (ckit_goal_options){.form = {2, 2}});
    settle();
    cr_expect_eq(new_messages(), 2 * 5);
}

Test(teams, a_goal_keeps_the_shares_that_are_done_while_it_waits_for_the_rest)
{
    team(group, "lift", 3, 3);
    a->takes = 1;
    b->takes = c->takes = 10;

    struct wish *wish = goal(group, "lift", 1);
    run(2);
    goal(b, "rest", 5);
    run(1);
    expect_text(doing(c), "");
    settle();
    expect_text(wish->outcome, "done");
    expect_text(wish->by, "[A, B, C]");
    cr_expect(a->starts == 1 && c->starts == 2);
    cr_expect(b->last.share.n == 3 && c->last.share.n == 3 &&
              b->last.share.k * c->last.share.k == 6);
}
