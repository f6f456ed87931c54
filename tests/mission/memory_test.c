/* Fails each allocation of a load, a start and a run in turn. The sanitizers find what leaks. */
#include "rehearsal.h"
#include "scarcity.h"

TestSuite(memory, .init = rehearsal_begin, .fini = rehearsal_end);

static const char mission[] = "merge: {water: sum}\n"
                              "network: {links: [{between: [g, R1], latency: 2ms}]}\n"
                              "agents:\n"
                              "  g: {members: [R1..R2], team: {go: 2}}\n"
                              "  R1..R2: &robot\n"
                              "    facts: {water: 4, route(?self): [1, 2]}\n"
                              "    actions: {go(?to): {takes: 1s, tell: at(?to)}}\n"
                              "  R3: {<<: *robot, roles: {r: {goals: [{when: at(_), do: stay}]}}}\n"
                              "script:\n"
                              "  - {at: 1s, agent: g, do: go(home), ask: water}\n"
                              "  - {at: 2s, agent: R3, join: g, forget: water}\n";

Test(memory, a_load_that_runs_out_says_only_that)
{
    rehearsal.options.strict = false;
    assert_has(load(mission), "nobody offers stay");
    size_t failing = 1;
    for (;; failing++) {
        strike();
        allocation_countdown = failing;
        load_again();
        if (allocation_countdown > 0)
            break;
        cr_assert_eq(rehearsal.status, CKIT_NO_MEMORY, "%zu: %s", failing, rehearsal.diagnostics);
        cr_assert_null(rehearsal.mission);
        assert_has(rehearsal.diagnostics, "0:0: out of memory\n");
    }
    allocation_countdown = 0;
    cr_assert(failing > 20 && rehearsal.mission);
}

Test(memory, a_start_or_a_run_that_runs_out_can_be_destroyed)
{
    rehearsal.options.strict = false;
    size_t refused = 0;
    for (size_t failing = 1, left = 0; left == 0; failing++) {
        load(mission);
        rehearsal.kit = ckit_sim_create(NULL);
        allocation_countdown = failing;
        ckit_status status = ckit_mission_start(rehearsal.mission, rehearsal.kit);
        bool failed_to_start = allocation_countdown == 0;
        if (status == CKIT_OK)
            status = ckit_run(rehearsal.kit, CKIT_FOREVER);
        left = allocation_countdown;
        allocation_countdown = 0;
        cr_assert(status == CKIT_NO_MEMORY || (status == CKIT_OK && !failed_to_start), "%zu: %d %s",
                  failing, status, rehearsal.diagnostics);
        refused += failed_to_start;
    }
    cr_assert_gt(refused, 5);
}
