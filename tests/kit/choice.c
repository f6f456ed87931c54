/* The choice rule, and prices. */
#include "fixture.h"

#include <math.h>

static struct body *top;

static void set_up(void)
{
    begin();
    top = agent("top", NULL);
}

TestSuite(choice, .init = set_up, .fini = end);

static struct body *seller(const char *name, const struct body *group, ckit_pricing pricing,
                           double price)
{
    struct body *body = agent(name, group);

    body->price = price;
    offer(
        body, "dig",
        (ckit_offer_options){.pricing = pricing, .price = pricing == CKIT_PRICE_FIXED ? price : 0});
    return body;
}

static void occupy(const struct body *body, int32_t priority)
{
    offer(body, "rest", (ckit_offer_options){0});
    goal(body, "rest", priority);
    settle();
}

Test(choice, each_step_of_the_rule_outranks_the_later_ones)
{
    static const struct {
        ckit_candidate winner, loser;
        ckit_rule rule;
    } cases[] = {
        {{"B", 5, true, false, 0}, {"A", CKIT_IDLE, false, true, 1}, CKIT_RULE_PREFERRED},
        {{"B", CKIT_IDLE, false, false, 0}, {"A", CKIT_SPARE, false, true, 1}, CKIT_RULE_IDLE},
        {{"B", 5, false, true, 1}, {"A", 0, false, true, 2}, CKIT_RULE_PRICE},
        {{"B", 5, false, true, 1e300}, {"A", 0, false, false, 0}, CKIT_RULE_PRICE},
        {{"B", CKIT_SPARE, false, true, 1}, {"A", -9, false, true, 1}, CKIT_RULE_DISPLACES},
        {{"A", 0, false, true, 1}, {"B", 0, false, true, 1}, CKIT_RULE_NAME},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ckit_rule rule = CKIT_RULE_ONLY;

        cr_expect_lt(ckit_rank(&cases[i].winner, &cases[i].loser, &rule), 0, "case %zu", i);
        cr_expect_eq(rule, cases[i].rule, "case %zu", i);
        cr_expect_gt(ckit_rank(&cases[i].loser, &cases[i].winner, NULL), 0, "case %zu", i);
        cr_expect_eq(ckit_rank(&cases[i].loser, &cases[i].loser, NULL), 0, "case %zu", i);
    }
}

Test(choice, the_cheapest_goes_first_and_no_price_last)
{
    struct body *none = seller("A", top, CKIT_PRICE_NONE, 0);
    struct body *dear = seller("B", top, CKIT_PRICE_FIXED, 9);
    struct body *cheap = seller("C", top, CKIT_PRICE_ASK, 2);

    act(top, "dig(1)", 0);
    settle();
    act(top, "dig(2)", 0);
    settle();
    expect_text(doing(cheap), "dig(1)");
    expect_text(doing(dear), "dig(2)");
    expect_text(doing(none), "");
}

Test(choice, idle_comes_before_cheap_and_preferred_before_both)
{
    struct body *busy = seller("A", top, CKIT_PRICE_FIXED, 1);
    struct body *idle = seller("B", top, CKIT_PRICE_FIXED, 9);

    idle->takes = 1;
    occupy(busy, 0);
    act(top, "dig(1)", 5);
    settle();
    cr_expect(idle->starts == 1 && busy->cancels == 0);
    act_with(top, "dig(2)", (ckit_act_options){.priority = 5, .prefer = "A"});
    settle();
    expect_text(doing(busy), "dig(2)");
}

Test(choice, among_the_busy_the_lowest_priority_is_displaced)
{
    struct body *a = worker("A", top, "dig"), *b = worker("B", top, "dig");

    occupy(a, 2);
    occupy(b, 1);
    act(top, "dig", 5);
    settle();
    expect_text(doing(a), "rest");
    expect_text(doing(b), "dig");
}

Test(choice, a_groups_price_is_that_of_the_member_it_would_use)
{
    struct body *left = agent("left", top), *right = agent("right", top);
    struct body *middling = seller("C", right, CKIT_PRICE_ASK, 5);

    seller("A", left, CKIT_PRICE_ASK, 9);
    occupy(seller("B", left, CKIT_PRICE_ASK, 1), 0);
    act(top, "dig", 3);
    settle();
    expect_text(doing(middling), "dig");
}

Test(choice, prices_are_asked_once_and_not_again_at_each_level)
{
    struct body *left = agent("left", top), *inner = agent("inner", left);
    struct body *sellers[] = {
        seller("A", inner, CKIT_PRICE_ASK, 4), seller("B", inner, CKIT_PRICE_ASK, 1),
        seller("C", left, CKIT_PRICE_ASK, 2), seller("D", top, CKIT_PRICE_ASK, 3)};

    act(top, "dig", 0);
    settle();
    expect_text(doing(sellers[1]), "dig");
    for (size_t i = 0; i < COUNT_OF(sellers); i++)
        cr_expect_eq(sellers[i]->quotes, 1, "seller %zu", i);
}

Test(choice, a_sole_candidate_is_not_asked_its_price)
{
    struct body *only = seller("A", agent("G", top), CKIT_PRICE_ASK, 1);

    act(top, "dig", 0);
    settle();
    cr_expect(only->starts == 1 && only->quotes == 0);
}

Test(choice, a_late_quote_is_no_price)
{
    struct body *slow = seller("A", top, CKIT_PRICE_ASK, 1);
    struct body *prompt = seller("B", top, CKIT_PRICE_ASK, 9);

    slow->quotes_in = 60;
    act(top, "dig", 0);
    settle();
    cr_expect(slow->starts == 0 && prompt->starts == 1);
    cr_expect_lt(prompt->started_at, 5.1);
}

Test(choice, a_price_that_is_not_finite_is_no_price)
{
    struct body *finite = seller("C", top, CKIT_PRICE_ASK, 9);

    seller("A", top, CKIT_PRICE_ASK, NAN);
    seller("B", top, CKIT_PRICE_ASK, -INFINITY);
    act(top, "dig", 0);
    settle();
    expect_text(doing(finite), "dig");
}

Test(choice, a_group_is_idle_only_if_enough_of_its_members_are)
{
    struct body *left = agent("left", top), *right = agent("right", top);
    struct body *busy = seller("A", left, CKIT_PRICE_FIXED, 1);
    struct body *dear = seller("C", right, CKIT_PRICE_FIXED, 9);

    seller("B", left, CKIT_PRICE_FIXED, 1);
    team(left, "dig", 2, 2);
    occupy(busy, 0);
    act(top, "dig", 5);
    settle();
    expect_text(doing(dear), "dig");
    cr_expect_eq(busy->cancels, 0);
}

Test(choice, work_that_has_no_choice_waits_for_higher_work_that_is_asking_prices)
{
    struct body *cheap = seller("A", top, CKIT_PRICE_ASK, 1),
                *dear = seller("B", top, CKIT_PRICE_ASK, 2);

    goal(top, "dig(urgent)", 2);
    goal_with(top, "dig(big)", (ckit_goal_options){.act.priority = 1, .form = {2, 2}});
    settle();
    expect_text(doing(cheap), "dig(urgent)");
    cr_expect(cheap->starts == 1 && dear->starts == 0);
}
