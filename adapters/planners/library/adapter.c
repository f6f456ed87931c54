/* Reads the planner key `library`, and sets its plug-in to work in a role. */
#include "loader.h"

#include <ckit/library.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct settings {
    const ckit_config *node;
    const char *path;
    ckit_time think_limit;
    size_t argument_count;
    const char *arguments[]; /* and NULL */
} settings;

/* A loop that will not return can outlast the mission, so it has its own copy of the arguments. */
typedef struct instance {
    plugin code;
    ckit_mission *mission; /* this and the node are for the kit's thread alone */
    const ckit_config *node;
    int status; /* that main() returned, or gave to exit() */
    pid_t process;
    jmp_buf way_out;
    size_t count;
    char **argv;   /* main() may reorder or overwrite these */
    char *texts[]; /* the library's name, the arguments, NULL, and room for `argv` */
} instance;

static void free_instance(void *context)
{
    instance *running = context;
    for (size_t i = 0; i < running->count; i++)
        free(running->texts[i]);
    free(running);
}

static instance *make_instance(ckit_mission *mission, plugin code, const settings *read)
{
    size_t count = read->argument_count + 1;
    instance *made = calloc(1, sizeof *made + 2 * (count + 1) * sizeof(char *));
    if (!made)
        return NULL;
    *made = (instance){.code = code, .mission = mission, .node = read->node, .count = count};
    made->argv = made->texts + count + 1;
    for (size_t i = 0; i < count; i++) {
        made->argv[i] = made->texts[i] = strdup(i == 0 ? read->path : read->arguments[i - 1]);
        if (!made->texts[i]) {
            free_instance(made);
            return NULL;
        }
    }
    return made;
}

static void report_status(ckit_role *role, void *context)
{
    const instance *running = context;
    ckit_mission_error(running->mission, running->node, "the planner of %s ended with status %d",
                       ckit_agent_name(ckit_role_agent(role)), running->status);
}

static _Thread_local instance *in_main;

/* Like exit(), the jump runs no destructor of a local. A child of fork() has a process to end. */
void ckit_plugin_exit(int status)
{
    if (!in_main || in_main->process != getpid())
        exit(status);
    in_main->status = status;
    longjmp(in_main->way_out, 1);
}

static void run_main(instance *running)
{
    running->process = getpid();
    optind = 0; /* getopt() has been used before, and this makes it start afresh */
    in_main = running;
    if (setjmp(running->way_out) == 0)
        running->status = running->code.main((int)running->count, running->argv);
    in_main = NULL;
}

static void run_instance(ckit_client *client, void *context)
{
    instance *running = context;
    if (!running->code.main) {
        running->code.entry->loop(client, (const char *const *)running->argv + 1);
        return;
    }
    *running->code.entry->client = client;
    run_main(running);
    if (running->status != 0)
        ckit_client_call(client, report_status, running);
}

static ckit_status create(ckit_mission *mission, void *checked, ckit_part *part)
{
    settings *read = checked;
    plugin code = loader_load(mission, read->node, read->path);
    if (!code.entry)
        return CKIT_SYSTEM;
    if (!code.main && !code.entry->loop) {
        ckit_part_plug(part, code.entry->table, read->arguments);
        return CKIT_OK;
    }
    ckit_client_options options = {.think_limit = read->think_limit,
                                   .loop = run_instance,
                                   .destroy = free_instance,
                                   .context = make_instance(mission, code, read)};
    if (options.context && ckit_client_plug(mission, part, read->node, &options))
        return CKIT_OK;
    if (options.context)
        free_instance(options.context);
    ckit_mission_no_memory(mission);
    return CKIT_NO_MEMORY;
}

static void read_arguments(ckit_mission *mission, const ckit_config *list, settings *read)
{
    if (!ckit_config_list(mission, list))
        return;
    read->argument_count = ckit_config_count(list);
    for (size_t i = 0; i < read->argument_count; i++) {
        read->arguments[i] = ckit_config_text(ckit_config_item(list, i));
        if (!read->arguments[i])
            ckit_mission_error(mission, ckit_config_item(list, i),
                               "an argument is text, and not a list or a map; put it in quotes");
    }
}

/* Given a name with no slash, the dynamic linker would search the system's folders. */
static const char *read_path(ckit_mission *mission, const ckit_config *node)
{
    const char *path = ckit_config_path(mission, node);
    if (!path || strchr(path, '/'))
        return path;
    size_t size = sizeof "./" + strlen(path);
    char *here = ckit_mission_allocate(mission, size, 1);
    if (here)
        snprintf(here, size, "./%s", path);
    return here;
}

static void *check(ckit_mission *mission, const ckit_config *planner)
{
    static const char *const keys[] = {"library", "arguments", "offers", "think_limit", NULL};
    const ckit_config *arguments = ckit_config_get(planner, "arguments");
    settings *read = ckit_mission_allocate(
        mission, 1, sizeof *read + (ckit_config_count(arguments) + 1) * sizeof(char *));
    if (!read)
        return NULL;
    ckit_config_map(mission, planner, keys);
    ckit_mission_declare_list(mission, ckit_config_get(planner, "offers"));
    read_arguments(mission, arguments, read);
    const ckit_config *think_limit = ckit_config_get(planner, "think_limit");
    if (ckit_config_duration(mission, think_limit, &read->think_limit) && read->think_limit == 0)
        ckit_mission_error(mission, think_limit, "think_limit must be more than 0, such as 30s");
    read->node = ckit_config_get(planner, "library");
    read->path = read_path(mission, read->node);
    return read->path && loader_check(mission, read->node, read->path) ? read : NULL;
}

const ckit_adapter *ckit_library_adapter(void)
{
    static const ckit_adapter adapter = {
        .size = sizeof adapter,
        .key = "library",
        .level = CKIT_KEY_OF_PLANNER,
        .check = check,
        .create = create,
    };
    return &adapter;
}
