/* Each check of invariants 1 to 4 passes a right history, and fails one that is a step from it. */
#include "feed.h"

/* G leads A and B, which offer `dig`. */
static void set_up(void)
{
    feed_begin();
    agent("G", NULL);
    agent("A", "G");
    agent("B", "G");
    FEED(OFFER, .agent = "A", .role = "A", .term = term("dig"));
    FEED(OFFER, .agent = "B", .role = "B", .term = term("dig"));
}

TestSuite(work, .init = set_up, .fini = feed_end);

struct work {
    ckit_id id, placement;
    const char *task, *actuator;
    int32_t priority;
    uint32_t flags;
};

static const struct work first = {.id = 1, .placement = 1, .task = "dig(1)"};
static const struct work second = {.id = 2, .placement = 2, .task = "dig(2)"};

#define ABOUT(w) .work = (w).id, .term = term((w).task), .priority = (w).priority

static void want(struct work work)
{
    FEED(WANTED, ABOUT(work), .agent = "G", .role = "G", .name = work.actuator,
         .flags = CKIT_FLAG_OWNED | CKIT_FLAG_GOAL | work.flags);
    FEED(WAITING, ABOUT(work), .agent = "G", .reason = "busy");
}

/* G instructs the member as `id`, and the member its role as `id + 1`. */
static void instruct(struct work work, const char *member, ckit_id id)
{
    FEED(ISSUED, ABOUT(work), .agent = "G", .peer = member, .id = id);
    FEED(ISSUED, ABOUT(work), .agent = member, .peer = member, .id = id + 1, .parent = id,
         .flags = CKIT_FLAG_TO_ROLE);
}

static void start(struct work work, const char *member, ckit_id id)
{
    instruct(work, member, id);
    FEED(ACTION, ABOUT(work), .agent = member, .role = member, .id = id + 1,
         .placement = work.placement);
}

static void report(struct work work, const char *member, ckit_id id, ckit_outcome outcome)
{
    FEED(REPORTED, ABOUT(work), .agent = member, .id = id + 1, .outcome = outcome);
    FEED(REPORTED, ABOUT(work), .agent = "G", .id = id, .outcome = outcome);
}

static void finish(struct work work, const char *member, ckit_id id, ckit_outcome outcome)
{
    FEED(ACTION_ENDED, ABOUT(work), .agent = member, .role = member, .id = id + 1,
         .outcome = outcome);
    report(work, member, id, outcome);
}

static void end(struct work work)
{
    FEED(ENDED, ABOUT(work), .agent = "G", .flags = CKIT_FLAG_OWNED);
}

static void team(const char *group, const char *task, uint32_t min, uint32_t max)
{
    FEED(TEAM, .agent = group, .term = term(task), .team = {min, max});
}

static struct work afresh(struct work work)
{
    work.placement += 100;
    return work;
}

Test(work, a_whole_history_passes)
{
    want(first);
    start(first, "A", 10);
    expect_calm(NULL);
    finish(first, "A", 10, CKIT_DONE);
    end(first);
    expect_calm(NULL);
}

Test(work, a_second_action_in_one_slot_fails)
{
    want(first);
    want(second);
    start(first, "A", 10);
    start(second, "A", 20);
    expect_fault("invariant 1: A");
    expect_calm("invariant 1: A");
}

Test(work, a_lost_action_keeps_its_slot)
{
    want(first);
    want(second);
    start(first, "A", 10);
    report(first, "A", 10, CKIT_LOST);
    start(second, "A", 20);
    expect_fault("invariant 1: A");
}

Test(work, two_placements_at_once_fail)
{
    want(first);
    start(first, "A", 10);
    start(afresh(first), "B", 20);
    expect_fault("another placement still runs");
}

Test(work, lost_work_may_be_placed_again)
{
    want(first);
    start(first, "A", 10);
    report(first, "A", 10, CKIT_LOST);
    start(afresh(first), "B", 20);
    expect_calm(NULL);
}

Test(work, a_replacement_that_starts_too_soon_fails)
{
    want(first);
    start(first, "A", 10);
    start(first, "B", 20);
    expect_fault("invariant 2: B is one more than its group may use");
}

Test(work, an_agent_that_counts_twice_fails)
{
    FEED(ROLE, .agent = "A", .role = "A", .number = 2);
    team("G", "dig", 2, 2);
    want(first);
    start(first, "A", 10);
    start(first, "A", 20);
    expect_fault("invariant 2: A counts twice");
}

Test(work, a_second_report_fails)
{
    want(first);
    start(first, "A", 10);
    finish(first, "A", 10, CKIT_DONE);
    expect_fault(NULL);
    FEED(REPORTED, ABOUT(first), .agent = "G", .id = 10);
    expect_fault("invariant 3: G gets a second report");
}

Test(work, a_report_at_another_agent_fails)
{
    want(first);
    start(first, "A", 10);
    FEED(REPORTED, ABOUT(first), .agent = "B", .id = 10);
    expect_fault("invariant 3: B gets another issuer's report");
}

Test(work, a_second_end_at_the_owner_fails)
{
    want(first);
    end(first);
    end(first);
    expect_fault("invariant 3: G ends twice");
}

Test(work, an_action_with_no_instruction_fails)
{
    FEED(ACTION, ABOUT(first), .agent = "A", .role = "A", .id = 10);
    expect_fault("invariant 3: A begins, with no instruction");
}

Test(work, a_report_that_is_owed_fails_once_calm)
{
    want(first);
    start(first, "A", 10);
    FEED(STOPPING, ABOUT(first), .agent = "A", .role = "A", .id = 11);
    expect_calm("invariant 3: A is still stopping");
    FEED(ACTION_ENDED, ABOUT(first), .agent = "A", .role = "A", .id = 11);
    expect_calm("invariant 3: A is not doing");
    expect_fault(NULL);
}

Test(work, a_leaver_that_works_on_fails)
{
    want(first);
    start(first, "A", 10);
    FEED(LEFT, .agent = "A", .peer = "G");
    expect_calm("invariant 3: A has parted from the issuer");
}

Test(work, an_action_that_nobody_wants_fails)
{
    want(first);
    start(first, "A", 10);
    end(first);
    expect_calm("invariant 4: A is doing dig(1)");
}

Test(work, an_action_that_outlives_what_it_serves_fails)
{
    FEED(WANTED, ABOUT(first), .agent = "G", .role = "G", .parent = 99, .flags = CKIT_FLAG_OWNED);
    start(first, "A", 10);
    expect_calm("for an instruction that is over");
}

Test(work, waiting_beside_an_idle_member_fails_unless_it_rests)
{
    want(first);
    expect_calm("invariant 4: G could place");
    FEED(WAITING, ABOUT(first), .agent = "G", .reason = "resting after a failure");
    expect_calm(NULL);
}

Test(work, waiting_with_no_reason_given_fails)
{
    FEED(WANTED, .agent = "G", .role = "G", .work = 1, .term = term("fly"),
         .flags = CKIT_FLAG_OWNED);
    expect_calm("does not say why");
}

Test(work, only_a_strictly_higher_priority_must_displace)
{
    FEED(WITHDRAWN, .agent = "B", .role = "B", .term = term("dig"));
    want(first);
    start(first, "A", 10);
    want(second);
    expect_calm(NULL);
    want((struct work){.id = 3, .task = "dig(3)", .priority = 1});
    expect_calm("could place, but keeps waiting, dig(3)");
}

Test(work, a_named_actuator_is_the_only_one_that_counts)
{
    want(first);
    start(first, "A", 10);
    want((struct work){.id = 2, .task = "dig(2)", .actuator = "A"});
    expect_calm(NULL);
    want((struct work){.id = 3, .task = "dig(3)", .actuator = "B"});
    expect_calm("could place, but keeps waiting, dig(3)");
}

Test(work, a_desire_that_a_superior_could_place_fails)
{
    FEED(WANTED, ABOUT(first), .agent = "A", .role = "A",
         .flags = CKIT_FLAG_OWNED | CKIT_FLAG_DESIRE);
    expect_calm("invariant 4: A could place");
}

Test(work, a_goal_that_stays_away_from_the_one_it_prefers_fails)
{
    struct work goal = {.id = 1, .task = "dig(1)", .actuator = "B", .flags = CKIT_FLAG_PREFER};

    want(goal);
    start(goal, "A", 10);
    expect_calm("has not moved back");
}

Test(work, a_team_below_its_minimum_fails_unless_the_rest_are_done)
{
    team("G", "dig", 2, 2);
    want(first);
    start(first, "A", 10);
    expect_calm("below its minimum");
    start(first, "B", 20);
    finish(first, "B", 20, CKIT_DONE);
    expect_calm(NULL);
}

Test(work, a_team_below_its_maximum_beside_an_idle_member_fails)
{
    team("G", "dig", 1, CKIT_ALL);
    want(first);
    start(first, "A", 10);
    expect_calm("leaves an idle member out");
    start(first, "B", 20);
    expect_calm(NULL);
}

Test(work, waiting_beside_a_member_that_its_team_can_spare_fails)
{
    team("G", "dig", 1, CKIT_ALL);
    FEED(OFFER, .agent = "B", .role = "B", .term = term("haul(_)"));
    want(first);
    start(first, "A", 10);
    start(first, "B", 20);
    want((struct work){.id = 2, .task = "haul(sand)", .priority = -5});
    expect_calm("could place, but keeps waiting, haul(sand)");
}

Test(work, a_shared_member_is_not_counted_twice_toward_a_team)
{
    agent("C", "A");
    FEED(JOINED, .agent = "C", .peer = "B");
    FEED(OFFER, .agent = "C", .role = "C", .term = term("haul"));
    team("G", "haul", 2, 2);
    want((struct work){.id = 1, .task = "haul"});
    expect_calm(NULL);
    team("G", "haul", 1, 1);
    expect_calm("could place");
}

Test(work, a_cycle_fails)
{
    FEED(JOINED, .agent = "G", .peer = "A");
    expect_fault("closes a cycle");
}
