/* A command that runs in a process group of its own, so that all of it can be stopped. */
#ifndef ACTIONS_COMMAND_H
#define ACTIONS_COMMAND_H

#include <ckit/base.h>

struct uv_loop_s;

typedef struct command command;

typedef struct command_spec {
    char **arguments; /* the program first, and NULL last */
    const char *folder;
    ckit_time stop_limit;
} command_spec;

typedef struct command_result {
    bool succeeded;
    char reason[256]; /* if not */
} command_result;

/* After this call the command is void. */
typedef void (*command_ended_fn)(const command_result *result, void *context);

/* Starts a command on a loop. If it cannot, returns NULL and says why in `failure`. */
command *command_start(struct uv_loop_s *loop, const command_spec *spec, command_ended_fn ended,
                       void *context, command_result *failure);

/* Sends SIGTERM to the group, once. The command ends when all of the group has. */
void command_stop(command *running);

/* Waits for a command that is stopping, but not past its stop limit. */
void command_await(command *running);

/* Sends SIGKILL to the group and reaps the command, which is then void and never calls back. */
void command_kill(command *running);

/* Runs a command to its end, and blocks meanwhile. */
command_result command_run(const command_spec *spec);

#endif
