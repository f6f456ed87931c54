/* Reading libraries and the mission key: mistakes have their file, line and cause. */
#include "drill.h"

DRILL_SUITE(language);

#define MISSION "agents:\n  crew: {teamwork: {plans: cleanup.plans}}\n"

static void assert_mistake(const char *plans, const char *place, const char *cause)
{
    const char *mistakes = drill_load(plans, MISSION);
    cr_assert_null(drill.mission, "%s", plans);
    assert_has(mistakes, text_of("cleanup.plans:%s: ", place));
    assert_has(mistakes, cause);
    cr_assert_eq(strchr(mistakes, '\n')[1], '\0', "more than one:\n%s", mistakes);
}

Test(language, mistakes_of_structure)
{
    assert_mistake("# one\n\npaln x\nend\n", "3:1", "expected `plan TASK` or `action TASK`");
    assert_mistake("plan x\n  leader: go", "2:0",
                   "`end` of the `plan` on line 1, but the file ends");
    assert_mistake("plan x\n  if a\n  leader: go\nplan y\nend\n", "4:1", "of the `if` on line 2");
    assert_mistake("plan x\n  while a\n  else\n  end\nend\n", "3:3", "`while` on line 2");
    assert_mistake("plan x\n  if a\n  else if b\n  end\nend\n", "3:8", "`else` stands alone");
    assert_mistake("plan x\n  whle a\n  end\nend\n", "2:3", "expected `ROLE: TASK`");
    assert_mistake("plan x\n  takes 1s\n  takes 2s\nend\n", "3:3", "a second `takes`");
    assert_mistake("plan x\n  role a\n  when b\nend\n", "3:3", "`when` comes before the roles");
    assert_mistake("action x\n  gives y\nend\n", "2:3", "expected needs, adds, deletes or end");
    assert_mistake("plan lend(?x)\nend\n", "1:6", "is the kit's own");
    assert_mistake("plan\nend\n", "1:5", "but the text ends");
}

Test(language, mistakes_of_roles_and_variables)
{
    assert_mistake("plan x\n  role robot\n  robbot: go\nend\n", "3:3",
                   "unknown role robbot; this plan has [leader, robot]");
    assert_mistake("plan x\n  role a\n  role a\nend\n", "3:8", "?a is bound already");
    assert_mistake("plan x\n  role leader\nend\n", "2:8", "?leader is bound already");
    assert_mistake("plan x\n  role a needs p(?a, ?n)\n  role b needs p(?b, ?n)\nend\n", "3:8",
                   "?n is bound already");
    assert_mistake("plan x\n  role ?a\nend\n", "2:8", "expected a name of one word");
    assert_mistake("plan x\n  role a wants b\nend\n", "2:10", "expected `needs CONDITION`");
    assert_mistake("plan x\n  if p(?a)\n  else\n    leader: go(?a)\n  end\nend\n", "4:13",
                   "?a has no value here");
    assert_mistake("plan x\n  leader: go(_)\nend\n", "2:11", "_ has no value here");
    assert_mistake("action x\n  adds p(?y)\nend\n", "2:8", "?y has no value here");
    assert_mistake("plan x(?leader)\nend\n", "1:6", "?leader is bound by the kit");
}

Test(language, mistakes_of_phrases)
{
    assert_mistake("plan x\n  leader: \xc3\xa9t\xc3\xa9(a b)\nend\n", "2:17", "but found b");
    assert_mistake("plan x\n  leader: 3\nend\n", "2:11", "expected a task");
    assert_mistake("plan x\n  leader: pause soon\nend\n", "2:17", "expected a duration");
    assert_mistake("plan x\n  leader: tell a and b\nend\n", "2:16", "expected one fact");
    assert_mistake("plan x\n  leader: wait p < ?n\nend\n", "2:16", "?n");
    assert_mistake("plan x\n  while p(?a, ?b) taking 2 as ?l, ?n\n  end\nend\n", "2:9",
                   "one variable, and this binds 2");
    assert_mistake("plan x\n  while p(?a) taking 0 as ?l, ?n\n  end\nend\n", "2:9", "from 1");
    assert_mistake("plan x\n  while p(?a) taking 2 as ?l\n  end\nend\n", "2:9",
                   "two new variables");
    assert_mistake("plan x\n  if ?a in [b]\n  end\nend\n", "2:6", "`in` is for `each`");
    assert_mistake("plan x\n  leader: go(\xe9)\nend\n", "2:11", "UTF-8");
}

Test(language, each_definition_has_its_first_mistake_reported)
{
    const char *mistakes = drill_load(
        "plan a\n  x: go\n  y: go\nend\nplan b\nend\naction c\n  adds 3\nend\n", MISSION);
    assert_has(mistakes, "cleanup.plans:2:3: unknown role x");
    assert_has(mistakes, "cleanup.plans:8:8: expected one fact");
    assert_lacks(mistakes, "role y");
}

static const char *repeated(const char *text, int times)
{
    return times ? text_of("%s%s", text, repeated(text, times - 1)) : "";
}

static const char *nested(int depth)
{
    return text_of("plan x\nrole a\n%s%send\n", repeated("a: go\nif teammate(_)\n", depth),
                   repeated("a: go\na: go\nend\n", depth));
}

Test(language, limits_are_reached_and_then_refused)
{
    drill_start(
        nested(CKIT_MAX_PLAN_DEPTH),
        "agents:\n  crew: {members: [A], teamwork: {plans: cleanup.plans}, goals: [do: x]}\n"
        "  A: {teamwork: {}, actions: {go: {}}}\n");
    assert_has(run_out(), "crew got x done");
    assert_mistake(nested(CKIT_MAX_PLAN_DEPTH + 1), "20:1", "nested at most 8 deep");

    const char *roles = "";
    for (int i = 0; i < CKIT_MAX_PLAN_ROLES; i++)
        roles = text_of("%srole r%d\n", roles, i);
    assert_text(drill_load(text_of("plan x\n%send\n", roles), MISSION), "");
    assert_mistake(text_of("plan x\n%srole s\nend\n", roles), "18:6", "at most 16 roles");
    assert_mistake(text_of("%*s", CKIT_MAX_PLANS_BYTES + 1, ""), "0:0", "limit of 1 MiB");
}

static const char *steps_of(ckit *kit, const char *text)
{
    const ckit_term *plans = ckit_plans_parse(kit, "text", text, strlen(text), NULL, NULL);
    return ckit_plan_text(kit, ckit_plan_steps(plans, "x"));
}

Test(language, a_file_as_people_save_it_reads_like_a_clean_one)
{
    drill.kit = ckit_sim_create(NULL);
    static const char expected[] = "if a\n  \xd1\x8f: say(\"# in: taking\")\nend\n";
    assert_text(steps_of(drill.kit,
                         "\xef\xbb\xbfplan x # caf\xe9\r\n\trole \xd1\x8f \r\n\r\n"
                         "\tif\ta\r\n\xd1\x8f :say(\"# in: taking\") # no\r\nend\r\nend"),
                expected);
    assert_text(
        steps_of(
            drill.kit,
            "plan x\rrole\t\xd1\x8f\tneeds\tb\rif a\r\xd1\x8f: say(\"# in: taking\")\rend\rend\r"),
        expected);
    cr_assert_null(ckit_plans_parse(drill.kit, "text", "p\0l\0", 4, NULL, NULL));
}

static const char *key_mistakes(const char *value)
{
    return drill_load("plan x\nend\n", text_of("agents:\n  crew:\n    teamwork: %s\n", value));
}

Test(language, mistakes_in_the_mission_key)
{
    assert_has(key_mistakes("{commitment: week}"),
               "3:28: unknown commitment \"week\"; did you mean");
    assert_has(key_mistakes("{depth: 0}"), "mission.yaml:3:23: ");
    assert_has(key_mistakes("{borrows_from: [crow]}"),
               "3:31: unknown agent \"crow\"; did you mean");
    assert_has(key_mistakes("{fit: {help: -1}}"), "mission.yaml:3:28: ");
    assert_has(key_mistakes("{patience: 0}"), "more than 0");
    assert_has(key_mistakes("{plan: x}"), "did you mean \"plans\"");
    assert_has(key_mistakes("{plans: absent}"), "absent:0:0: cannot read the file: No such file");
    assert_has(key_mistakes("{plans: cleanup.plans}\n    goals: [do: y]"), "mission.yaml:4:17: ");
}

Test(language, bad_options_from_c_are_refused)
{
    ckit *kit = drill.kit = ckit_sim_create(NULL);
    ckit_agent *crew = ckit_agent_create(kit, "crew", NULL);
    const ckit_leader_options bad[] = {{.commitment = 3},
                                       {.depth = CKIT_MAX_BELIEF_DEPTH + 1},
                                       {.lenders = ckit_parse(kit, "[1]")},
                                       {.fit = &(ckit_plan_fit){.help = -1}}};
    ckit_error error;
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        cr_assert(!ckit_leader_create(crew, NULL, &bad[i], &error) && error.status == CKIT_INVALID);
    cr_assert_null(ckit_leader_create(crew, ckit_parse(kit, "[a]"), NULL, NULL));
    cr_assert_not_null(ckit_leader_create(crew, NULL, NULL, &error));
    cr_assert(!ckit_leader_create(crew, NULL, NULL, &error) && error.status == CKIT_EXISTS);
}
