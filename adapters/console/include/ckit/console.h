/* A person as one more planner of an agent. These use the process's standard input, output and
 * error, and tell their own faults there. docs/console.md has the commands. */
#ifndef CKIT_CONSOLE_H
#define CKIT_CONSOLE_H

#include <ckit/mission.h>
#include <signal.h>

#define CKIT_MAX_CONSOLE_LINE (1 << 20) /* bytes */

typedef enum ckit_console_result {
    CKIT_CONSOLE_RAN,
    CKIT_CONSOLE_FAILED, /* the mission could not be run or reached, or a task was not done */
    CKIT_CONSOLE_BAD_INPUT,
} ckit_console_result;

typedef struct ckit_console_options {
    const char *agent;   /* required */
    bool attach;         /* join the mission on its hosts; default: simulate it here */
    const char *history; /* the file that keeps what was typed at a terminal; default none */
    /* Where the caller's handlers store a signal's number, without SA_RESTART. At a terminal SIGINT
     * ends the command, and is then cleared. Otherwise any signal ends the console. */
    volatile sig_atomic_t *signal;
    uint64_t reserved[4];
} ckit_console_options;

/* Takes commands until the input ends. The mission must be loaded for no host, and not started. To
 * edit UTF-8, the locale's LC_CTYPE must be UTF-8. */
CKIT_API ckit_console_result ckit_console_run(ckit_mission *mission,
                                              const ckit_console_options *options);

/* One question or one task. Give either `condition` or `task`, as text. */
typedef struct ckit_console_request {
    const char *condition, *task;
    ckit_time timeout; /* as for ckit_ask() or ckit_act() */
    bool fresh;        /* of a question */
    int32_t priority;  /* of a task */
    bool json;         /* print the protocol's answer or events, and not sentences */
    uint64_t reserved[4];
} ckit_console_request;

/* Prints the answer, or waits for the report and prints that. It reads no input. */
CKIT_API ckit_console_result ckit_console_put(ckit_mission *mission,
                                              const ckit_console_options *options,
                                              const ckit_console_request *errand);

#endif
