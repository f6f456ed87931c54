/* The subcommands of `ckit`, and what they share. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include <ckit/mission.h>

enum exit_status { EXIT_RAN, EXIT_COULD_NOT_RUN, EXIT_BAD_INPUT };

enum { MAX_OPERANDS = 256, MAX_LEFT_OUT = 3 };

/* The options of all subcommands. A text that was not given is NULL. */
struct arguments {
    const char *operands[MAX_OPERANDS];
    size_t operand_count;
    const char *mission; /* the first operand */
    const char *trace, *host, *output, *as, *plots;
    const char *without[MAX_LEFT_OUT + 1]; /* ends with NULL */
    ckit_time until, timeout;              /* negative if it was not given */
    bool warned;                           /* an earlier load, or the mission's hosts, did that */
    uint64_t seed;
    int32_t priority;
    bool json, realtime, check, inspect, graph, optimal, attach, fresh;
};

struct command {
    const char *name;
    const char *options;     /* those that it takes, each between spaces: " seed json " */
    const char *operands[4]; /* what each that it needs is, such as "a mission file" */
    bool repeats;            /* the last can be given many times */
    const char *help;        /* its usage, what it does and its options, as whole lines */
    enum exit_status (*perform)(const struct arguments *arguments);
};

extern const struct command ask_command, check_command, compare_command, console_command,
    do_command, keygen_command, plan_command, run_command, view_command;

/* Reads what follows the subcommand's name. Returns false after complaining, or after setting
 * `wants_help`. */
bool read_arguments(const struct command *command, int argc, char **argv,
                    struct arguments *arguments, bool *wants_help);

#endif
