/* The internal actions. */
#include "stage.h"

#include <stdio.h>

/* Compares the list of the values that X has in the solutions of a formula. */
static void assert_answers(const char *formula, const char *list)
{
    char program[512], expected[256];
    snprintf(program, sizeof program, "!g. +!g <- .findall(X, %s, All); .print(All).", formula);
    snprintf(expected, sizeof expected, "%s ", list);
    assert_prints(program, expected);
}

Test(actions, an_earlier_source_annotates_the_new_one_and_not_its_name)
{
    assert_answers(".add_nested_source(a[source(bob)], ann, X)", "[a[source(ann)[source(bob)]]]");
    assert_prints("!g. +!g <- .add_nested_source(a[source(bob)], ann, B); +B; ?a[source(S)];"
                  " .print(S); -a[source(ann)]; if (not a) { .print(gone); }.",
                  "ann gone ");
}

Test(actions, lists)
{
    assert_answers(".member(X, [a, b])", "[a,b]");
    assert_answers(".length([a, b], X) | .length(\"añ\", X)", "[2,2]");
    assert_answers(".nth(1, [a, b], X) | .nth(X, [a, b, a], a) | .nth(5, [a], X)", "[b,0,2]");
    assert_answers(".concat([a], [b], [c], X)", "[[a,b,c]]");
    assert_answers(".reverse([a, b], X) | .sort([b, \"s\", 2, [], 1], X)",
                   "[[b,a],[1,2,\"s\",[],b]]");
    assert_answers(".max([1, 3, 2], X) | .min([b, a], X) | .max([], X)", "[3,a]");
    assert_answers(
        ".delete(a, [a, b, a], X) | .delete(0, [a, b], X) | .delete(1, 3, [a, b, c, d], X)",
        "[[b],[b],[a,d]]");
    assert_answers(".prefix(X, [a, b]) | .suffix(X, [a, b])", "[[a,b],[a],[],[a,b],[b],[]]");
    assert_answers(".sublist(X, [a, b]) | .sublist([b, X], [a, b, c])", "[[a,b],[a],[b],[],c]");
    assert_answers(
        ".union([b, a], [c, a], X) | .intersection([a, b], [b], X) | .difference([a, b], [b], X)",
        "[[a,b,c],[b],[a]]");
    assert_answers(".range(X, 1, 3) | .range(X, 5, 1, -2) | .range(X, 1, 0)", "[1,2,3,5,3,1]");
    assert_answers(".shuffle([c, a, b], S) & .sort(S, X) & .empty([]) & not .empty(S)",
                   "[[a,b,c]]");
    assert_answers(".random([k], X, 2) & .random(R) & R >= 0 & R < 1", "[k,k]");
}

Test(actions, strings)
{
    assert_answers(".concat(\"a \", 1, f(\"s\"), X)", "[\"a 1f(\\\"s\\\")\"]");
    assert_answers(".substring(\"a\", \"ñaba\", X) | .substring(X, \"añbc\", 1, 3)",
                   "[1,3,\"ñb\"]");
    assert_answers(".reverse(\"añb\", X) | .delete(\"a\", \"banana\", X) | .replace(\"a.b\", "
                   "\".\", \"--\", X)",
                   "[\"bña\",\"bnn\",\"a--b\"]");
    assert_answers(".upper_case(\"añ\", X) | .lower_case(\"AB\", X)", "[\"Añ\",\"ab\"]");
    assert_answers(".term2string(f(1), X) | .term2string(X, \"g([a])\")", "[\"f(1)\",g([a])]");
}

Test(actions, terms)
{
    assert_answers(".type(b, X) | .type(_, X)", "[atom,literal,ground,free]");
    assert_answers(
        ".member(X, [a, ~a, f(1), \"s\", 1, []]) & .structure(X) & not .atom(X) & .ground(X)",
        "[~a,f(1),[]]");
    assert_answers(".add_annot([a, b[k]], k, X) | .remove_source_annot(a[source(b), k], X)",
                   "[[a[k],b[k]],a[k]]");
    assert_answers(
        ".eval(X, 1 > 2) | .setof(Y, .member(Y, [b, a, b]), X) | .count(.member(_, [a]), X)",
        "[false,[a,b],1]");
}

Test(actions, collections)
{
    assert_answers(
        ".set.add_all(S, [b, a, b]) & .set.remove(S, b) & .set.union(S, [c]) & .member(X, S)",
        "[a,c]");
    assert_answers(".queue.create(Q) & .queue.add_all(Q, [2, 1, 2]) & .queue.remove(Q, 2) & "
                   ".queue.to_list(Q, X)",
                   "[[1,2]]");
    assert_answers(".queue.create(Q, priority) & .queue.add_all(Q, [2, 1]) & .queue.head(Q, X)",
                   "[1]");
    assert_answers(".map.create(M) & .map.put(M, k, 1) & .map.put(M, k, 2) & (.map.get(M, k, X) | "
                   ".map.get(M, j, X, 0) | .map.key(M, X))",
                   "[2,0,k]");
}

Test(actions, abolish_removes_every_match_and_says_so)
{
    assert_prints("p(1). p(2)[source(b)]. q. !g. +!g <- .abolish(p(_)); .print(.count(p(_)), "
                  ".count(q)). -p(X) <- .print(X).",
                  "01 1 2 ");
}

Test(actions, a_wait_ends_on_an_event_a_belief_or_its_timeout)
{
    assert_prints("!h. +!h <- .wait(10); +e(7); .wait(10); +n(1); +n(5). !g. +!g <- "
                  ".wait({+e(X)}); .wait(n(N) & N > 2, 99, T); .wait(never, 30, U); .print([X, N,"
                  " T, U, system.time]).",
                  "[7,5,10,30,50] ");
    assert_prints("!g. +!g <- .at(\"now +2 minutes\", {+!h}); .print(.count(.desire(h))). +!h : "
                  ".time(H, M, S) <- .print([H, M, S]).",
                  "0 [0,2,0] ");
}

Test(actions, goals_can_be_seen_and_dropped)
{
    assert_prints("!g. +!g <- !!w(1); !!w(2); .wait(1); .findall(X, .intend(w(X)), L); .print(L);"
                  " .drop_desire(w(1)). +!w(X) <- .wait(9); .print(X).",
                  "[1,2] 2 ");
    assert_prints("!g. @l[atomic] +!g <- !!w; if (.desire(w) & not .intend(w)) { .drop_event(w) "
                  "}. +!w <- .print(no).",
                  "");
    assert_prints("!w. +!w <- .wait(9); .print(no). !g. +!g <- .drop_all_intentions; .print(own);"
                  " .drop_intention; .print(no).",
                  "own ");
    assert_prints("!p(a). !p(b). +!p(X) <- !w(X); .print(X). +!w(_) <- .wait(999); .print(no). "
                  "-!w(_)[why] <- .print(failed). !g. +!g <- .succeed_goal(w(a)); .wait(1); "
                  ".fail_goal(w(b), why).",
                  "a failed b ");
}

Test(actions, a_suspended_goal_waits_for_its_resume)
{
    assert_prints("!w. +!w <- .wait(5); .print(system.time). !g. +!g <- .suspend(w); .wait(20); "
                  ".suspended(w, R); .print(R); .resume(w).",
                  "suspended 20 ");
    assert_prints("!g. +!g <- for (.range(I, 1, 4)) { !!job(I) }. +!job(I) : not .intend(job(_)) "
                  "<- .wait(5); .print(I); !!next. +!job(I) <- .suspend; !!job(I). +!next <- "
                  ".resume(job(_)).",
                  "1 2 3 4 ");
}

Test(actions, an_intention_can_be_read)
{
    assert_prints("!g. +!g <- !h(1). @l +!h(N) <- .intention(_, S, [im(L, {+!G}, _, B), _], "
                  "current); .print([S, L, G, B]).",
                  "[running,l[source(self)],h(1)[source(self)],[[\"N\",1]]] ");
}

Test(actions, plans_can_be_added_and_removed)
{
    assert_prints("!g. +!g <- .add_plan({@new +!h <- .print(new)}, self, begin); !h; "
                  ".remove_plan(new); !h; .add_plan(\"+!k(X) <- .print(X).\"); !k(text); "
                  ".relevant_plans({+!h}, [_], L); .print(L). @old +!h <- .print(old).",
                  "new old text [old[source(self)]] ");
}

Test(actions, stopping_ends_the_run)
{
    assert_prints("!tick. +!tick <- .wait(10); .print(t); !tick. +jag_shutting_down(T) <- "
                  ".print(T). !g. +!g <- .stopMAS(25).",
                  "25 t t ");
}
