/* Hosts that crash, pause and lose contact. The lease is 3 s, and a stop limit 5 s. */
#include "fixture.h"

#include <string.h>

static struct body *top, *mid, *a, *b;

static void set_up(void)
{
    begin_with((ckit_options){.lease = CKIT_SECONDS(3)});
    top = agent("top", NULL);
    mid = agent("mid", top);
    a = worker("A", mid, "dig");
    b = agent("B", top);
}

TestSuite(hosts, .init = set_up, .fini = end);

static void cut(const char *one, const char *other)
{
    assert_ok(ckit_sim_cut(kit, one, other));
    assert_ok(ckit_sim_cut(kit, other, one));
}

static void heal(const char *one, const char *other)
{
    assert_ok(ckit_sim_heal(kit, one, other));
    assert_ok(ckit_sim_heal(kit, other, one));
}

static void make_mid(ckit *unused, void *context)
{
    (void)unused;
    (void)context;
    mid = agent("mid", top);
    assert_ok(ckit_add_member(mid->agent, a->agent));
}

static struct wish *dig_at_a(ckit_act_options options)
{
    struct wish *wish = goal_with(top, "dig", (ckit_goal_options){.act = options});

    settle();
    expect_text(doing(a), "dig");
    offer(b, "dig", (ckit_offer_options){0});
    settle();
    return wish;
}

Test(hosts, a_middle_agent_that_restarts_forgets_nothing_and_doubles_nothing)
{
    struct wish *running = goal(top, "dig(1)", 1), *waiting = goal(top, "dig(2)", 0);

    a->takes = 60;
    run(1);
    assert_ok(ckit_sim_restart(kit, "mid", make_mid, NULL));
    run(1);
    expect_text(doing(a), "dig(2)"); /* the first is in doubt until every lease has run out */
    settle();
    expect_text(running->outcome, "done");
    expect_text(waiting->outcome, "done");
}

Test(hosts, an_action_whose_holder_restarts_is_lost_once)
{
    struct wish *wish = act_with(top, "dig", (ckit_act_options){.once = true});

    run(1);
    assert_ok(ckit_sim_restart(kit, "mid", make_mid, NULL));
    settle();
    expect_text(wish->outcome, "lost");
    expect_text(doing(a), "");
    cr_expect_eq(a->starts, 1);
}

static void note_reason(const ckit_event *event, void *reasons)
{
    append(reasons, ", ", "%s: %s", event->agent, event->reason);
}

Test(hosts, work_that_ends_with_a_crash_says_so)
{
    static char reasons[TEXT_SIZE];

    dig_at_a((ckit_act_options){0});
    assert_ok(ckit_observe(kit, CKIT_EVENT_BIT(CKIT_EVENT_REPORTED), note_reason, reasons));
    assert_ok(ckit_sim_crash(kit, "A"));
    assert_ok(ckit_sim_crash(kit, "mid"));
    run(1);
    expect_text(reasons, "A: its host crashed, mid: its host crashed");
}

Test(hosts, work_moves_when_a_lease_for_each_hop_and_the_stop_limit_have_passed)
{
    dig_at_a((ckit_act_options){0});

    double cut_at = now();
    cut("top", "mid");
    run(20);
    cr_expect_leq(a->ended_at - cut_at, 3.01);
    cr_expect_geq(b->started_at - cut_at, 3 + 3 + 5 - 0.6); /* from the last heartbeat */
    cr_expect_leq(b->started_at - cut_at, 3 + 3 + 5 + 0.2);
}

Test(hosts, loss_in_either_direction_alone_ends_the_lease)
{
    dig_at_a((ckit_act_options){0});
    assert_ok(ckit_sim_cut(kit, "A", "mid"));
    run(20);
    expect_text(doing(a), "");
    expect_text(doing(b), "dig");
    heal("A", "mid");
    assert_ok(ckit_sim_cut(kit, "top", "B"));
    run(20);
    expect_text(doing(b), "");
    expect_text(doing(a), "dig");
}

Test(hosts, a_silent_holder_loses_the_work_and_its_late_success_changes_nothing)
{
    struct wish *wish = goal(top, "dig", 0);

    a->takes = 2;
    run(1);
    offer(b, "dig", (ckit_offer_options){0});
    cut("mid", "A");
    run(20);
    expect_text(doing(b), "dig");
    heal("mid", "A");
    settle();
    cr_expect_eq(wish->reports, 0);
    expect_text(doing(b), "dig");
}

Test(hosts, a_success_that_gets_through_before_the_wait_ends_stands)
{
    struct wish *wish = goal(top, "dig", 0);

    a->takes = 2;
    run(1);
    cut("mid", "A");
    run(4);
    heal("mid", "A");
    settle();
    expect_text(wish->outcome, "done");
    cr_expect_eq(a->starts, 1);
}

Test(hosts, a_holder_that_is_merely_slow_keeps_its_work)
{
    struct wish *wish = goal(top, "dig", 0);

    a->takes = 600;
    assert_ok(ckit_sim_set_quality(kit, NULL, NULL, &(ckit_link_quality){.loss = 0.2}));
    settle();
    expect_text(wish->outcome, "done");
    cr_expect_eq(a->starts, 1);
}

Test(hosts, a_cancel_that_overtakes_its_instruction_leaves_nothing_running)
{
    ckit_link_quality quality = {.loss = 0.2, .repeat = 0.3, .jitter = CKIT_MILLISECONDS(50)};

    settle();
    assert_ok(ckit_sim_set_quality(kit, NULL, NULL, &quality));
    for (int i = 0; i < 30; i++) {
        struct wish *wish = act(top, "dig", 0);

        run(0.0001);
        assert_ok(ckit_cancel(kit, wish->id));
        settle();
        expect_text(wish->outcome, "cancelled");
        expect_text(doing(a), "");
    }
}

Test(hosts, offline_work_goes_on_and_is_not_placed_again)
{
    struct wish *wish = dig_at_a((ckit_act_options){.offline = true});

    cr_expect_eq(ckit_lease_left(a->role, a->last.id), CKIT_FOREVER);
    cut("top", "mid");
    run(100);
    expect_text(doing(a), "dig");
    assert_ok(ckit_finish(a->role, a->last.id, CKIT_DONE, NULL, NULL));
    run(1);
    heal("top", "mid");
    settle();
    expect_text(wish->outcome, "done");
    cr_expect_eq(b->starts, 0);
}

Test(hosts, a_role_can_read_what_is_left_of_its_lease)
{
    dig_at_a((ckit_act_options){0});
    cut("mid", "A");

    double left = (double)ckit_lease_left(a->role, a->last.id) / 1e9, ends = now() + left;
    cr_expect(left > 1.5 && left <= 3);
    run(5);
    cr_expect_float_eq(a->ended_at, ends, 0.001);
    cr_expect_eq(ckit_lease_left(a->role, a->last.id), 0);
}

Test(hosts, a_resumed_host_stops_at_once_what_has_lost_its_lease)
{
    dig_at_a((ckit_act_options){0});
    assert_ok(ckit_sim_pause(kit, "A"));
    run(20);
    cr_expect_eq(a->cancels, 0);
    expect_text(doing(b), "dig");
    assert_ok(ckit_sim_resume(kit, "A"));
    run(0.0001);
    expect_text(doing(a), "");
    settle();
}

Test(hosts, a_short_pause_loses_nothing)
{
    dig_at_a((ckit_act_options){0});
    assert_ok(ckit_sim_pause(kit, "mid"));
    run(1);
    assert_ok(ckit_sim_resume(kit, "mid"));
    settle();
    cr_expect(a->starts == 1 && a->cancels == 0);
}

Test(hosts, an_agent_that_is_cut_off_keeps_its_own_goals)
{
    goal(mid, "dig", 0);
    cut("top", "mid");
    run(100);
    cr_expect(a->starts == 1 && a->cancels == 0);
}

Test(hosts, silence_is_not_absence_until_the_member_is_gone)
{
    struct heard *fires = watch(top, "fire(?x)"), *calm = watch(top, "not smoke");

    tell(a, "fire(hut)", "true");
    settle();
    cr_expect_eq(calm->truth, CKIT_TRUE);
    assert_ok(ckit_sim_crash(kit, "A"));
    run(10);
    cr_expect_eq(fires->truth, CKIT_TRUE);
    expect_text(fires->missing, "[A]");
    cr_expect_eq(calm->truth, CKIT_UNKNOWN);
    run(25);
    expect_text(fires->removed, "fire(hut)=true");
    cr_expect_eq(calm->truth, CKIT_TRUE);
    cr_expect_not(ckit_agent_is_here(ckit_agent_find(kit, "A")));
    settle();
}

Test(hosts, a_link_that_returns_corrects_the_cache_with_removals)
{
    struct heard *fires = watch(top, "fire(?x)");

    tell(a, "fire(hut)", "true");
    tell(a, "fire(barn)", "true");
    settle();
    cut("top", "mid");
    run(5);
    tell(a, "fire(hut)", NULL);
    tell(a, "fire(shed)", "true");
    run(5);
    heal("top", "mid");
    settle();
    expect_text(fires->added, "fire(shed)=true");
    expect_text(fires->removed, "fire(hut)=true");
    expect_text(fires->missing, "");
}

Test(hosts, a_slow_link_skips_states_in_bounded_memory_and_ends_with_the_last)
{
    struct heard *level = watch(top, "level"), *torn = watch(top, "level = ?n and copy != ?n");
    size_t most = 0;

    settle();
    assert_ok(ckit_sim_set_quality(kit, "top", "B", &(ckit_link_quality){.bandwidth = 9600}));

    size_t before = ckit_memory_used(kit);
    for (int i = 1; i <= 100000; i++) {
        const ckit_term *value = ckit_int(kit, i);
        assert_ok(ckit_update(b->role, 2,
                              (ckit_change[]){{.key = ckit_string(kit, "level"), .value = value},
                                              {.key = ckit_string(kit, "copy"), .value = value}}));
        run(0.0001);
        most = ckit_memory_used(kit) > most ? ckit_memory_used(kit) : most;
    }
    settle();
    expect_text(level->added, "level=100000");
    cr_expect_lt(level->answers, 5000);
    cr_expect_eq(torn->answers, 1);
    cr_expect_lt(most - before, 100000);
}

static void count_facts(ckit_role *role, const ckit_answer *answer, void *count)
{
    (void)role;
    *(size_t *)count = answer->missing ? 0 : answer->count;
}

Test(hosts, an_answer_of_many_packets_arrives_whole_through_loss)
{
    size_t count = 0;

    for (int i = 0; i < 3000; i++)
        assert_ok(ckit_tell(b->role, term("rock(%d)", i), ckit_int(kit, i)));
    assert_ok(ckit_sim_set_quality(
        kit, NULL, NULL,
        &(ckit_link_quality){.loss = 0.2, .repeat = 0.1, .jitter = CKIT_MILLISECONDS(5)}));
    cr_assert(ckit_ask(top->role, term("rock(_)"), NULL, count_facts, &count));
    run(5);
    cr_expect_eq(count, 3000);
}

static void follow_facts(ckit_role *role, const ckit_answer *answer, void *context)
{
    size_t *counts = context; /* of the facts so far, and of those when nobody was last missing */

    (void)role;
    counts[0] += answer->count;
    if (!answer->missing) {
        cr_expect(counts[0] == 0 || counts[0] == 65, "only %zu facts", counts[0]);
        counts[1] = counts[0];
    }
}

Test(hosts, a_step_that_is_longer_than_a_message_reaches_its_watcher)
{
    char *text = memset(allocate(CKIT_MAX_TERM_TEXT + 1), 'x', CKIT_MAX_TERM_TEXT);
    ckit_change changes[65];
    size_t counts[2] = {0};

    cr_assert(ckit_watch(top->role, term("scan(?n)"), NULL, follow_facts, counts));
    settle();

    const ckit_term *scan = ckit_string(kit, text);
    for (size_t i = 0; i < COUNT_OF(changes); i++)
        changes[i] = (ckit_change){.key = term("scan(%zu)", i), .value = scan};
    assert_ok(ckit_update(b->role, COUNT_OF(changes), changes));
    settle();
    cr_expect_eq(counts[1], COUNT_OF(changes));
}

Test(hosts, a_full_queue_refuses_with_busy_until_it_has_drained)
{
    int accepted = 0;

    settle();
    while (ckit_send(top->role, "mid", ckit_int(kit, accepted)) == CKIT_OK)
        accepted++;
    cr_expect_eq(ckit_last_error(kit)->status, CKIT_BUSY);
    cr_expect_eq(accepted, 16384);
    cr_expect_not(ckit_act(top->role, term("dig"), NULL, NULL, NULL));
    cr_expect_eq(ckit_last_error(kit)->status, CKIT_BUSY);
    settle();
    cr_expect(ckit_act(top->role, term("dig"), NULL, NULL, NULL));
}

static void note_price(ckit_role *role, const ckit_actuator *actuators, size_t count, void *price)
{
    (void)role;
    *(double *)price = count == 1 ? actuators[0].candidate.price : -1;
}

Test(hosts, actuators_are_priced_across_hosts)
{
    double price = 0;

    a->price = 7;
    offer(a, "dig", (ckit_offer_options){.pricing = CKIT_PRICE_ASK});
    settle();
    cr_assert(ckit_actuators(top->role, term("dig"), NULL, note_price, &price));
    settle();
    cr_expect_eq(price, 7);
}

static uint64_t sent(const char *kind)
{
    const char *name;

    for (size_t i = 0;; i++) {
        uint64_t count = ckit_messages(kit, i, &name);
        if (strcmp(name, kind) == 0)
            return count;
    }
}

Test(hosts, heartbeats_go_between_pairs_of_hosts_and_are_all_that_a_calm_kit_sends)
{
    for (int i = 0; i < 20; i++) {
        ckit_agent *extra =
            ckit_agent_create(kit, ckit_name(term("X%d", i)), &(ckit_agent_options){.host = "B"});
        assert_ok(ckit_add_member(top->agent, extra));
    }
    watch(top, "fire");
    settle();
    run(1);
    new_messages();

    uint64_t before = sent("heartbeat");
    run(60);
    cr_expect_eq(new_messages(), sent("heartbeat") - before);
    cr_expect_eq(sent("heartbeat") - before, 3 * 2 * 100); /* pairs, directions, and 0.6 s each */
}

Test(hosts, only_the_links_that_are_set_carry_packets_and_a_dead_relay_carries_none)
{
    assert_ok(ckit_sim_set_latency(kit, CKIT_FOREVER, 0));
    assert_ok(ckit_sim_set_link(kit, "top", "B", CKIT_MILLISECONDS(10)));
    assert_ok(ckit_sim_set_link(kit, "B", "mid", CKIT_MILLISECONDS(20)));
    assert_ok(ckit_sim_set_link(kit, "mid", "A", CKIT_MILLISECONDS(40)));
    tell(a, "depth", "3");
    settle();

    double asked_at = now();
    double answered_at = ask(top, "depth")->at;
    cr_expect_float_eq(answered_at - asked_at, 0.140, 0.001);
    assert_ok(ckit_sim_crash(kit, "B"));
    run(4);
    expect_text(ask(top, "depth")->missing, "[B, mid]");
}

Test(perfect_network, refuses_faults, .init = begin, .fini = end)
{
    cr_expect_eq(ckit_sim_crash(kit, "A"), CKIT_INVALID);
    cr_expect(strstr(ckit_last_error(kit)->message, "without a `lease`"));
}
