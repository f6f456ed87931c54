/* The kit's clock, timers, observers and network, and what a callback may do. */
#include "fixture.h"

#include <stdio.h>

TestSuite(running, .init = begin, .fini = end);

static char log_text[TEXT_SIZE];

static void note_time(ckit *owner, void *name)
{
    (void)owner;
    append(log_text, ", ", "%s at %g", (const char *)name, now());
}

static ckit_id after(double seconds, ckit_timer_options options, char *name)
{
    return ckit_after(kit, CKIT_SECONDS(seconds), &options, note_time, name);
}

Test(running, timers_run_by_time_and_then_in_the_order_of_their_making)
{
    after(2, (ckit_timer_options){0}, "b");
    after(2, (ckit_timer_options){0}, "c");
    after(1, (ckit_timer_options){0}, "a");
    assert_ok(ckit_cancel(kit, after(1.5, (ckit_timer_options){0}, "cancelled")));
    cr_assert(ckit_after(kit, CKIT_FOREVER, NULL, note_time, "never"));
    run(1.25);
    cr_expect_eq(ckit_now(kit), CKIT_SECONDS(1.25));
    settle();
    expect_text(log_text, "a at 1, b at 2, c at 2");
}

static void tick(ckit *owner, void *context)
{
    ckit_after(owner, CKIT_SECONDS(1), NULL, tick, context);
}

static void stop_at_three_seconds(ckit *owner, void *stopped)
{
    *(bool *)stopped = ckit_now(owner) >= CKIT_SECONDS(3);
    if (*(bool *)stopped)
        ckit_stop(owner);
}

Test(running, a_simulation_that_makes_no_events_can_be_stopped_after_a_turn)
{
    bool stopped = false;
    ckit *quiet = ckit_sim_create(
        &(ckit_sim_options){.after_turn = stop_at_three_seconds, .context = &stopped});

    tick(quiet, NULL);
    cr_expect_eq(ckit_run(quiet, CKIT_SECONDS(10)), CKIT_OK);
    cr_expect(stopped);
    cr_expect_eq(ckit_now(quiet), CKIT_SECONDS(3));
    ckit_destroy(quiet);
}

Test(running, a_background_timer_keeps_no_run_going_and_a_roles_timer_goes_with_it)
{
    struct body *a = agent("A", NULL);

    after(1, (ckit_timer_options){.background = true}, "early");
    after(2, (ckit_timer_options){0}, "last");
    after(3, (ckit_timer_options){.background = true}, "late");
    after(4, (ckit_timer_options){.role = a->role}, "orphan");
    ckit_role_destroy(a->role);
    settle();
    expect_text(log_text, "early at 1, last at 2");
}

static void stop(ckit *owner, void *context)
{
    (void)context;
    cr_expect_eq(ckit_run(owner, CKIT_FOREVER), CKIT_INVALID);
    ckit_stop(owner);
}

Test(running, a_stopped_run_can_go_on)
{
    ckit_stop(kit);
    ckit_after(kit, CKIT_SECONDS(1), NULL, stop, NULL);
    after(2, (ckit_timer_options){0}, "later");
    run(10);
    cr_expect_eq(ckit_now(kit), CKIT_SECONDS(1));
    settle();
    expect_text(log_text, "later at 2");
}

Test(running, latency_is_between_hosts_only)
{
    ckit_agent *near = ckit_agent_create(kit, "near", &(ckit_agent_options){.host = "G"});
    struct body *group = agent("G", NULL);

    assert_ok(ckit_sim_set_latency(kit, CKIT_SECONDS(0.25), 0));
    assert_ok(ckit_add_member(group->agent, near));
    cr_expect_lt(ask(group, "k")->at, 0.01);
    agent("far", group);
    run(10);
    ask(group, "other");
    cr_expect_float_eq(now(), 10.5, 0.01);
}

static void observe(const ckit_event *event, void *body)
{
    append(log_text, ", ", "%s %s %s", event->agent, ckit_event_name(event->kind),
           ckit_text(kit, event->term));
    cr_expect_eq(ckit_tell(((struct body *)body)->role, term("k"), term("1")), CKIT_INVALID);
}

Test(running, an_observer_gets_the_kinds_it_asks_for_and_may_change_nothing)
{
    struct body *group = agent("G", NULL), *a = worker("A", group, "dig");

    assert_ok(ckit_observe(kit, CKIT_EVENT_BIT(CKIT_EVENT_NOTE) | CKIT_EVENT_BIT(CKIT_EVENT_ACTION),
                           observe, a));
    assert_ok(ckit_note(kit, group->agent, "moved", term("to(3)")));
    act(group, "dig", 0);
    settle();
    expect_text(log_text, "G note to(3), A action dig");
}

Test(running, messages_are_counted_by_kind)
{
    struct body *group = agent("G", NULL);
    const char *name = "";
    uint64_t sum = 0;

    worker("A", group, "dig");
    act(group, "dig", 0);
    ask(group, "k");
    settle();
    for (size_t kind = 0; name; kind++)
        sum += ckit_messages(kit, kind, &name);
    cr_expect(sum > 0 && sum == ckit_messages_total(kit));
}

static void ask_again(ckit_role *planner, const ckit_answer *answer, void *rounds)
{
    ++*(int *)rounds;
    cr_assert(ckit_ask(planner, answer->condition, NULL, ask_again, rounds));
}

Test(running, a_planner_that_never_waits_cannot_stop_the_clock)
{
    struct body *group = agent("G", NULL), *a = worker("A", group, "dig");
    struct wish *wish = act(group, "dig", 0);
    int rounds = 0;

    a->takes = 0.2;
    cr_assert(ckit_ask(group->role, term("k"), NULL, ask_again, &rounds));
    run(0.5);
    expect_text(wish->outcome, "done");
    cr_expect_gt(rounds, 1000);
}

Test(running, messages_within_a_host_are_free_until_they_could_be_endless)
{
    enum { DEPTH = 1300, LINKS = DEPTH - 1 };
    struct body *top = NULL, *foot = NULL;
    char name[16];

    end();
    kit = ckit_sim_create(NULL); /* the checkers are too slow for this */
    for (int i = 0; i < DEPTH; i++) {
        snprintf(name, sizeof name, "L%d", i);
        ckit_agent *level = ckit_agent_create(kit, name, &(ckit_agent_options){.host = "one"});
        if (foot)
            assert_ok(ckit_add_member(foot->agent, level));
        foot = role(level, NULL, 1);
        top = top ? top : foot;
    }
    for (int turns = 3 * LINKS; turns < 10000; turns += 2 * LINKS) {
        cr_assert(ckit_watch(top->role, term("k(%d)", turns), NULL, NULL, NULL));
        assert_ok(ckit_run(kit, CKIT_FOREVER));
    }
    cr_expect_eq(ckit_now(kit), 0);
    cr_assert(ckit_watch(top->role, term("k"), NULL, NULL, NULL));
    assert_ok(ckit_run(kit, CKIT_FOREVER));
    cr_expect_gt(ckit_now(kit), 0);
}

/* A role that does one of these things from inside the callback numbered `fatal_call`. */
enum doom { ITS_ROLE, ITS_AGENT, ITS_SUPERIOR, ITS_KIT, DOOM_COUNT };

struct victim {
    ckit_role *role;
    enum doom doom;
    int calls, fatal_call, destroyed;
};

static bool survives(struct victim *victim)
{
    cr_assert(victim->role && !victim->destroyed, "a call after doom %d", victim->doom);
    if (++victim->calls != victim->fatal_call)
        return true;
    if (victim->doom == ITS_ROLE)
        ckit_role_destroy(victim->role);
    else if (victim->doom == ITS_KIT)
        ckit_destroy(kit);
    else
        ckit_agent_destroy(ckit_agent_find(kit, victim->doom == ITS_AGENT ? "V" : "top"));
    if (victim->doom != ITS_SUPERIOR)
        victim->role = NULL;
    return victim->role;
}

static void victim_hears(ckit_role *reader, const ckit_answer *answer, void *victim)
{
    (void)reader;
    survives(victim);
    cr_assert_str_eq(ckit_name(answer->condition), "k");
}

static void victim_gets_report(ckit_role *owner, const ckit_report *report, void *victim)
{
    (void)owner;
    survives(victim);
    cr_assert_str_eq(ckit_name(report->task), "haul");
}

static void victim_starts(ckit_role *self, void *victim)
{
    if (!survives(victim))
        return;
    ckit_watch(self, term("k"), NULL, victim_hears, victim);
    ckit_watch(self, term("k"), NULL, victim_hears, victim);
    ckit_ask(self, term("k"), NULL, victim_hears, victim);
}

static void victim_prices(ckit_role *self, const ckit_instruction *instruction, void *victim)
{
    if (survives(victim))
        ckit_quote(self, instruction->id, 1);
}

static void victim_works(ckit_role *self, const ckit_instruction *instruction, void *victim)
{
    if (survives(victim))
        ckit_act(self, term("haul"), &(ckit_act_options){.serves = instruction->id},
                 victim_gets_report, victim);
    cr_assert_str_eq(ckit_name(instruction->task), "dig");
}

static void victim_stops(ckit_role *self, ckit_id instruction, void *victim)
{
    if (survives(victim))
        ckit_finish(self, instruction, CKIT_CANCELLED, NULL, NULL);
}

static void victim_destroyed(void *victim)
{
    ((struct victim *)victim)->destroyed++;
}

/* Returns whether the victim got as far as its fatal call. */
static bool doom(enum doom what, int fatal_call)
{
    static const ckit_role_table table = {.size = sizeof table,
                                          .start = victim_starts,
                                          .instruct = victim_works,
                                          .cancel = victim_stops,
                                          .price = victim_prices,
                                          .destroy = victim_destroyed};
    struct victim victim = {.doom = what, .fatal_call = fatal_call};
    struct body *top = agent("top", NULL), *host = agent("V", top);
    bool kit_gone;

    worker("W", top, "dig");
    worker("crew", host, "haul");
    victim.role = ckit_role_create(
        host->agent,
        &(ckit_role_options){.name = "victim", .table = &table, .context = &victim, .slots = 0});
    assert_ok(
        ckit_offer(victim.role, term("dig"), &(ckit_offer_options){.pricing = CKIT_PRICE_ASK}));
    act_with(top, "dig", (ckit_act_options){.timeout = CKIT_SECONDS(10)});
    cr_assert_eq(ckit_run(kit, CKIT_FOREVER), CKIT_OK);
    kit_gone = what == ITS_KIT && !victim.role;
    if (kit_gone)
        kit = NULL;
    else
        settle();
    end();
    cr_assert_eq(victim.destroyed, 1);
    begin();
    return victim.calls >= fatal_call;
}

Test(running, any_callback_may_destroy_its_role_its_agent_its_superior_or_its_kit)
{
    for (enum doom what = 0; what < DOOM_COUNT; what++) {
        int fatal_call = 1;

        while (doom(what, fatal_call))
            fatal_call++;
        cr_expect_gt(fatal_call, 7);
    }
}

Test(running, destroying_the_kit_destroys_each_role_and_reports_nothing)
{
    struct body *group = agent("G", NULL), *a = worker("A", group, "dig");
    struct wish *wish = act(group, "dig", 0);

    settle();
    ckit_destroy(kit);
    kit = NULL;
    cr_expect(group->destroyed == 1 && a->destroyed == 1);
    cr_expect(wish->reports == 0 && a->cancels == 0);
}
