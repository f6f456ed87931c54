/* Offers, actions and their reports, cancels that race, and a planner's list of actuators. */
#include "fixture.h"

static struct body *top, *group, *a;

static void set_up(void)
{
    begin();
    top = agent("top", NULL);
    group = agent("G", top);
    a = worker("A", group, "dig");
}

TestSuite(actions, .init = set_up, .fini = end);

Test(actions, a_report_says_who_did_it_and_with_what_result)
{
    struct wish *wish = act(top, "dig(hole, 3)", 7);

    a->takes = 10;
    a->result = "depth(3)";
    run(5);
    expect_text(doing(a), "dig(hole, 3)");
    expect_text(a->origin, "top");
    cr_expect(a->last.priority == 7 && a->last.share.k == 1 && a->last.share.n == 1);
    assert_ok(ckit_progress(a->role, a->last.id, term("half")));
    settle();
    expect_text(wish->progress, "half");
    expect_text(wish->outcome, "done");
    expect_text(wish->by, "[A]");
    expect_text(wish->result, "depth(3)");
}

Test(actions, failed_work_is_not_tried_elsewhere)
{
    struct body *b = worker("B", group, "dig");
    struct wish *wish = act(top, "dig", 0);

    a->takes = 1;
    a->outcome = CKIT_FAILED;
    a->reason = "rock";
    settle();
    expect_text(wish->outcome, "failed");
    expect_text(wish->reason, "rock");
    cr_expect_eq(a->starts + b->starts, 1);
}

Test(actions, refused_work_goes_to_somebody_else)
{
    struct body *b = worker("B", group, "dig");
    struct wish *wish = act(top, "dig", 0);

    a->takes = b->takes = 1;
    a->outcome = CKIT_REFUSED;
    settle();
    expect_text(wish->outcome, "done");
    expect_text(wish->by, "[B]");
    cr_expect_eq(a->last.work, b->last.work);
}

Test(actions, one_that_nobody_offers_is_refused_with_a_reason)
{
    struct body *b = worker("B", group, "haul(sand, _)");
    struct wish *wrong = act(top, "haul(rock, 1)", 0);

    act(top, "haul(sand, 1)", 0);
    settle();
    expect_text(wrong->outcome, "refused");
    cr_expect_str_not_empty(wrong->reason);
    expect_text(doing(b), "haul(sand, 1)");
}

Test(actions, nothing_is_placed_before_a_slow_member_has_been_heard)
{
    struct body *far = worker("far", top, "fly");

    assert_ok(ckit_sim_set_link(kit, "top", "far", CKIT_SECONDS(2)));
    act(top, "fly", 0);
    settle();
    expect_text(doing(far), "fly");
}

Test(actions, they_wait_their_turn_by_priority_and_then_in_order)
{
    struct wish *first = act(top, "dig(1)", 5), *low, *high, *later;

    a->takes = 10;
    run(1);
    low = act(top, "dig(2)", 1);
    high = act(top, "dig(3)", 2);
    later = act(top, "dig(4)", 2);
    settle();
    cr_expect(first->turn == 1 && high->turn == 2 && later->turn == 3 && low->turn == 4);
    cr_expect(a->starts == 4 && a->cancels == 0);
}

Test(actions, a_role_holds_as_many_as_it_has_slots)
{
    struct body *arm = role(a->agent, "arm", 2);

    offer(arm, "lift", (ckit_offer_options){0});
    for (int i = 0; i < 3; i++)
        act(top, "lift", 0);
    act(top, "dig", 0);
    settle();
    expect_text(doing(arm), "lift, lift");
    expect_text(doing(a), "dig");
}

Test(actions, own_roles_come_before_members_but_never_the_one_that_acts)
{
    struct body *hand = role(group->agent, "hand", 0);

    offer(group, "dig", (ckit_offer_options){0});
    offer(hand, "dig", (ckit_offer_options){.pricing = CKIT_PRICE_FIXED, .price = 100});
    offer(a, "dig", (ckit_offer_options){.pricing = CKIT_PRICE_FIXED, .price = 1});
    act(group, "dig(1)", 0);
    act(group, "dig(2)", 0);
    act(group, "dig(3)", 0);
    settle();
    expect_text(doing(hand), "dig(1)");
    expect_text(doing(a), "dig(2)");
    expect_text(doing(group), "");
}

Test(actions, a_named_actuator_is_waited_for)
{
    struct body *b = worker("B", group, "dig");
    struct wish *nobody = act_with(group, "dig", (ckit_act_options){.actuator = "Z"});

    b->takes = 10;
    act_with(group, "dig(1)", (ckit_act_options){.actuator = "B"});
    act_with(group, "dig(2)", (ckit_act_options){.actuator = "B"});
    settle();
    cr_expect(a->starts == 0 && b->starts == 2);
    expect_text(nobody->outcome, "refused");
}

Test(actions, a_withdrawn_offer_stops_new_work_only)
{
    struct wish *late;

    act(top, "dig(1)", 0);
    settle();
    assert_ok(ckit_withdraw(a->role, term("dig")));
    settle();
    late = act(top, "dig(2)", 9);
    settle();
    expect_text(late->outcome, "refused");
    expect_text(doing(a), "dig(1)");
}

Test(actions, a_timeout_stops_the_work_and_fails_it)
{
    struct wish *running = act_with(top, "dig(1)", (ckit_act_options){.timeout = CKIT_SECONDS(9)});
    struct wish *waiting = act_with(top, "dig(2)", (ckit_act_options){.timeout = CKIT_SECONDS(3)});

    settle();
    expect_text(running->outcome, "failed");
    expect_text(waiting->outcome, "failed");
    cr_expect_float_eq(running->ended_at, 9, 0.1);
    cr_expect_float_eq(waiting->ended_at, 3, 0.1);
    cr_expect(a->starts == 1 && a->cancels == 1);
}

Test(actions, a_cancel_at_any_moment_before_the_end_leaves_nothing_running)
{
    settle();
    for (int delay = 0; delay < 12; delay++) {
        struct wish *wish = act(top, "dig", 0);

        if (delay)
            run(0.0005 * (delay - 1));
        assert_ok(ckit_cancel(kit, wish->id));
        settle();
        expect_text(wish->outcome, "cancelled");
        expect_text(doing(a), "");
    }
    cr_expect(a->starts > 0 && a->starts < 12);
}

Test(actions, a_cancel_that_crosses_success_leaves_it_done)
{
    struct wish *wish = act(top, "dig", 0);

    settle();
    assert_ok(ckit_finish(a->role, a->last.id, CKIT_DONE, NULL, NULL));
    assert_ok(ckit_cancel(kit, wish->id));
    settle();
    expect_text(wish->outcome, "done");
    cr_expect_eq(a->cancels, 0);
    cr_expect_eq(ckit_cancel(kit, wish->id), CKIT_NOT_FOUND);
    cr_expect_eq(ckit_finish(a->role, a->last.id, CKIT_FAILED, NULL, NULL), CKIT_NOT_FOUND);
    settle();
    cr_expect_eq(wish->reports, 1);
}

Test(actions, cancel_task_takes_a_name_or_a_pattern)
{
    struct wish *one = act(top, "dig(1)", 0), *two = goal(top, "dig(2)", 0);

    settle();
    cr_expect_eq(ckit_cancel_task(group->agent, term("dig")), CKIT_NOT_FOUND);
    assert_ok(ckit_cancel_task(top->agent, term("dig(1)")));
    settle();
    expect_text(one->outcome, "cancelled");
    expect_text(doing(a), "dig(2)");
    assert_ok(ckit_cancel_task(top->agent, term("dig")));
    settle();
    expect_text(two->outcome, "cancelled");
}

Test(actions, wrong_requests_are_refused_at_once)
{
    ckit_role *mute = ckit_role_create(a->agent, &(ckit_role_options){.name = "mute"});

    cr_expect_eq(ckit_act(top->role, term("dig(?x)"), NULL, NULL, NULL), 0);
    cr_expect_eq(ckit_act(top->role, term("[dig]"), NULL, NULL, NULL), 0);
    cr_expect_eq(
        ckit_act(top->role, term("dig"), &(ckit_act_options){.priority = CKIT_IDLE}, NULL, NULL),
        0);
    cr_expect_eq(ckit_act(top->role, term("dig"), &(ckit_act_options){.serves = 999}, NULL, NULL),
                 0);
    cr_assert_not_null(mute);
    cr_expect_eq(ckit_offer(mute, term("dig"), NULL), CKIT_INVALID);
    cr_expect_eq(ckit_set_team(group->agent, "dig", (ckit_team){3, 2}), CKIT_INVALID);
    settle();
    cr_expect_eq(a->starts, 0);
}

static void on_actuators(ckit_role *planner, const ckit_actuator *actuators, size_t count,
                         void *text)
{
    (void)planner;
    for (size_t i = 0; i < count; i++) {
        const ckit_candidate *candidate = &actuators[i].candidate;

        append(text, "; ", "%s %s", candidate->name, ckit_text(kit, actuators[i].offers));
        if (candidate->priced)
            append(text, " ", "for %g", candidate->price);
        if (candidate->displaces > 0)
            append(text, " ", "over %d", candidate->displaces);
    }
}

static const char *actuators(const ckit_term *task)
{
    char *text = allocate(TEXT_SIZE);

    cr_assert(ckit_actuators(top->role, task, NULL, on_actuators, text));
    settle();
    return text;
}

Test(actions, actuators_lists_roles_and_members_alike)
{
    offer(role(top->agent, "arm", 0), "lift(box)", (ckit_offer_options){0});
    offer(a, "dig", (ckit_offer_options){.pricing = CKIT_PRICE_ASK});
    a->price = 4;
    expect_text(actuators(NULL), "G [dig]; arm [lift(box)]");
    expect_text(actuators(term("dig(1)")), "G [dig] for 4");
    act(top, "lift(box)", 3);
    settle();
    expect_text(actuators(term("lift(box)")), "arm [lift(box)] over 3");
}

static void count_call(ckit_role *caller, void *calls)
{
    (void)caller;
    ++*(int *)calls;
}

Test(actions, a_watch_of_offers_hears_of_each_new_one_and_of_nothing_else)
{
    int calls = 0, cancelled_calls = 0;

    offer(a, "dig", (ckit_offer_options){0});
    settle();
    cr_assert(ckit_watch_offers(top->role, count_call, &calls));
    cr_assert_eq(ckit_cancel(kit, ckit_watch_offers(top->role, count_call, &cancelled_calls)),
                 CKIT_OK);
    act(top, "dig", 3);
    settle();
    cr_expect_eq(calls, 0);

    offer(a, "weld", (ckit_offer_options){0});
    settle();
    cr_expect_eq(calls, 1);
    offer(a, "paint", (ckit_offer_options){0});
    settle();
    cr_expect_eq(calls, 2);
    cr_expect_eq(cancelled_calls, 0);
}

static void finish_at_once(ckit_role *holder, const ckit_instruction *instruction, void *context)
{
    (void)context;
    assert_ok(ckit_finish(holder, instruction->id, CKIT_DONE, NULL, NULL));
}

static void count_event(const ckit_event *event, void *count)
{
    (void)event;
    ++*(int *)count;
}

Test(actions, a_report_that_follows_at_once_stands_for_the_acceptance)
{
    static const ckit_role_table table = {.size = sizeof table, .instruct = finish_at_once};
    ckit_role *quick =
        ckit_role_create(a->agent, &(ckit_role_options){.name = "quick", .table = &table});
    int starts = 0;

    assert_ok(ckit_offer(quick, term("blink"), NULL));
    assert_ok(ckit_observe(kit, CKIT_EVENT_BIT(CKIT_EVENT_STARTED), count_event, &starts));
    settle();
    new_messages();

    struct wish *wish = act(top, "blink", 0);
    settle();
    expect_text(wish->outcome, "done");
    cr_expect_eq(new_messages(), 2 * 2);
    cr_expect_eq(starts, 2);
}
