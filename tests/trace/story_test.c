/* The trace as a story. */
#include "recording.h"

#include <string.h>

TestSuite(story, .fini = discard_recording);

static void assert_story(const char *mission, const char *expected)
{
    const char *story = record(CKIT_TRACE_STORY, mission);

    cr_assert(strncmp(story, expected, strlen(expected)) == 0 &&
                  strncmp(story + strlen(expected), "Ended at ", 9) == 0,
              "the story is:\n%s\nand not:\n%s", story, expected);
}

Test(story, tells_who_was_displaced_and_why_with_a_team_on_one_line)
{
    assert_story("agents:\n"
                 "  site:\n"
                 "    members: [crew]\n"
                 "    goals:\n"
                 "      - {do: sweep, priority: 1}\n"
                 "      - {when: fire(?place), do: douse(?place), priority: 3}\n"
                 "  crew: {members: [R1, R2], team: {sweep: 2, douse: 2}}\n"
                 "  R1..R2: {actions: {sweep: {takes: forever}, douse: {takes: 20s}}}\n"
                 "script: [{at: 5s, agent: R1, tell: {fire(shed): true}}]\n",
                 "    0.0s  R1, R2 started sweep\n"
                 "    5.0s  site wanted douse(shed) because fire(shed)\n"
                 "    5.0s  R1, R2 stopped sweep: displaced by douse(shed), priority 3 over 1\n"
                 "    5.0s  R1, R2 started douse(shed)\n"
                 "    5.0s  site had to wait for sweep: all who offer it are busy at priority 1 or "
                 "higher\n"
                 "   25.0s  R1, R2 finished douse(shed)\n"
                 "   25.0s  R1, R2 started sweep\n");
}

Test(story, tells_of_a_coalition_of_members)
{
    assert_story("agents:\n"
                 "  site: {members: [R1, R2, R3], goals: [{do: lift, form: 2}]}\n"
                 "  R1..R3: {actions: {lift: {takes: 2s}}}\n",
                 "    0.0s  site formed a coalition of [R1, R2] for lift\n"
                 "    0.0s  R1, R2 started lift\n"
                 "    2.0s  R1, R2 finished lift\n"
                 "    2.0s  site dissolved its coalition for lift\n");
}

Test(story, shows_the_price_that_decided_a_choice)
{
    assert_story("agents:\n"
                 "  site: {members: [A, B, C], goals: [{do: dig(1)}, {do: dig(2)}, {do: dig(3)}]}\n"
                 "  A: {actions: {dig: {takes: forever}}}\n"
                 "  B: {actions: {dig: {takes: forever, price: 7}}}\n"
                 "  C: {actions: {dig: {takes: forever, price: 2.5}}}\n",
                 "    0.0s  site chose C for dig(1) at price 2.5, against 7 from B\n"
                 "    0.0s  site chose B for dig(2) at price 7\n"
                 "    0.0s  C started dig(1)\n"
                 "    0.0s  B started dig(2)\n"
                 "    0.0s  A started dig(3)\n");
}

static void ignore_answer(ckit_role *role, const ckit_answer *answer, void *context)
{
    (void)role;
    (void)answer;
    (void)context;
}

Test(story, leaves_out_what_a_role_asks_for_itself)
{
    ckit *kit = begin_recording(CKIT_TRACE_STORY);
    ckit_role *role = ckit_role_create(ckit_agent_create(kit, "A", NULL), NULL);

    ckit_ask(role, ckit_parse(kit, "private"), NULL, ignore_answer, NULL);
    ckit_ask(role, ckit_parse(kit, "public"), NULL, NULL, NULL);

    const char *story = end_recording(NULL);

    assert_has(story, "A asked public: no\n");
    assert_lacks(story, "private");
}

Test(story, counts_a_crowd_that_it_does_not_name)
{
    assert_story("agents:\n"
                 "  crew: {members: [R100..R599], team: {sweep: all}, goals: [{do: sweep}]}\n"
                 "  R100..R599: {actions: {sweep: {takes: forever}}}\n",
                 "    0.0s  R100, R101, R102, R103, R104, R105, R106, R107 and 492 more started "
                 "sweep\n");
}

Test(story, keeps_each_agents_deeds_in_order)
{
    ckit *kit = begin_recording(CKIT_TRACE_STORY);
    ckit_agent *a = ckit_agent_create(kit, "A", NULL), *b = ckit_agent_create(kit, "B", NULL);

    ckit_note(kit, a, "rose", NULL);
    ckit_note(kit, b, "fell", NULL);
    ckit_note(kit, b, "rose", NULL);
    ckit_note(kit, a, "fell", NULL);
    assert_has(end_recording(NULL), "    0.0s  A rose\n"
                                    "    0.0s  B, A fell\n"
                                    "    0.0s  B rose\n");
}

Test(story, tells_answers_and_changes_of_membership)
{
    assert_story("agents:\n"
                 "  crew: {members: [R1]}\n"
                 "  R1: {facts: {water: 40, fire(shed): true, fire(barn): true}}\n"
                 "  crane:\n"
                 "script:\n"
                 "  - {at: 1s, agent: crew, ask: water}\n"
                 "  - {at: 2s, agent: crew, ask: fire(?place)}\n"
                 "  - {at: 3s, agent: crew, ask: water > 50}\n"
                 "  - {at: 4s, agent: crew, ask: not flood}\n"
                 "  - {at: 5s, agent: crane, join: crew}\n"
                 "  - {at: 6s, agent: crane, leave: crew}\n",
                 "    1.0s  crew asked water: water = 40\n"
                 "    2.0s  crew asked fire(?place): fire(barn), fire(shed)\n"
                 "    3.0s  crew asked water > 50: no\n"
                 "    4.0s  crew asked not flood: yes\n"
                 "    5.0s  crane joined crew\n"
                 "    6.0s  crane left crew\n");
}

Test(story, tells_of_the_world_but_not_of_movement)
{
    ckit *kit = begin_recording(CKIT_TRACE_STORY);
    ckit_agent *vehicle = ckit_agent_create(kit, "G1", NULL);
    const ckit_term *detail = ckit_parse(kit, "t1");

    ckit_note(kit, NULL, "appeared", detail);
    ckit_note(kit, vehicle, "move", detail);
    ckit_note(kit, vehicle, "captured", detail);
    cr_assert_str_eq(end_recording("[world([idleness([all([mean(12.53)])]), captured([t1])])]"),
                     "    0.0s  t1 appeared\n"
                     "    0.0s  G1 captured t1\n"
                     "Ended at 0.0s, after 0 messages. Nothing is waiting.\n"
                     "  world: captured [t1]\n"
                     "    idleness:\n"
                     "      all: mean 12.5\n");
}

Test(story, closes_with_why_each_goal_still_waits)
{
    const char *story = record(CKIT_TRACE_STORY,
                               "agents:\n"
                               "  site:\n"
                               "    members: [R1]\n"
                               "    goals: [{do: fly}, {do: dig(1)}, {do: dig(2)}, {do: dig(3)}]\n"
                               "  R1: {actions: {dig: {takes: forever}}}\n");

    assert_has(story, "  site still waits for fly: nobody offers");
    assert_has(story, "  site still waits for dig(2): ");
    assert_has(strstr(story, "still waits for dig(3): "), "busy");
    assert_lacks(story, "still waits for dig(1)");
    assert_lacks(story, "Nothing is waiting");
}

Test(story, shows_terminal_escapes_as_text)
{
    const char *story =
        record(CKIT_TRACE_STORY, "agents:\n"
                                 "  \"a\\e[2J\\x9b\\n\": {goals: [{do: '\"x\\u001b\"'}]}\n"
                                 "  b:\n"
                                 "script: [{at: 1s, agent: b, join: \"a\\e[2J\\x9b\\n\"}]\n");

    assert_has(story, "b joined a\\u001b[2J\\u009b\\u000a\n");
    assert_has(story, "  a\\u001b[2J\\u009b\\u000a still waits for ");
    assert_lacks(story, "\033");
    assert_lacks(story, "\xc2\x9b");
}

Test(story, names_the_sources_that_were_asked_for)
{
    assert_story("agents: {crew: {members: [R1, R2]}, R1..R2: {facts: {water: 40}}}\n"
                 "script: [{at: 1s, agent: crew, ask: water, sources: true}]\n",
                 "    1.0s  crew asked water: water = 40 from [R1, R2]\n");
}

Test(story, a_long_queue_has_one_line)
{
    assert_story(
        "agents:\n"
        "  A:\n"
        "    actions: {dig: {takes: forever}}\n"
        "    goals: [{do: dig(1)}, {do: dig(2)}, {do: dig(3)}, {do: dig(4)}, {do: dig(5)}]\n"
        "until: 1s\n",
        "    0.0s  A started dig(1)\n"
        "    0.0s  A had to wait for dig(2) and 3 more: all who offer it are busy at "
        "priority 0 or higher\n");
}
