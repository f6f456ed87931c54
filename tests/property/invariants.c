/* Random organisations keep the six invariants. */
#include "seeds.h"

#include <criterion/criterion.h>

static struct tally total;

static void play_and_count(struct scenario *scenario, uint64_t seed)
{
    (void)seed;
    play(scenario);
    total.preemptions += scenario->tally.preemptions;
    total.team_changes += scenario->tally.team_changes;
    total.refusals += scenario->tally.refusals;
    total.losses += scenario->tally.losses;
    total.desires_taken += scenario->tally.desires_taken;
    total.served += scenario->tally.served;
    total.answers_compared += scenario->tally.answers_compared;
    total.contacts_lost += scenario->tally.contacts_lost;
    total.members_gone += scenario->tally.members_gone;
    total.letters_taken += scenario->tally.letters_taken;
    total.letters_returned += scenario->tally.letters_returned;
}

Test(invariants, hold_through_storms)
{
    if (!for_each_seed(500, play_and_count))
        return;
    cr_expect_geq(total.preemptions, 100);
    cr_expect_geq(total.team_changes, 100);
    cr_expect_geq(total.refusals, 100);
    cr_expect_geq(total.losses, 20);
    cr_expect_geq(total.desires_taken, 20);
    cr_expect_geq(total.served, 100);
    cr_expect_geq(total.answers_compared, 100);
}

static void play_crowded(struct scenario *scenario, uint64_t seed)
{
    scenario->crowded = true;
    scenario->features = (scenario->features | WORK | TEAMS) & ~(unsigned)KNOWLEDGE;
    play_and_count(scenario, seed);
}

Test(invariants, survive_a_crowd)
{
    if (!for_each_seed(500, play_crowded))
        return;
    cr_expect_geq(total.preemptions, 1000);
    cr_expect_geq(total.team_changes, 1000);
    cr_expect_geq(total.refusals, 1000);
}

Test(faults, break_no_invariant)
{
    if (!for_each_fallible_seed(200, play_and_count))
        return;
    cr_expect_geq(total.contacts_lost, 1000);
    cr_expect_geq(total.members_gone, 100);
    cr_expect_geq(total.losses, 100);
    cr_expect_geq(total.preemptions, 20);
    cr_expect_geq(total.answers_compared, 50);
    cr_expect_geq(total.letters_taken, 100);
    cr_expect_geq(total.letters_returned, 50);
}

Test(faults, break_none_in_a_crowd)
{
    if (for_each_fallible_seed(100, play_crowded))
        cr_expect_geq(total.losses, 100);
}

/* Both kits are alive at once, so that an order that depends on addresses differs between them. */
static void play_twice(struct scenario *scenario, uint64_t seed)
{
    struct scenario *again = scenario_create(seed, has(scenario, FALLIBLE), false);

    play(scenario);
    play(again);
    if (again->tally.digest != scenario->tally.digest)
        fail(scenario, "a second run gives other events");
    if (scenario->tally.digest == total.digest)
        fail(scenario, "the seed before gave the same events");
    total.digest = scenario->tally.digest;
    scenario_destroy(again);
}

Test(invariants, the_same_seed_gives_the_same_events)
{
    for_each_seed(60, play_twice);
}

Test(faults, repeat_with_the_seed)
{
    for_each_fallible_seed(10, play_twice);
}
