/* Watching, and what its hooks cost. */
#include "fixture.h"

static struct body *top, *group, *a, *b;

static void set_up(void)
{
    begin();
    top = agent("top", NULL);
    group = agent("G", top);
    a = agent("A", group);
    b = agent("B", group);
    settle();
}

TestSuite(hooks, .init = set_up, .fini = end);

Test(hooks, a_watcher_hears_the_present_state_and_then_each_change)
{
    struct heard *heard = watch(top, "at(_)");

    settle();
    cr_expect(heard->answers == 1 && heard->truth == CKIT_FALSE);
    tell(a, "at(A)", "1");
    settle();
    expect_text(heard->added, "at(A)=1");
    tell(a, "at(A)", "2");
    settle();
    expect_text(heard->removed, "at(A)=1");
    expect_text(heard->added, "at(A)=2");
    tell(a, "at(A)", "2");
    tell(a, "other", "1");
    settle();
    cr_expect_eq(heard->answers, 3);
}

Test(hooks, not_is_never_true_before_everybody_has_answered)
{
    struct heard *heard;

    assert_ok(ckit_sim_set_link(kit, "G", "B", CKIT_SECONDS(20)));
    tell(b, "fire", "true");
    heard = watch(top, "not fire");
    run(30);
    cr_expect(heard->answers == 0 || heard->truth == CKIT_UNKNOWN);
    settle();
    cr_expect_eq(heard->truth, CKIT_FALSE);
    expect_text(heard->missing, "");
}

Test(hooks, watchers_share_one_installation)
{
    struct heard *first = watch(top, "at(?who)"), *second;

    tell(a, "at(A)", "1");
    settle();
    new_messages();
    second = watch(role(top->agent, "second", 0), "at(?other)");
    watch(group, "at(?who)");
    settle();
    cr_expect_eq(new_messages(), 0);
    expect_text(second->added, "at(A)=1");
    assert_ok(ckit_cancel(kit, first->id));
    tell(a, "at(A)", "2");
    settle();
    cr_expect_eq(new_messages(), 2);
    expect_text(second->added, "at(A)=2");
    cr_expect_eq(first->answers, 1);
}

Test(hooks, the_hook_goes_with_its_last_watcher)
{
    struct heard *heard = watch(top, "at(_)");

    settle();
    assert_ok(ckit_cancel(kit, heard->id));
    cr_expect_eq(ckit_cancel(kit, heard->id), CKIT_NOT_FOUND);
    settle();
    new_messages();
    tell(a, "at(A)", "1");
    settle();
    cr_expect_eq(new_messages(), 0);
}

Test(hooks, one_on_a_thousand_individuals_sends_nothing_while_nothing_changes)
{
    struct body **individuals = army(top, 10, 100);
    struct heard *heard;

    merge("water", CKIT_MERGE_SUM);
    for (size_t i = 0; i < 1000; i++)
        tell(individuals[i], "water", "2");
    heard = watch(top, "water");
    settle();
    expect_text(heard->added, "water=2000");
    new_messages();
    run(3600);
    cr_expect_eq(new_messages(), 0);
    tell(individuals[567], "water", "1");
    settle();
    cr_expect_eq(new_messages(), 2);
    expect_text(heard->added, "water=1999");
}

static void expect_only_crossings_are_sent(ckit_merge how)
{
    struct heard *heard;

    merge("fuel", how);
    tell(a, "fuel(A)", "100");
    heard = watch(top, "fuel(?r) < 30");
    settle();
    for (int litres = 99; litres > 0; litres--) {
        new_messages();
        assert_ok(ckit_tell(a->role, term("fuel(A)"), ckit_int(kit, litres)));
        settle();
        cr_assert_eq(new_messages(), litres == 29 ? 2 : 0, "at %d litres", litres);
    }
    cr_expect_eq(heard->answers, 2);
    expect_text(heard->added, "fuel(A)=29");
    expect_text(ask(top, "fuel(?r) < 30")->added, "fuel(A)=1");
}

Test(hooks, drift_of_an_own_fact_is_not_sent)
{
    expect_only_crossings_are_sent(CKIT_MERGE_OWN);
}

Test(hooks, drift_of_a_minimum_is_not_sent)
{
    expect_only_crossings_are_sent(CKIT_MERGE_MIN);
}

Test(hooks, a_minimum_is_above_a_threshold_only_if_every_value_is)
{
    struct heard *heard;

    merge("fuel", CKIT_MERGE_MIN);
    tell(a, "fuel", "50");
    tell(b, "fuel", "10");
    heard = watch(top, "fuel > 30");
    settle();
    cr_expect_eq(heard->truth, CKIT_FALSE);
    tell(b, "fuel", NULL);
    settle();
    cr_expect_eq(heard->truth, CKIT_TRUE);
}

Test(hooks, a_sum_crosses_a_threshold_that_no_member_does)
{
    struct heard *heard;

    merge("water", CKIT_MERGE_SUM);
    heard = watch(top, "water > 30");
    tell(a, "water", "20");
    settle();
    tell(b, "water", "20");
    settle();
    expect_text(heard->added, "water=40");
    tell(b, "water", "21");
    settle();
    cr_expect_eq(heard->answers, 2);
}

Test(hooks, a_condition_that_holds_only_inside_a_step_does_not_fire)
{
    struct heard *heard[] = {watch(top, "armed and not safe"), watch(a, "armed and not safe"),
                             watch_via(b, "armed and not safe", "top")};
    ckit_change step[2] = {0};

    settle();
    step[0] = (ckit_change){.key = term("armed"), .value = term("true")};
    step[1] = (ckit_change){.key = term("safe"), .value = term("true")};
    assert_ok(ckit_update(a->role, 2, step));
    settle();
    step[0] = (ckit_change){.key = term("safe")};
    step[1] = (ckit_change){.key = term("armed")};
    assert_ok(ckit_update(a->role, 2, step));
    settle();
    for (size_t i = 0; i < COUNT_OF(heard); i++)
        cr_expect_eq(heard[i]->answers, 1, "watcher %zu", i);
    tell(a, "armed", "true");
    settle();
    for (size_t i = 0; i < COUNT_OF(heard); i++)
        cr_expect_eq(heard[i]->truth, CKIT_TRUE, "watcher %zu", i);
}

Test(hooks, a_joiner_brings_its_facts_and_a_leaver_takes_them)
{
    struct heard *heard = watch(top, "at(_)");
    struct body *newcomer = agent("N", NULL);

    tell(newcomer, "at(N)", "7");
    settle();
    assert_ok(ckit_join(newcomer->agent, "G", NULL, NULL, NULL));
    settle();
    expect_text(heard->added, "at(N)=7");
    assert_ok(ckit_leave(newcomer->agent, "G"));
    settle();
    expect_text(heard->removed, "at(N)=7");
}

Test(hooks, a_report_never_overtakes_facts_told_before_it)
{
    struct heard *heard = watch(top, "dug");
    struct wish *wish;

    offer(a, "dig", (ckit_offer_options){0});
    settle();
    wish = act(top, "dig", 0);
    settle();
    tell(a, "dug", "true");
    assert_ok(ckit_finish(a->role, a->last.id, CKIT_DONE, NULL, NULL));
    settle();
    cr_expect(heard->truth == CKIT_TRUE && wish->reports == 1 && heard->turn < wish->turn);
}
