/* Polling becomes watching by itself, and back again when that is cheaper. */
#include "fixture.h"

enum { GROUPS = 4, SIZE = 5, FULL_QUERY = 2 * (GROUPS + GROUPS * SIZE) };

static struct body *top, **individuals;

static void build(ckit_options options)
{
    begin_with(options);
    merge("water", CKIT_MERGE_SUM);
    top = agent("top", NULL);
    individuals = army(top, GROUPS, SIZE);
    for (size_t i = 0; i < (size_t)GROUPS * SIZE; i++)
        tell(individuals[i], "water", "1");
    settle();
    new_messages();
}

TestSuite(polling, .fini = end);

static void poll_water(int times, double period)
{
    for (int i = 0; i < times; i++) {
        expect_text(ask(top, "water")->added, "water=20");
        run(period);
    }
}

static void change_water(void)
{
    static int64_t changes;

    changes++;
    assert_ok(ckit_tell(individuals[changes % ((int64_t)GROUPS * SIZE)]->role, term("water"),
                        ckit_int(kit, 1 + changes)));
}

Test(polling, a_thousand_equal_asks_cost_at_most_five_full_queries)
{
    build((ckit_options){0});
    poll_water(1000, 0.1);
    settle();
    cr_expect_leq(new_messages(), (uint64_t)5 * FULL_QUERY);
}

Test(polling, so_do_a_thousand_slow_ones)
{
    build((ckit_options){0});
    poll_water(1000, 30);
    cr_expect_leq(new_messages(), (uint64_t)5 * FULL_QUERY);
}

Test(polling, always_query_keeps_asking)
{
    build((ckit_options){.always_query = true});
    poll_water(50, 0.1);
    cr_expect_eq(new_messages(), (uint64_t)50 * FULL_QUERY);
}

Test(polling, a_local_answer_follows_changes)
{
    build((ckit_options){0});
    poll_water(20, 0.1);
    new_messages();
    tell(individuals[3], "water", "6");
    run(0.1);
    expect_text(ask(top, "water")->added, "water=25");
    cr_expect_eq(new_messages(), 2);
}

Test(polling, the_hook_goes_when_the_asking_stops)
{
    build((ckit_options){0});
    poll_water(20, 0.1);
    run(3600);
    new_messages();
    change_water();
    run(1);
    cr_expect_eq(new_messages(), 0);
}

Test(polling, the_hook_goes_when_it_costs_more_than_a_poll)
{
    build((ckit_options){0});
    poll_water(20, 1);
    new_messages();
    for (int i = 0; i < 500; i++) {
        change_water();
        run(0.001);
    }
    cr_expect_leq(new_messages(), (uint64_t)3 * FULL_QUERY);
}

/* The messages for 60 asks, a second apart, with so many changes between each two. */
static uint64_t cost(ckit_options options, bool watched, int changes)
{
    uint64_t messages;

    build(options);
    if (watched)
        watch(top, "water");
    for (int i = 0; i < 60; i++) {
        if (!watched)
            ask(top, "water");
        for (int j = 0; j < changes; j++) {
            change_water();
            run(1.0 / changes);
        }
    }
    messages = new_messages();
    end();
    return messages;
}

Test(polling, it_costs_at_most_twice_the_better_of_the_two_at_any_steady_rate)
{
    static const int rates[] = {2, 8, 20, 24, 28, 50, 120};

    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        uint64_t polled = cost((ckit_options){.always_query = true}, false, rates[i]);
        uint64_t watched = cost((ckit_options){0}, true, rates[i]);
        uint64_t adaptive = cost((ckit_options){0}, false, rates[i]);

        cr_expect_leq(adaptive, 2 * (polled < watched ? polled : watched),
                      "at %d changes an ask: %d messages, against %d polled and %d watched",
                      rates[i], (int)adaptive, (int)polled, (int)watched);
    }
}

static void ask_each(const struct body *asker, int first, int count)
{
    for (int i = first; i < first + count; i++)
        cr_assert(ckit_ask(asker->role, term("k(%d)", i), NULL, NULL, NULL));
    run(0.1);
}

Test(polling, only_the_questions_that_were_asked_last_are_remembered)
{
    enum { REMEMBERED = 4096 };
    const ckit_ask_options old = {.max_age = CKIT_FOREVER};

    begin();

    struct body *group = agent("G", NULL);
    agent("A", group);
    ask(group, "often");
    ask(group, "once");
    ask_each(group, 10000, REMEMBERED - 2);
    ask_with(group, "often", old);
    ask_each(group, 20000, 1);
    new_messages();
    ask_with(group, "often", old);
    cr_expect_eq(new_messages(), 0);
    ask_with(group, "once", old);
    cr_expect_eq(new_messages(), 2);
}
