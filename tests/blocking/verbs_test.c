/* Each verb of the blocking API does what its namesake in the kit does. */
#include "fixture.h"

TestSuite(verbs, .init = rehearsal_begin, .fini = fixture_end);

Test(verbs, ask_sees_the_members_facts)
{
    lead(CREW);
    const ckit_answer *answer = ckit_client_ask(client, NULL, "fuel(?r) < %d", 30);
    cr_assert(answer->truth == CKIT_TRUE && answer->count == 1 && !answer->missing);
    cr_assert_str_eq(ckit_name(ckit_bound(answer->solutions->bindings, "r")), "R2");
    ckit_client_free(answer);
    answer = ckit_client_ask(client, &(ckit_ask_options){.sources = true}, "fuel(R1)");
    cr_assert_str_eq(text_of(answer->solutions->facts->sources), "[R1]");
    ckit_client_free(answer);
    cr_assert(ckit_client_holds(client, "fuel(%s) > 50", "R1"));
    cr_assert_not(ckit_client_holds(client, "fuel(%s) > 50", "R2"));
    cr_assert_eq(ckit_client_number(client, -1, "fuel(R2)"), 20.5);
    cr_assert_eq(ckit_client_number(client, -1, "fuel(R3)"), -1);
}

Test(verbs, tell_makes_one_step_and_a_watch_sees_it_whole)
{
    lead(CREW);
    ckit_client_tell(client, "at(yard)");
    ckit_id watch = ckit_client_watch(client, NULL, "at(?place)");
    cr_assert_eq(expect_event(CKIT_SESSION_CHANGE)->id, watch);
    cr_assert_eq(ckit_client_tell(client, "not at(_) and at(dock) and load = 3"), CKIT_OK);
    const ckit_answer *change = &expect_event(CKIT_SESSION_CHANGE)->change;
    cr_assert(change->count == 1 && change->removed_count == 1);
    cr_assert_str_eq(text_of(change->solutions->facts->key), "at(dock)");
    cr_assert_str_eq(text_of(change->removed->facts->key), "at(yard)");
    cr_assert_eq(ckit_client_unwatch(client, watch), CKIT_OK);
    cr_assert_eq(ckit_client_forget(client, "at(_)"), CKIT_OK);
    expect_event(CKIT_SESSION_TIMEOUT);
    cr_assert(ckit_client_holds(client, "load = 3 and not at(_)"));
}

Test(verbs, a_fact_can_expire)
{
    lead(CREW);
    ckit_client_tell_for(client, CKIT_SECONDS(2), "warm");
    ckit_client_sleep(client, CKIT_SECONDS(1));
    cr_assert(ckit_client_holds(client, "warm"));
    ckit_client_sleep(client, CKIT_SECONDS(2));
    cr_assert_not(ckit_client_holds(client, "warm"));
}

Test(verbs, do_waits_for_the_outcome_and_leaves_other_events)
{
    lead(CREW);
    ckit_client_watch(client, NULL, "fuel(R1)");
    cr_assert_eq(ckit_client_do(client, NULL, "go(%s)", "dock"), CKIT_DONE);
    cr_assert_eq(ckit_client_now(client) / CKIT_SECONDS(1), 10);
    cr_assert_eq(ckit_client_do(client, NULL, "trip"), CKIT_FAILED);
    cr_assert_eq(ckit_client_do(client, NULL, "fly"), CKIT_REFUSED);
    expect_event(CKIT_SESSION_CHANGE);
    assert_has(step_down(), "R2 ended go(dock) done");
}

Test(verbs, an_action_is_reported_and_can_be_cancelled)
{
    lead(CREW);
    ckit_id first = ckit_client_act(client, &(ckit_act_options){.actuator = "R1"}, 0, "go(a)");
    ckit_id second = ckit_client_act(client, NULL, 0, "go(b)");
    ckit_client_sleep(client, CKIT_SECONDS(1));
    cr_assert_eq(ckit_client_cancel(client, second), CKIT_OK);
    const ckit_report *report = &expect_event(CKIT_SESSION_REPORT)->report;
    cr_assert(report->id == second && report->outcome == CKIT_CANCELLED);
    report = &expect_event(CKIT_SESSION_REPORT)->report;
    cr_assert(report->id == first && report->outcome == CKIT_DONE);
    cr_assert_str_eq(text_of(report->by), "[R1]");
    cr_assert(ckit_client_act(client, NULL, CKIT_SESSION_UNREPORTED, "go(c)"));
    expect_event(CKIT_SESSION_TIMEOUT);
    assert_has(step_down(), "ended go(c) done");
}

Test(verbs, a_desire_goes_up)
{
    lead("agents:\n  top: {members: [head, R]}\n  head: {}\n  R: {actions: {go: {}}}\n");
    ckit_client_act(client, NULL, CKIT_SESSION_DESIRE, "go");
    cr_assert_str_eq(text_of(expect_event(CKIT_SESSION_REPORT)->report.by), "[R]");
}

Test(verbs, actuators_come_with_prices)
{
    lead(CREW);
    size_t count;
    const ckit_actuator *actuators = ckit_client_actuators(client, NULL, &count, "go(dock)");
    cr_assert_eq(count, 2);
    cr_assert(!strcmp(actuators[1].candidate.name, "R2") && actuators[1].candidate.price == 1);
    ckit_client_free(actuators);
    actuators = ckit_client_actuators(client, NULL, &count, NULL);
    cr_assert_str_eq(text_of(actuators[count - 1].offers), "[go, trip]");
    ckit_client_free(actuators);
}

Test(verbs, a_body_prices_does_and_stops_work)
{
    lead("agents:\n  top: {members: [head, R]}\n  head: {}\n  R: {actions: {lift: {price: 5}}}\n"
         "script:\n  - {at: 1s, agent: top, do: lift(a)}\n  - {at: 3s, agent: top, do: lift(b)}\n"
         "  - {at: 4s, agent: top, cancel: lift(b)}\n  - {at: 9s, agent: top, do: lift(c)}\n");
    ckit_client_offer(client, &(ckit_offer_options){.pricing = CKIT_PRICE_ASK}, 0, "lift");
    ckit_client_quote(client, expect_event(CKIT_SESSION_PRICE)->id, 1);
    const ckit_session_event *event = expect_event(CKIT_SESSION_INSTRUCTION);
    cr_assert_str_eq(event->instruction.origin, "top");
    cr_assert_eq(ckit_client_progress(client, event->id, "%g", 0.5), CKIT_OK);
    cr_assert_eq(ckit_client_finish(client, event->id, CKIT_FAILED, "too heavy", "kg(9)"), CKIT_OK);
    ckit_client_quote(client, expect_event(CKIT_SESSION_PRICE)->id, 1);
    expect_event(CKIT_SESSION_INSTRUCTION);
    ckit_client_finish(client, expect_event(CKIT_SESSION_CANCEL)->id, CKIT_CANCELLED, NULL, NULL);
    cr_assert_eq(ckit_client_withdraw(client, "lift"), CKIT_OK);
    expect_event(CKIT_SESSION_TIMEOUT);
    const char *events = step_down();
    assert_has(events, "top ended lift(a) failed: too heavy");
    assert_has(events, "4.0 head ended lift(b) cancelled");
    assert_has(events, "R ended lift(c) done");
}

Test(verbs, messages_arrive_or_come_back)
{
    lead(CREW);
    cr_assert_eq(ckit_client_send(client, "head", "hello(%d)", 1), CKIT_OK);
    const ckit_session_event *event = expect_event(CKIT_SESSION_MESSAGE);
    cr_assert(!strcmp(event->peer, "head") && !strcmp(text_of(event->value), "hello(1)"));
    ckit_client_send(client, "R1", "hello");
    cr_assert_not_null(expect_event(CKIT_SESSION_UNDELIVERED)->reason);
}

Test(verbs, join_waits_for_the_answer)
{
    lead(CREW "  top: {}\n");
    cr_assert_eq(ckit_client_join(client, "R1"), CKIT_CYCLE);
    cr_assert_eq(ckit_client_join(client, "top"), CKIT_OK);
    cr_assert_eq(ckit_client_number(client, 0, "fuel(R1)"), 80);
    cr_assert_eq(ckit_client_leave(client, "top"), CKIT_OK);
    cr_assert_neq(ckit_client_leave(client, "top"), CKIT_OK);
}

static void need_both(ckit_role *role, void *status)
{
    *(ckit_status *)status = ckit_set_team(ckit_role_agent(role), "go", (ckit_team){2, 2});
}

Test(verbs, call_reaches_the_rest_of_the_api)
{
    lead(CREW);
    ckit_status status = CKIT_INVALID;
    cr_assert(ckit_client_call(client, need_both, &status) == CKIT_OK && status == CKIT_OK);
    ckit_client_act(client, NULL, 0, "go");
    cr_assert_str_eq(text_of(expect_event(CKIT_SESSION_REPORT)->report.by), "[R1, R2]");
}

Test(verbs, they_work_in_real_time)
{
    prepare(ckit_loop_create(NULL), CREW);
    take_head(CKIT_FOREVER);
    cr_assert_eq(ckit_client_number(client, 0, "fuel(R1)"), 80);
    cr_assert_eq(ckit_client_do(client, NULL, "trip"), CKIT_FAILED);
    ckit_time before = ckit_client_now(client);
    cr_assert_eq(ckit_client_sleep(client, CKIT_MILLISECONDS(2)), CKIT_OK);
    cr_assert_geq(ckit_client_now(client) - before, CKIT_MILLISECONDS(2));
}

Test(verbs, an_instruction_from_another_host_has_a_lease)
{
    prepare(ckit_sim_create(&(ckit_sim_options){.kit.lease = CKIT_SECONDS(2)}),
            "agents: {boss: {members: [head]}, head: {}}\n"
            "script: [{at: 1s, agent: boss, do: go}]\n");
    take_head(CKIT_FOREVER);
    ckit_client_offer(client, NULL, 0, "go");
    const ckit_session_event *order = expect_event(CKIT_SESSION_INSTRUCTION);
    cr_assert(order->lease > CKIT_SECONDS(1) && order->lease <= CKIT_SECONDS(2));
    ckit_client_sleep(client, CKIT_SECONDS(10));
    ckit_time left = ckit_client_lease_left(client, order->id);
    cr_assert(left > CKIT_SECONDS(1) && left <= CKIT_SECONDS(2));
    ckit_client_finish(client, order->id, CKIT_DONE, NULL, NULL);
    cr_assert_eq(ckit_client_lease_left(client, order->id), 0);
}

Test(verbs, a_coalition_is_formed_used_and_dissolved)
{
    lead(CREW);
    ckit_client_sleep(client, CKIT_SECONDS(1));
    cr_assert_null(ckit_client_form(client, (ckit_team){3, 3}, NULL, "go"));
    cr_assert_eq(ckit_client_error()->status, CKIT_NOT_FOUND);
    const char *pair = ckit_client_form(client, (ckit_team){2, 2}, NULL, "go");
    ckit_client_act(client, &(ckit_act_options){.actuator = pair}, 0, "go");
    cr_assert_str_eq(text_of(expect_event(CKIT_SESSION_REPORT)->report.by), "[R1, R2]");
    cr_assert_eq(ckit_client_dissolve(client, pair), CKIT_OK);
    ckit_client_free(pair);
}
