/* Fails each allocation of a small mission in turn. */
#include <ckit/ckit.h>
#include <criterion/criterion.h>
#include <stdlib.h>

struct mission {
    size_t allocations, failing, live_blocks;
    bool stays_out; /* every allocation after the failing one fails too */
    ckit *kit;
    int roles, roles_destroyed, done, answers;
};

static void *allocate(size_t size, void *context)
{
    struct mission *mission = context;

    mission->allocations++;
    if (mission->allocations == mission->failing ||
        (mission->stays_out && mission->allocations > mission->failing))
        return NULL;
    mission->live_blocks++;
    return malloc(size);
}

static void release(void *block, void *context)
{
    ((struct mission *)context)->live_blocks -= block != NULL;
    free(block);
}

static void on_report(ckit_role *role, const ckit_report *report, void *mission)
{
    (void)role;
    ((struct mission *)mission)->done += report->outcome == CKIT_DONE;
}

static void on_answer(ckit_role *role, const ckit_answer *answer, void *mission)
{
    (void)role;
    ((struct mission *)mission)->answers += answer->count > 0;
}

static void on_actuators(ckit_role *role, const ckit_actuator *list, size_t count, void *mission)
{
    (void)role;
    ((struct mission *)mission)->answers += count > 0 && list[0].offers;
}

static void on_step(ckit_role *role, const ckit_report *report, void *instruction)
{
    ckit_finish(role, *(ckit_id *)instruction, report->outcome, NULL, NULL);
}

/* `deliver` is served by `lift`, `guard` never ends, and all else is done at once. */
static void on_instruct(ckit_role *role, const ckit_instruction *instruction, void *context)
{
    static ckit_id served;
    ckit *kit = ((struct mission *)context)->kit;
    char initial = ckit_name(instruction->task)[0];

    ckit_progress(role, instruction->id, ckit_int(kit, 1));
    if (initial == 'd') {
        served = instruction->id;
        ckit_act(role, ckit_parse(kit, "lift(box)"), &(ckit_act_options){.serves = served}, on_step,
                 &served);
    } else if (initial != 'g') {
        ckit_finish(role, instruction->id, CKIT_DONE, ckit_parse(kit, "at(3)"), "no trouble");
    }
}

static void on_price(ckit_role *role, const ckit_instruction *instruction, void *context)
{
    (void)context;
    ckit_quote(role, instruction->id, 1);
}

static void on_destroy(void *mission)
{
    ((struct mission *)mission)->roles_destroyed++;
}

static void observe(const ckit_event *event, void *kit)
{
    ckit_text(kit, event->term);
}

static ckit_role *add_agent(struct mission *mission, const char *name, const ckit_role *group)
{
    static const ckit_role_table table = {
        .size = sizeof table, .instruct = on_instruct, .price = on_price, .destroy = on_destroy};
    ckit_agent *agent = ckit_agent_create(mission->kit, name, NULL);
    ckit_role_options options = {.table = &table, .context = mission};
    ckit_role *role = agent ? ckit_role_create(agent, &options) : NULL;

    mission->roles += role != NULL;
    if (role && group)
        ckit_add_member(ckit_role_agent(group), agent);
    return role;
}

static void equip(ckit *kit, ckit_role *role)
{
    ckit_offer(role, ckit_parse(kit, "lift(_)"), &(ckit_offer_options){.pricing = CKIT_PRICE_ASK});
    ckit_offer(role, ckit_parse(kit, "guard"), NULL);
    ckit_tell(role, ckit_parse(kit, "water"), ckit_float(kit, 2.5));
    ckit_update(role, 1,
                &(ckit_change){.key = ckit_parse(kit, "fire(shed)"),
                               .value = ckit_bool(kit, true),
                               .ttl = CKIT_SECONDS(9)});
}

static void question(struct mission *mission, ckit_role *top, ckit_role *member)
{
    ckit *kit = mission->kit;

    ckit_watch(top, ckit_parse(kit, "water > 1 and not dry"), NULL, on_answer, mission);
    ckit_watch(member, ckit_parse(kit, "intends(_, _)"), &(ckit_watch_options){.via = "G"},
               on_answer, mission);
    ckit_ask(top, ckit_parse(kit, "fire(?at)"), &(ckit_ask_options){.sources = true}, on_answer,
             mission);
    ckit_actuators(top, ckit_parse(kit, "lift(box)"), NULL, on_actuators, mission);
    for (int i = 0; i < 4; i++) {
        ckit_ask(top, ckit_parse(kit, "water"), NULL, on_answer, mission);
        ckit_run(kit, ckit_now(kit) + CKIT_SECONDS(0.1));
    }
}

static void order(struct mission *mission, ckit_role *top, ckit_role *member)
{
    ckit *kit = mission->kit;
    ckit_goal_options goal = {.when = ckit_parse(kit, "fire(?at)"),
                              .until = ckit_parse(kit, "not fire(?at)"),
                              .act.prefer = "G"};

    ckit_goal(top, ckit_parse(kit, "guard(?at)"), &goal, on_report, mission);
    ckit_run(kit, CKIT_SECONDS(1));
    ckit_act(top, ckit_parse(kit, "deliver"), &(ckit_act_options){.priority = 1}, on_report,
             mission);
    ckit_run(kit, CKIT_SECONDS(2));
    ckit_desire(member, ckit_parse(kit, "deliver"), &(ckit_act_options){.priority = 2}, on_report,
                mission);
    ckit_run(kit, CKIT_SECONDS(3));
}

/* It goes on calling a kit that has stopped, as a program that checks only at the end would. */
static ckit_status play(struct mission *mission)
{
    ckit *kit = mission->kit;
    ckit_role *top = add_agent(mission, "top", NULL), *group = add_agent(mission, "G", top);
    ckit_role *a = add_agent(mission, "A", group), *b = add_agent(mission, "B", group);
    ckit_role *c = add_agent(mission, "C", top);

    if (!top || !group || !a || !b || !c)
        return ckit_last_error(kit)->status;
    ckit_observe(kit, CKIT_EVERY_EVENT, observe, kit);
    ckit_sim_set_link(kit, "G", "B", CKIT_MILLISECONDS(3));
    ckit_set_merge(kit, "water", CKIT_MERGE_SUM, NULL, NULL);
    ckit_set_team(ckit_role_agent(group), "lift", (ckit_team){2, 3});
    ckit_set_team(ckit_role_agent(group), "guard", (ckit_team){1, CKIT_ALL});
    ckit_offer(group, ckit_parse(kit, "deliver"), &(ckit_offer_options){.together = true});
    equip(kit, a);
    equip(kit, b);
    equip(kit, c);
    ckit_join(ckit_role_agent(c), "G", NULL, NULL, NULL);
    question(mission, top, a);
    order(mission, top, a);
    ckit_leave(ckit_role_agent(b), "G");
    ckit_role_destroy(a);
    ckit_run(kit, CKIT_SECONDS(4));
    ckit_agent_destroy(ckit_role_agent(group));
    return ckit_run(kit, CKIT_FOREVER);
}

/* Returns whether the mission got as far as the allocation that fails. */
static bool survives_failure(struct mission *mission)
{
    ckit_allocator allocator = {allocate, release, mission};
    ckit_status status;
    bool failed;

    mission->kit = ckit_sim_create(&(ckit_sim_options){.kit.allocator = &allocator});
    status = mission->kit ? play(mission) : CKIT_NO_MEMORY;
    failed = mission->allocations >= mission->failing;
    ckit_destroy(mission->kit);
    cr_assert_eq(status, failed ? CKIT_NO_MEMORY : CKIT_OK, "allocation %zu", mission->failing);
    cr_assert_eq(mission->live_blocks, 0, "allocation %zu", mission->failing);
    cr_assert_eq(mission->roles_destroyed, mission->roles, "allocation %zu", mission->failing);
    return failed;
}

static void fail_each_in_turn(bool stays_out)
{
    struct mission mission = {.failing = 1, .stays_out = stays_out};

    while (survives_failure(&mission))
        mission = (struct mission){.failing = mission.failing + 1, .stays_out = stays_out};
    cr_expect_eq(mission.done, 2);
    cr_expect_geq(mission.answers, 8);
}

Test(memory, one_failed_allocation_stops_the_kit_and_leaks_nothing)
{
    fail_each_in_turn(false);
}

Test(memory, a_kit_with_no_memory_left_can_still_be_destroyed)
{
    fail_each_in_turn(true);
}

Test(memory, a_loop_that_cannot_be_created_leaks_nothing)
{
    ckit *kit = NULL;

    for (size_t failing = 1; !kit; failing++) {
        struct mission mission = {.failing = failing};
        ckit_allocator allocator = {allocate, release, &mission};

        kit = ckit_loop_create(&(ckit_loop_options){.kit.allocator = &allocator});
        cr_assert(failing > 1 || !kit);
        ckit_destroy(kit);
        cr_assert_eq(mission.live_blocks, 0);
    }
}
