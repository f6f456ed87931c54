/* Planners that serve instructions with actions of their own. */
#include "fixture.h"

#include <string.h>

static struct body *top, *planner, *squad, *a, *b;

/* A is the cheaper at fetching, and B at dropping. */
static void set_up(void)
{
    begin();
    top = agent("top", NULL);
    planner = worker("G", top, "deliver");
    planner->steps[0] = "fetch";
    planner->steps[1] = "drop";
    squad = agent("squad", planner);
    a = worker("A", squad, "drop");
    b = worker("B", squad, "fetch");
    offer(a, "fetch", (ckit_offer_options){.pricing = CKIT_PRICE_FIXED, .price = 1});
    offer(b, "drop", (ckit_offer_options){.pricing = CKIT_PRICE_FIXED, .price = 1});
    a->takes = b->takes = 10;
}

TestSuite(serving, .init = set_up, .fini = end);

static void keep_together(void)
{
    offer(planner, "deliver", (ckit_offer_options){.together = true});
    planner->pause = 5;
}

Test(serving, actions_inherit_the_priority_and_are_each_placed_afresh)
{
    struct wish *wish = act(top, "deliver", 7);

    settle();
    expect_text(wish->outcome, "done");
    cr_expect(a->starts == 1 && b->starts == 1);
    cr_expect(a->last.priority == 7 && b->last.priority == 7);
}

Test(serving, actions_inherit_the_share)
{
    team(top, "deliver", 2, 2);
    worker("H", top, "deliver");
    act(top, "deliver", 0);
    run(1);
    cr_expect(a->last.share.n == 2 && a->last.share.k == planner->last.share.k);
}

Test(serving, a_planner_can_set_the_share_and_change_it_without_a_restart)
{
    ckit_id fetch = act(planner, "fetch", 0)->id;

    assert_ok(ckit_set_share(planner->role, fetch, (ckit_share){2, 3}));
    run(1);
    cr_expect(a->last.share.k == 2 && a->last.share.n == 3);
    assert_ok(ckit_set_share(planner->role, fetch, (ckit_share){1, 2}));
    run(1);
    cr_expect(a->starts == 1 && a->last.share.k == 1 && a->last.share.n == 2);
    cr_expect_eq(ckit_set_share(planner->role, fetch, (ckit_share){3, 2}), CKIT_INVALID);
    cr_expect_eq(ckit_set_share(top->role, fetch, (ckit_share){1, 1}), CKIT_NOT_FOUND);
    settle();
    cr_expect_eq(ckit_set_share(planner->role, fetch, (ckit_share){1, 1}), CKIT_NOT_FOUND);
}

Test(serving, actions_are_cancelled_with_their_instruction)
{
    struct wish *wish = act(top, "deliver", 0);

    run(1);
    expect_text(doing(a), "fetch");
    assert_ok(ckit_cancel(kit, wish->id));
    settle();
    expect_text(wish->outcome, "cancelled");
    cr_expect(a->cancels == 1 && b->starts == 0);
}

Test(serving, actions_are_cancelled_when_their_planner_is_destroyed)
{
    struct wish *wish = act(top, "deliver", 0);

    run(1);
    ckit_role_destroy(planner->role);
    settle();
    expect_text(wish->outcome, "lost");
    cr_expect_eq(a->cancels, 1);
}

Test(serving, together_sends_every_action_to_the_same_individual_at_any_depth)
{
    struct wish *wish = act(top, "deliver", 0);

    keep_together();
    settle();
    expect_text(wish->outcome, "done");
    cr_expect(a->starts == 2 && b->starts == 0);
}

Test(serving, together_sends_every_action_to_the_same_team)
{
    struct body *c = worker("C", squad, "fetch");

    offer(c, "drop", (ckit_offer_options){.pricing = CKIT_PRICE_FIXED, .price = 0});
    team(squad, "fetch", 2, 2);
    team(squad, "drop", 2, 2);
    keep_together();
    act(top, "deliver", 0);
    settle();
    cr_expect(a->starts == 2 && b->starts == 2 && c->starts == 0);
}

Test(serving, the_individual_is_held_between_the_actions_and_freed_after_them)
{
    keep_together();
    offer(a, "rest", (ckit_offer_options){0});
    act(top, "deliver", 1);
    run(12);
    goal(a, "rest", 1);
    run(1);
    expect_text(doing(a), "");
    run(5);
    expect_text(doing(a), "drop");
    run(15);
    expect_text(doing(a), "rest");
    settle();
}

Test(serving, a_higher_priority_takes_a_held_individual_and_no_other_stands_in)
{
    keep_together();
    offer(a, "rest", (ckit_offer_options){0});
    act(top, "deliver", 1);
    run(12);
    goal(a, "rest", 2);
    run(1);
    expect_text(doing(a), "rest");
    settle();
    cr_expect_eq(b->starts, 0);
}

Test(serving, a_refusal_says_what_is_wrong_with_the_actuator)
{
    struct wish *too_deep = act_with(planner, "fetch", (ckit_act_options){.actuator = "A"});
    struct wish *unable = act_with(planner, "fly", (ckit_act_options){.actuator = "squad"});

    settle();
    expect_text(too_deep->reason, "it has no role or member named A");
    expect_text(unable->reason, "squad does not offer it");
}

static void price_by_origin(ckit_role *role, const ckit_instruction *instruction, void *context)
{
    (void)context;
    ckit_quote(role, instruction->id, strcmp(instruction->origin, "top") == 0 ? 1 : 50);
}

static void note_price(ckit_role *role, const ckit_actuator *actuators, size_t count, void *price)
{
    (void)role;
    cr_assert_eq(count, 1);
    *(double *)price = actuators->candidate.price;
}

Test(serving, actuators_are_priced_for_the_origin_of_the_instruction_that_is_served)
{
    static const ckit_role_table table = {
        .size = sizeof table, .instruct = price_by_origin, .price = price_by_origin};
    ckit_role *crane =
        ckit_role_create(a->agent, &(ckit_role_options){.name = "crane", .table = &table});
    double own = 0, serving = 0;

    assert_ok(ckit_offer(crane, term("lift"), &(ckit_offer_options){.pricing = CKIT_PRICE_ASK}));
    act(top, "deliver", 0);
    run(1);

    ckit_actuators_options options = {.serves = planner->last.id};
    cr_assert(ckit_actuators(planner->role, term("lift"), NULL, note_price, &own));
    cr_assert(ckit_actuators(planner->role, term("lift"), &options, note_price, &serving));
    settle();
    cr_expect(own == 50 && serving == 1, "%g and %g", own, serving);
    cr_expect_eq(ckit_actuators(planner->role, term("lift"), &options, note_price, &own), 0);
    cr_expect_eq(ckit_last_error(kit)->status, CKIT_NOT_FOUND);
}
