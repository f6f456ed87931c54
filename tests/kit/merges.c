/* Facts, and how each merge joins them on the way up. */
#include "fixture.h"

static struct body *top, *left, *right, *a, *b, *c;

/* The two sides are of different sizes, so a merge of finished results would go wrong. */
static void set_up(void)
{
    begin();
    top = agent("top", NULL);
    left = agent("left", top);
    right = agent("right", top);
    a = agent("A", left);
    b = agent("B", left);
    c = agent("C", right);
}

TestSuite(merges, .init = set_up, .fini = end);

static const char *merged(const char *of_a, const char *of_b, const char *of_c)
{
    tell(a, "k", of_a);
    tell(b, "k", of_b);
    tell(c, "k", of_c);
    return ask_with(top, "k", (ckit_ask_options){.fresh = true})->added;
}

Test(merges, latest_is_the_one_told_last_and_falls_back_when_that_goes)
{
    expect_text(merged("x", "y", NULL), "k=y");
    run(1);
    tell(c, "k", "older");
    run(1);
    tell(a, "k", "newer");
    expect_text(ask(top, "k")->added, "k=newer");
    tell(a, "k", NULL);
    expect_text(ask(top, "k")->added, "k=older");
}

Test(merges, telling_the_same_value_again_makes_it_the_latest)
{
    struct heard *heard = watch(top, "k");

    tell(a, "k", "x");
    run(1);
    tell(c, "k", "y");
    run(1);
    tell(a, "k", "x");
    settle();
    expect_text(heard->added, "k=x");
}

Test(merges, a_vote_counts_individuals_and_a_tie_goes_to_the_least)
{
    merge("k", CKIT_MERGE_VOTE);
    expect_text(merged("z", "z", "a"), "k=z");
    expect_text(merged("a", "z", "z"), "k=z");
    expect_text(merged("z", "m", "n"), "k=m");
}

Test(merges, a_sum_is_an_integer_if_all_are_and_it_fits)
{
    merge("k", CKIT_MERGE_SUM);
    expect_text(merged("1", "2", "4"), "k=7");
    expect_text(merged("1", "2", "4.0"), "k=7.0");
    expect_text(merged("9223372036854775807", "5", "-6"), "k=9223372036854775806");
    merged("9223372036854775807", NULL, "9223372036854775807");
    cr_expect_eq(ask(top, "k > 1.8e19")->truth, CKIT_TRUE);
    expect_text(merged(NULL, NULL, NULL), "");
}

Test(merges, a_float_sum_does_not_drift_as_facts_come_and_go)
{
    struct heard *heard;

    merge("k", CKIT_MERGE_SUM);
    heard = watch(top, "k");
    tell(a, "k", "0.1");
    tell(b, "k", "1e18");
    settle();
    tell(b, "k", NULL);
    settle();
    expect_text(heard->added, "k=0.1");
}

Test(merges, min_takes_the_least_number)
{
    merge("k", CKIT_MERGE_MIN);
    expect_text(merged("3", "-2.5", "10"), "k=-2.5");
    expect_text(merged("3", NULL, "10"), "k=3");
}

Test(merges, max_takes_the_greatest_number)
{
    merge("k", CKIT_MERGE_MAX);
    expect_text(merged("3", "2.5", "10"), "k=10");
    expect_text(merged("-3", "-2.5", NULL), "k=-2.5");
}

Test(merges, a_mean_weighs_individuals_and_not_groups)
{
    merge("k", CKIT_MERGE_MEAN);
    expect_text(merged("1", "2", "9"), "k=4.0");
}

Test(merges, count_counts_roles)
{
    merge("k", CKIT_MERGE_COUNT);
    tell(role(a->agent, "second", 0), "k", "x");
    expect_text(merged("x", NULL, "y"), "k=3");
}

Test(merges, any_needs_one)
{
    merge("k", CKIT_MERGE_ANY);
    expect_text(merged("false", "true", "false"), "k=true");
    expect_text(merged("false", NULL, "false"), "k=false");
}

Test(merges, all_needs_every_holder)
{
    merge("k", CKIT_MERGE_ALL);
    expect_text(merged("true", "false", "true"), "k=false");
    expect_text(merged("true", NULL, "true"), "k=true");
}

Test(merges, own_goes_to_the_greatest_name)
{
    merge("k", CKIT_MERGE_OWN);
    expect_text(merged("9", "5", NULL), "k=5");
    expect_text(merged("9", "5", "1"), "k=1");
}

static const ckit_term *multiply(ckit *maker, const ckit_term *x, const ckit_term *y, void *context)
{
    cr_assert_eq(context, &top);
    return ckit_kind_of(x) == CKIT_INT ? ckit_int(maker, ckit_as_int(x) * ckit_as_int(y)) : NULL;
}

Test(merges, a_custom_merge_joins_all_or_keeps_the_lesser)
{
    assert_ok(ckit_set_merge(kit, "k", CKIT_MERGE_CUSTOM, multiply, &top));
    watch(top, "k");
    expect_text(merged("2", "3", "5"), "k=30");
    settle();
    expect_text(merged("z", "m", "n"), "k=m");
}

Test(merges, an_agent_with_two_superiors_counts_once)
{
    merge("k", CKIT_MERGE_SUM);
    assert_ok(ckit_add_member(right->agent, b->agent));
    expect_text(merged("1", "10", "100"), "k=111");
    expect_text(ask(right, "k")->added, "k=110");
}

Test(merges, a_watched_sum_counts_once_after_a_second_path_has_come_and_gone)
{
    struct heard *heard;

    merge("k", CKIT_MERGE_SUM);
    merged("1", "10", "100");
    assert_ok(ckit_sim_set_link(kit, "B", "left", CKIT_SECONDS(0.5)));
    heard = watch(top, "k");
    settle();
    assert_ok(ckit_join(b->agent, "right", NULL, NULL, NULL));
    settle();
    assert_ok(ckit_leave(b->agent, "right"));
    settle();
    expect_text(heard->added, "k=111");
}

Test(merges, a_merge_is_fixed_once_it_is_in_use)
{
    tell(a, "told", "1");
    watch(a, "watched(_)");
    cr_expect_neq(ckit_set_merge(kit, "told", CKIT_MERGE_SUM, NULL, NULL), CKIT_OK);
    cr_expect_neq(ckit_set_merge(kit, "watched", CKIT_MERGE_SUM, NULL, NULL), CKIT_OK);
    merge("told", CKIT_MERGE_LATEST);
    cr_expect_eq(ckit_set_merge(kit, "k", CKIT_MERGE_CUSTOM, NULL, NULL), CKIT_INVALID);
}

Test(merges, a_step_with_one_wrong_change_changes_nothing)
{
    static const char *const wrong[][2] = {
        {"sum", "word"},
        {"any", "1"},
        {"p(?x)", "1"},
        {"p", "?x"},
        {"3", "1"},
        {"[p]", "1"},
        {"desires(A, x)", "true"},
        {"intends(A, x)", "true"},
    };

    merge("sum", CKIT_MERGE_SUM);
    merge("any", CKIT_MERGE_ANY);
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        ckit_change step[] = {{.key = term("k"), .value = term("1")},
                              {.key = term("%s", wrong[i][0]), .value = term("%s", wrong[i][1])}};

        cr_expect_eq(ckit_update(a->role, 2, step), CKIT_INVALID, "%s", wrong[i][0]);
    }
    expect_text(ask(top, "k")->added, "");
}

Test(merges, forgetting_takes_a_pattern_and_only_the_roles_own_facts)
{
    tell(a, "p(1, x)", "true");
    tell(a, "p(2, x)", "true");
    tell(a, "p(2, y)", "true");
    tell(b, "p(3, x)", "true");
    tell(a, "p(_, x)", NULL);
    tell(left, "p(_, _)", NULL);
    expect_text(ask(top, "p(_, _)")->added, "p(2, y)=true; p(3, x)=true");
}

Test(merges, a_fact_expires_unless_it_is_told_again)
{
    struct heard *heard = watch(top, "k");

    for (int i = 0; i < 2; i++) {
        assert_ok(ckit_update(
            a->role, 1,
            &(ckit_change){.key = term("k"), .value = term("1"), .ttl = CKIT_SECONDS(10)}));
        run(6);
    }
    cr_expect_eq(heard->truth, CKIT_TRUE);
    run(60);
    expect_text(heard->removed, "k=1");
    cr_expect_float_eq(heard->at, 16, 0.1);
}
