/* The mission key `run`, and the environment that its programs get. */
#define _GNU_SOURCE /* environ */
#include "program.h"

#include "plumbing/text.h"

#include <ckit/process.h>
#include <errno.h>
#include <inttypes.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

#define DEFAULT_THINK_LIMIT CKIT_SECONDS(10)
#define DEFAULT_EXIT_LIMIT CKIT_SECONDS(1)
#define LONGEST_LIMIT CKIT_SECONDS(1000 * 3600.0)

/* ---- The environment ---- */

enum { OWN_VARIABLES = 5 };

/* The module is looked for beside this executable, which finds it in a build tree and in an
 * installation that was moved; and then where it is installed, for executables of users' own. */
static char *python_path(void)
{
    const char *given = getenv("PYTHONPATH");
    char executable[PATH_MAX] = "/";
    uv_exepath(executable, &(size_t){sizeof executable});
    return format_text("PYTHONPATH=%s%s%s/" PYTHON_FROM_PROGRAMS ":" PYTHON_INSTALLED,
                       given ? given : "", given && *given ? ":" : "", dirname(executable));
}

/* Without a fixed hash seed, Python walks a set of strings in another order each time. */
static bool make_own_variables(const program *settings, const ckit_role *role, char **variables)
{
    const char *hash_seed = getenv("PYTHONHASHSEED");
    const char *usual_seed = ckit_loop_of(ckit_role_kit(role)) ? "random" : "0";
    variables[0] = format_text("CKIT_AGENT=%s", ckit_agent_name(ckit_role_agent(role)));
    variables[1] = format_text("CKIT_ROLE=%s", ckit_role_name(role));
    variables[2] = format_text("CKIT_SEED=%" PRIu64, ckit_mission_seed(settings->mission));
    variables[3] = format_text("PYTHONHASHSEED=%s", hash_seed ? hash_seed : usual_seed);
    variables[4] = python_path();
    for (size_t i = 0; i < OWN_VARIABLES; i++)
        if (!variables[i])
            return false;
    return true;
}

static bool is_replaced(const char *variable, char *const *own)
{
    for (size_t i = 0; i < OWN_VARIABLES; i++)
        if (strncmp(variable, own[i], strcspn(own[i], "=") + 1) == 0)
            return true;
    return false;
}

static int start_with(const program *settings, char **environment, child **started)
{
    char **end = environment + OWN_VARIABLES;
    for (char **inherited = environ; *inherited; inherited++)
        if (!is_replaced(*inherited, environment))
            *end++ = *inherited;
    return child_start(&(child_spec){.arguments = settings->arguments,
                                     .environment = environment,
                                     .folder = ckit_mission_folder(settings->mission),
                                     .stop_limit = settings->exit_limit},
                       started);
}

int program_start(program *settings, const ckit_role *role, child **started)
{
    size_t count = 0;
    while (environ[count])
        count++;
    char **environment = calloc(OWN_VARIABLES + count + 1, sizeof *environment);
    if (!environment)
        return ENOMEM;
    int error = make_own_variables(settings, role, environment)
                    ? start_with(settings, environment, started)
                    : ENOMEM;
    for (size_t i = 0; i < OWN_VARIABLES; i++)
        free(environment[i]);
    free(environment);
    return error;
}

/* ---- Programs that are on their way out ---- */

static void bury(program *settings, bool all)
{
    for (child **link = &settings->dismissed, *each; (each = *link);) {
        if (all || child_is_gone(each)) {
            *link = each->next;
            child_bury(each);
        } else {
            link = &each->next;
        }
    }
}

void program_dismiss(program *settings, child *running)
{
    child_dismiss(running);
    running->next = settings->dismissed;
    settings->dismissed = running;
    bury(settings, false);
}

static void destroy(void *settings)
{
    bury(settings, true);
}

/* ---- The key ---- */

static void read_limit(ckit_mission *mission, const ckit_config *node, ckit_time *limit)
{
    if (ckit_config_duration(mission, node, limit) && (*limit == 0 || *limit > LONGEST_LIMIT))
        ckit_mission_error(mission, node, "a limit must be more than 0 and at most 1000h");
}

static bool is_on_path(const char *name)
{
    const char *folders = getenv("PATH");
    while (folders && *folders) {
        char path[PATH_MAX];
        int length = (int)strcspn(folders, ":");
        snprintf(path, sizeof path, "%.*s/%s", length, folders, name);
        if (access(path, X_OK) == 0)
            return true;
        folders += length + (folders[length] == ':');
    }
    return false;
}

/* Only a warning, since the mission may be meant for another machine. */
static void look_for(ckit_mission *mission, const ckit_config *node)
{
    const char *name = ckit_config_name(mission, node);
    const char *path = name && strchr(name, '/') ? ckit_config_path(mission, node) : NULL;
    if (path && access(path, X_OK) != 0)
        ckit_mission_warning(mission, node, "cannot run %s: %s", path, strerror(errno));
    else if (name && strchr(name, ' ') && !path && !is_on_path(name))
        ckit_mission_warning(mission, node,
                             "there is no program \"%s\"; put a comma before each argument", name);
    else if (name && !path && !is_on_path(name))
        ckit_mission_warning(mission, node,
                             "there is no program %s on the PATH; for one beside the mission, "
                             "write ./%s",
                             name, name);
}

static char **read_arguments(ckit_mission *mission, const ckit_config *run)
{
    size_t count = ckit_config_kind_of(run) == CKIT_CONFIG_LIST ? ckit_config_count(run) : 0;
    if (count == 0) {
        ckit_mission_error(mission, run,
                           "`run` is a list of the program and its arguments, such as "
                           "[python3, lead.py]");
        return NULL;
    }
    look_for(mission, ckit_config_item(run, 0));
    char **arguments = ckit_mission_allocate(mission, count + 1, sizeof *arguments);
    for (size_t i = 0; arguments && i < count; i++) {
        arguments[i] = (char *)ckit_config_text(ckit_config_item(run, i));
        if (!arguments[i] && i > 0)
            ckit_mission_error(mission, ckit_config_item(run, i),
                               "a program takes text, and not a list or a map; put it in quotes");
    }
    return arguments;
}

static void *check(ckit_mission *mission, const ckit_config *planner)
{
    static const char *const keys[] = {"run", "offers", "think_limit", "exit_limit", NULL};
    program *settings = ckit_mission_allocate(mission, 1, sizeof *settings);
    if (!settings)
        return NULL;
    ckit_config_map(mission, planner, keys);
    ckit_mission_declare_list(mission, ckit_config_get(planner, "offers"));
    *settings = (program){.mission = mission,
                          .node = ckit_config_get(planner, "run"),
                          .think_limit = DEFAULT_THINK_LIMIT,
                          .exit_limit = DEFAULT_EXIT_LIMIT};
    settings->arguments = read_arguments(mission, settings->node);
    read_limit(mission, ckit_config_get(planner, "think_limit"), &settings->think_limit);
    read_limit(mission, ckit_config_get(planner, "exit_limit"), &settings->exit_limit);
    return settings->arguments ? settings : NULL;
}

const ckit_adapter *ckit_process_adapter(void)
{
    static const ckit_adapter adapter = {
        .size = sizeof adapter,
        .key = "run",
        .level = CKIT_KEY_OF_PLANNER,
        .check = check,
        .create = planner_create,
        .destroy = destroy,
    };
    return &adapter;
}
