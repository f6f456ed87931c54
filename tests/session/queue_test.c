/* What a planner finds when it reads its events, however late. */
#include "fixture.h"

/* The address sanitizer's count. It covers the session's memory as well as the kit's. */
size_t __sanitizer_get_current_allocated_bytes(void) __attribute__((weak));

TestSuite(queue, .fini = end);

static size_t memory_used(void)
{
    return __sanitizer_get_current_allocated_bytes ? __sanitizer_get_current_allocated_bytes()
                                                   : ckit_memory_used(kit);
}

static void tell(const char *key, int value)
{
    ckit_tell(robot, term("%s", key), ckit_int(kit, value));
    run(0.01);
}

static ckit_id watch(const char *condition)
{
    ckit_id id = ckit_session_watch(session, term("%s", condition), NULL);

    cr_assert_str_eq(next_about(id, 1), "change");
    return id;
}

Test(queue, events_come_in_order_and_a_report_does_not_overtake_facts, .init = begin)
{
    watch("level");
    tell("level", 1);
    ckit_session_act(session, term("sweep(hall)"), NULL, 0);
    run(1);
    tell("level", 2);
    cr_expect_str_eq(next(), "change +level=1");
    cr_expect_str_eq(next(), "report sweep(hall)");
    cr_expect_str_eq(next_about(0, 0), "change +level=2 -level=1");
    cr_expect_str_eq(next(), "timeout");
}

Test(queue, waiting_for_one_id_leaves_the_rest_unread, .init = begin)
{
    watch("level");
    tell("level", 1);
    cr_expect_str_eq(next_about(ckit_session_act(session, term("sweep"), NULL, 0), 1),
                     "report sweep");
    cr_expect_str_eq(next(), "change +level=1");
}

Test(queue, unwatch_drops_what_is_unread, .init = begin)
{
    ckit_id id = watch("level");

    tell("level", 1);
    assert_ok(ckit_session_unwatch(session, id));
    cr_expect_str_eq(next(), "timeout");
}

/* Each step is four changes: two levels, a parcel that comes, and one that goes. */
static void step(int n)
{
    ckit_change changes[] = {
        {.key = term("has(left)"), .value = ckit_int(kit, n)},
        {.key = term("has(right)"), .value = ckit_int(kit, n)},
        {.key = term("has(parcel(%d))", n), .value = ckit_int(kit, n)},
        {.key = term("has(parcel(%d))", n - 1)},
    };

    ckit_update(robot, 4, changes);
    run(0.01);
}

Test(queue, a_stalled_reader_of_100000_changes_takes_no_more_memory_and_ends_with_the_last)
{
    size_t early = 0, unread = 0;

    begin_with(NULL, false);
    watch("has(?x)");
    for (int n = 1; n <= 25000; n++) {
        step(n);
        if (n == 1000)
            early = memory_used();
    }
    cr_expect_lt(memory_used(), early + 32768, "%zu bytes, from %zu", memory_used(), early);

    while (++unread < CKIT_SESSION_BACKLOG)
        next();
    cr_expect_str_eq(next(), "change +has(left)=25000 +has(parcel(25000))=25000 +has(right)=25000"
                             " -has(left)=255 -has(parcel(255))=255 -has(right)=255");
    cr_expect_str_eq(next(), "timeout");
}

Test(queue, unread_progress_is_folded_and_the_report_still_comes, .init = begin)
{
    ckit_session_act(session, term("guard"), NULL, 0);
    run(1);
    for (int n = 1; n <= 1000; n++) {
        ckit_progress(robot, robot_instruction, ckit_int(kit, n));
        run(0.01);
    }
    ckit_finish(robot, robot_instruction, CKIT_DONE, NULL, NULL);
    run(1);
    for (int n = 1; n < CKIT_SESSION_BACKLOG; n++)
        next();
    cr_expect_str_eq(next(), "progress 1000");
    cr_expect_str_eq(next(), "report guard");
}

Test(queue, work_that_is_cancelled_unread_is_never_seen, .init = begin)
{
    const char *outcome = "";

    assert_ok(ckit_session_offer(session, term("lift"), NULL, 0));
    next();

    ckit_id id = ckit_act(boss, term("lift"), NULL, note_outcome, &outcome);

    run(1);
    ckit_cancel(kit, id);
    run(1);
    cr_expect_str_eq(outcome, "cancelled");
    cr_expect_str_eq(next(), "timeout");
}

Test(queue, finishing_drops_a_cancel_that_crossed_it, .init = begin)
{
    assert_ok(ckit_session_offer(session, term("lift"), NULL, 0));

    ckit_id id = ckit_act(boss, term("lift"), NULL, NULL, NULL);

    cr_assert_str_eq(next(), "instruction lift");
    ckit_cancel(kit, id);
    run(1);
    assert_ok(ckit_session_finish(session, last.id, CKIT_DONE, NULL, NULL));
    cr_expect_str_eq(next(), "timeout");
}

Test(queue, messages_past_the_limit_go_back_and_the_oldest_notices_are_counted)
{
    begin_with(NULL, false);
    for (int n = 0; n < 2 * CKIT_MAX_SESSION_NOTICES + 3; n++) {
        assert_ok(ckit_session_send(session, "head", term("note(%d)", n)));
        run(0.01);
    }
    cr_expect_str_eq(next(), "message note(0)");
    for (int n = 2; n < CKIT_MAX_SESSION_NOTICES; n++)
        next();
    cr_expect_str_eq(next(), "message note(1023)");
    cr_expect_str_eq(next(), "undelivered note(1027)");
    cr_expect_eq(last.skipped, 3);
}

Test(queue, with_no_room_for_a_report_act_is_busy)
{
    begin_with(NULL, false);
    for (int n = 0; n < CKIT_MAX_SESSION_REQUESTS; n++) {
        if (!ckit_session_act(session, term("fly"), NULL, 0))
            cr_assert_fail("action %d: %s", n, ckit_session_error(session)->message);
        run(0.01);
    }
    cr_expect_eq(ckit_session_act(session, term("fly"), NULL, 0), 0);
    cr_expect_eq(ckit_session_error(session)->status, CKIT_BUSY);
    cr_expect_str_eq(next(), "report fly");
    cr_expect_neq(ckit_session_act(session, term("fly"), NULL, CKIT_SESSION_UNREPORTED), 0);
    run(1);
    cr_expect_neq(ckit_session_act(session, term("fly"), NULL, 0), 0);
}
