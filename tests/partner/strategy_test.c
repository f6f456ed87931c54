/* Retrieving a strategy, and steps that go wrong, with the role made from C. */
#include "lamps.h"

#include <stdlib.h>

TestSuite(strategy, .fini = stage_close);

#define A "strategy A\n goal 1\n goal 2\n goal 3\n"
#define B "strategy B\n goal 3\n goal 4\n goal 6\n goal 7\n goal 8\n"
#define C "strategy C\n goal 8\n goal 9\n goal 10\n"

/* The person's facts reach the robot through their group. */
static void begin(const char *strategies)
{
    stage_open(&(ckit_sim_options){.check = true});
    ckit_agent *room = ckit_agent_create(kit, "room", NULL);
    ckit_agent *robot = ckit_agent_create(kit, "robot", NULL);
    ckit_agent *person = ckit_agent_create(kit, "person", NULL);
    ckit_add_member(room, robot);
    ckit_add_member(room, person);
    make_mind(robot);
    make_mind(person);
    ckit_partner_options options = {
        .strategies_text = strategies, .domain_text = LAMPS, .via = "room"};
    ckit_error error;
    cr_assert(ckit_partner_create(robot, "person", &options, &error), "%s", error.message);
    say("robot", "assist(job)");
}

static const char *strategy_after(const char *observation)
{
    tell("person", observation, "true");
    run_for(1);
    return facts("robot", "strategy(robot)");
}

Test(strategy, observations_1_7_and_3_give_the_first_wherever_it_stands)
{
    static const char *const libraries[] = {LAMP_STATES A B C, LAMP_STATES C B A};
    for (size_t i = 0; i < 2; i++) {
        begin(libraries[i]);
        strategy_after("lit(1)");
        strategy_after("lit(7)");
        ASSERT_TEXT(strategy_after("lit(3)"), "strategy(robot) = A\n");
        ASSERT_TEXT(facts("robot", "adopted(_, _, _)"), "adopted(robot, 1, 1) = reached\n"
                                                        "adopted(robot, 2, 2) = relevant\n"
                                                        "adopted(robot, 3, 3) = reached\n");
        stage_close();
    }
}

Test(strategy, more_observed_states_outweigh_fewer_unobserved)
{
    begin(LAMP_STATES A B C);
    ASSERT_TEXT(strategy_after("lit(7)"), "strategy(robot) = B\n");
    ASSERT_TEXT(strategy_after("lit(3)"), "strategy(robot) = B\n");
    ASSERT_TEXT(strategy_after("lit(1)"), "strategy(robot) = A\n");
}

Test(strategy, a_whole_tie_goes_to_the_present_one)
{
    begin(LAMP_STATES A C);
    ASSERT_TEXT(strategy_after("lit(9)"), "strategy(robot) = C\n");
    ASSERT_TEXT(strategy_after("lit(1)"), "strategy(robot) = C\n");
}

Test(strategy, an_objective_with_no_strategy_fails)
{
    begin(LAMP_STATES A " for party\n");
    ASSERT_STORY("assist(job): failed: the library has no strategy");
}

Test(strategy, it_fails_when_nobody_can_reach_a_goal)
{
    begin(LAMP_STATES A "can light\n");
    run_for(60);
    ASSERT_STORY("robot takes over", "robot plans [light(1)]",
                 "assist(job): failed: it has no plan");
}

/* Lighting seems to work, and does nothing. */
static void on_instruct(ckit_role *role, const ckit_instruction *instruction, void *context)
{
    (void)context;
    const ckit_term *lamp = ckit_arg(instruction->task, 0);
    narrate("does %s\n", ckit_text(kit, instruction->task));
    if (strcmp(ckit_name(instruction->task), "kindle") == 0)
        ckit_tell(role, ckit_compound(kit, "lit", 1, &lamp), ckit_bool(kit, true));
    ckit_finish(role, instruction->id, CKIT_DONE, NULL, NULL);
}

Test(strategy, a_step_with_no_effect_is_planned_around_and_none_is_taken_twice)
{
    static const ckit_role_table table = {.size = sizeof table, .instruct = on_instruct};
    begin(LAMP_STATES A "can light\ncan kindle\n");
    ckit_role *body =
        ckit_role_create(ckit_agent_find(kit, "robot"), &(ckit_role_options){.table = &table});
    ckit_offer(body, ckit_string(kit, "light"), NULL);
    ckit_offer(body, ckit_string(kit, "kindle"), NULL);
    run_for(100);
    ASSERT_STORY("does light(1)", "does kindle(1)", "does kindle(2)", "does kindle(3)",
                 "assist(job): done");
    assert_lacks(strstr(story, "does kindle(1)") + 1, "does kindle(1)");
}

static void *allocate(size_t size, void *left)
{
    return (*(long *)left)-- == 0 ? NULL : malloc(size);
}

static void release(void *block, void *left)
{
    (void)left;
    free(block);
}

/* The sanitizers find any crash or leak. */
Test(strategy, memory_can_run_out_anywhere)
{
    static const ckit_partner_options options = {
        .strategies_text = LAMP_STATES A "can light\nexpects kindle\n", .domain_text = LAMPS};
    long left = -1, failures = 0;
    for (; left < 0; failures++) {
        left = 5 * failures;
        ckit_allocator allocator = {allocate, release, &left};
        ckit *small = ckit_sim_create(&(ckit_sim_options){.kit.allocator = &allocator});
        ckit_agent *robot = small ? ckit_agent_create(small, "robot", NULL) : NULL;
        ckit_role *role = ckit_partner_create(robot, "person", &options, NULL);
        if (role && ckit_goal(role, ckit_parse(small, "assist(job)"), NULL, NULL, NULL))
            cr_assert(ckit_run(small, CKIT_FOREVER) == CKIT_OK || left < 0);
        ckit_destroy(small);
    }
    cr_assert_gt(failures, 10);
}
