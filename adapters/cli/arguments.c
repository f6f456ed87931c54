/* Reads a subcommand's options and operands. */
#include "command.h"
#include "complain.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool read_flag(const char *text, void *value)
{
    (void)text;
    return *(bool *)value = true;
}

static bool read_text(const char *text, void *value)
{
    *(const char **)value = text;
    return true;
}

static bool read_left_out(const char *text, void *value)
{
    const char **names = value;
    size_t count = 0;

    while (names[count])
        count++;
    if (count == MAX_LEFT_OUT)
        return false;
    names[count] = text;
    return true;
}

static bool read_time(const char *text, void *value)
{
    return ckit_parse_duration(text, value);
}

static bool read_seed(const char *text, void *value)
{
    char *end;

    errno = 0;
    *(uint64_t *)value = strtoull(text, &end, 10);
    return isdigit((unsigned char)*text) && !*end && errno == 0;
}

static bool read_priority(const char *text, void *value)
{
    char *end;
    long long priority = strtoll(text, &end, 10);

    *(int32_t *)value = (int32_t)priority;
    return *text && !*end && priority >= CKIT_MIN_PRIORITY && priority <= CKIT_MAX_PRIORITY;
}

#define FIELD(name) #name, offsetof(struct arguments, name)

static const struct setting {
    const char *name;
    size_t offset;
    bool (*read)(const char *text, void *value);
    const char *wanted;
} settings[] = {
    {FIELD(output), read_text, NULL}, /* first, since it is also -o */
    {FIELD(as), read_text, NULL},
    {FIELD(attach), read_flag, NULL},
    {FIELD(check), read_flag, NULL},
    {FIELD(fresh), read_flag, NULL},
    {FIELD(graph), read_flag, NULL},
    {FIELD(host), read_text, NULL},
    {FIELD(inspect), read_flag, NULL},
    {FIELD(json), read_flag, NULL},
    {FIELD(optimal), read_flag, NULL},
    {FIELD(plots), read_text, NULL},
    {FIELD(priority), read_priority, "a whole number from -1000000000 to 1000000000"},
    {FIELD(realtime), read_flag, NULL},
    {FIELD(seed), read_seed, "a whole number from 0 to 2^64-1"},
    {FIELD(timeout), read_time, "a time such as 90s or 2m"},
    {FIELD(trace), read_text, NULL},
    {FIELD(until), read_time, "a time such as 90s or 2m"},
    {FIELD(without), read_left_out, "at most three names"},
};

enum { SETTING_COUNT = sizeof settings / sizeof *settings, OPERAND = 1, FIRST_SETTING = 256 };

static bool takes(const struct command *command, const struct setting *setting)
{
    char word[32];

    snprintf(word, sizeof word, " %s ", setting->name);
    return command->options && strstr(command->options, word);
}

static void list_options(const struct command *command, struct option *options)
{
    for (int i = 0; i < SETTING_COUNT; i++)
        if (takes(command, &settings[i]))
            *options++ = (struct option){settings[i].name, settings[i].read != read_flag, NULL,
                                         FIRST_SETTING + i};
    *options = (struct option){"help", no_argument, NULL, 'h'};
}

static bool refuse(const char *problem, const char *argument)
{
    complain("%s \"%s\"; see ckit --help", problem, argument);
    return false;
}

static bool take_operand(const struct command *command, struct arguments *arguments,
                         const char *operand)
{
    size_t count = arguments->operand_count;

    if (command->repeats ? count == MAX_OPERANDS : !command->operands[count])
        return refuse("there is one argument too many:", operand);
    arguments->operands[arguments->operand_count++] = operand;
    return true;
}

static bool take_setting(const struct setting *setting, struct arguments *arguments)
{
    if (setting->read(optarg, (char *)arguments + setting->offset))
        return true;
    complain("--%s takes %s, not \"%s\"; see ckit --help", setting->name, setting->wanted, optarg);
    return false;
}

/* `word` is the argument in which getopt_long() found the option. */
static bool take(const struct command *command, struct arguments *arguments, int option,
                 const char *word)
{
    if (option == OPERAND)
        return take_operand(command, arguments, optarg);
    if (option == 'o' || option >= FIRST_SETTING)
        return take_setting(&settings[option == 'o' ? 0 : option - FIRST_SETTING], arguments);
    return refuse(option == ':' ? "a value is missing after" : "unknown option", word);
}

static bool are_whole(const struct command *command, const struct arguments *arguments)
{
    for (size_t i = 0; command->operands[i]; i++)
        if (i == arguments->operand_count) {
            complain("%s is missing after \"%s\"; see ckit --help", command->operands[i],
                     i ? arguments->operands[i - 1] : command->name);
            return false;
        }
    if (arguments->check && (arguments->realtime || arguments->host))
        return refuse("--check needs the simulator, so it cannot go with",
                      arguments->host ? "--host" : "--realtime");
    return true;
}

bool read_arguments(const struct command *command, int argc, char **argv,
                    struct arguments *arguments, bool *wants_help)
{
    /* With "-" getopt_long() gives operands in their place, and with ":" it prints nothing. */
    const char *letters = takes(command, settings) ? "-:ho:" : "-:h";
    struct option options[SETTING_COUNT + 2] = {{0}};

    list_options(command, options);
    *arguments = (struct arguments){.until = -1, .timeout = -1};
    for (;;) {
        const char *word = argv[optind];
        int option = getopt_long(argc, argv, letters, options, NULL);

        if (option == -1)
            break;
        *wants_help = option == 'h';
        if (*wants_help || !take(command, arguments, option, word))
            return false;
    }
    for (; optind < argc; optind++)
        if (!take_operand(command, arguments, argv[optind]))
            return false;
    arguments->mission = arguments->operands[0];
    arguments->realtime |= arguments->host != NULL;
    return are_whole(command, arguments);
}
