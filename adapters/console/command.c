/* Reads a command. The protocol checks what its options mean. */
#include "command.h"

#include "plumbing/file.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t"

static char *trim(char *text)
{
    char *end = text + strlen(text);
    while (end > text && strchr(BLANKS "\r\n", end[-1]))
        *--end = '\0';
    return text + strspn(text, BLANKS);
}

/* The character after `at` or, if a string begins there, after that. */
static char *step_over(char *at)
{
    if (*at++ != '"')
        return at;
    while (*at && *at != '"')
        at += at[0] == '\\' && at[1] ? 2 : 1;
    return at + (*at == '"');
}

/* Ends `text` after its first word, and returns the rest. */
static char *cut_word(char *text)
{
    while (!strchr(BLANKS, *text))
        text = step_over(text);
    if (*text)
        *text++ = '\0';
    return text + strspn(text, BLANKS);
}

/* Ends `text` before its first option, and returns that without its dashes. NULL if it has none. */
static char *cut_option(char *text)
{
    for (char *at = text; *at; at = step_over(at))
        if ((at == text || strchr(BLANKS, at[-1])) && strncmp(at, "--", 2) == 0 &&
            isalpha((unsigned char)at[2])) {
            *at = '\0';
            return at + 2;
        }
    return NULL;
}

const char *command_take_word(struct command *command)
{
    char *word = command->subject;
    command->subject = cut_word(word);
    const ckit_term *quoted = *word == '"' ? ckit_parse(command->console->kit, word) : NULL;
    return quoted && ckit_kind_of(quoted) == CKIT_STRING ? ckit_name(quoted) : word;
}

static struct item *read_item(struct console *console, const char *word, unsigned kinds)
{
    char *end;
    struct item *item = item_numbered(console, strtoul(word + (*word == '#'), &end, 10));

    if (item && !*end && item->kind & kinds)
        return item;
    object(console, "\"%s\" is not the number of %s; `list` shows them", word,
           kinds & ITEM_INSTRUCTION ? "an instruction that you hold"
           : kinds & ITEM_ACTION    ? "a task that you have under way"
           : kinds & ITEM_WATCH     ? "a watch"
                                    : "a request for a price");
    return NULL;
}

bool command_take_item(struct command *command, unsigned kinds)
{
    command->item = read_item(command->console, command_take_word(command), kinds);
    if (!command->item)
        return false;
    command->item->is_news = false;
    json_object_set_new(command->params, "id", json_integer((json_int_t)command->item->id));
    return true;
}

/* NULL for a condition, or for no term. */
static json_t *value_to_json(const ckit_term *term)
{
    return term && ckit_kind_of(term) != CKIT_OPERATOR ? term_to_json(term) : NULL;
}

json_t *command_value(struct command *command, const char *text)
{
    ckit *kit = command->console->kit;
    const ckit_term *term = ckit_parse(kit, text);
    json_t *value = value_to_json(term);

    if (!value)
        object(command->console, "%s: %s", command->verb->name,
               term ? "expected a value, and not a condition" : ckit_last_error(kit)->message);
    return value;
}

/* ---- Options ---- */

static json_t *text_in_file(struct console *console, const char *path)
{
    size_t size;
    char *text = read_file(path, CKIT_MAX_TERM_TEXT, &size);
    json_t *value = NULL;

    if (!text)
        object(console, "cannot read %s: %s", path, strerror(errno));
    else if (size > CKIT_MAX_TERM_TEXT || !(value = json_stringn(text, size)))
        object(console, "%s must be UTF-8, of 1 MiB at most", path);
    free(text);
    return value;
}

/* What is not a term, such as `250ms`, is passed on as text. */
static json_t *read_option(struct console *console, const char *name, const char *text)
{
    if (strcmp(name, "serves") == 0) {
        const struct item *item = read_item(console, text, ITEM_INSTRUCTION);
        return item ? json_integer((json_int_t)item->id) : NULL;
    }
    if (!*text)
        return json_true();
    if (*text == '@')
        return text_in_file(console, text + 1);

    const ckit_term *term = ckit_parse(console->kit, text);
    json_t *value = value_to_json(term);
    return value ? value : json_string(text);
}

static bool takes(const struct verb *verb, const char *name)
{
    size_t length = strlen(name);
    for (const char *at = verb->options; at && *at; at += strcspn(at, " ") + 1)
        if (*at == '*' || (strncmp(at + 2, name, length) == 0 && at[2 + length] == ' '))
            return true;
    return false;
}

static bool take_option(struct command *command, char *name)
{
    const struct verb *verb = command->verb;
    char *text = name + strcspn(name, BLANKS "=");

    if (*text)
        *text++ = '\0';
    if (!takes(verb, name))
        return object(command->console, "%s: unknown option --%s; it takes %s", verb->name, name,
                      verb->options ? verb->options : "none");
    for (char *dash; (dash = strchr(name, '-'));)
        *dash = '_';

    json_t *value = read_option(command->console, name, trim(text));
    return value && json_object_set_new(command->params, name, value) == 0;
}

/* ---- The line ---- */

const struct verb *verb_named(const char *name, size_t length)
{
    if (length == strlen("exit") && strncmp(name, "exit", length) == 0)
        name = "quit";
    for (const struct verb *verb = verbs; verb->name; verb++)
        if (strlen(verb->name) == length && strncmp(verb->name, name, length) == 0)
            return verb;
    return NULL;
}

static bool read_command(struct command *command, char *rest)
{
    const struct verb *verb = command->verb;

    for (char *option = cut_option(rest), *next; option; option = next) {
        next = cut_option(option);
        if (!take_option(command, option))
            return false;
    }
    command->subject = trim(rest);
    if (*command->subject ? !*verb->operands : *verb->operands && *verb->operands != '[')
        return object(command->console, "usage: %s %s", verb->name, verb->operands);
    return !verb->kinds || command_take_item(command, verb->kinds);
}

void command_obey(struct console *console, char *line)
{
    char *name = trim(line), *rest = cut_word(name);
    struct command command = {console, verb_named(name, strlen(name)), .params = json_object()};

    if (command.verb && read_command(&command, rest))
        command.verb->perform(&command);
    else if (!command.verb && *name && *name != '#')
        object(console, "unknown command \"%.64s\"; `help` lists them", name);
    json_decref(command.params);
}
