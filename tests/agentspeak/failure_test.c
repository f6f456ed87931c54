/* Failure plans, and the limits that turn a runaway program into a failure. */
#include "stage.h"

Test(failure, the_nearest_failure_plan_handles_it_and_the_caller_goes_on)
{
    assert_prints("!g. +!g <- !a(X); .print(X). +!a(1) <- !b; .print(no). +!b <- "
                  ".fail(why(cold)). -!a(Y)[error(E), why(W), code_line(L)] <- .print([E, W, L]);"
                  " Y = 2.",
                  "[ia_failed,cold,1] 2 ");
}

Test(failure, a_failing_handler_passes_the_failure_up_once)
{
    assert_prints("!g. +!g <- !a; .print(no). +!a <- .fail. -!a <- .print(inner); .fail. -!g <- "
                  ".print(outer).",
                  "inner outer ");
    assert_prints("!g. +!g <- .fail. -!g <- .print(once); .fail.",
                  "once <(text):1: +!g failed: .fail failed> ");
}

Test(failure, a_handler_that_does_not_apply_is_passed_over)
{
    assert_prints("!g. +!g <- !a. +!a <- 1 > 2. -!a : false. -!g[error(E)] <- .print(E).",
                  "constraint_failed ");
}

Test(failure, each_cause_has_its_code)
{
    assert_prints("!g. +!g <- for (.member(S, [{!none}, {!shy}, {?none}, {X = 1 / 0}, {.nth(a, "
                  "[], _)}, {.wait({+e}, 5)}, {.create_agent(x)}, {dance}, "
                  "{!slow[hard_deadline(5)]}])) { !try(S) }. +!shy : false. +!slow <- .wait(9). "
                  "+!try(S) <- S. -!try(_)[error(E)] <- .print(E).",
                  "no_relevant no_applicable test_goal_failed arithmetic wrong_arguments "
                  "wait_timeout unsupported action_failed deadline_reached ");
}

Test(failure, an_unhandled_failure_names_its_line)
{
    assert_prints("!g.\r\n+!g <-\n !h(1).", "<(text):3: +!g failed: no plan matches +!h(1)> ");
}

Test(failure, a_failing_branch_fails_the_fork)
{
    assert_prints("!g. +!g <- (.wait(9); .print(no)) |&| .fail. -!g <- .wait(20); "
                  ".print(handled).",
                  "handled ");
}

Test(failure, endless_recursion_fails_only_its_intention)
{
    assert_prints("!deep. !other. +!deep <- !deep; .print(no). +!other <- .wait(9000); "
                  ".print(alive).",
                  "<(text):1: +!deep failed: goals are nested more than 100000 deep> alive ");
    stage_options.max_depth = 2000;
    assert_prints("!g. +!g <- ?p(1). p(X) :- p(X) & q. -!g[error(E)] <- .print(E).", "limit ");
    assert_prints("!g. +!g <- ?p. p :- not p. -!g[error(E)] <- .print(E).", "limit ");
    assert_mentions("!g. +!g <- !g |&| true.", "forks are nested");
    assert_mentions("!g. +!g <- +p(1). +p(N) <- +p(N + 1).", "goals are nested");
    assert_mentions("!g. +!g <- .fail. -!g <- !g.", "goals are nested");
    assert_mentions("{ register_function(\"my.f\", 0, \"f\") } f(X) :- X = my.f + 1. !g. +!g <- "
                    ".print(my.f).",
                    "nested more than");
}

Test(failure, a_tail_call_is_a_loop)
{
    stage_options.max_depth = 5;
    assert_prints("!n(1000). +!n(0) <- .print(done). +!n(N) <- if (true) { !n(N - 1) }.", "done ");
}

Test(failure, endless_work_fails_only_its_intention)
{
    stage_options.max_effort = 20000;
    stage_options.max_intentions = 50;
    assert_mentions("!g. +!g <- ?(.random(X, 0) & X > 1).", "one step takes too long");
    assert_mentions("!g. +!g <- X = [a|X]; .print(X).", "one step takes too long");
    assert_mentions("!g. +!g <- !grow(\"x\"). +!grow(S) <- .concat(S, S, T); !grow(T).", "failed");
    assert_mentions("!g. +!g <- while (true) { !!idle }. +!idle <- .suspend.",
                    "there are 50 events and intentions already");
}

Test(failure, a_goal_from_a_message_is_given_no_line)
{
    assert_prints("!g. +!g <- .send(self, achieve, h).",
                  "<(text): +!h failed: no plan matches +!h> ");
}
