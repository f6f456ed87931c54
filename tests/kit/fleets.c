/* Many agents on one host, where a turn is bounded and queries go depth first. */
#include "fixture.h"

#include <stdio.h>

static void set_up(void)
{
    kit = ckit_sim_create(NULL); /* the checkers are too slow for these */
    merge("water", CKIT_MERGE_SUM);
}

TestSuite(fleets, .init = set_up, .fini = end);

static struct body *neighbour(const struct body *group)
{
    static int count;
    char name[16];

    snprintf(name, sizeof name, "A%d", count++);

    ckit_agent *made = ckit_agent_create(kit, name, &(ckit_agent_options){.host = "one"});
    if (group)
        assert_ok(ckit_add_member(group->agent, made));
    return role(made, NULL, 1);
}

static void rest(void)
{
    assert_ok(ckit_run(kit, CKIT_FOREVER));
}

static void note_memory(const ckit_event *event, void *context)
{
    size_t *most = context, used = ckit_memory_used(kit);

    (void)event;
    *most = used > *most ? used : *most;
}

Test(fleets, a_query_has_few_messages_alive_at_once)
{
    enum { SIDE = 30, LEAVES = SIDE * SIDE };
    struct body *top = neighbour(NULL);
    size_t most = 0;

    for (int i = 0; i < SIDE; i++) {
        const struct body *group = neighbour(top);
        for (int j = 0; j < SIDE; j++)
            tell(neighbour(group), "water", "1");
    }
    rest();

    size_t before = ckit_memory_used(kit);
    assert_ok(ckit_observe(kit, CKIT_EVENT_BIT(CKIT_EVENT_MESSAGE), note_memory, &most));
    expect_text(ask_with(top, "water", (ckit_ask_options){.fresh = true})->added, "water=900");
    cr_expect_lt(most - before, 16 * LEAVES);
}

Test(fleets, a_query_crosses_each_link_of_stacked_diamonds_once)
{
    enum { DIAMONDS = 12, LINKS = 4 * DIAMONDS };
    struct body *top = neighbour(NULL), *foot = top;

    for (int i = 0; i < DIAMONDS; i++) {
        const struct body *left = neighbour(foot), *right = neighbour(foot);
        foot = neighbour(left);
        assert_ok(ckit_add_member(right->agent, foot->agent));
    }
    tell(foot, "water", "7");
    rest();
    for (int i = 0; i < 2; i++) {
        new_messages();
        expect_text(ask_with(top, "water", (ckit_ask_options){.fresh = true})->added, "water=7");
        cr_expect_eq(new_messages(), 2 * LINKS);
    }
}

static void count_sum(ckit_role *role, const ckit_answer *answer, void *sum)
{
    (void)role;
    *(int64_t *)sum += ckit_as_int(answer->solutions[0].facts[0].value);
}

Test(fleets, members_that_look_up_at_once_share_one_query)
{
    enum { MEMBERS = 100 };
    const ckit_ask_options options = {.via = "A0"};
    struct body *top = neighbour(NULL), *members[MEMBERS];
    int64_t sum = 0;

    for (int i = 0; i < MEMBERS; i++)
        tell(members[i] = neighbour(top), "water", "1");
    rest();
    new_messages();
    for (int i = 0; i < MEMBERS; i++)
        cr_assert(ckit_ask(members[i]->role, term("water"), &options, count_sum, &sum));
    rest();
    cr_expect_eq(sum, MEMBERS * MEMBERS);

    uint64_t sent = new_messages();
    cr_expect_eq(sent, 4 * MEMBERS, "%ju messages", (uintmax_t)sent);
}

static void refill(ckit *unused, void *tank)
{
    (void)unused;
    tell(tank, "water", "2");
}

Test(fleets, two_steps_stay_two_when_more_agents_change_than_a_turn_settles)
{
    enum { CROWD = 700 };
    struct body *top = neighbour(NULL), *tank = neighbour(neighbour(top)), *crowd[CROWD];

    for (int i = 0; i < CROWD; i++)
        crowd[i] = neighbour(NULL);

    const struct heard *heard = watch(top, "water");
    rest();
    for (int i = 0; i < CROWD; i++)
        offer(crowd[i], "dig", (ckit_offer_options){0});
    tell(tank, "water", "1");
    cr_assert(ckit_after(kit, 0, NULL, refill, tank)); /* in the next turn */
    rest();
    cr_expect_eq(heard->answers, 3);
    expect_text(heard->added, "water=2");
}
