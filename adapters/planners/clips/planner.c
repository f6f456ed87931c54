/* The planner's loop: bring the facts up to date, fire the rules, and wait when none can fire.
 *
 * Facts change only between two firings, or when the rules sense, and every event that has come is
 * read at once. So a rule sees the world stand still while it runs, and never a part of a step. */
#include "planner.h"

#include <stdlib.h>
#include <string.h>

enum {
    EVENTS_AT_ONCE = 4 * CKIT_SESSION_BACKLOG, /* after these the rules get a turn in any case */
    STACK_LIMIT = CKIT_CLIENT_STACK / 2,
};

const ckit_term *planner_adopt(planner *mind, const ckit_term *term)
{
    return ckit_parse(mind->terms, ckit_text(mind->terms, term));
}

const ckit_term *planner_term(planner *mind, const char *text, const ckit_term *bindings)
{
    return planner_bind(mind, ckit_parse(mind->terms, text), bindings);
}

const ckit_term *planner_bind(planner *mind, const ckit_term *term, const ckit_term *bindings)
{
    ckit *terms = mind->terms;
    const ckit_term *self[] = {ckit_parse(terms, "?self"), ckit_string(terms, mind->self)};
    if (bindings)
        term = ckit_substitute(terms, term, bindings);
    return ckit_substitute(terms, term, ckit_list(terms, 2, self));
}

/* ---- Telling the user. The mission belongs to the kit's thread, so these run there. ---- */

typedef struct finding {
    const planner *mind;
    const ckit_diagnostic *diagnostic;
} finding;

static void report_finding(ckit_role *role, void *context)
{
    (void)role;
    const finding *found = context;
    char message[2048];
    snprintf(message, sizeof message, "in the planner of %.256s, %s", found->mind->self,
             found->diagnostic->message);
    ckit_diagnostic named = *found->diagnostic;
    named.message = message;
    named.file = named.file ? named.file : found->mind->book->sources->path;
    ckit_mission_report(found->mind->book->mission, &named);
}

static void report(engine *rules, const ckit_diagnostic *diagnostic, const ckit_config *node)
{
    (void)node;
    ckit_client_call(rules->client, report_finding, &(finding){planner_of(rules), diagnostic});
}

static void note_line(ckit_role *role, void *line)
{
    ckit *kit = ckit_role_kit(role);
    const ckit_term *text = ckit_string(kit, line);
    if (text)
        ckit_note(kit, ckit_role_agent(role), "log", text);
}

static void print(engine *rules, const char *line)
{
    ckit_client_call(rules->client, note_line, (void *)line);
}

/* ---- The loop ---- */

static void take_in(planner *mind, const ckit_session_event *event)
{
    if (event->kind == CKIT_SESSION_CANCEL && event->id == mind->task.id)
        mind->task.cancelled = true;
    if (mind->task.cancelled && !*guard_firing(&mind->rules))
        task_finish(mind, CKIT_CANCELLED, NULL);
    if (event->kind == CKIT_SESSION_CHANGE)
        mirror_change(mind, event);
    else if (event->kind == CKIT_SESSION_INSTRUCTION)
        task_begin(mind, &event->instruction);
    else if (event->kind == CKIT_SESSION_REPORT)
        task_note_report(mind, &event->report);
    else if (event->kind == CKIT_SESSION_MESSAGE)
        message_receive(mind, event->peer, event->value);
}

/* Frees the terms made so far, as running a kit does. */
static bool sweep(planner *mind)
{
    if (ckit_run(mind->terms, 0) != CKIT_OK)
        guard_stop(&mind->rules, "ran out of memory");
    return engine_is_sound(&mind->rules);
}

/* Reads the events that have come, waiting up to `timeout` for the first. */
static bool catch_up(planner *mind, ckit_time timeout)
{
    mind->acted = false;
    for (int count = 0; count < EVENTS_AT_ONCE; count++) {
        const ckit_session_event *event =
            ckit_client_next(mind->rules.client, 0, count == 0 ? timeout : 0);
        if (!event)
            return false;
        bool is_last = event->kind == CKIT_SESSION_TIMEOUT;
        mind->rules.steps = 0;
        mind->taking_in = true;
        take_in(mind, event);
        mind->taking_in = false;
        ckit_client_free(event);
        if (!sweep(mind))
            return false;
        if (is_last)
            break;
    }
    return true;
}

/* Rules that are driven by a loop of their own never rest, so their task is settled here. */
bool planner_sense(planner *mind)
{
    if (!*guard_firing(&mind->rules) && !EnvGetNextActivation(mind->rules.env, NULL))
        task_settle(mind);
    if (!catch_up(mind, 0))
        return false;
    mind->taking_in = true;
    mirror_restore(mind);
    mind->taking_in = false;
    return !mind->rules.stopped;
}

/* A run forgets `(halt)` as it returns. */
static void after_firing(void *env)
{
    planner_of(engine_of(env))->halted = EnvGetHaltRules(env);
}

static bool fire_until_rest(planner *mind)
{
    for (mind->halted = false; !mind->halted && EnvRun(mind->rules.env, 1) > 0;) {
        if (!sweep(mind))
            return false;
        *mind->rules.rule = '\0';
        if (mind->acted && !catch_up(mind, 0))
            return false;
    }
    task_settle(mind);
    return sweep(mind);
}

/* To a rule, a fact that has not come yet would be one that does not hold. So none fires until the
 * first state of every belief is in. */
static void think(engine *rules)
{
    planner *mind = planner_of(rules);
    task_offer_all(mind);
    EnvAddRunFunction(rules->env, "ckit", after_firing, 0);
    EnvReset(rules->env);
    mirror_watch_all(mind);
    bool going = sweep(mind) && catch_up(mind, 0);
    while (going && !mirror_is_whole(mind))
        going = catch_up(mind, CKIT_FOREVER);
    going = going && glue_run_commands(rules) && catch_up(mind, 0);
    while (going)
        going = fire_until_rest(mind) && catch_up(mind, CKIT_FOREVER);
}

static void run(ckit_client *client, void *context)
{
    planner *mind = context;
    mind->rules.client = client;
    engine_run(&mind->rules, think);
}

static void destroy(void *context)
{
    planner *mind = context;
    mirror_free_all(mind);
    free(mind->task.running);
    ckit_destroy(mind->terms);
    rulebook_release(mind->book);
    free(mind);
}

ckit_status planner_create(ckit_mission *mission, void *settings, ckit_part *part)
{
    rulebook *book = settings;
    const char *self = ckit_agent_name(ckit_role_agent(ckit_part_role(part)));
    planner *mind = calloc(1, sizeof *mind + strlen(self) + 1);
    if (mind) {
        book->holders++;
        mind->book = book;
        mind->terms = ckit_sim_create(NULL);
        mind->rules = (engine){.book = book,
                               .stack_limit = STACK_LIMIT,
                               .report = report,
                               .print = print,
                               .act = action_perform};
        memcpy(mind->self, self, strlen(self) + 1);
        ckit_client_options options = {
            .think_limit = book->think_limit, .loop = run, .destroy = destroy, .context = mind};
        if (mind->terms && ckit_client_plug(mission, part, book->node, &options))
            return CKIT_OK;
        destroy(mind);
    }
    ckit_mission_no_memory(mission);
    return CKIT_NO_MEMORY;
}
