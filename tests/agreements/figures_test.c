/* The exchanges in figures 1 to 5 of Ferguson and Allen's "A Cognitive Model for Collaborative
 * Agents". Where the paper stops to look, A2 is a person who has not answered yet. */
#include "pair.h"

#define SHARED_GOAL "shared(*, s1, " T ") = open\n"
#define SHARED_PLAN                                     \
    SHARED_GOAL                                         \
    "shared(*, s2, by(A1, push(box1, room2))) = open\n" \
    "shared(*, s3, by(A2, push(box2, room2))) = open\n" \
    "s2 is part of s1\ns3 is part of s1\n"
#define UNDER_DISCUSSION SHARED_GOAL "shared(*, s2, agree(" T ")) = open\n"

TestSuite(figures, .fini = stage_close);

Test(figures, 1_a_request_delegates_without_sharing)
{
    pair_up(WITH(.recipes_text = RECIPES), PERSON);
    say("A1", "intend(" T ")");
    ASSERT_TEXT(facts("A1", "private(_, _, _)"),
                "private(A1, p1, by(A1, " T ")) = open\n"
                "private(A1, p2, by(A1, push(box1, room2))) = open\n"
                "private(A1, p3, by(A2, push(box2, room2))) = open\n");
    ASSERT_TEXT(facts("A2", "proposal(_, _, _)"),
                "proposal(A2, 1, request(push(box2, room2))) = true\n");
    assert_lacks(story, "A2 begins");

    say("A2", "accept");
    /* A2 knows nothing of what it is for. */
    ASSERT_TEXT(facts("A2", "private(_, _, _)"),
                "private(A2, p1, by(A2, push(box2, room2))) = open\n");
    ASSERT_TEXT(agreed_space(), "");
    run_for(11);
    ASSERT_STORY("A1 requests push(box2, room2)", "A2 accepts", "A2 begins push(box2, room2)",
                 ("intend(" T "): done"));
    ASSERT_TEXT(facts("house", "private(_, _, _)"), "");
}

Test(figures, 2_a_task_is_shared_only_once_it_is_accepted)
{
    pair_up(FOLLOWER, PERSON);
    say("A1", "share(" T ")");
    ASSERT_TEXT(facts("A1", "private(_, _, _)"), "private(A1, p1, " T ") = open\n");
    ASSERT_TEXT(agreed_space(), "");

    say("A2", "accept(1)");
    ASSERT_TEXT(agreed_space(), SHARED_GOAL);
    /* One structure cuts across the two spaces. */
    ASSERT_TEXT(facts("A1", "part_of(_, _)"), "part_of(A1, s1) = p1\n");
    ASSERT_STORY(("A1 proposes introduce(" T ")"), "A2 accepts", "A1 agreed", "A2 agreed");
}

static void share_the_goal(ckit_agreements_options a1)
{
    pair_up(a1, PERSON);
    say("A1", "share(" T ")");
    say("A2", "accept");
}

Test(figures, 3_the_means_are_agreed_too)
{
    share_the_goal(WITH(.recipes_text = RECIPES));
    ASSERT_TEXT(facts("A2", "proposal(_, _, _)"),
                "proposal(A2, 2, decompose(" T ", " STEPS ")) = true\n");
    ASSERT_TEXT(agreed_space(), SHARED_GOAL);
    assert_lacks(story, "begins");

    say("A2", "accept");
    ASSERT_TEXT(agreed_space(), SHARED_PLAN);
    run_for(11);
    ASSERT_STORY("A1 begins push(box1, room2)", "A2 begins push(box2, room2)",
                 "share(" T "): done");
    assert_lacks(agreed_space(), "open");
}

Test(figures, 3_a_rejection_changes_nothing)
{
    share_the_goal(WITH(.recipes_text = RECIPES));
    say("A2", "reject(2, \"my back hurts\")");
    run_for(60);
    ASSERT_TEXT(agreed_space(), SHARED_GOAL);
    ASSERT_STORY("A2 rejects decompose", "A1 has no more ideas for " T);
    assert_lacks(story, "begins");
}

Test(figures, 4_an_ambiguous_proposal_continues_the_shared_task)
{
    share_the_goal(WITH(.recipes_text = RECIPES, .follows = true, .manual = true));
    say("A2", "propose(" STEPS ")");
    ASSERT_TEXT(facts("A1", "proposal(_, _, _)"),
                "proposal(A1, 1, decompose(" T ", " STEPS ")) = true\n");
    say("A1", "reject");
    ASSERT_TEXT(agreed_space(), SHARED_GOAL);

    say("A2", "propose(" STEPS ")");
    say("A1", "accept");
    /* The same as in figure 3, whoever proposed. */
    ASSERT_TEXT(agreed_space(), SHARED_PLAN);
    ASSERT_STORY("]): failed: A1 rejects it", "]): done");
}

Test(figures, 4_where_it_cannot_it_is_a_new_task)
{
    share_the_goal(WITH(.recipes_text = RECIPES, .follows = true));
    say("A2", "propose([by(A1, push(box1, room2)), by(A2, push(box2, cellar))])");
    assert_has(agreed_space(), SHARED_GOAL "shared(*, s2, all(");
    assert_has(agreed_space(), "s3 is part of s2\ns4 is part of s2\n");
}

static void ask_how(void)
{
    say("A1", "propose(discuss(" T "))");
    say("A2", "accept");
    ASSERT_TEXT(agreed_space(), UNDER_DISCUSSION "s2 is part of s1\n");
}

Test(figures, 5_d_they_agree_to_agree_and_one_proposes)
{
    share_the_goal(WITH(.recipes_text = RECIPES "discuss deliver(_, _, _)\n"));
    ASSERT_TEXT(facts("A2", "proposal(_, _, _)"), "proposal(A2, 2, discuss(" T ")) = true\n");
    say("A2", "accept");
    ASSERT_TEXT(agreed_space(), UNDER_DISCUSSION "s2 is part of s1\n");
    say("A2", "accept");
    assert_has(agreed_space(), "by(A2, push(box2, room2))");
    assert_lacks(agreed_space(), "agree(");
}

Test(figures, 5_e_one_asks_the_other_to_propose)
{
    pair_up(FOLLOWER, WITH(.recipes_text = RECIPES, .follows = true));
    say("A1", "share(" T ")");
    say("A1", "propose(discuss(" T "))");
    assert_lacks(story, "A2 proposes");
    say("A1", "request(suggest(" T "))");
    ASSERT_STORY("A2 accepts request(suggest(", "A2 proposes decompose(" T, "A1 accepts",
                 "request(suggest(" T ")): done");
    assert_has(agreed_space(), "by(A2, push(box1, room2))");
}

Test(figures, 5_f_they_agree_on_how_to_agree_on_how_to_agree)
{
    share_the_goal(WITH(.recipes_text = RECIPES, .follows = true));
    ask_how();
    say("A1", "propose(discuss(agree(" T ")))");
    say("A2", "accept");
    ASSERT_TEXT(agreed_space(), UNDER_DISCUSSION "shared(*, s3, agree(agree(" T "))) = open\n"
                                                 "s2 is part of s1\ns3 is part of s2\n");
    /* The meeting ends when they settle who is to propose. */
    assert_lacks(story, "decompose");
    say("A2", "propose(bind(s2, agent, A1))");
    say("A2", "accept");
    run_for(11);
    ASSERT_STORY("A1 proposes decompose(" T, "share(" T "): done");
}
