/* Borrowing from a peer, the lender's priority, and the coordinator's last word. */
#include "drill.h"

DRILL_SUITE(lending);

static const char plans[] = "plan dig(?hole)\n"
                            "  role digger needs spade(?digger)\n"
                            "  digger: shovel(?hole)\n"
                            "end\n";

/* East has a member with no spade, and West has one with. */
static void start(const char *script)
{
    drill_start(
        plans,
        text_of("agents:\n"
                "  chief: {members: [East, West, North]}\n"
                "  East: {members: [E], teamwork: &dial {plans: cleanup.plans, patience: 2m,\n"
                "         commitment: weak, borrows_from: [North, West]}}\n"
                "  North: {teamwork: *dial}\n"
                "  West: {members: [W], teamwork: {plans: cleanup.plans}}\n"
                "  E: &hand {teamwork: {}, actions: {shovel: {takes: 20s}, guard: {takes: 30s}}}\n"
                "  W: {<<: *hand, facts: [spade(W)]}\n"
                "script:\n%s",
                script));
}

#define EAST_DIGS "  - {at: 1s, agent: East, do: dig(a), priority: 9}\n"

Test(lending, a_peer_lends_and_gets_its_member_back)
{
    start(EAST_DIGS);
    run_until(5);
    assert_text(facts_at("chief", "lent(_, _, _)"), "lent(W, West, East) = true");
    assert_text(facts_at("chief", "committed(_, _, _)"),
                "committed(W, East, dig(a)) = [shovel(a)]");
    run_out();
    assert_order("W joins East", "W ends shovel(a) done",
                 "East got play(W, digger, East, dig(a)) done");
    assert_has(drill.log, "W leaves East");
    assert_has(drill.log, "East got dig(a) done");
    assert_text(facts_at("chief", "lent(_, _, _)"), "");
}

Test(lending, its_own_member_is_used_before_any_is_borrowed)
{
    start("  - {at: 0s, agent: E, tell: spade(E)}\n" EAST_DIGS);
    assert_has(run_out(), "E ends shovel(a) done");
    assert_lacks(drill.log, "joins");
}

Test(lending, a_member_with_work_at_home_is_lent_only_afterwards)
{
    start("  - {at: 0s, agent: West, do: guard, priority: -5}\n" EAST_DIGS);
    run_out();
    assert_order("W ends guard done", "W joins East", "East got dig(a) done");
}

Test(lending, the_lenders_own_plan_takes_it_back_at_any_priority)
{
    start(EAST_DIGS "  - {at: 5s, agent: West, do: dig(b), priority: -5}\n");
    run_out();
    cr_assert_eq(time_of("W starts shovel(b)"), 5);
    cr_assert_eq(time_of("W leaves East"), 5);
    assert_has(drill.log, "West got dig(b) done");
    assert_has(drill.log, "East got dig(a) failed: W dropped the role digger: ");
}

Test(lending, the_lenders_plain_work_takes_it_back_too_and_a_member_steps_in)
{
    start(EAST_DIGS "  - {at: 4s, agent: E, tell: spade(E)}\n"
                    "  - {at: 5s, agent: West, do: guard}\n");
    run_out();
    cr_assert_eq(time_of("W starts guard"), 5);
    assert_order("E volunteered", "E ends shovel(a) done", "East got dig(a) done");
}

Test(lending, a_borrower_cannot_use_a_loan_for_its_other_work)
{
    start(EAST_DIGS "  - {at: 5s, agent: East, do: dig(b), priority: 20}\n");
    run_out();
    assert_order("W ends shovel(a) done", "W leaves East", "W joins East", "W ends shovel(b) done");
}

Test(lending, two_borrowers_of_one_member_take_turns)
{
    start(EAST_DIGS "  - {at: 1s, agent: North, do: dig(b)}\n");
    run_out();
    assert_has(drill.log, "East got dig(a) done");
    assert_has(drill.log, "North got dig(b) done");
    assert_lacks(drill.log, "cancelled");
}

Test(lending, the_coordinators_task_displaces_a_loan)
{
    start(EAST_DIGS "  - {at: 5s, agent: chief, do: dig(c), actuator: West}\n");
    run_out();
    cr_assert_eq(time_of("W starts shovel(c)"), 5);
    assert_has(drill.log, "chief got dig(c) done");
}

Test(lending, the_coordinator_overrules_the_lender_until_it_cancels)
{
    start("  - {at: 0s, agent: West, do: dig(b), priority: 50, retry: 1s}\n" EAST_DIGS
          "  - {at: 5s, agent: chief, do: 'lend(West, W, East)'}\n"
          "  - {at: 50s, agent: chief, cancel: lend}\n");
    run_out();
    assert_order("W starts shovel(b)", "W leaves West", "W ends shovel(a) done", "W joins West",
                 "West got dig(b) done");
    cr_assert_eq(time_of("W leaves West"), 5);
    cr_assert_eq(time_of("W joins West"), 50);
}

Test(lending, the_coordinator_overrules_the_borrower)
{
    start(EAST_DIGS "  - {at: 5s, agent: chief, do: 'lend(West, W, West)'}\n"
                    "  - {at: 6s, agent: East, do: dig(b)}\n");
    run_out();
    cr_assert_eq(time_of("W leaves East"), 5);
    cr_assert_eq(count_lines("W joins East"), 1);
    assert_has(drill.log, "East got dig(b) failed: the roles of the plan dig cannot be filled");
}

Test(lending, an_order_that_cannot_be_followed_fails_and_moves_nobody)
{
    start("  - {at: 1s, agent: chief, do: 'lend(West, E, North)'}\n"
          "  - {at: 2s, agent: chief, do: 'lend(West, nobody, East)'}\n"
          "  - {at: 3s, agent: chief, do: 'lend(West, W, nowhere)'}\n"
          "  - {at: 4s, agent: chief, do: 'lend(West, chief, East)'}\n"
          "  - {at: 9s, agent: West, do: dig(b)}\n");
    run_out();
    cr_assert_eq(count_lines("chief got lend("), 4, "%s", drill.log);
    assert_lacks(drill.log, "E leaves");
    assert_has(drill.log, "West got dig(b) done");
}
