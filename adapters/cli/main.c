/* The `ckit` command: reads its arguments and starts a subcommand. */
#include "command.h"
#include "complain.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char help[] =
    "Usage: ckit run MISSION [OPTION]...  run a mission and tell what happens\n"
    "       ckit check MISSION            report a mission's mistakes without running it\n"
    "       ckit --help | --version\n"
    "\n"
    "Options of run:\n"
    "  --until TIME  stop at this time, such as 90s or 2m, and not at the mission's `until`\n"
    "  --seed N      seed the random numbers (default 0); a seed always gives the same run\n"
    "  --json        print the main events as JSON lines, and not as a story\n"
    "  --trace FILE  save every event in FILE, as JSON lines\n"
    "  --realtime    run by the clock, and not in the simulator\n"
    "  --check       have the simulator check the kit's invariants as it runs (slow)\n"
    "\n"
    "Exit status: 0 it ran, 1 it could not run, 2 bad usage or bad input.\n";

/* With a leading "-" getopt_long() gives operands in their place, and with ":" it prints nothing.
 */
#define SHORT_OPTIONS "-:h"
enum { OPERAND = 1, UNTIL = 256, SEED, JSON, TRACE, REALTIME, CHECK };

static const struct option run_options[] = {
    {"until", required_argument, NULL, UNTIL}, {"seed", required_argument, NULL, SEED},
    {"json", no_argument, NULL, JSON},         {"trace", required_argument, NULL, TRACE},
    {"realtime", no_argument, NULL, REALTIME}, {"check", no_argument, NULL, CHECK},
    {"help", no_argument, NULL, 'h'},          {0},
};

static const struct option check_options[] = {{"help", no_argument, NULL, 'h'}, {0}};

static const struct command {
    const char *name;
    const struct option *options;
    enum exit_status (*perform)(const struct arguments *arguments);
} commands[] = {
    {"run", run_options, run_command},
    {"check", check_options, check_command},
};

static bool refuse(const char *problem, const char *argument)
{
    complain("%s \"%s\"; see ckit --help", problem, argument);
    return false;
}

static bool parse_seed(const char *text, uint64_t *seed)
{
    char *end;

    errno = 0;
    *seed = strtoull(text, &end, 10);
    return isdigit((unsigned char)*text) && !*end && errno == 0;
}

static bool take_operand(struct arguments *arguments, const char *operand)
{
    if (arguments->mission)
        return refuse("give one mission, and not also", operand);
    arguments->mission = operand;
    return true;
}

/* `word` is the argument in which getopt_long() found the option. */
static bool take_option(struct arguments *arguments, int option, const char *word)
{
    switch (option) {
    case OPERAND:
        return take_operand(arguments, optarg);
    case UNTIL:
        return ckit_parse_duration(optarg, &arguments->until) ||
               refuse("--until takes a time such as 90s or 2m, not", optarg);
    case SEED:
        return parse_seed(optarg, &arguments->seed) ||
               refuse("--seed takes a whole number from 0 to 2^64-1, not", optarg);
    case JSON:
        arguments->json = true;
        return true;
    case TRACE:
        arguments->trace = optarg;
        return true;
    case REALTIME:
        arguments->realtime = true;
        return true;
    case CHECK:
        arguments->check = true;
        return true;
    case ':':
        return refuse("a value is missing after", word);
    default:
        return refuse("unknown option", word);
    }
}

static bool are_whole(const struct arguments *arguments, const struct command *command)
{
    if (!arguments->mission)
        return refuse("a mission file is missing after", command->name);
    if (arguments->check && arguments->realtime)
        return refuse("--check needs the simulator, so it cannot go with", "--realtime");
    return true;
}

static enum exit_status print(const char *text)
{
    fputs(text, stdout);
    return EXIT_RAN;
}

static enum exit_status start(const struct command *command, int argc, char **argv)
{
    struct arguments arguments = {.until = -1};

    for (;;) {
        const char *word = argv[optind];
        int option = getopt_long(argc, argv, SHORT_OPTIONS, command->options, NULL);

        if (option == -1)
            break;
        if (option == 'h')
            return print(help);
        if (!take_option(&arguments, option, word))
            return EXIT_BAD_INPUT;
    }
    for (; optind < argc; optind++)
        if (!take_operand(&arguments, argv[optind]))
            return EXIT_BAD_INPUT;
    return are_whole(&arguments, command) ? command->perform(&arguments) : EXIT_BAD_INPUT;
}

static enum exit_status dispatch(int argc, char **argv)
{
    if (argc < 2) {
        fputs(help, stderr);
        return EXIT_BAD_INPUT;
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0)
        return print(help);
    if (strcmp(argv[1], "--version") == 0)
        return print("ckit " CKIT_VERSION "\n");
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++)
        if (strcmp(argv[1], commands[i].name) == 0)
            return start(&commands[i], argc - 1, argv + 1);
    refuse("the command is run or check, not", argv[1]);
    return EXIT_BAD_INPUT;
}

int main(int argc, char **argv)
{
    enum exit_status status = dispatch(argc, argv);

    if (fflush(stdout) != 0) {
        complain("cannot write standard output: %s", strerror(errno));
        return EXIT_COULD_NOT_RUN;
    }
    return status;
}
