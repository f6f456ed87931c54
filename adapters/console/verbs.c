/* The commands. Most are one call of the protocol. */
#include "command.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Calls a method with the command's options, and with its subject as `parameter`. */
static json_t *call_with(struct command *command, const char *method, const char *parameter)
{
    if (parameter && *command->subject)
        json_object_set_new(command->params, parameter, json_string(command->subject));
    return call(command->console, method, json_incref(command->params));
}

static json_t *call_verb(struct command *command)
{
    return call_with(command, command->verb->method, command->verb->parameter);
}

/* Takes the result of a call that changes something. */
static void conclude(struct command *command, json_t *result)
{
    if (result)
        settle(command->console);
    json_decref(result);
}

static void change(struct command *command)
{
    conclude(command, call_verb(command));
}

/* ---- Knowledge ---- */

static void ask(struct command *command)
{
    json_t *answer = call_verb(command);
    if (answer)
        show_answer(command->console, answer);
    json_decref(answer);
}

static const struct item *open_item(struct command *command, enum item_kind kind)
{
    struct console *console = command->console;
    json_t *result = call_verb(command);
    ckit_id id = (ckit_id)json_integer_value(json_object_get(result, "id"));

    json_decref(result);
    if (!id)
        return NULL;
    const ckit_term *subject = ckit_parse(console->kit, command->subject);
    learn_term(console, subject);
    return item_add(console, kind, id, ckit_text(console->kit, subject));
}

static void watch(struct command *command)
{
    const struct item *item = open_item(command, ITEM_WATCH);
    if (item)
        advance(command->console, (struct horizon){.heard = item->number});
}

static void close_item(struct command *command)
{
    json_t *result = call_verb(command);
    if (result)
        item_remove(command->console, command->item);
    conclude(command, result);
}

/* ---- Having things done ---- */

static void want(struct command *command)
{
    const struct item *item = open_item(command, ITEM_ACTION);
    if (!item)
        return;
    say(command->console, "#%lu %s", item->number, item->text);
    settle(command->console);
}

static void cancel(struct command *command)
{
    if (*command->subject != '#' && !isdigit((unsigned char)*command->subject))
        conclude(command, call_with(command, "cancel_task", "task"));
    else if (command_take_item(command, ITEM_ACTION))
        conclude(command, call_with(command, "cancel", NULL));
}

static void list_actuators(struct command *command)
{
    json_t *actuators = call_verb(command);
    if (actuators)
        show_actuators(command->console, actuators);
    json_decref(actuators);
}

/* ---- Doing what others ask ---- */

/* Moves the subject, unless there is none, into the parameter as a value and not as text. */
static bool take_value(struct command *command)
{
    json_t *value = *command->subject ? command_value(command, command->subject) : json_null();
    *command->subject = '\0';
    return value && json_object_set_new(command->params, command->verb->parameter, value) == 0;
}

static void accept(struct command *command)
{
    json_object_set_new(command->params, "value", json_string("accepted"));
    conclude(command, call_with(command, "progress", NULL));
}

static void progress(struct command *command)
{
    if (take_value(command))
        change(command);
}

static void quote(struct command *command)
{
    if (take_value(command))
        close_item(command);
}

static void end(struct command *command)
{
    json_object_set_new(command->params, "outcome", json_string(command->verb->outcome));
    close_item(command);
}

static void finish(struct command *command)
{
    if (take_value(command))
        end(command);
}

/* ---- Other agents ---- */

static void send(struct command *command)
{
    json_object_set_new(command->params, "to", json_string(command_take_word(command)));
    change(command);
}

static void change_group(struct command *command)
{
    json_object_set_new(command->params, "group", json_string(command_take_word(command)));
    if (*command->subject)
        object(command->console, "usage: %s GROUP, in quotes if it has a space",
               command->verb->name);
    else
        change(command);
}

static void form(struct command *command)
{
    json_t *result = call_verb(command);
    if (result)
        say(command->console, "formed %s", string_in(result, "group"));
    conclude(command, result);
}

/* A field of several lines, such as the text of a plan, is easier to read as lines. */
static void show_field(struct console *console, const char *key, const json_t *value)
{
    const char *text = json_string_value(value);
    char *json = text ? NULL : json_dumps(value, JSON_ENCODE_ANY);

    if (text && strchr(text, '\n')) {
        say(console, "%s:", key);
        for (size_t length; *text; text += length + (text[length] == '\n')) {
            length = strcspn(text, "\n");
            say(console, "  %.*s", (int)length, text);
        }
    } else {
        const char *term = text ? text : text_of(console, value);
        say(console, "%s: %s", key, *term || !json ? term : json);
    }
    free(json);
}

static void call_method(struct command *command)
{
    const char *method = command->subject, *key;
    json_t *result = call_with(command, method, NULL), *value;

    if (json_is_array(result))
        show_field(command->console, method, result);
    json_object_foreach(result, key, value)
    {
        show_field(command->console, key, value);
    }
    conclude(command, result);
}

/* ---- Looking ---- */

static void tree(struct command *command)
{
    view_tree(command->console);
}

static void work(struct command *command)
{
    view_work(command->console);
}

static void why(struct command *command)
{
    view_why(command->console, command->subject);
}

static void list(struct command *command)
{
    static const char *const words[] = {[ITEM_WATCH] = "you watch",
                                        [ITEM_ACTION] = "you want",
                                        [ITEM_INSTRUCTION] = "you are to do",
                                        [ITEM_PRICE] = "you are to price"};

    if (!command->console->items)
        say(command->console, "you have nothing under way");
    for (const struct item *item = command->console->items; item; item = item->next)
        say(command->console, "#%lu %s %s", item->number, words[item->kind], item->text);
}

/* ---- Time ---- */

static bool needs_simulation(struct command *command)
{
    return !command->console->options.attach ||
           object(command->console, "`%s` is for a simulation", command->verb->name);
}

static void step(struct command *command)
{
    if (needs_simulation(command))
        advance(command->console, (struct horizon){.event = true, .deed = true});
}

static void run(struct command *command)
{
    struct horizon horizon = {0};

    if (!*command->subject)
        run_until_news(command->console);
    else if (ckit_parse_duration(command->subject, &horizon.duration) && horizon.duration)
        advance(command->console, horizon);
    else
        object(command->console, "run: expected a time of more than 0, such as 90s or 2m");
}

/* The report may have come already, which is no mistake. */
static void wait_for_report(struct command *command)
{
    struct console *console = command->console;
    char *end;
    unsigned long number = strtoul(command->subject + (*command->subject == '#'), &end, 10);
    bool is_over =
        !*end && number && number <= console->last_number && !item_numbered(console, number);

    if (!is_over && command_take_item(command, ITEM_ACTION))
        advance(console, (struct horizon){.over = number});
}

static void story(struct command *command)
{
    bool off = strcmp(command->subject, "off") == 0;

    if (!off && strcmp(command->subject, "on") != 0)
        object(command->console, "usage: story on|off");
    else if (needs_simulation(command))
        command->console->story_off = off;
}

/* ---- The console ---- */

static void help(struct command *command)
{
    const struct verb *only = verb_named(command->subject, strlen(command->subject));

    for (const struct verb *verb = verbs; verb->name; verb++)
        if (!only || verb == only)
            say(command->console, "%s %-*s %s", verb->name, 21 - (int)strlen(verb->name),
                verb->operands, verb->help);
    if (only && only->options && *only->options != '*')
        say(command->console, "options: %s", only->options);
}

static void quit(struct command *command)
{
    command->console->quitting = true;
}

#define WISHES "--priority --serves --timeout --once --offline "

const struct verb verbs[] = {
    {"ask", "CONDITION", "--fresh --sources --max-age --timeout --via ", "ask the merged beliefs",
     ask, "ask", "condition", 0, NULL},
    {"watch", "CONDITION", "--via ", "hear of each change", watch, "watch", "condition", 0, NULL},
    {"unwatch", "N", NULL, "end a watch", close_item, "unwatch", NULL, ITEM_WATCH, NULL},
    {"tell", "FACT [= VALUE]", "--ttl ", "add a fact of your own", change, "tell", "fact", 0, NULL},
    {"forget", "PATTERN", NULL, "take your facts back", change, "forget", "fact", 0, NULL},
    {"do", "TASK", WISHES "--actuator --prefer --escalate ", "have a task done", want, "act",
     "task", 0, NULL},
    {"desire", "TASK", WISHES, "pass a task up to a superior", want, "desire", "task", 0, NULL},
    {"cancel", "N|TASK", NULL, "stop your task, or any that the agent wants", .perform = cancel},
    {"actuators", "[TASK]", NULL, "list who can do what, and at what price", list_actuators,
     "actuators", "task", 0, NULL},
    {"offer", "PATTERN", "--price --slots --together --stop-limit ",
     "say that you can do such tasks", change, "offer", "task", 0, NULL},
    {"withdraw", "PATTERN", NULL, "take an offer back", change, "withdraw", "task", 0, NULL},
    {"quote", "N [PRICE]", NULL, "name your price", quote, "quote", "price", ITEM_PRICE, NULL},
    {"accept", "N", NULL, "say that you are doing an instruction", accept,
     .kinds = ITEM_INSTRUCTION},
    {"refuse", "N [REASON]", NULL, "let it go to somebody else", end, "finish", "reason",
     ITEM_INSTRUCTION, "refused"},
    {"progress", "N VALUE", NULL, "say how it goes", progress, "progress", "value",
     ITEM_INSTRUCTION, NULL},
    {"finish", "N [RESULT]", NULL, "say that it is done", finish, "finish", "result",
     ITEM_INSTRUCTION, "done"},
    {"fail", "N [REASON]", NULL, "say that it has failed", end, "finish", "reason",
     ITEM_INSTRUCTION, "failed"},
    {"stopped", "N", NULL, "say that you have stopped it", end, "finish", NULL, ITEM_INSTRUCTION,
     "cancelled"},
    {"send", "AGENT TERM", NULL, "send a message", send, "send", "content", 0, NULL},
    {"join", "GROUP", NULL, "have the agent join a group", change_group, .method = "join"},
    {"leave", "GROUP", NULL, "have the agent leave a group", change_group, .method = "leave"},
    {"form", "TASK", "--team --group --among --host ", "form a coalition, with --team 2..4", form,
     "form", "task", 0, NULL},
    {"dissolve", "GROUP", NULL, "end a coalition", change_group, .method = "dissolve"},
    {"call", "METHOD", "* ", "call any method of the protocol, with --NAME VALUE",
     .perform = call_method},
    {"tree", "", NULL, "show the hierarchy, and who does what", .perform = tree},
    {"work", "", NULL, "list the mission's work, and what waits", .perform = work},
    {"why", "TASK", NULL, "explain a task: its cause, the choices, its end", .perform = why},
    {"list", "", NULL, "list what you have under way, by number", .perform = list},
    {"step", "", NULL, "simulate until anything happens", .perform = step},
    {"run", "[TIME]", NULL, "let that time pass, or wait until something comes for you",
     .perform = run},
    {"wait", "N", NULL, "let time pass until your task is over", .perform = wait_for_report},
    {"story", "on|off", NULL, "show or hide what everybody does in a simulation", .perform = story},
    {"help", "[COMMAND]", NULL, "list the commands, or one's options", .perform = help},
    {"quit", "", NULL, "leave; so do `exit` and Ctrl-D", .perform = quit},
    {0},
};
