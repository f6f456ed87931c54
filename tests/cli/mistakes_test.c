/* A mistake in a mission or a map gets its file, line and cause, and exit status 2. */
#include "session.h"

TestSuite(mistakes, .init = enter_scratch_folder, .fini = remove_scratch_folder);

#define MAP "type octile\nheight 1\nwidth 3\nmap\n...\n"

static void assert_reported(struct result result, const char *place, const char *cause)
{
    assert_status(result, 2);
    cr_assert_eq(strncmp(result.errors, place, strlen(place)), 0, "not at %s:\n%s", place,
                 result.errors);
    assert_has(result.errors, cause);
    cr_assert_str_empty(result.output);
}

static void assert_mistake(const char *mission, const char *place, const char *cause)
{
    write_file("m.yaml", mission);
    assert_reported(CKIT("check", "m.yaml"), place, cause);
    assert_reported(CKIT("run", "m.yaml", "--json"), place, cause);
}

Test(mistakes, a_typo_gets_the_nearest_key)
{
    assert_mistake("ckit: 1\n"
                   "agents:\n"
                   "  crew:\n"
                   "    membres: [R1]\n"
                   "  R1:\n",
                   "m.yaml:4:5: ", "members");
}

Test(mistakes, a_cycle_gets_its_path)
{
    assert_mistake("ckit: 1\n"
                   "agents:\n"
                   "  east: {members: [west]}\n"
                   "  west: {members: [east]}\n",
                   "m.yaml:4:20: ", "east > west");
}

Test(mistakes, an_unknown_member_gets_the_nearest_agent)
{
    assert_mistake("ckit: 1\n"
                   "agents:\n"
                   "  crew: {members: [crame]}\n"
                   "  crane:\n",
                   "m.yaml:3:20: ", "crane");
}

Test(mistakes, a_team_larger_than_its_group)
{
    assert_mistake("ckit: 1\n"
                   "agents:\n"
                   "  crew:\n"
                   "    members: [R1, R2]\n"
                   "    team: {lift: 3}\n"
                   "  R1..R2:\n"
                   "    actions: {lift: {takes: 1s}}\n",
                   "m.yaml:5:", "2 members");
}

Test(mistakes, a_vertex_off_the_map)
{
    write_file("row.map", MAP);
    assert_mistake("ckit: 1\n"
                   "world: {map: row.map}\n"
                   "agents:\n"
                   "  G1:\n"
                   "    vehicle: {at: 3}\n",
                   "m.yaml:5:19: ", "0 to 2");
}

Test(mistakes, a_term_split_by_yaml_needs_quotes)
{
    assert_mistake("ckit: 1\n"
                   "agents:\n"
                   "  R1:\n"
                   "    actions: {move: {takes: 1s}}\n"
                   "    goals:\n"
                   "      - {do: move(a, b)}\n",
                   "m.yaml:6:", "quote");
}

Test(mistakes, a_mission_that_is_cut_off)
{
    assert_mistake("ckit: 1\n"
                   "agents:\n"
                   "  crew:\n"
                   "    members: [R1, R",
                   "m.yaml:4:", "end");
}

Test(mistakes, a_map_that_is_cut_off_is_named_itself)
{
    write_file("cut.map", "type octile\nheight 2\nwidth 3\nmap\n...\n.");
    assert_mistake("ckit: 1\n"
                   "world: {map: cut.map}\n"
                   "agents: {G1: {vehicle: {at: 0}}}\n",
                   "cut.map:6:", "3");
}

#define CREW_WANTS_LIFT         \
    "ckit: 1\n"                 \
    "agents:\n"                 \
    "  crew:\n"                 \
    "    goals: [{do: lift}]\n" \
    "  crane:\n"                \
    "    actions: {lift: {takes: 1s}}\n"

Test(mistakes, a_task_that_nobody_offers_fails_check_but_only_warns_run)
{
    write_file("m.yaml", CREW_WANTS_LIFT);
    assert_reported(CKIT("check", "m.yaml"), "m.yaml:4:18: ", "offers");

    struct result run = CKIT("run", "m.yaml");

    assert_status(run, 0);
    assert_has(run.errors, "m.yaml:4:18: warning: ");
    assert_has(run.output, "crew still waits for lift: nobody offers");
}

Test(mistakes, a_task_that_a_later_join_supplies_passes_check)
{
    write_file("m.yaml", CREW_WANTS_LIFT "script: [{at: 1s, agent: crane, join: crew}]\n");

    struct result check = CKIT("check", "m.yaml");

    assert_status(check, 0);
    cr_assert_str_eq(check.output, "2 agents, no errors\n");
}

Test(mistakes, a_byte_order_mark_crlf_and_any_script_are_none)
{
    write_file("m.yaml", "\xef\xbb\xbf"
                         "ckit: 1\r\n"
                         "agents:\r\n"
                         "  消防队: {members: [Ёж], goals: [{do: σβήσε}]}\r\n"
                         "  Ёж: {actions: {σβήσε: {takes: 1s}}}");

    struct result run = CKIT("run", "m.yaml");

    assert_status(run, 0);
    assert_has(run.output, "1.0s  Ёж finished σβήσε\n");
    cr_assert_str_empty(run.errors);
}
