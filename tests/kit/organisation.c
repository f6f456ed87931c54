/* Agents and roles that come and go, and joins that race. */
#include "fixture.h"

#include <stdio.h>
#include <string.h>

TestSuite(organisation, .init = begin, .fini = end);

struct joining {
    int calls;
    ckit_error error;
};

static void on_joined(ckit *owner, const ckit_error *error, void *context)
{
    struct joining *joining = context;

    (void)owner;
    joining->calls++;
    if (error)
        joining->error = *error;
}

/* A join may be refused at once or later; either way the record has the error. */
static struct joining *join(const struct body *member, const char *group)
{
    struct joining *joining = allocate(sizeof *joining);

    if (ckit_join(member->agent, group, NULL, on_joined, joining) != CKIT_OK)
        on_joined(kit, ckit_last_error(kit), joining);
    return joining;
}

Test(organisation, names_are_unique_text_in_any_script)
{
    struct body *robot = agent("ロボット 1", NULL);

    cr_expect_eq(ckit_agent_find(kit, "ロボット 1"), robot->agent);
    cr_expect_null(ckit_agent_find(kit, "nobody"));
    expect_text(ckit_agent_name(robot->agent), "ロボット 1");
    expect_text(ckit_role_name(robot->role), "ロボット 1");
    cr_expect(ckit_role_agent(robot->role) == robot->agent && ckit_agent_kit(robot->agent) == kit);
    cr_expect_null(ckit_agent_create(kit, "ロボット 1", NULL));
    cr_expect_eq(ckit_last_error(kit)->status, CKIT_EXISTS);
    cr_expect_null(ckit_role_create(robot->agent, NULL));
    cr_expect_eq(ckit_last_error(kit)->status, CKIT_EXISTS);
    cr_expect(!ckit_agent_create(kit, "", NULL) && !ckit_agent_create(kit, "\xff", NULL));
}

Test(organisation, adding_a_member_refuses_a_cycle_with_its_path)
{
    struct body *top = agent("army", NULL), *middle = agent("company", top);
    struct body *bottom = agent("squad", middle);
    const char *message = ckit_last_error(kit)->message;

    cr_expect_eq(ckit_add_member(bottom->agent, top->agent), CKIT_CYCLE);
    cr_expect(strstr(message, "army") && strstr(message, "company") && strstr(message, "squad"));
    cr_expect_eq(ckit_add_member(top->agent, top->agent), CKIT_CYCLE);
    cr_expect_eq(ckit_add_member(top->agent, middle->agent), CKIT_EXISTS);
    assert_ok(ckit_add_member(top->agent, bottom->agent));
}

Test(organisation, a_join_that_cannot_be_is_refused_with_its_cause)
{
    struct body *top = agent("army", NULL), *middle = agent("company", top);
    struct joining *cycle, *again, *unknown;

    agent("squad", middle);
    cycle = join(top, "squad");
    again = join(middle, "army");
    unknown = join(middle, "navy");
    settle();
    cr_expect(cycle->calls == 1 && cycle->error.status == CKIT_CYCLE);
    cr_expect_not_null(strstr(cycle->error.message, "company"), "%s", cycle->error.message);
    cr_expect(again->calls == 1 && again->error.status == CKIT_EXISTS);
    cr_expect(unknown->calls == 1 && unknown->error.status == CKIT_NOT_FOUND);
}

static void race_around_a_ring(size_t size, double stagger)
{
    struct body *ring[5];
    struct joining *joins[5];
    size_t refused = 0;

    assert_ok(ckit_sim_set_latency(kit, CKIT_MILLISECONDS(1), CKIT_MILLISECONDS(3)));
    for (size_t i = 0; i < size; i++)
        ring[i] = agent((char[]){(char)('A' + i), '\0'}, NULL);
    for (size_t i = 0; i < size; i++) {
        joins[i] = join(ring[i], ckit_agent_name(ring[(i + 1) % size]->agent));
        if (stagger > 0)
            run(stagger);
    }
    settle();
    for (size_t i = 0; i < size; i++) {
        cr_assert_eq(joins[i]->calls, 1);
        cr_assert(joins[i]->error.status == CKIT_OK || joins[i]->error.status == CKIT_CYCLE);
        refused += joins[i]->error.status == CKIT_CYCLE;
    }
    cr_expect(refused >= 1 && refused < size, "%zu of %zu refused", refused, size);
}

Test(organisation, joins_that_race_never_close_a_cycle_and_do_not_all_lose)
{
    for (size_t size = 2; size <= 5; size++) {
        for (int stagger = 0; stagger < 10; stagger++) {
            race_around_a_ring(size, 0.0007 * stagger);
            end();
            begin();
        }
    }
}

Test(organisation, a_joiner_takes_waiting_work)
{
    struct body *top = agent("top", NULL), *newcomer = worker("N", NULL, "dig");
    struct joining *joining;

    agent("G", top);
    goal(top, "dig", 0);
    settle();
    joining = join(newcomer, "G");
    cr_expect_eq(joining->calls, 0);
    settle();
    cr_expect(joining->calls == 1 && joining->error.status == CKIT_OK);
    expect_text(doing(newcomer), "dig");
}

Test(organisation, leaving_gives_up_a_join_and_joining_again_works)
{
    struct body *group = agent("G", NULL), *member = agent("A", NULL);
    struct joining *first = join(member, "G");

    tell(member, "here", "true");
    assert_ok(ckit_leave(member->agent, "G"));
    settle();
    cr_expect(first->calls == 1 && first->error.status != CKIT_OK);
    cr_expect_eq(ask(group, "here")->truth, CKIT_FALSE);
    cr_expect_eq(ckit_leave(member->agent, "G"), CKIT_NOT_FOUND);
    join(member, "G");
    settle();
    assert_ok(ckit_leave(member->agent, "G"));
    join(member, "G");
    settle();
    cr_expect_eq(ask(group, "here")->truth, CKIT_TRUE);
}

Test(organisation, a_leavers_work_is_placed_again_once_it_has_stopped)
{
    struct body *group = agent("G", NULL);
    struct body *a = worker("A", group, "dig"), *b = worker("B", group, "dig");
    struct body *own = role(a->agent, "own", 0);

    a->stops_in = 2;
    offer(own, "hum", (ckit_offer_options){0});
    goal(own, "hum", 0);
    act(group, "dig", 0);
    run(10);
    assert_ok(ckit_leave(a->agent, "G"));
    settle();
    expect_text(doing(b), "dig");
    cr_expect_float_eq(b->started_at, 12, 0.1);
    expect_text(doing(own), "hum");
}

Test(organisation, a_dissolved_groups_work_stops_and_is_placed_again)
{
    struct body *top = agent("top", NULL), *group = agent("G", top);
    struct body *a = worker("A", group, "dig"), *b = worker("B", agent("H", top), "dig");

    a->stops_in = 2;
    goal(top, "dig", 0);
    run(10);
    ckit_agent_destroy(group->agent);
    cr_expect_null(ckit_agent_find(kit, "G"));
    agent("G", top);
    settle();
    expect_text(doing(b), "dig");
    cr_expect(a->cancels == 1 && b->started_at >= a->ended_at && group->destroyed == 1);
}

Test(organisation, a_destroyed_role_takes_its_facts_offers_and_requests_with_it)
{
    struct body *group = agent("G", NULL), *a = worker("A", group, "dig");
    struct body *crew = worker("crew", a, "haul");
    struct wish *held = act(group, "dig", 0), *own = act(a, "haul", 0), *late;
    struct heard *heard = watch(group, "here");

    tell(a, "here", "true");
    settle();
    ckit_role_destroy(a->role);
    settle();
    late = act(group, "dig", 0);
    settle();
    expect_text(held->outcome, "lost");
    expect_text(late->outcome, "refused");
    expect_text(heard->removed, "here=true");
    cr_expect(own->reports == 0 && crew->cancels == 1 && a->destroyed == 1);
}

Test(organisation, a_chain_a_thousand_deep_answers_and_works)
{
    struct body *top = agent("top", NULL), *last = top;
    struct wish *wish;

    assert_ok(ckit_sim_set_latency(kit, CKIT_MILLISECONDS(0.1), 0));
    for (int i = 0; i < 1000; i++) {
        char name[16];

        snprintf(name, sizeof name, "L%d", i);
        last = agent(name, last);
    }
    last->takes = 1;
    offer(last, "dig", (ckit_offer_options){0});
    tell(last, "depth", "1000");
    wish = act(top, "dig", 0);
    expect_text(ask(top, "depth")->added, "depth=1000");
    settle();
    expect_text(wish->by, "[L999]");
}

Test(organisation, a_group_that_is_made_again_can_have_its_old_members_at_once)
{
    struct body *old = agent("G", NULL), *a = worker("A", old, "dig"), *b = worker("B", old, "dig");

    goal(old, "dig", 0);
    run(1);
    ckit_agent_destroy(old->agent);

    struct body *group = agent("G", NULL);
    assert_ok(ckit_add_member(group->agent, a->agent));
    assert_ok(ckit_join(b->agent, "G", NULL, NULL, NULL));
    cr_expect_eq(ckit_add_member(group->agent, a->agent), CKIT_EXISTS);
    goal(group, "dig(1)", 0);
    goal(group, "dig(2)", 0);
    settle();
    expect_text(doing(a), "dig(1)");
    expect_text(doing(b), "dig(2)");
}

static bool note_message(ckit_role *role, const char *from, const ckit_term *content, void *log)
{
    (void)from;
    append(log, " ", "%s:%s", ckit_role_name(role), ckit_text(kit, content));
    return true;
}

Test(organisation, a_message_that_a_role_claims_reaches_no_other)
{
    static const ckit_role_table open = {.size = sizeof open, .message = note_message};
    struct body *sender = agent("S", NULL), *receiver = agent("R", NULL);
    char *log = allocate(TEXT_SIZE);

    ckit_role_create(receiver->agent,
                     &(ckit_role_options){.name = "a", .table = &open, .context = log, .slots = 1});
    ckit_role *claimer = ckit_role_create(
        receiver->agent,
        &(ckit_role_options){.name = "b", .table = &open, .context = log, .claims = "x"});
    assert_ok(ckit_send(sender->role, "R", term("x(1)")));
    assert_ok(ckit_send(sender->role, "R", term("7")));
    settle();
    ckit_role_destroy(claimer);
    assert_ok(ckit_send(sender->role, "R", term("x(2)")));
    settle();
    expect_text(log, "b:x(1) a:7 b:7 a:x(2)");
}
