/* Beliefs, rules, goals and the steps of a plan. */
#include "stage.h"

Test(language, a_plan_with_no_context_is_applicable)
{
    assert_prints("!g. +!g : false <- .print(no). +!g <- .print(yes).", "yes ");
    assert_prints("!g. +!g.", "");
}

Test(language, a_belief_has_sources_and_annotations)
{
    assert_prints("!g. +!g <- +p[source(b)]; +p[source(c), sure]; .findall(S, p[source(S)], L); "
                  ".print(L); -p[source(b)]; ?p[sure|Rest]; .print(Rest); -p[source(c)]; if (not "
                  "p) { .print(gone) }.",
                  "[c,b] [source(c)] gone ");
    assert_prints("!g. +!g <- -p; ?p[source(S)]; .print(S). p[source(b)].", "b ");
}

Test(language, strong_negation_is_not_absence)
{
    assert_prints("~p(1). !g. +!g <- if (~p(1) & not p(1) & not ~p(2)) { +~p(2) }. +~p(2) <- "
                  ".print(denied).",
                  "denied ");
}

Test(language, new_beliefs_come_first)
{
    assert_prints("p(1). p(2). !g. +!g <- +p(3); +>p(4); .findall(X, p(X), L); .print(L).",
                  "[3,1,2,4] ");
}

Test(language, a_change_of_belief_runs_its_plan_before_the_next_step)
{
    assert_prints("!g. +!g <- +p; .print(after); +p; -p; .print(end). +p <- .wait(1); "
                  ".print(added). -p <- .print(removed).",
                  "added after removed end ");
    assert_prints("!g. +!g <- ++p; .print(after). +p <- .wait(1); .print(added).", "after added ");
    assert_prints("n(1). !g. +!g <- -+n(2); .findall(X, n(X), L); .print(L).", "[2] ");
}

Test(language, beliefs_are_found_by_any_argument)
{
    assert_prints("p(a, 1). p(b, 1). p(b, 2). q(a). q(_). q(b) :- true. !g. +!g <- .findall(X, "
                  "p(X, 1), A); .findall(Y, p(b, Y), B); .print(A, B, .count(p(a, 2)), "
                  ".count(q(b))).",
                  "[a,b][1,2]02 ");
}

Test(language, rules_backtrack_and_recurse)
{
    assert_prints("e(a, b). e(b, c). e(a, d). path(X, Y) :- e(X, Y). path(X, Z) :- e(X, Y) & "
                  "path(Y, Z). len([], 0). len([_|T], N) :- len(T, M) & N = M + 1. !g. +!g <- "
                  ".findall(X, path(a, X), L); .findall(I, .range(I, 1, 5000), Long); ?len(Long, "
                  "N); .print(L, N).",
                  "[b,d,c]5000 ");
}

Test(language, arithmetic_has_the_usual_precedence)
{
    assert_prints("!g. +!g <- .print([1 + 2 * 3, 2 ** 3 ** 2, 7 div 2, -7 mod 3, 1 / 4, -(2 - 5),"
                  " math.round(2.5), math.max(1, 2), math.sum([1, 2]), math.median([3, 1, 2])]).",
                  "[7,512,3,-1,0.25,3,3,2,3,2] ");
    assert_prints("{ register_function(\"my.twice\", 1, \"twice\") } twice(X, Y) :- Y = 2 * X. !g. "
                  "+!g <- .print(my.twice(4) + 1).",
                  "9 ");
}

Test(language, terms_come_apart_and_go_together)
{
    assert_prints("!g. +!g <- p(1, b)[k] =.. [N, A, K]; T =.. [q, A, []]; [H|R] = A; .print([N, "
                  "K, T, H, R]).",
                  "[p,[k],q(1,b),1,[b]] ");
}

Test(language, goals_give_back_values)
{
    assert_prints("!g. +!g <- !f(5, F); ?t(X); .print(F, X). +!f(0, 1). +!f(N, F) <- !f(N - 1, "
                  "G); F = N * G. +?t(planned).",
                  "120planned ");
    assert_prints("!g. +!g <- !sum(100, 0, S); .print(S). +!sum(0, S, S). +!sum(N, A, S) <- "
                  "!sum(N - 1, A + N, S).",
                  "5050 ");
}

Test(language, a_spawned_goal_runs_beside_its_plan)
{
    assert_prints("!g. +!g <- !!h; .print(first). +!h <- .wait(1); .print(second).",
                  "first second ");
}

Test(language, each_round_of_a_loop_has_fresh_variables)
{
    assert_prints("n(0). !g. +!g <- while (n(N) & N < 3) { M = N + 1; -+n(M); .print(M) }; N = "
                  "free; .print(N).",
                  "1 2 3 free ");
    assert_prints("!g. +!g <- for (.range(I, 1, 2)) { for (.member(J, [a, b])) { K = I; .print(K,"
                  " J) } }; for (none(_)) { .print(never) }.",
                  "1a 1b 2a 2b ");
    assert_prints("!g. +!g <- for (.range(I, 1, 3)) { if (I == 1) { X = one } elif (I == 2) { X ="
                  " two } else { X = many }; .print(X) }.",
                  "one two many ");
}

Test(language, a_fork_joins_on_both_or_on_the_first)
{
    assert_prints("!g. +!g <- !w(20, X) |&| !w(10, Y); .print(X + Y). +!w(T, T) <- .wait(T); "
                  ".print(T).",
                  "10 20 30 ");
    assert_prints("!g. +!g <- !w(20) ||| !w(10); .wait(50); .print(end). +!w(T) <- .wait(T); "
                  ".print(T).",
                  "10 end ");
}

Test(language, intentions_interleave_unless_one_is_atomic)
{
    assert_prints("!p(a). !p(b). +!p(X) <- .print(X); .print(X); .print(X).", "a a b a b b ");
    assert_prints("!p(a). !p(b). @l[atomic] +!p(X) <- .print(X); .wait(5); !q(X). +!q(X) <- "
                  ".print(X).",
                  "a a b b ");
}

Test(language, a_plan_is_a_term)
{
    assert_prints("!g. +!g <- B = {.print(1); for (.range(I, 2, 3)) { .print(I) }}; B; {H; _} = "
                  "B; H; G = h(x); !G. +!h(X) <- .print(X).",
                  "1 2 3 1 x ");
}

Test(language, a_goal_s_states_are_events)
{
    assert_prints("!h. +!h <- .wait(1). ^!h[state(S)] <- .print(S).",
                  "pending executing waiting achieved finished ");
}

Test(language, text_in_any_script_stays_as_it_is)
{
    assert_prints("\xEF\xBB\xBFgröße(3).\r\n!g.\r\n+!g : größe(X) <- .print(\"日本 \\\"%s\\\" \", "
                  "X, 'A b').  ",
                  "日本 \"%s\" 3'A b' ");
}
