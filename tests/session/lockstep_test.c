/* What a planner's calls cost in virtual time. */
#include "fixture.h"

static int calls, calls_in_a_cycle, cycles;

static void on_woken(ckit *woken, void *context)
{
    (void)woken, (void)context;
    cycles++;
}

static void on_turn(ckit_session *turning, void *context)
{
    (void)context;
    if (++calls % calls_in_a_cycle == 0)
        ckit_session_sleep(turning, CKIT_MILLISECONDS(100), on_woken, NULL);
    else
        ckit_session_update(
            turning, 1, &(ckit_change){.key = term("p"), .value = ckit_int(kit, calls), .ttl = 0});
}

static void begin_turning(void)
{
    static const ckit_session_table table = {.size = sizeof table, .turn = on_turn};

    begin_with(&table, false);
}

TestSuite(lockstep, .init = begin_turning, .fini = end);

Test(lockstep, a_loop_that_sleeps_keeps_its_period_exactly)
{
    calls_in_a_cycle = CKIT_SESSION_BURST;
    run(2.000001);
    cr_expect_eq(cycles, 20);
    cr_expect_eq(calls, 21 * CKIT_SESSION_BURST);
}

Test(lockstep, a_loop_that_never_sleeps_pays_for_each_call)
{
    calls_in_a_cycle = INT32_MAX;
    run(0.995);
    cr_expect_eq(calls, CKIT_SECONDS(1) / CKIT_SESSION_CALL_TIME);
}
