/* Messages between agents. The program that is given last runs in the last agent. */
#include "stage.h"

Test(messages, tell_and_achieve_carry_their_sender)
{
    stage_agent("+p(X)[source(S)] <- .print(X, S). -p(X) <- .print(not_, X). +!w(X) <- "
                ".print(X); .wait(99); .print(no).");
    assert_prints("!g. +!g <- .send(a, tell, [p(1), p(2)]); .send(a, untell, p(1)); .send(a, "
                  "achieve, w(go)); .wait(9); .send(a, unachieve, w(_)).",
                  "1b 2b not_1 go ");
}

Test(messages, questions_are_answered_from_beliefs_or_by_plans)
{
    stage_agent("v(1). v(2). +?t(X) <- X = 9. +?slow <- .wait(99). +?bad <- .fail. -?bad <- "
                ".drop_intention.");
    assert_prints("!g. +!g <- .send(a, askOne, v(_), v(X)); .send(a, askAll, v(_), L); .send(a, "
                  "askOne, t(_), T); .send([a], askOne, none, N); .send(a, askOne, bad, B); "
                  ".send(a, askOne, slow, S, 20); .print([X, L, T, N, B, S]).",
                  "[1,[v(1)[source(a)],v(2)[source(a)]],t(9)[source(a)],[false],false,timeout] ");
}

Test(messages, a_question_cannot_run_an_internal_action)
{
    stage_agent("p.");
    assert_prints("!g. +!g <- .send(a, askOne, .print(no), A); .print(A).", "false ");
}

Test(messages, plans_travel)
{
    stage_agent("@own +!k(X) : X > 0 <- .print(X).");
    assert_prints("!g. +!g <- .send(a, tellHow, {@lent +!h(X) <- .my_name(N); .print(X, N)}); "
                  ".send(a, achieve, h(1)); .send(a, askHow, {+!k(_)}); .wait(9); !k(2); .send(a,"
                  " untellHow, lent); .send(a, askHow, {+!h(_)}, L); .print(L).",
                  "1a 2 [] ");
}

Test(messages, terms_that_look_alike_stay_distinct)
{
    stage_agent("+heard(X) <- .term2string(X, S); .print(S).");
    assert_prints("!g. +!g <- for (.member(X, [p, p(a), p(a, b), p([a, b]), p(\"a, b\"), p(1), "
                  "p(\"1\"), p(\"a\"), ~p[k]])) { .send(a, tell, heard(X)) }.",
                  "p p(a) p(a,b) p([a,b]) p(\"a, b\") p(1) p(\"1\") p(\"a\") ~p[k] ");
}

Test(messages, a_broadcast_reaches_all_the_others)
{
    stage_agent("+p <- .print(a).");
    stage_agent("+p <- .print(b).");
    assert_prints("!g. +!g <- .broadcast(tell, p); .all_names(L); .print(L). +p <- .print(no).",
                  "[a,b,c] a b ");
}

Test(messages, a_plan_can_take_over_a_performative)
{
    stage_agent("+!kqml_received(S, askOne, name, Id) <- .send(S, tell, \"Ann\", Id). "
                "+!kqml_received(S, greet, C, _) <- .print(C, S).");
    assert_prints("!g. +!g <- .send(a, greet, hi); .send(a, askOne, name, N); .send(a, askOne, "
                  "other, O); .print(N, O).",
                  "hib Annfalse ");
}

Test(messages, the_directory_lists_services)
{
    stage_agent("!g. +!g <- .df_register(sell); .df_register(buy, books); .wait(20); "
                ".df_deregister(sell).");
    assert_prints("!g. +!g <- .df_subscribe(\"sell\"); .wait(9); .df_search(buy, books, L); "
                  ".df_search(buy, M); .print(L, M). +provider(A, S) <- .print(A, S). "
                  "-provider(A, _) <- .print(gone).",
                  "asell [a][] gone ");
}

Test(messages, a_message_that_cannot_arrive_is_no_secret)
{
    assert_mentions("!g. +!g <- .send(nobody, tell, p).", "nobody");
    ckit_agent_create(ckit_agent_kit(stage_agent("p.")), "mute", NULL);
    assert_prints("!g. +!g <- .send(mute, askOne, p, _). -!g[error(E)] <- .print(E).",
                  "undelivered ");
}

static bool echo(ckit_role *role, const char *from, const ckit_term *content, void *context)
{
    ckit *kit = ckit_role_kit(role);
    (void)context;
    cr_assert_str_eq(ckit_text(kit, content), "achieve(go(dock, 2))");
    ckit_send(role, from, ckit_parse(kit, "arrived(G1)"));
    ckit_send(role, from, ckit_parse(kit, "achieve(rest)"));
    ckit_send(role, from, ckit_parse(kit, "kqml(tell, \"p(\", 0, 0)"));
    return true;
}

Test(messages, other_planners_send_and_get_plain_terms)
{
    static const ckit_role_table table = {.size = sizeof table, .message = echo};
    ckit *kit = ckit_agent_kit(stage_agent("!g. +!g <- .send(other, achieve, go(dock, 2)). "
                                           "+arrived(\"G1\")[source(S)] <- .print(S). "
                                           "+!rest <- .print(rest)."));
    ckit_role_create(ckit_agent_create(kit, "other", NULL), &(ckit_role_options){.table = &table});
    cr_assert_str_eq(stage_run(), "<the text ends here, but expected a term> other rest ");
}
