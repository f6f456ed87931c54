/* Each kind of proposal from each side, and how agreed tasks are carried out. */
#include "pair.h"

#include <stdio.h>

TestSuite(acts, .fini = stage_close);

static const char *const every_act[] = {
    "propose(introduce(deliver(box1, box2, some(room))))",
    "propose(discuss(s1))",
    "propose(decompose(s1, [push(box1, some(room)), push(box2, some(room)), then(go(hall))]))",
    "propose(bind(s1, room, room2))",
    "propose(bind(push(box1, room2), agent, A2))",
    "propose(modify(s4, by(A1, push(box3, room2))))",
    "propose(abandon(go(hall)))",
};
enum { ACT_COUNT = sizeof every_act / sizeof *every_act };

Test(acts, the_space_is_the_same_whoever_proposes_and_a_rejection_changes_nothing)
{
    static const char *const names[] = {"A1", "A2"};
    for (unsigned speakers = 0; speakers < 1U << ACT_COUNT; speakers += 42) {
        pair_up(PERSON, PERSON);
        for (unsigned i = 0; i < ACT_COUNT; i++) {
            const char *speaker = names[speakers >> i & 1], *hearer = names[!(speakers >> i & 1)];
            char before[2048];
            snprintf(before, sizeof before, "%s", agreed_space());
            say(speaker, every_act[i]);
            ASSERT_TEXT(agreed_space(), before);
            say(hearer, "reject");
            ASSERT_TEXT(agreed_space(), before);
            say(speaker, every_act[i]);
            say(hearer, "accept");
            cr_assert_str_neq(agreed_space(), before, "%s", story);
        }
        ASSERT_TEXT(agreed_space(), "shared(*, s1, " T ") = open\n"
                                    "shared(*, s3, by(A2, push(box1, room2))) = open\n"
                                    "shared(*, s4, by(A1, push(box3, room2))) = open\n"
                                    "s3 is part of s1\ns4 is part of s1\n");
        stage_close();
    }
}

Test(acts, a_wrong_proposal_fails_at_once_with_its_cause)
{
    static const char *const cases[][2] = {
        {"propose(dance)", "expected introduce(STEP)"},
        {"propose(request(go(hall)))", "expected introduce(STEP)"},
        {"propose([])", "expected introduce(STEP)"},
        {"propose(abandon(s9))", "there is no such shared task"},
        {"propose(introduce(7))", "a step must be a task"},
        {"propose(decompose(job, go))", "the steps must be a list"},
        {"propose(decompose(job, [go, by(A3, go)]))", "`by` must name one of the two"},
        {"propose(bind(job, agent, A3))", "its agent must be one of the two"},
        {"propose(bind(job, room, hall))", "it has no such open parameter"},
        {"intend([[[[[[[[[[[[[[[[[a]]]]]]]]]]]]]]]]])", "it is too long, or nested too deeply"},
        {"accept(4)", "no such proposal"},
    };
    pair_up(FOLLOWER, FOLLOWER);
    say("A2", "propose(introduce(job))");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        *story = '\0';
        say("A2", cases[i][0]);
        ASSERT_STORY(": failed: ", cases[i][1]);
        assert_lacks(story, "proposes");
    }
    ASSERT_TEXT(agreed_space(), "shared(*, s1, job) = open\n");
}

Test(acts, a_joint_step_begins_when_both_have_done_theirs)
{
    pair_up(FOLLOWER, FOLLOWER);
    say("A2", "propose([by(A1, go(a)), by(A2, go(b)), then(by(A2, go(a))), then(both(heave(x)))])");
    run_for(40);
    ASSERT_STORY("A2 begins go(a) at 10", "A1 begins heave(x) at 20");
    assert_has(story, "A2 begins heave(x) at 20");
    assert_lacks(agreed_space(), "open");
}

Test(acts, a_bare_step_says_who_does_a_shared_task)
{
    pair_up(FOLLOWER, FOLLOWER);
    say("A1", "share(go(hall))");
    say("A2", "propose([by(A2, go(hall))])");
    ASSERT_TEXT(agreed_space(), "shared(*, s1, by(A2, go(hall))) = open\n");
}

Test(acts, a_leader_with_no_recipe_offers_to_do_it)
{
    pair_up(FOLLOWER, WITH(0));
    say("A1", "share(go(hall))");
    run_for(11);
    ASSERT_STORY("A2 proposes bind(go(hall), agent, A2)", "A2 begins", "share(go(hall)): done");
}

Test(acts, after_a_refusal_the_next_recipe_is_tried)
{
    static const char *const ways[] = {"share(" T ")", "intend(" T ")"};
    for (size_t i = 0; i < 2; i++) {
        pair_up(WITH(.recipes_text = RECIPES "recipe deliver(?a, ?b, ?room)\n"
                                             "  step by(?self, push(?a, ?room))\n"
                                             "  then by(?self, push(?b, ?room))\n"),
                WITH(.recipes_text = "refuse push(box2, _)", .follows = true));
        say("A1", ways[i]);
        run_for(30);
        ASSERT_STORY("A2 rejects", "A1 begins push(box2, room2) at 10", T "): done");
        assert_lacks(story, "A2 begins");
        stage_close();
    }
}

Test(acts, a_recipe_is_chosen_by_the_beliefs_of_the_group)
{
    pair_up(WITH(.via = "house", .recipes_text = "recipe fetch(?box)\n  when heavy(?box)\n"
                                                 "  step both(heave(?box))\n"
                                                 "recipe fetch(?box)\n  when in(?box) = ?room\n"
                                                 "  step go(?room)\n"),
            FOLLOWER);
    tell("A2", "heavy(piano)", "true");
    tell("A2", "heavy(hat)", "false");
    tell("house", "in(hat)", "attic");
    say("A1", "intend(fetch(hat))");
    say("A1", "intend(fetch(piano))");
    say("A1", "intend(fetch(ghost))");
    run_for(30);
    ASSERT_STORY("A1 begins go(attic)", "A1 proposes introduce(both(heave(piano)))",
                 "failed: fetch(ghost): no recipe applies", "A2 begins heave(piano) at 10",
                 "intend(fetch(piano)): done");
}

Test(acts, a_failure_is_known_to_both_and_can_be_mended_by_agreement)
{
    pair_up(FOLLOWER, FOLLOWER);
    say("A1", "share(job)");
    say("A1", "propose(decompose(job, [by(A2, jam), then(by(A1, go(home)))]))");
    ASSERT_STORY("share(job): failed: jam: stuck");
    assert_has(agreed_space(), "shared(*, s1, job) = failed");
    say("A2", "propose(modify(jam, go(round)))");
    run_for(21);
    ASSERT_STORY("A2 begins go(round)", "A1 begins go(home) at 10");
    assert_has(agreed_space(), "shared(*, s1, job) = done");
}

Test(acts, cancelling_withdraws_a_request_and_proposes_to_abandon_a_shared_task)
{
    pair_up(WITH(.recipes_text = RECIPES), FOLLOWER);
    ckit_cancel(kit, say("A1", "request(go(hall))"));
    run_for(1);
    ASSERT_STORY("A2 begins go(hall)", "A2 stops");
    *story = '\0';
    ckit_cancel(kit, say("A2", "share(" T ")"));
    run_for(1);
    ASSERT_STORY(("A2 proposes abandon(" T ")"), "A1 accepts", "A1 stops", "A2 stops");
    ASSERT_TEXT(agreed_space(), "");
    cr_assert_eq(ckit_sim_check_calm(kit), CKIT_OK);
}

Test(acts, a_recipe_that_never_ends_fails_at_the_limit)
{
    pair_up(WITH(.recipes_text = "recipe spin\n step spin\n then go(a)\n then go(b)\n"
                                 "then go(c)\n then go(d)\n then go(e)\n then go(f)\n"),
            FOLLOWER);
    say("A1", "intend(spin)");
    run_for(1);
    ASSERT_STORY("intend(spin): failed: spin: the space has no room");
}

Test(acts, achieved_tasks_make_way_for_new_ones)
{
    pair_up(WITH(.recipes_text =
                     "recipe rest\nrecipe week\n step by(A1, rest)\n step by(A1, rest)\n"
                     "step by(A1, rest)\n step by(A1, rest)\n step by(A1, rest)"),
            FOLLOWER);
    for (int i = 0; i < CKIT_MAX_AGREEMENTS_SPACE_TASKS / 10; i++)
        say("A2", "share(week)");
    assert_lacks(story, "failed");
    assert_lacks(agreed_space(), "s1,");
    assert_has(agreed_space(), "shared(*, s145, week) = done");
}

Test(acts, at_rest_nothing_is_sent_and_a_run_ends_even_without_a_peer)
{
    pair_up(WITH(.recipes_text = RECIPES), FOLLOWER);
    order("A1", "share(" T ")");
    run_for(11);
    uint64_t sent = ckit_messages_total(kit);
    run_for(100);
    cr_assert_eq(ckit_messages_total(kit), sent);

    ckit_agent_destroy(ckit_agent_find(kit, "A2"));
    order("A1", "share(job)");
    cr_assert_eq(ckit_run(kit, CKIT_FOREVER), CKIT_OK);
}
