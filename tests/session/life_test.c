/* How a session starts and ends, and what it may touch. */
#include "fixture.h"

static int destroyed, completed;

static void on_destroy(void *context)
{
    (void)context;
    destroyed++;
}

static void begin_counting(void)
{
    static const ckit_session_table table = {.size = sizeof table, .destroy = on_destroy};

    begin_with(&table, true);
}

static void on_woken(ckit *woken, void *context)
{
    (void)woken, (void)context;
    completed++;
}

static void on_answer(ckit_role *role, const ckit_answer *answer, void *truth)
{
    (void)role;
    *(ckit_truth *)truth = answer->truth;
}

TestSuite(life, .init = begin_counting, .fini = end);

Test(life, offers_and_facts_do_not_start_it_and_its_agent_waits)
{
    const char *outcome = "";

    assert_ok(ckit_session_offer(session, term("lift"), NULL, 2));
    assert_ok(ckit_session_update(session, 1,
                                  &(ckit_change){.key = term("p"), .value = term("1"), .ttl = 0}));
    ckit_act(boss, term("sweep"), NULL, note_outcome, &outcome);
    run(1);
    cr_expect_not(ckit_session_has_started(session));
    cr_expect_str_empty(outcome);
    next();
    cr_expect(ckit_session_has_started(session));
    cr_expect_str_eq(outcome, "done");
}

Test(life, closing_loses_its_work_and_facts_and_abandons_its_calls)
{
    const char *outcome = "";
    ckit_truth truth = CKIT_UNKNOWN;

    assert_ok(ckit_session_offer(session, term("lift"), NULL, 0));
    assert_ok(ckit_session_update(
        session, 1, &(ckit_change){.key = term("p"), .value = term("true"), .ttl = 0}));
    ckit_watch(boss, term("p"), NULL, on_answer, &truth);
    ckit_act(boss, term("lift"), &(ckit_act_options){.once = true}, note_outcome, &outcome);
    cr_assert_str_eq(next(), "instruction lift");
    ckit_session_act(session, term("guard"), NULL, 0);
    ckit_session_watch(session, term("p"), NULL);
    assert_ok(ckit_session_sleep(session, CKIT_SECONDS(2), on_woken, NULL));
    run(1);
    cr_expect_eq(truth, CKIT_TRUE);

    ckit_session_close(session);
    ckit_session_close(session);
    cr_expect_null(ckit_session_role(session));
    cr_expect_eq(ckit_session_sleep(session, 0, on_woken, NULL), CKIT_NOT_FOUND);
    cr_expect_eq(destroyed, 0);
    run(10);
    cr_expect_str_eq(outcome, "lost");
    cr_expect_eq(truth, CKIT_FALSE);
    cr_expect_eq(completed, 0);
    cr_expect_eq(destroyed, 1);
    cr_expect_eq(ckit_sim_check_calm(kit), CKIT_OK, "%s", ckit_last_error(kit)->message);
}

Test(life, it_ends_with_its_agent)
{
    assert_ok(ckit_session_sleep(session, CKIT_SECONDS(1), on_woken, NULL));
    ckit_agent_destroy(ckit_agent_find(kit, "head"));
    cr_expect_eq(ckit_session_act(session, term("sweep"), NULL, 0), 0);
    run(10);
    cr_expect_eq(completed, 0);
    cr_expect_eq(destroyed, 1);
}

Test(life, it_cannot_end_the_requests_of_others)
{
    const char *outcome = "";
    ckit_id timer = ckit_after(kit, CKIT_SECONDS(1), NULL, on_woken, NULL);
    ckit_id work = ckit_act(boss, term("sweep"), NULL, note_outcome, &outcome);

    ckit_session_act(session, term("fly"), NULL, 0);
    ckit_session_cancel(session, timer);
    ckit_session_cancel(session, work);
    cr_expect_eq(ckit_session_unwatch(session, timer), CKIT_NOT_FOUND);
    run(2);
    cr_expect_eq(completed, 1);
    cr_expect_str_eq(outcome, "done");
}

Test(life, only_so_many_calls_wait_at_once)
{
    for (int n = 0; n < CKIT_MAX_SESSION_WAITS; n++)
        assert_ok(ckit_session_sleep(session, CKIT_SECONDS(1), on_woken, NULL));
    cr_expect_eq(ckit_session_sleep(session, 0, on_woken, NULL), CKIT_BUSY);
    run(2);
    cr_expect_eq(completed, CKIT_MAX_SESSION_WAITS);
    assert_ok(ckit_session_sleep(session, 0, on_woken, NULL));
}
