/* Asking: conditions, deadlines, ages, sources and looking up. */
#include "fixture.h"

#include <string.h>

static struct body *top, *group, *a, *b, *outsider;

static void set_up(void)
{
    begin();
    top = agent("top", NULL);
    group = agent("G", top);
    a = agent("A", group);
    b = agent("B", group);
    outsider = agent("X", top);
    tell(a, "fuel(A)", "20");
    tell(b, "fuel(B)", "80");
    tell(outsider, "fuel(X)", "5");
}

TestSuite(queries, .init = set_up, .fini = end);

Test(queries, an_agent_sees_itself_and_those_below)
{
    expect_text(ask(a, "fuel(_)")->added, "fuel(A)=20");
    expect_text(ask(group, "fuel(_)")->added, "fuel(A)=20; fuel(B)=80");
    expect_text(ask(top, "fuel(_)")->added, "fuel(A)=20; fuel(B)=80; fuel(X)=5");
    cr_expect_eq(ask(group, "fuel(X)")->truth, CKIT_FALSE);
    expect_text(ask(top, "fuel(_)")->missing, "");
}

Test(queries, each_comparison_selects_its_facts)
{
    expect_text(ask(top, "fuel(_) < 20")->added, "fuel(X)=5");
    expect_text(ask(top, "fuel(_) <= 20")->added, "fuel(A)=20; fuel(X)=5");
    expect_text(ask(top, "fuel(_) > 20.5")->added, "fuel(B)=80");
    expect_text(ask(top, "fuel(_) >= 20")->added, "fuel(A)=20; fuel(B)=80");
    expect_text(ask(top, "fuel(_) = 20")->added, "fuel(A)=20");
    expect_text(ask(top, "fuel(_) != 20")->added, "fuel(B)=80; fuel(X)=5");
}

Test(queries, a_comparison_tests_the_merged_value)
{
    merge("water", CKIT_MERGE_SUM);
    tell(a, "water", "20");
    tell(b, "water", "20");
    cr_expect_eq(ask(top, "water < 30")->truth, CKIT_FALSE);
    expect_text(ask(top, "water > 30")->added, "water=40");
}

Test(queries, and_joins_facts_that_different_agents_hold)
{
    struct heard *heard;

    tell(outsider, "flying(A)", "true");
    tell(outsider, "flying(B)", "false");
    heard = ask(top, "flying(?r) and fuel(?r) = ?litres");
    expect_text(heard->added, "flying(A)=true & fuel(A)=20");
    expect_text(heard->bindings, "[?r, A, ?litres, 20]");
    expect_text(ask(top, "fuel(?r) > 10 and not flying(?r)")->added, "fuel(B)=80");
}

Test(queries, a_lone_pattern_lists_false_facts_without_being_true)
{
    struct heard *heard;

    tell(a, "door", "false");
    heard = ask(top, "door");
    expect_text(heard->added, "door=false");
    cr_expect_eq(heard->truth, CKIT_FALSE);
    cr_expect_eq(ask(top, "not door")->truth, CKIT_TRUE);
}

Test(queries, what_is_no_condition_is_refused_at_once)
{
    static const char *const wrong[] = {"3", "[a]", "?x", "?x < 3", "not 3"};

    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        cr_expect_eq(ckit_ask(top->role, term("%s", wrong[i]), NULL, NULL, NULL), 0, "%s",
                     wrong[i]);
        cr_expect_null(ckit_condition_variables(kit, term("%s", wrong[i])), "%s", wrong[i]);
    }
    expect_text(ckit_text(kit, ckit_condition_variables(kit, term("p(?a) = ?b and not q(?c)"))),
                "[?a, ?b]");
}

Test(queries, an_answer_that_lacks_somebody_says_who_and_keeps_the_rest)
{
    struct heard *heard;
    double asked_at;

    settle();
    assert_ok(ckit_sim_set_link(kit, "G", "B", CKIT_SECONDS(20)));
    asked_at = now();
    heard = ask_with(top, "fuel(_)", (ckit_ask_options){.timeout = CKIT_SECONDS(2)});
    expect_text(heard->added, "fuel(A)=20; fuel(X)=5");
    expect_text(heard->missing, "[B]");
    cr_expect(heard->at > asked_at + 1 && heard->at <= asked_at + 2.001);
    settle();
}

Test(queries, silence_is_not_absence)
{
    assert_ok(ckit_sim_set_link(kit, "G", "B", CKIT_SECONDS(60)));
    cr_expect_eq(ask(top, "not fuel(B)")->truth, CKIT_UNKNOWN);
    cr_expect_eq(ask(top, "fuel(B)")->truth, CKIT_UNKNOWN);
    cr_expect_eq(ask(top, "fuel(A)")->truth, CKIT_TRUE);
    cr_expect_eq(ask(top, "not fuel(A)")->truth, CKIT_FALSE);
}

Test(queries, the_default_deadline_is_the_kits_patience)
{
    end();
    begin_with((ckit_options){.patience = CKIT_SECONDS(1)});
    agent("A", top = agent("top", NULL));
    assert_ok(ckit_sim_set_link(kit, "top", "A", CKIT_SECONDS(60)));
    ask(top, "k");
    cr_expect_float_eq(now(), 1, 0.01);
}

Test(queries, an_earlier_answer_will_do_only_within_max_age)
{
    ckit_ask_options recent = {.max_age = CKIT_SECONDS(10)};

    settle();
    ask_with(top, "fuel(A)", recent);
    tell(a, "fuel(A)", "19");
    new_messages();
    expect_text(ask_with(top, "fuel(A)", recent)->added, "fuel(A)=20");
    cr_expect_eq(new_messages(), 0);
    run(11);
    expect_text(ask_with(top, "fuel(A)", recent)->added, "fuel(A)=19");
}

Test(queries, fresh_goes_to_the_sources_past_a_hook)
{
    watch(top, "fuel(_)");
    settle();
    new_messages();
    expect_text(ask(top, "fuel(_)")->added, "fuel(A)=20; fuel(B)=80; fuel(X)=5");
    cr_expect_eq(new_messages(), 0);
    ask_with(top, "fuel(_)", (ckit_ask_options){.fresh = true, .max_age = CKIT_SECONDS(60)});
    cr_expect_eq(new_messages(), 8);
}

Test(queries, sources_name_the_individuals_that_hold_a_fact)
{
    tell(a, "fire", "true");
    tell(outsider, "fire", "true");
    expect_text(ask_with(top, "fire", (ckit_ask_options){.sources = true})->sources, "[A, X]");
    expect_text(ask(top, "fire")->sources, "");
}

Test(queries, via_sees_what_a_superior_sees)
{
    expect_text(ask_with(a, "fuel(_)", (ckit_ask_options){.via = "G"})->added,
                "fuel(A)=20; fuel(B)=80");
    expect_text(ask_with(a, "fuel(X)", (ckit_ask_options){.via = "top"})->added, "fuel(X)=5");
}

Test(queries, via_one_that_is_no_superior_never_looks_whole)
{
    struct heard *heard = ask_with(a, "not fuel(X)", (ckit_ask_options){.via = "X"});

    cr_expect_eq(heard->truth, CKIT_UNKNOWN);
    cr_expect_not_null(strstr(heard->missing, "X"), "%s", heard->missing);
}

Test(queries, a_holder_with_two_superiors_can_look_up_through_the_origin)
{
    struct body *other = agent("H", NULL);

    assert_ok(ckit_add_member(other->agent, a->agent));
    offer(a, "pursue", (ckit_offer_options){0});
    act(top, "pursue", 0);
    settle();
    expect_text(a->origin, "top");
    expect_text(ask_with(a, "fuel(X)", (ckit_ask_options){.via = a->origin})->added, "fuel(X)=5");
}

Test(queries, a_member_that_goes_is_not_waited_for)
{
    settle();
    ckit_agent_destroy(b->agent);
    expect_text(ask(top, "fuel(_)")->added, "fuel(A)=20; fuel(X)=5");
    cr_expect_lt(now(), 1);
}

Test(queries, via_finds_an_ancestor_behind_any_of_several_superiors)
{
    struct body *summit = agent("summit", NULL), *wrong = agent("M1", NULL);
    struct body *right = agent("M2", summit), *last = agent("M3", NULL);
    struct body *foot = agent("foot", agent("ledge", wrong));
    const ckit_ask_options options = {.via = "summit"};

    assert_ok(ckit_add_member(right->agent, ckit_agent_find(kit, "ledge")));
    assert_ok(ckit_add_member(last->agent, ckit_agent_find(kit, "ledge")));
    tell(summit, "wind", "3");
    expect_text(ask_with(foot, "wind", options)->added, "wind=3");

    struct heard *watched = watch_via(foot, "wind", "summit");
    settle();
    expect_text(watched->added, "wind=3");
    cr_expect_eq(watched->answers, 1);

    assert_ok(ckit_leave(right->agent, "summit"));
    settle();
    expect_text(watched->missing, "[summit]");
    expect_text(ask_with(foot, "rain", options)->missing, "[summit]");

    assert_ok(ckit_add_member(summit->agent, ckit_agent_find(kit, "ledge")));
    settle();
    expect_text(watched->added, "wind=3");
}

Test(queries, a_role_recalls_its_own_facts_and_no_others)
{
    struct body *yard = agent("yard", NULL), *porter = agent("porter", yard);

    tell(porter, "load", "3");
    tell(role(porter->agent, "arm", 0), "load", "4");
    cr_expect_eq(ckit_as_int(ckit_recall(porter->role, term("load"))), 3);
    cr_expect_null(ckit_recall(yard->role, term("load")));
}
