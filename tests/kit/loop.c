/* The kit in real time, on a libuv loop of its own and on the user's. */
#include "fixture.h"

#include <uv.h>

TestSuite(loop, .fini = end);

static struct body *group;

static struct wish *order_work(void)
{
    group = agent("G", NULL);
    worker("A", group, "dig")->takes = 0.002;
    return act(group, "dig", 0);
}

static void count(ckit *owner, void *calls)
{
    (void)owner;
    ++*(int *)calls;
}

Test(loop, its_own_runs_until_nothing_is_left_to_happen)
{
    struct wish *wish;

    kit = ckit_loop_create(NULL);
    cr_assert(kit && ckit_loop_of(kit));
    wish = order_work();
    assert_ok(ckit_run(kit, CKIT_FOREVER));
    expect_text(wish->outcome, "done");
    tell(agent("B", group), "k", "1");
    expect_text(ask(group, "k")->added, "k=1");
}

Test(loop, a_run_ends_at_its_time_and_no_timer_is_early)
{
    int soon = 0, distant = 0;
    ckit_time until;

    kit = ckit_loop_create(NULL);
    ckit_after(kit, CKIT_MILLISECONDS(1), NULL, count, &soon);
    ckit_after(kit, CKIT_SECONDS(3600), NULL, count, &distant);
    until = ckit_now(kit) + CKIT_MILLISECONDS(5);
    assert_ok(ckit_run(kit, until));
    cr_expect(soon == 1 && distant == 0 && ckit_now(kit) >= until);
}

Test(loop, the_simulators_calls_are_not_for_it_and_a_simulator_has_none)
{
    begin();
    cr_expect_null(ckit_loop_of(kit));
    end();
    kit = ckit_loop_create(NULL);
    cr_expect_eq(ckit_sim_set_latency(kit, 0, 0), CKIT_INVALID);
    cr_expect_eq(ckit_sim_check_calm(kit), CKIT_INVALID);
}

static void begin_on(uv_loop_t *loop)
{
    cr_assert_eq(uv_loop_init(loop), 0);
    kit = ckit_loop_create(&(ckit_loop_options){.loop = loop});
    cr_assert(kit && ckit_loop_of(kit) == loop);
}

static void end_on(uv_loop_t *loop)
{
    end();
    uv_run(loop, UV_RUN_DEFAULT);
    cr_expect_eq(uv_loop_close(loop), 0, "the kit has left a handle open");
}

Test(loop, the_users_loop_lives_only_while_the_kit_has_something_to_do)
{
    uv_loop_t loop;
    struct wish *wish;
    int calls = 0;

    begin_on(&loop);
    wish = order_work();
    ckit_after(kit, CKIT_SECONDS(3600), &(ckit_timer_options){.background = true}, count, &calls);
    cr_expect_eq(uv_run(&loop, UV_RUN_DEFAULT), 0);
    expect_text(wish->outcome, "done");
    cr_expect_eq(calls, 0);
    end_on(&loop);
}

static void order_from_outside(uv_timer_t *timer)
{
    *(struct wish **)timer->data = order_work();
    uv_close((uv_handle_t *)timer, NULL);
}

Test(loop, a_call_from_the_users_own_handle_wakes_the_kit)
{
    struct wish *wish = NULL;
    uv_timer_t timer = {.data = &wish};
    uv_loop_t loop;

    begin_on(&loop);
    uv_timer_init(&loop, &timer);
    uv_timer_start(&timer, order_from_outside, 1, 0);
    uv_run(&loop, UV_RUN_DEFAULT);
    expect_text(wish ? wish->outcome : NULL, "done");
    end_on(&loop);
}

static void keep_busy(ckit *owner, void *stopped)
{
    if (!*(bool *)stopped)
        ckit_after(owner, 0, NULL, keep_busy, stopped);
}

static void set_flag(uv_timer_t *timer)
{
    *(bool *)timer->data = true;
    uv_close((uv_handle_t *)timer, NULL);
}

Test(loop, a_planner_that_never_waits_does_not_starve_the_users_handles, .timeout = 60)
{
    bool stopped = false;
    uv_timer_t timer = {.data = &stopped};
    uv_loop_t loop;

    begin_on(&loop);
    keep_busy(kit, &stopped);
    uv_timer_init(&loop, &timer);
    uv_timer_start(&timer, set_flag, 2, 0);
    assert_ok(ckit_run(kit, CKIT_FOREVER));
    cr_expect(stopped);
    end_on(&loop);
}

static void destroy(ckit *owner, void *context)
{
    (void)context;
    ckit_destroy(owner);
    kit = NULL;
}

Test(loop, a_callback_may_destroy_the_kit_on_either_loop)
{
    uv_loop_t loop;

    kit = ckit_loop_create(NULL);
    ckit_after(kit, 0, NULL, destroy, NULL);
    order_work();
    cr_expect_eq(ckit_run(kit, CKIT_FOREVER), CKIT_OK);
    cr_expect_eq(group->destroyed, 1);

    begin_on(&loop);
    ckit_after(kit, 0, NULL, destroy, NULL);
    order_work();
    uv_run(&loop, UV_RUN_DEFAULT);
    cr_expect_eq(group->destroyed, 1);
    end_on(&loop);
}
