/* The subcommands of `ckit`, and what they share. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include <ckit/mission.h>

enum exit_status { EXIT_RAN, EXIT_COULD_NOT_RUN, EXIT_BAD_INPUT };

struct arguments {
    const char *mission;
    const char *trace; /* or NULL */
    ckit_time until;   /* negative if it was not given */
    uint64_t seed;
    bool json, realtime, check;
};

enum exit_status check_command(const struct arguments *arguments);
enum exit_status run_command(const struct arguments *arguments);

#endif
