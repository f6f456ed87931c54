/* The command line: help, version, and bad usage. */
#include "session.h"

TestSuite(usage, .init = enter_scratch_folder, .fini = remove_scratch_folder);

static void assert_refused(struct result result, const char *cause)
{
    assert_status(result, 2);
    assert_has(result.errors, cause);
    cr_assert_str_empty(result.output);
}

Test(usage, help_goes_to_standard_output)
{
    struct result results[] = {CKIT("--help"), CKIT("run", "--help"), CKIT("check", "-h")};

    for (size_t i = 0; i < sizeof results / sizeof *results; i++) {
        assert_status(results[i], 0);
        assert_has(results[i].output, i < 2 ? "ckit run MISSION" : "ckit check MISSION");
        cr_assert_str_empty(results[i].errors);
    }
}

Test(usage, version_is_the_projects)
{
    cr_assert_str_eq(CKIT("--version").output, "ckit " CKIT_VERSION "\n");
}

Test(usage, a_command_and_one_mission_are_required)
{
    assert_refused(CKIT(NULL), "Usage: ckit");
    assert_refused(CKIT("fly", "a.yaml"), "unknown command \"fly\"");
    assert_refused(CKIT("run", "--json"), "a mission file is missing");
    assert_refused(CKIT("check", "a.yaml", "b.yaml"), "there is one argument too many: \"b.yaml\"");
}

Test(usage, a_bad_option_is_named)
{
    assert_refused(CKIT("run", "a.yaml", "--fast"), "unknown option \"--fast\"");
    assert_refused(CKIT("run", "-xy", "a.yaml"), "unknown option \"-xy\"");
    assert_refused(CKIT("check", "a.yaml", "--json"), "unknown option \"--json\"");
    assert_refused(CKIT("run", "a.yaml", "--until"), "a value is missing after \"--until\"");
    assert_refused(CKIT("run", "a.yaml", "--check", "--realtime"), "needs the simulator");
}

Test(usage, a_bad_value_is_refused_and_not_guessed_at)
{
    const char *seeds[] = {"", "-1", " 1", "1x", "1.5", "18446744073709551616"};
    const char *times[] = {"", "soon", "-5s", "5x"};

    for (size_t i = 0; i < sizeof seeds / sizeof *seeds; i++)
        assert_refused(CKIT("run", "a.yaml", "--seed", seeds[i]), "--seed takes a whole number");
    for (size_t i = 0; i < sizeof times / sizeof *times; i++)
        assert_refused(CKIT("run", "a.yaml", "--until", times[i]), "--until takes a time");
}

Test(usage, a_mission_that_is_not_there_is_bad_input)
{
    assert_refused(CKIT("run", "absent.yaml"), "absent.yaml: ");
    assert_refused(CKIT("check", "--", "-absent.yaml"), "-absent.yaml: ");
}

Test(usage, keygen_makes_a_key_once)
{
    assert_status(CKIT("keygen", "team.pem"), 0);

    const char *key = read_file("team.pem");
    struct result again = CKIT("keygen", "team.pem");

    assert_has(key, "BEGIN PRIVATE KEY");
    assert_status(again, 2);
    assert_has(again.errors, "never overwritten");
    cr_assert_str_eq(read_file("team.pem"), key);
}
