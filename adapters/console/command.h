/* A line that a person typed: a verb, its subject, and options that begin with `--`. */
#ifndef CONSOLE_COMMAND_H
#define CONSOLE_COMMAND_H

#include "state.h"

struct command {
    struct console *console;
    const struct verb *verb;
    char *subject;     /* what is left of it; "" if nothing */
    struct item *item; /* that its first word numbered */
    json_t *params;    /* its options, as the protocol's parameters */
};

struct verb {
    const char *name;
    const char *operands; /* as `help` shows them. It needs a subject unless they begin with `[`. */
    const char *options;  /* each followed by a space; "*" for any */
    const char *help;
    void (*perform)(struct command *command);
    const char *method, *parameter; /* the call that it makes, and where its subject goes */
    unsigned kinds;                 /* of item, if its first word is the number of one */
    const char *outcome;
};

/* It ends with a NULL name. */
extern const struct verb verbs[];

/* NULL if there is none. */
const struct verb *verb_named(const char *name, size_t length);

/* Performs the line, and cuts it up in doing so. */
void command_obey(struct console *console, char *line);

/* Takes the subject's first word, which may be in quotes. It lasts until the kit next runs. */
const char *command_take_word(struct command *command);
/* Takes the subject's first word as the number of an item. False after a message. */
bool command_take_item(struct command *command, unsigned kinds);
/* A new reference to the value of a term's text, or NULL after a message. */
json_t *command_value(struct command *command, const char *text);

#endif
