/* A user's own adapters: a `tower` for the mission, and a `bell` that shares a role with actions.
 */
#include "rehearsal.h"

#include <ckit/private/mission.h>

static struct tower {
    int64_t floors;
    int rings, cancels, prices, shares, checks, bells_destroyed;
    bool destroyed;
} tower;

static void *check_tower(ckit_mission *mission, const ckit_config *value)
{
    return ckit_config_int(mission, value, 1, 9, &tower.floors) ? &tower : NULL;
}

static const ckit_term *sum_up_tower(ckit_mission *mission, void *settings)
{
    ckit *kit = ckit_mission_kit(mission);
    const ckit_term *rings = ckit_int(kit, ((struct tower *)settings)->rings);
    const ckit_term *field = ckit_compound(kit, "rings", 1, &rings);
    return ckit_list(kit, 1, &field);
}

static void destroy_tower(void *settings)
{
    ((struct tower *)settings)->destroyed = true;
}

static void *check_bell(ckit_mission *mission, const ckit_config *value)
{
    tower.checks++;
    ckit_mission_declare(mission, ckit_parse(ckit_mission_kit(mission), "ring(?floor)"));
    if (!ckit_mission_config(mission, "tower"))
        ckit_mission_error(mission, value, "a bell needs a tower");
    return ckit_mission_settings(mission, "tower");
}

static void check_ring(ckit_mission *mission, const ckit_term *task, const ckit_config *node)
{
    if (ckit_as_int(ckit_arg(task, 0)) > tower.floors)
        ckit_mission_error(mission, node, "the tower is not that high");
}

static void ring(ckit_role *role, const ckit_instruction *instruction, void *context)
{
    (void)role, (void)instruction;
    ((struct tower *)context)->rings++;
}

static void silence(ckit_role *role, ckit_id instruction, void *context)
{
    ((struct tower *)context)->cancels++;
    ckit_finish(role, instruction, CKIT_CANCELLED, NULL, NULL);
}

static void reshare(ckit_role *role, ckit_id instruction, ckit_share share, void *context)
{
    (void)role, (void)instruction, (void)share;
    ((struct tower *)context)->shares++;
}

static void quote(ckit_role *role, const ckit_instruction *instruction, void *context)
{
    ((struct tower *)context)->prices++;
    ckit_quote(role, instruction->id, strcmp(ckit_role_name(role), "B2") == 0 ? 1 : 2);
}

static void destroy_bell(void *context)
{
    ((struct tower *)context)->bells_destroyed++;
}

static ckit_status create_bell(ckit_mission *mission, void *settings, ckit_part *part)
{
    static const ckit_role_table table = {.size = sizeof table,
                                          .instruct = ring,
                                          .cancel = silence,
                                          .share = reshare,
                                          .price = quote,
                                          .destroy = destroy_bell};
    ckit_part_plug(part, &table, settings);
    const char *pattern = tower.floors == 9 ? "ring(" : "ring(?floor)";
    return ckit_part_offer(part, ckit_parse(ckit_mission_kit(mission), pattern),
                           &(ckit_offer_options){.pricing = CKIT_PRICE_ASK});
}

static void *check_planner(ckit_mission *mission, const ckit_config *value)
{
    ckit_mission_declare_anything(mission);
    return (void *)ckit_config_path(mission, ckit_config_get(value, "run"));
}

static void begin(void)
{
    static const ckit_adapter own[] = {
        {sizeof *own, "tower", CKIT_KEY_OF_MISSION, check_tower, .summary = sum_up_tower,
         .destroy = destroy_tower},
        {sizeof *own, "bell", CKIT_KEY_OF_ROLE, check_bell, check_ring, .create = create_bell},
        {sizeof *own, "run", CKIT_KEY_OF_PLANNER, .check = check_planner},
    };
    rehearsal_begin();
    for (size_t i = 0; i < sizeof own / sizeof *own; i++)
        rehearsal.adapters[rehearsal.options.adapter_count++] = &own[i];
}

TestSuite(adapter, .init = begin, .fini = rehearsal_end);

#define BELLS(keys)                                      \
    "agents:\n"                                          \
    "  g: {members: [B1..B2], " keys "}\n"               \
    "  B1..B2: {bell: , actions: {rest: {takes: 1s}}}\n" \
    "tower: 3\n"

Test(adapter, parts_share_one_slot_and_each_gets_only_its_own_work)
{
    const char *events =
        simulate(BELLS("goals: [{do: ring(1)}]") "script:\n"
                                                 "  - {at: 1s, agent: B2, do: rest}\n"
                                                 "  - {at: 2s, agent: g, cancel: ring}\n"
                                                 "  - {at: 2.5s, agent: B2, cancel: rest}\n");
    assert_has(events, "0.0 B2 started ring(1)\n");
    assert_has(events, "2.0 B2 started rest\n");
    assert_has(events, "2.5 B2 ended rest cancelled");
    cr_assert(tower.rings == 1 && tower.cancels == 1 && tower.prices == 2);
}

Test(adapter, a_part_hears_of_its_new_share)
{
    simulate(BELLS(
        "team: {ring: 1..all}, goals: [{do: ring(1)}]") "script: [{at: 1s, agent: B2, leave: g}]");
    cr_assert_gt(tower.shares, 0);
}

Test(adapter, a_range_is_checked_once_and_everything_is_destroyed)
{
    simulate(BELLS("team: {ring: all}, goals: [{do: ring(1)}]"));
    cr_assert_str_eq(ckit_text(rehearsal.kit, ckit_mission_summary(rehearsal.mission)),
                     "[tower([rings(2)])]");
    strike();
    cr_assert(tower.checks == 1 && tower.bells_destroyed == 2 && tower.destroyed);
}

Test(adapter, it_checks_its_key_and_the_tasks_that_it_declares)
{
    assert_mistake(BELLS("goals: [{do: ring(4)}]"), "2:39:", "not that high");
    cr_assert(tower.destroyed);
    assert_mistake("agents: {a: {bell: x}}", "1:20:", "needs a tower");
    assert_mistake("agents: {a: {bel: x}}", "1:14:", "did you mean \"bell\"?");
    assert_mistake("tower: 0\nagents: {a: {bell: x}}", "1:8:", "from 1 to 9");
}

Test(adapter, a_failure_to_create_is_reported_at_its_key)
{
    cr_assert_str_empty(load("tower: 9\nagents: {a: {bell: x}}"));
    rehearsal.kit = ckit_sim_create(NULL);
    cr_assert_neq(ckit_mission_start(rehearsal.mission, rehearsal.kit), CKIT_OK);
    assert_has(rehearsal.diagnostics, "2:20: expected a term");
}

Test(adapter, a_planner_could_offer_anything)
{
    assert_has(load("agents: {a: {planner: {run: x}, goals: [{do: go}]}}"),
               "1:46: warning: nobody offers go, unless a planner");
    cr_assert_not_null(rehearsal.mission);
}

Test(adapter, two_cannot_own_one_key)
{
    rehearsal.adapters[1] = rehearsal.adapters[0];
    assert_mistake("agents: {}", "0:0:", "\"actions\" is taken");
}

static void *check_rope(ckit_mission *mission, const ckit_config *value)
{
    return (void *)ckit_config_agent(mission, value);
}

Test(adapter, a_key_can_name_an_agent_and_the_descriptors_can_be_listed)
{
    static const ckit_adapter rope = {sizeof rope, "rope", CKIT_KEY_OF_ROLE, .check = check_rope};
    rehearsal.adapters[3] = &rope;
    assert_mistake("agents: {ringer: {rope: ringr}}", "1:25", "did you mean \"ringer\"");
    start_in(ckit_sim_create(NULL), "agents: {ringer: {rope: B2}, B1..B2: {}}");
    rehearsal.adapters[3] = NULL;
    cr_assert_eq(ckit_mission_adapter(rehearsal.mission, 3), &rope);
    cr_assert_null(ckit_mission_adapter(rehearsal.mission, 4));
}

Test(adapter, an_older_descriptor_has_only_the_functions_within_its_size)
{
    ckit_adapter older = *rehearsal.adapters[1];

    older.size = offsetof(ckit_adapter, summary);
    rehearsal.adapters[1] = &older;
    simulate(BELLS("goals: []"));
    cr_assert_eq(ckit_arity(ckit_mission_summary(rehearsal.mission)), 0);
    strike();
}
