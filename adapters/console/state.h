/* The console is a client of the planner protocol, in a simulation as on a live mission. The kit's
 * callbacks only note what has come, and stop the kit; all else happens between its runs. */
#ifndef CONSOLE_STATE_H
#define CONSOLE_STATE_H

#include "plumbing/array.h"
#include "plumbing/draft.h"
#include "json/term.h"

#include <ckit/console.h>
#include <ckit/private/visit.h>
#include <ckit/trace.h>
#include <jansson.h>
#include <stdio.h>

/* What a person refers to by a small number, since the kit's ids are long. */
enum item_kind { ITEM_WATCH = 1, ITEM_ACTION = 2, ITEM_INSTRUCTION = 4, ITEM_PRICE = 8 };

struct item {
    struct item *next;
    unsigned long number;
    ckit_id id;
    enum item_kind kind;
    bool heard;   /* an event about it has been shown */
    bool is_news; /* a request that no command has answered, and no `run` has stopped for */
    char text[];
};

/* One host's share of a survey. */
struct witness {
    struct console *console;
    const char *host; /* NULL in a simulation */
    ckit_visit *visit;
    const ckit_term *records; /* kept */
    double lead;              /* of its clock over the console's, in seconds */
    bool awaited;
};

struct console {
    ckit_mission *mission;
    ckit_console_options options;
    ckit_console_result result;
    bool quitting;

    ckit *kit;
    ckit_reception *reception; /* these two in a simulation */
    ckit_trace *story;
    bool story_off;
    bool woken; /* the kit was stopped for something that has come */
    bool stepping, stepped;

    struct witness home; /* the visit in which it has its role */
    struct witness *witnesses;
    size_t witness_count;

    struct array received; /* the part of a reply that has come */
    json_int_t last_call;
    json_t *reply;  /* to that call */
    bool reading;   /* a `next` is under way */
    json_t *events; /* not yet shown */
    size_t events_shown;

    struct item *items; /* the oldest first */
    unsigned long last_number;
    json_t *vocabulary; /* a set of words to complete */

    struct editor *editor; /* at a terminal */
    size_t line_number;    /* from a pipe */
};

/* ---- console.c ---- */

/* Starts or joins the mission. False, after a message, if it cannot. Close it either way. */
bool console_open(struct console *console, ckit_mission *mission,
                  const ckit_console_options *options, const char *role);
ckit_console_result console_close(struct console *console);
/* False once it has failed, is quitting or has been interrupted. */
bool console_goes_on(const struct console *console);

/* ---- output.c. Each writes one line, and escapes what a terminal would obey. ---- */

void say(struct console *console, const char *format, ...) CKIT_PRINTF(2, 3);
/* On standard error. */
void warn(struct console *console, const char *format, ...) CKIT_PRINTF(2, 3);
/* The person's mistake, which ends the console unless it is at a terminal. Returns false. */
bool object(struct console *console, const char *format, ...) CKIT_PRINTF(2, 3);
/* A fault that ends the console. Returns false. */
bool fail(struct console *console, const char *format, ...) CKIT_PRINTF(2, 3);

/* Says a draft, and leaves it empty. */
void draft_say(struct console *console, struct draft *draft);

/* ---- clock.c ---- */

/* Has the kit's run return. */
void wake(struct console *console);
/* The mission's time in seconds: on a live one, by the clock of the agent's host. */
double mission_time(const struct console *console);
/* Runs the kit until it is woken or `until`, and on a loop for a short while at most. False if
 * nothing is left to happen. */
bool tick(struct console *console, ckit_time until);

/* When to stop letting time pass, at the latest. A field left zero is no reason to. */
struct horizon {
    ckit_time duration;        /* default: to the mission's `until` */
    bool event;                /* any event has been shown */
    bool deed;                 /* something has happened to work or to an agent */
    unsigned long over, heard; /* the item with this number is */
};

/* Lets time pass, and shows the events that come. */
void advance(struct console *console, struct horizon horizon);
/* A bare `run`. A request that came during an earlier command stops it at once. */
void run_until_news(struct console *console);
/* In a simulation, lets what a command has set off take its course. */
void settle(struct console *console);
void on_deed(const ckit_event *event, void *console);

/* ---- call.c ---- */

/* Takes `params`, and returns a new reference to the result. NULL after a message, or a signal. */
json_t *call(struct console *console, const char *method, json_t *params);
/* Has the next event sent, unless that is under way. */
void call_for_event(struct console *console);
void on_replies(const char *bytes, size_t size, void *witness);

/* ---- item.c ---- */

struct item *item_add(struct console *console, enum item_kind kind, ckit_id id, const char *text);
struct item *item_numbered(const struct console *console, unsigned long number);
struct item *item_with_id(const struct console *console, unsigned kinds, ckit_id id);
/* Accepts NULL. */
void item_remove(struct console *console, struct item *item);

/* ---- term.c. Terms and texts last until the kit next runs. ---- */

/* The text form, whose words it also learns. "" for NULL. */
const char *text_of(struct console *console, const json_t *value);
/* A member of an object that is a string, or "". */
const char *string_in(const json_t *object, const char *key);

/* ---- show.c ---- */

void show_answer(struct console *console, const json_t *answer);
void show_actuators(struct console *console, const json_t *actuators);
/* Adds a report's task, outcome, doers, result and reason. */
void draft_report(struct console *console, struct draft *draft, const json_t *report);
/* Adds a list of names, with commas. */
void draft_names(struct draft *draft, const json_t *names);
/* Shows the events that have come. */
void show_events(struct console *console);

/* ---- survey.c, views.c ---- */

/* Fills the `records` of each witness that answers. `pattern` is as for ckit_visit_survey(). */
bool survey(struct console *console, const char *pattern);
/* Opens the home visit, and waits until it is known to stand. */
bool survey_home(struct console *console, const char *role);
void survey_end(struct console *console);

void view_tree(struct console *console);
void view_work(struct console *console);
void view_why(struct console *console, const char *pattern);

/* ---- vocabulary.c ---- */

void learn_term(struct console *console, const ckit_term *term);
void learn_mission(struct console *console);

#endif
