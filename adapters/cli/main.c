/* The `ckit` command: finds the subcommand and starts it. */
#include "catalogue.h"
#include "command.h"
#include "complain.h"
#include "interrupt.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static const struct command *const commands[] = {ALL_COMMANDS NULL};

static void print_help(FILE *stream)
{
    fputs("Usage: ckit COMMAND [ARGUMENT]...\n       ckit --help | --version\n\n", stream);
    for (const struct command *const *command = commands; *command; command++)
        fprintf(stream, "%s\n", (*command)->help);
    fputs("Exit status: 0 it ran, 1 it could not run, 2 bad usage or bad input.\n", stream);
}

static enum exit_status start(const struct command *command, int argc, char **argv)
{
    struct arguments arguments;
    bool wants_help = false;

    if (read_arguments(command, argc, argv, &arguments, &wants_help))
        return command->perform(&arguments);
    if (wants_help)
        printf("Usage: %s", command->help);
    return wants_help ? EXIT_RAN : EXIT_BAD_INPUT;
}

static enum exit_status dispatch(int argc, char **argv)
{
    if (argc < 2) {
        print_help(stderr);
        return EXIT_BAD_INPUT;
    }
    for (const struct command *const *command = commands; *command; command++)
        if (strcmp(argv[1], (*command)->name) == 0)
            return start(*command, argc - 1, argv + 1);
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0) {
        print_help(stdout);
    } else if (strcmp(argv[1], "--version") == 0) {
        puts("ckit " CKIT_VERSION);
    } else {
        complain("unknown command \"%s\"; see ckit --help", argv[1]);
        return EXIT_BAD_INPUT;
    }
    return EXIT_RAN;
}

int main(int argc, char **argv)
{
    survive_failed_writes();

    enum exit_status status = dispatch(argc, argv);

    /* A failed write drops its bytes, so the last flush may have none left to fail on. */
    if (fflush(stdout) != 0 || (ferror(stdout) && status == EXIT_RAN)) {
        complain("cannot write standard output: %s", strerror(errno));
        return EXIT_COULD_NOT_RUN;
    }
    return status;
}
