/* Names come and go, and leave nothing behind. The mission repeats itself every twelve beats, so
 * the kit must be no larger at the end of one such period than at the end of an earlier one. */
#include "churn.h"
#include "meter.h"

#include <criterion/criterion.h>

/* The kit remembers a question for ten minutes, which the warm-up must outlast. */
#define BEAT CKIT_SECONDS(60)
enum { PERIOD_BEATS = 12, WARM_BEATS = 2 * PERIOD_BEATS, MEASURED_BEATS = 2 * PERIOD_BEATS };

/* Less than the smallest object for each party; ids and times get longer in packets and names. */
enum { SLACK_BYTES = MEASURED_BEATS * CHURN_ZONES * 8 };

/* Without the sanitizers the kit allocates by the slab, and a busier beat can take a few more. */
enum { SLAB_SLACK_BYTES = SANITIZED ? 0 : 256 << 10 };

static void expect_flat(bool roaming, ckit_time lease, const ckit_link_quality *quality)
{
    static struct churn churn;
    struct meter meter = {0};
    ckit_allocator allocator = meter_allocator(&meter);
    ckit *kit =
        ckit_sim_create(&(ckit_sim_options){.kit = {.allocator = &allocator, .lease = lease}});

    churn = (struct churn){.kit = kit, .beat = BEAT, .roaming = roaming};
    cr_assert(!quality || ckit_sim_set_quality(kit, NULL, NULL, quality) == CKIT_OK);
    churn_start(&churn);
    cr_assert_eq(ckit_run(kit, WARM_BEATS * BEAT - 1), CKIT_OK);

    size_t warm_bytes = meter.live_bytes, warm_used = ckit_memory_used(kit);

    churn.tally = (struct tally){0};
    cr_assert_eq(ckit_run(kit, (WARM_BEATS + MEASURED_BEATS) * BEAT - 1), CKIT_OK);
    cr_expect_leq(meter.live_bytes, warm_bytes + SLACK_BYTES + SLAB_SLACK_BYTES, "%zu, then %zu",
                  warm_bytes, meter.live_bytes);
    cr_expect_leq(ckit_memory_used(kit), warm_used + SLACK_BYTES, "%zu, then %zu", warm_used,
                  ckit_memory_used(kit));
    cr_expect_eq(churn.tally.parties, MEASURED_BEATS * CHURN_ZONES);
    cr_expect_geq(churn.tally.coalitions, churn.tally.parties);
    cr_expect_geq(churn.tally.goals_done, PARTY_SIZE * churn.tally.parties);
    cr_expect_geq(churn.tally.answers, churn.tally.parties);
    ckit_destroy(kit);
    cr_expect_eq(meter.live_bytes, 0);
}

Test(growth, none_on_a_perfect_network)
{
    expect_flat(false, 0, NULL);
}

Test(growth, none_between_hosts)
{
    expect_flat(false, BEAT / 2, NULL);
}

Test(growth, none_as_hosts_themselves_come_crash_and_go)
{
    expect_flat(true, BEAT / 2, &(ckit_link_quality){.bandwidth = 1e6});
}
