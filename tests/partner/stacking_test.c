/* The example's robot and table, with the test as the person. */
#include "stage.h"

#include <ckit/agentspeak.h>
#include <ckit/partner.h>
#include <stdio.h>

static ckit_mission *mission;

static void clear_away(void)
{
    stage_close();
    ckit_mission_free(mission);
    mission = NULL;
}

TestSuite(stacking, .fini = clear_away);

static void report_mistake(const ckit_diagnostic *diagnostic, void *context)
{
    (void)context;
    cr_assert_fail("%s:%u: %s", diagnostic->file, diagnostic->line, diagnostic->message);
}

static void sit_down(void)
{
    const ckit_adapter *adapters[] = {ckit_agentspeak_adapter(), ckit_partner_adapter()};
    ckit_mission_options options = {
        .adapters = adapters, .adapter_count = 2, .report = report_mistake};
    mission = ckit_mission_load(SOURCE_DIR "/examples/stacking/person.yaml", &options, NULL);
    stage_open(NULL);
    cr_assert_eq(ckit_mission_start(mission, kit), CKIT_OK);
    make_mind(ckit_agent_find(kit, "person"));
    make_mind(ckit_agent_find(kit, "robot"));
    run_for(1);
}

static void begin(const char *task)
{
    sit_down();
    say("robot", task);
}

static void move(const char *step)
{
    order("person", step);
    run_for(1.1);
}

static void tell_robot(const char *content)
{
    ckit_send(mind_of("person"), "robot", ckit_parse(kit, content));
    run_for(0.1);
}

static void place(const char *thing, const char *under)
{
    char step[64];
    snprintf(step, sizeof step, "take(person, %s)", thing);
    move(step);
    snprintf(step, sizeof step, "put(person, %s, %s)", thing, under);
    move(step);
}

/* Does only what the robot asks, from its latest request on, until the work ends. */
static void oblige(void)
{
    static const char asks[] = "robot asks for ";
    const char *answered = NULL;
    for (int round = 0; round < 200 && !strstr(story, "assist("); round++) {
        const char *latest = NULL;
        for (const char *rest = story; (rest = strstr(rest, asks)); rest++)
            latest = rest + strlen(asks);
        char step[64];
        if (latest != answered && sscanf(latest, "%63[^\n]", step) == 1)
            move(step);
        answered = latest;
        run_for(3);
    }
}

static void assert_ascending(void)
{
    assert_has(story, "assist(ascending): done");
    const char *pile = facts("robot", "on(_, _)");
    ASSERT_TEXT(strstr(pile, "on(cube1"), "on(cube1, pile) = true\non(cube2, cube1) = true\n"
                                          "on(cube3, cube2) = true\non(cube4, cube3) = true\n");
    assert_has(pile, ", cube4) = true\non(cube1");
}

Test(stacking, cube_3_on_cube_1_is_taken_off_and_handed_back_and_cube_2_placed)
{
    begin("assist(ascending)");
    place("cube1", "pile");
    assert_lacks(story, "robot plans");
    place("cube3", "cube1");
    ASSERT_TEXT(facts("robot", "mode(robot)"), "mode(robot) = active\n");
    run_for(5);
    ASSERT_STORY("robot takes over, as the person is incorrect",
                 "robot plans [take_off(robot, cube3, cube1), give(robot, cube3, person), "
                 "take(robot, cube2), put(robot, cube2, cube1)]",
                 "robot stands by");
    ASSERT_TEXT(facts("robot", "on(_, _)"), "on(cube1, pile) = true\non(cube2, cube1) = true\n");
    ASSERT_TEXT(facts("robot", "holding(_, _)"), "holding(person, cube3) = true\n");
    ASSERT_TEXT(facts("robot", "mode(robot)"), "mode(robot) = passive\n");
    oblige();
    assert_ascending();
}

Test(stacking, beliefs_are_kept_apart_by_origin)
{
    sit_down();
    tell_robot("assist(ascending)");
    move("take(person, cube1)");
    ASSERT_TEXT(facts("robot", "believes(robot, human, _)"),
                "believes(robot, human, did(person)) = take(cube1)\n");
    ASSERT_TEXT(facts("robot", "believes(robot, interaction, _)"),
                "believes(robot, interaction, capacity) = proactive\n"
                "believes(robot, interaction, objective) = ascending\n");
    ASSERT_TEXT(facts("robot", "believes(robot, ?origin, holding(_, _))"),
                "believes(robot, basic, holding(person, cube1)) = true\n");
    assert_has(facts("robot", "believes(robot, assumed, _)"), "can(put)");
    ASSERT_TEXT(facts("robot", "believes(robot, ?origin, flat(pile))"),
                "believes(robot, assumed, flat(pile)) = true\n");
}

Test(stacking, while_the_person_does_well_the_robot_only_hands_things_over)
{
    begin("assist(ascending)");
    place("cube1", "pile");
    run_for(8);
    assert_lacks(story, "robot plans");
    run_for(5);
    ASSERT_STORY("robot plans [take(robot, cube2), give(robot, cube2, person), put(person, cube2");
    assert_has(facts("robot", "adopted(robot, _, _)"),
               "on(cube1, pile)) = reached\n"
               "adopted(robot, 2, on(cube2, cube1)) = irrelevant\n"
               "adopted(robot, 3, on(cube3, cube2)) = relevant\n");
    move("put(person, cube2, cube1)");
    place("cube3", "cube2");
    tell_robot("help");
    run_for(2.1);
    move("put(person, cube4, cube3)");
    place("cone1", "cube4");
    assert_ascending();
    assert_lacks(story, "takes over");
    assert_lacks(story, "put(robot");
}

Test(stacking, it_takes_over_from_a_person_who_stops_and_hands_back_when_they_go_on)
{
    begin("assist(any_order)");
    run_for(19);
    ASSERT_STORY("robot asks for take(person, cube1)");
    assert_lacks(story, "takes over");
    run_for(2);
    ASSERT_STORY("robot takes over, as the person is inactive");
    move("take(person, cube1)");
    ASSERT_STORY("robot stands by, as the person is proactive");
}

Test(stacking, a_person_can_hand_the_work_over)
{
    begin("assist(ascending)");
    tell_robot("capacity(inactive)");
    oblige();
    assert_ascending();
    ASSERT_STORY("put(robot, cube2, cube1)", "put(robot, cube4, cube3)",
                 "put(robot, cone2, cube4)");
    assert_lacks(story, "stands by");
}

Test(stacking, what_is_a_mistake_for_one_objective_is_a_strategy_for_another)
{
    begin("assist(any_order)");
    place("cube1", "pile");
    place("cube3", "cube1");
    ASSERT_TEXT(facts("robot", "strategy(robot)"), "strategy(robot) = odd_first\n");
    assert_lacks(story, "takes over");
    oblige();
    assert_has(story, "assist(any_order): done");
    assert_has(facts("robot", "on(_, _)"), "on(cube2, cube3)");
}

Test(stacking, a_cone_too_soon_is_handed_back)
{
    begin("assist(ascending)");
    place("cube1", "pile");
    place("cone1", "cube1");
    oblige();
    ASSERT_STORY("robot plans [take_off(robot, cone1, cube1), give(robot, cone1, person), take(");
    assert_ascending();
}

Test(stacking, a_wrong_first_cube_is_taken_off_and_the_right_one_asked_for)
{
    begin("assist(ascending)");
    place("cube3", "pile");
    oblige();
    ASSERT_STORY("robot plans [take_off(robot, cube3, pile)]",
                 "robot asks for take(person, cube1)");
    assert_ascending();
}

Test(stacking, a_cube_that_is_taken_off_again_is_put_back)
{
    begin("assist(ascending)");
    place("cube1", "pile");
    move("take_off(person, cube1, pile)");
    oblige();
    ASSERT_STORY("the person is incorrect", "robot asks for put(person, cube1, pile)");
    assert_ascending();
}

Test(stacking, cancelling_stops_the_robot)
{
    sit_down();
    ckit_id work = say("robot", "assist(ascending)");
    place("cube3", "pile");
    ckit_cancel(kit, work);
    cr_assert_eq(ckit_run(kit, CKIT_FOREVER), CKIT_OK);
    ASSERT_TEXT(facts("robot", "on(_, _)"), "on(cube3, pile) = true\n");
    ASSERT_TEXT(facts("robot", "mode(_)"), "");
}

/* Any move that the person's hand allows, whatever the robot is doing. */
static void blunder(unsigned choice)
{
    static const char *const own[] = {"cube1", "cube3", "cone1"};
    char held[16], top[16], under[16], pattern[48], step[96];
    if (sscanf(facts("person", "top(_)"), "top(%15[^)]", top) != 1)
        return;
    snprintf(pattern, sizeof pattern, "on(%s, _)", top);
    bool holds = sscanf(facts("person", "holding(person, _)"), "%*s %15[^)]", held) == 1;
    if (holds && choice % 4 == 0)
        snprintf(step, sizeof step, "give(person, %s, robot)", held);
    else if (holds)
        snprintf(step, sizeof step, "put(person, %s, %s)", held, top);
    else if (choice % 4 == 0 && sscanf(facts("person", pattern), "%*s %15[^)]", under) == 1)
        snprintf(step, sizeof step, "take_off(person, %s, %s)", top, under);
    else
        snprintf(step, sizeof step, "take(person, %s)", own[choice % 3]);
    move(step);
}

Test(stacking, whatever_the_person_has_done_the_pile_ends_right)
{
    enum { SEEDS = 6, MOVES = 10 };
    unsigned repaired = 0;
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        begin("assist(ascending)");
        for (unsigned i = 0, state = seed * 7919; i < MOVES; i++) {
            state = state * 1103515245 + 12345;
            blunder(state >> 16);
        }
        oblige();
        assert_ascending();
        repaired += strstr(story, "the person is incorrect") != NULL;
        clear_away();
    }
    cr_assert_gt(repaired, SEEDS / 2);
}
