/* `ckit compare`: runs a mission as a hierarchy and as flat teams, and tells what each costs. */
#include "complain.h"
#include "load.h"
#include "sink.h"

#include <ckit/flat.h>

#include <errno.h>
#include <string.h>

static bool names(const char *name, ckit_organisation organisation)
{
    return strcmp(name, ckit_organisation_name(organisation)) == 0;
}

static bool is_left_out(const struct arguments *arguments, ckit_organisation organisation)
{
    for (const char *const *name = arguments->without; *name; name++)
        if (names(*name, organisation))
            return true;
    return false;
}

static bool check_options(const struct arguments *arguments)
{
    for (const char *const *name = arguments->without; *name; name++)
        if (!names(*name, CKIT_AS_TREE_POLLING) && !names(*name, CKIT_AS_MESH) &&
            !names(*name, CKIT_AS_LEADER)) {
            complain("--without takes tree-polling, mesh or leader, not \"%s\"", *name);
            return false;
        }
    if (arguments->plots && is_same_file(arguments->plots, arguments->mission)) {
        complain("--plots would overwrite the mission; name another file");
        return false;
    }
    return true;
}

static enum exit_status run_one(const struct arguments *arguments, ckit_organisation organisation,
                                ckit_comparison **comparison)
{
    enum exit_status failure;
    ckit_mission *mission = load_mission(arguments, false, &failure);
    ckit_status status = CKIT_NO_MEMORY;

    if (!mission)
        return failure;
    if (!*comparison)
        *comparison = ckit_comparison_create(arguments->until >= 0 ? arguments->until
                                                                   : ckit_mission_until(mission));
    if (*comparison)
        status = ckit_comparison_run(*comparison, organisation, mission);
    else
        ckit_mission_no_memory(mission);
    ckit_mission_free(mission);
    return status == CKIT_OK ? EXIT_RAN : exit_status_of(status);
}

static bool write_to(const char *path, const ckit_comparison *comparison, ckit_comparison_form form)
{
    struct sink sink = {0};
    bool whole = sink_open(&sink, path, false);

    if (whole && ckit_comparison_write(comparison, form, sink.stream) != CKIT_OK) {
        complain("out of memory: the results are not whole");
        whole = false;
    }
    if (whole && ferror(sink.stream))
        sink.error = errno;
    return sink_close(&sink) && whole;
}

static enum exit_status perform(const struct arguments *given)
{
    struct arguments arguments = *given;
    enum exit_status status = check_options(given) ? EXIT_RAN : EXIT_BAD_INPUT;
    ckit_comparison *comparison = NULL;

    for (ckit_organisation each = 0; status == EXIT_RAN && ckit_organisation_name(each); each++) {
        if (!is_left_out(given, each))
            status = run_one(&arguments, each, &comparison);
        arguments.warned = true;
    }
    if (status == EXIT_RAN &&
        (!write_to(NULL, comparison, given->json ? CKIT_COMPARISON_JSON : CKIT_COMPARISON_TABLE) ||
         (given->plots && !write_to(given->plots, comparison, CKIT_COMPARISON_SVG))))
        status = EXIT_COULD_NOT_RUN;
    ckit_comparison_free(comparison);
    return status;
}

const struct command compare_command = {
    .name = "compare",
    .options = " until seed json plots without ",
    .operands = {"a mission file"},
    .help = "ckit compare MISSION [OPTION]...\n"
            "  Simulates a mission as a hierarchy and as flat teams, and tells what each costs.\n"
            "  --until TIME    stop each run at this time, and not at the mission's `until`\n"
            "  --seed N        seed the random numbers (default 0)\n"
            "  --json          print one JSON object, and not a table\n"
            "  --plots FILE    also draw the figures in FILE, as SVG\n"
            "  --without NAME  leave out tree-polling, mesh or leader; it can be repeated\n",
    .perform = perform,
};
