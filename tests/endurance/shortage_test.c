/* Fails allocations while parties come and go across hosts: in the simulator, and in two real kits
 * that pass each other packets. tests/kit/memory.c does the same for a kit by itself.
 *
 * There are thousands, and each needs a run of its own. So this fails one in every few, and
 * with CKIT_EVERY_ALLOCATION set in the environment it fails each in turn. */
#include "churn.h"
#include "meter.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

/* Plays a scenario in which the kit has this allocator, and returns the kit's last status. */
typedef ckit_status scenario_fn(const ckit_allocator *allocator);

static void fail_in_turn(scenario_fn *scenario, size_t stride)
{
    if (getenv("CKIT_EVERY_ALLOCATION"))
        stride = 1;
    for (size_t failing = 1;; failing += stride) {
        struct meter meter = {.failing = failing};
        ckit_allocator allocator = meter_allocator(&meter);
        ckit_status status = scenario(&allocator);

        cr_assert_eq(meter.live_bytes, 0, "allocation %zu", failing);
        if (!meter_has_failed(&meter)) {
            cr_assert_eq(status, CKIT_OK);
            cr_log_info("%zu allocations", meter.allocations);
            return;
        }
        cr_assert_eq(status, CKIT_NO_MEMORY, "allocation %zu", failing);
    }
}

/* ---- Simulated ---- */

#define BEAT CKIT_SECONDS(1)

static void restart_hq(ckit *kit, void *context)
{
    (void)context;
    ckit_agent_create(kit, churn_hosts[0], &(ckit_agent_options){.host = churn_hosts[0]});
}

static ckit_status simulate(const ckit_allocator *allocator)
{
    static struct churn churn;
    const char *hq = churn_hosts[0], *north = churn_hosts[1];
    ckit *kit =
        ckit_sim_create(&(ckit_sim_options){.kit = {.allocator = allocator, .lease = 2 * BEAT}});

    if (!kit)
        return CKIT_NO_MEMORY;
    churn = (struct churn){.kit = kit, .beat = BEAT, .zones = 1, .last_party = 1};
    ckit_sim_set_quality(
        kit, hq, north,
        &(ckit_link_quality){.loss = 0.1, .repeat = 0.1, .jitter = BEAT / 100, .bandwidth = 1e6});
    churn_start(&churn);
    ckit_run(kit, 3 * BEAT);
    ckit_sim_pause(kit, north);
    ckit_run(kit, 4 * BEAT);
    ckit_sim_resume(kit, north);
    ckit_sim_cut(kit, hq, north);
    ckit_run(kit, PARTY_BEATS * BEAT);
    ckit_sim_heal(kit, hq, north);
    churn.chief = NULL;
    ckit_sim_restart(kit, hq, restart_hq, NULL);

    ckit_status status = ckit_run(kit, (PARTY_BEATS + 1) * BEAT);

    ckit_destroy(kit);
    cr_assert(status != CKIT_OK || (churn.tally.coalitions > 0 && churn.tally.goals_done > 0));
    return status;
}

Test(shortage, between_simulated_hosts_with_faults)
{
    fail_in_turn(simulate, 101);
}

/* ---- Real ---- */

/* A kit, and the packets that are on their way to it. */
struct end {
    struct churn churn;
    size_t waiting, sizes[64];
    char packets[64][1200];
};

static void post(const char *host, const void *packet, size_t size, void *context)
{
    struct end *to = context;

    (void)host;
    cr_assert_lt(to->waiting, sizeof to->sizes / sizeof *to->sizes);
    memcpy(to->packets[to->waiting], packet, size);
    to->sizes[to->waiting++] = size;
}

static void open_end(struct end *end, const char *host, const ckit_allocator *allocator,
                     struct end *other)
{
    static const ckit_transport transport = {.size = sizeof transport, .send = post};
    ckit_options options = {.allocator = allocator, .lease = CKIT_SECONDS(3600)};
    ckit *kit = ckit_loop_create(&(ckit_loop_options){.kit = options, .host = host});

    end->waiting = 0;
    end->churn = (struct churn){.kit = kit, .beat = CKIT_FOREVER, .zones = 1, .last_party = 1};
    if (!kit)
        return;
    ckit_set_transport(kit, &transport, other);
    churn_start(&end->churn);
}

static void take_turn(struct end *end)
{
    for (size_t i = 0; i < end->waiting; i++)
        ckit_deliver(end->churn.kit, end->packets[i], end->sizes[i], NULL);
    end->waiting = 0;
    uv_run(ckit_loop_of(end->churn.kit), UV_RUN_NOWAIT);
}

/* The clock plays no part: the test gives each beat, and then lets the two talk it over. */
static ckit_status converse(const ckit_allocator *allocator, size_t starved)
{
    static struct end ends[2];
    ckit_status status = CKIT_NO_MEMORY;

    for (size_t i = 0; i < 2; i++)
        open_end(&ends[i], churn_hosts[i], i == starved ? allocator : NULL, &ends[!i]);
    for (int turn = 0; ends[starved].churn.kit && turn < 100 * PARTY_BEATS; turn++) {
        if (turn % 100 < 2 && turn > 2)
            churn_beat(&ends[turn % 2].churn);
        take_turn(&ends[turn % 2]);
    }
    cr_assert_eq(ckit_run(ends[!starved].churn.kit, 0), CKIT_OK, "the other host goes on");
    if (ends[starved].churn.kit)
        status = ckit_run(ends[starved].churn.kit, 0);
    cr_assert(status != CKIT_OK ||
              (ends[0].churn.tally.coalitions > 0 && ends[0].churn.tally.goals_done > 0));
    ckit_destroy(ends[0].churn.kit);
    ckit_destroy(ends[1].churn.kit);
    return status;
}

static ckit_status starve_headquarters(const ckit_allocator *allocator)
{
    return converse(allocator, 0);
}

static ckit_status starve_zone(const ckit_allocator *allocator)
{
    return converse(allocator, 1);
}

Test(shortage, at_the_superior_of_two_real_hosts)
{
    fail_in_turn(starve_headquarters, 53);
}

Test(shortage, at_the_member_of_two_real_hosts)
{
    fail_in_turn(starve_zone, 53);
}
