/* Proposals that cross, letters that are lost, and sides that restart. */
#include "pair.h"

#include <stdio.h>

TestSuite(faults, .fini = stage_close);

static void pair_on_hosts(uint64_t seed, ckit_agreements_options a1, ckit_agreements_options a2)
{
    stage_open(&(ckit_sim_options){.seed = seed, .kit.lease = CKIT_SECONDS(3)});
    pair_up(a1, a2);
    run_for(1);
}

static size_t times_in_story(const char *part)
{
    size_t count = 0;
    for (const char *rest = story; (rest = strstr(rest, part)); rest++)
        count++;
    return count;
}

Test(faults, of_two_crossing_proposals_that_are_both_accepted_one_takes_effect)
{
    pair_up(PERSON, PERSON);
    say("A1", "propose(introduce(go(hall)))");
    say("A2", "accept");
    order("A1", "propose(bind(s1, agent, A1))");
    say("A2", "propose(bind(s1, agent, A2))");
    order("A1", "accept");
    say("A2", "accept");
    ASSERT_TEXT(agreed_space(), "shared(*, s1, by(A2, go(hall))) = open\n");
    assert_has(story, "agent, A1)): failed: another agreement changed the task first");
    assert_has(story, "agent, A2)): done");
    ASSERT_TEXT(facts("house", "proposal(_, _, _)"), "");
    cr_assert_eq(times_in_story("begins"), 1);
}

Test(faults, two_leaders_who_say_the_same_at_once_do_it_once)
{
    pair_up(WITH(.recipes_text = RECIPES), WITH(.recipes_text = RECIPES));
    order("A1", "share(" T ")");
    order("A2", "share(" T ")");
    run_for(30);
    assert_lacks(agreed_space(), "s4");
    cr_assert_eq(times_in_story("begins"), 2, "%s", story);
    cr_assert_eq(times_in_story("share(" T "): done"), 2, "%s", story);
}

Test(faults, a_proposal_or_an_answer_that_is_lost_is_made_up_for)
{
    static const char *const names[] = {"A1", "A2"};
    for (unsigned i = 0; i < 4; i++) {
        const char *speaker = names[i & 1], *mute = names[i >> 1], *deaf = names[!(i >> 1)];
        pair_on_hosts(i, FOLLOWER, FOLLOWER);
        ckit_sim_cut(kit, mute, deaf);
        order(speaker, "propose(introduce(by(A2, go(hall))))");
        run_for(40);
        assert_lacks(story, "): done");
        ckit_sim_heal(kit, mute, deaf);
        run_for(30);
        ASSERT_TEXT(agreed_space(), "shared(*, s1, by(A2, go(hall))) = done\n");
        cr_assert_eq(times_in_story("accepts"), 1, "%s", story);
        cr_assert_eq(times_in_story("): done"), 1, "%s", story);
        stage_close();
    }
}

Test(faults, a_side_that_restarts_gets_the_space_back)
{
    static char *const names[] = {"A1", "A2"};
    for (unsigned i = 0; i < 2; i++) {
        pair_on_hosts(i, FOLLOWER, FOLLOWER);
        say(names[i], "request(go(far))");
        say(names[i], "propose(introduce(job))");
        cr_assert_eq(ckit_sim_restart(kit, names[i], set_up_again, names[i]), CKIT_OK);
        order(names[i], "propose(introduce(chore))");
        run_for(9);
        ASSERT_TEXT(agreed_space(), "shared(*, s1, job) = open\nshared(*, s2, chore) = open\n");
        assert_has(story, " stops\n");
        stage_close();
    }
}

static unsigned draw(uint64_t *state, unsigned bound)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)(*state >> 33) % bound;
}

static void say_anything(uint64_t *state, const char *speaker)
{
    static const char *const forms[][2] = {
        {"propose(introduce(job(", ")))"},
        {"propose(decompose(s", ", [job(some(x)), by(A1, go(a)), then(by(A2, go(b)))]))"},
        {"propose(bind(s", ", x, 7))"},
        {"propose(bind(s", ", agent, A2))"},
        {"propose(modify(s", ", go(c)))"},
        {"propose(abandon(s", "))"},
        {"propose(discuss(s", "))"},
        {"propose([by(A1, go(", "))])"},
        {"request(go(", "))"},
    };
    const char *const *form = forms[draw(state, sizeof forms / sizeof *forms)];
    char task[128];
    snprintf(task, sizeof task, "%s%u%s", form[0], 1 + draw(state, 4), form[1]);
    order(speaker, task);
}

Test(faults, after_a_storm_the_two_agree_and_every_proposal_has_its_answer)
{
    enum { SEEDS = 12, ROUNDS = 30 };
    static char *const names[] = {"A1", "A2"};
    size_t agreed = 0, crossed = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        uint64_t state = seed;
        bool restarts = seed % 3 == 0;
        pair_on_hosts(seed, FOLLOWER, FOLLOWER);
        ckit_link_quality stormy = {.loss = 0.3, .repeat = 0.1, .jitter = CKIT_MILLISECONDS(200)};
        ckit_sim_set_quality(kit, "A1", "A2", &stormy);
        for (int round = 0; round < ROUNDS; round++) {
            unsigned side = draw(&state, 2), event = draw(&state, 12);
            say_anything(&state, "A1");
            say_anything(&state, "A2");
            run_for(0.01 + draw(&state, 3));
            if (event == 0)
                ckit_sim_cut(kit, names[side], names[!side]);
            else if (event == 1 && restarts)
                ckit_sim_restart(kit, names[side], set_up_again, names[side]);
            else if (event > 6)
                ckit_sim_heal(kit, names[side], names[!side]);
        }
        ckit_sim_heal(kit, "A1", "A2");
        ckit_sim_heal(kit, "A2", "A1");
        ckit_sim_set_quality(kit, "A1", "A2", &(ckit_link_quality){0});
        run_for(300);
        agreed_space();
        cr_assert(restarts || times_in_story("): done") + times_in_story("): failed") == 2 * ROUNDS,
                  "seed %d:\n%s", (int)seed, story);
        agreed += times_in_story("A1 agreed");
        crossed += times_in_story("changed the task first");
        stage_close();
    }
    cr_assert(agreed > 5 * SEEDS && crossed > SEEDS, "%zu agreed, %zu crossed", agreed, crossed);
}

Test(faults, letters_that_make_no_sense_change_nothing)
{
    static const char *const letters[] = {
        "agreements",
        "agreements(1, 1, true, 7, 7, 7)",
        "agreements(1, 1, true, [9, 1, [], [[1, 1, 0, 0, 0, 0, loop, 0, \"\"]]], [], [])",
        "agreements(1, 1, true, [9, 1, [], [[1, 0, 0, 0, 8, 0, x, 0, \"\"]]], [], [])",
        "agreements(1, 1, true, [0, 0, [], []], [[1], [2, [7]], 3], [[1, 9], [], 4])",
    };
    pair_up(FOLLOWER, FOLLOWER);
    say("A1", "propose(introduce(job))");
    for (size_t i = 0; i < sizeof letters / sizeof *letters; i++)
        ckit_send(mind_of("A2"), "A1", ckit_parse(kit, letters[i]));
    run_for(5);
    ASSERT_TEXT(agreed_space(), "shared(*, s1, job) = open\n");
}
