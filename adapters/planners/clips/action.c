/* Turns a rule's call of a mapped function into a call of the kit. */
#include "planner.h"

#include <clips/engine.h>
#include <stdlib.h>
#include <string.h>

#define LONGEST_SLEEP 1e9 /* seconds */

typedef struct invocation {
    planner *mind;
    ckit_client *client;
    const mapping *action;
    const ckit_term *bindings;
    const ckit_term *object; /* of the verb, with the arguments filled in */
    DATA_OBJECT *result;
    bool has_list; /* `result` is set, and is no truth */
} invocation;

/* Stops the rules, as CLIPS does for an argument of the wrong type. Returns false. */
static bool refuse(const invocation *call, const char *why)
{
    guard_stop(&call->mind->rules, "cannot do %s: %s", call->action->clips, why);
    return false;
}

static const ckit_term *expect(const invocation *call, const ckit_term *term, ckit_kind kind)
{
    if (term && ckit_kind_of(term) == kind)
        return term;
    refuse(call, kind == CKIT_INT ? "a priority is an integer" : "a name is a symbol or a string");
    return NULL;
}

static const ckit_term *option(const invocation *call, const char *text, ckit_kind kind)
{
    return text ? expect(call, planner_term(call->mind, text, call->bindings), kind) : NULL;
}

static bool give_list(invocation *call, size_t count, const ckit_term **items)
{
    const ckit_term *list = items ? ckit_list(call->mind->terms, count, items) : NULL;
    free(items);
    if (!list)
        return refuse(call, "its result is too large");
    value_from_list(&call->mind->rules, list, call->result);
    call->has_list = true;
    return true;
}

/* ---- Having things done ---- */

static ckit_outcome await_report(ckit_client *client, ckit_id action)
{
    const ckit_session_event *event;
    while ((event = ckit_client_next(client, action, CKIT_FOREVER)) &&
           event->kind != CKIT_SESSION_REPORT)
        ckit_client_free(event);
    ckit_outcome outcome = event ? event->report.outcome : CKIT_LOST;
    ckit_client_free(event);
    return outcome;
}

/* An action with a priority of its own is the rules' own business, and serves no task. */
static bool act(invocation *call)
{
    const mapping *action = call->action;
    held_task *task = &call->mind->task;
    const ckit_term *priority = option(call, action->priority, CKIT_INT);
    const ckit_term *actuator = option(call, action->actuator, CKIT_STRING);
    if (priority && llabs(ckit_as_int(priority) / 2) > CKIT_MAX_PRIORITY / 2)
        refuse(call, "the priority is out of range");
    if (call->mind->rules.stopped)
        return false;
    ckit_act_options options = action->act;
    options.priority = priority ? (int32_t)ckit_as_int(priority) : 0;
    options.actuator = actuator ? ckit_name(actuator) : NULL;
    options.serves = priority ? 0 : task->id;
    if (options.serves && task_is_cancelled(call->mind))
        return false;
    unsigned flags = (action->verb == VERB_DESIRE ? CKIT_SESSION_DESIRE : 0) |
                     (action->waits || options.serves ? 0 : CKIT_SESSION_UNREPORTED);
    ckit_id id = ckit_client_act(call->client, &options, flags, "%p", (const void *)call->object);
    if (id && !action->waits) {
        if (options.serves)
            task_note_action(call->mind, id);
        return true;
    }
    ckit_outcome outcome = id ? await_report(call->client, id) : CKIT_REFUSED;
    if (options.serves)
        task->last = outcome;
    return outcome == CKIT_DONE;
}

typedef struct cancellation {
    const char *pattern;
    bool found;
} cancellation;

static void cancel_matching(ckit_role *role, void *context)
{
    cancellation *wanted = context;
    const ckit_term *pattern = ckit_parse(ckit_role_kit(role), wanted->pattern);
    wanted->found = ckit_cancel_task(ckit_role_agent(role), pattern) == CKIT_OK;
}

static bool cancel(invocation *call)
{
    cancellation wanted = {.pattern = ckit_text(call->mind->terms, call->object)};
    ckit_client_call(call->client, cancel_matching, &wanted);
    return wanted.found;
}

/* A name, whether it is idle, and a price or FALSE, for each. */
static bool list_actuators(invocation *call)
{
    ckit *terms = call->mind->terms;
    size_t count;
    const ckit_actuator *actuators =
        ckit_client_actuators(call->client, NULL, &count, "%p", (const void *)call->object);
    const ckit_term **items = calloc(3 * count + 1, sizeof *items);
    for (size_t i = 0; items && i < count; i++) {
        const ckit_candidate *each = &actuators[i].candidate;
        items[3 * i] = ckit_string(terms, each->name);
        items[3 * i + 1] = ckit_bool(terms, each->displaces == CKIT_IDLE);
        items[3 * i + 2] = each->priced ? ckit_float(terms, each->price) : ckit_bool(terms, false);
    }
    ckit_client_free(actuators);
    return give_list(call, 3 * count, items);
}

/* ---- Knowledge ---- */

static bool sense(invocation *call)
{
    planner *mind = call->mind;
    if (mind->calls_open > 1 || mind->taking_in ||
        EngineData(mind->rules.env)->JoinOperationInProgress)
        return refuse(call, "facts cannot change in a rule's conditions or an action's arguments");
    return planner_sense(mind);
}

static bool is_false_fact(const ckit_answer *answer, const ckit_solution *solution)
{
    return ckit_kind_of(answer->condition) != CKIT_OPERATOR &&
           !ckit_as_bool(solution->facts->value);
}

static bool give_solutions(invocation *call, const ckit_answer *answer, const ckit_term *variables)
{
    size_t width = ckit_arity(variables), count = 0;
    const ckit_term **items = calloc(answer->count * width + 1, sizeof *items);
    for (size_t i = 0; items && i < answer->count; i++) {
        const ckit_solution *solution = &answer->solutions[i];
        for (size_t v = 0; v < width && !is_false_fact(answer, solution); v++)
            items[count++] = planner_adopt(
                call->mind, ckit_bound(solution->bindings, ckit_name(ckit_arg(variables, v))));
    }
    return give_list(call, count, items);
}

/* A truth or, if the condition has open variables, their values for each solution in turn. */
static bool ask(invocation *call)
{
    const ckit_term *variables = ckit_condition_variables(call->mind->terms, call->object);
    const ckit_answer *answer =
        ckit_client_ask(call->client, NULL, "%p", (const void *)call->object);
    bool holds = answer && answer->truth == CKIT_TRUE;
    if (answer && variables && ckit_arity(variables) > 0)
        give_solutions(call, answer, variables);
    ckit_client_free(answer);
    return holds;
}

/* `key = value` is no comparison here, so its sides are bound apart. */
static bool tell(invocation *call)
{
    const ckit_term *fact = ckit_parse(call->mind->terms, call->action->term);

    if (fact && ckit_kind_of(fact) == CKIT_OPERATOR)
        return ckit_client_tell(
                   call->client, "%p = %p",
                   (const void *)planner_bind(call->mind, ckit_arg(fact, 0), call->bindings),
                   (const void *)planner_bind(call->mind, ckit_arg(fact, 1), call->bindings)) ==
               CKIT_OK;
    return ckit_client_tell(call->client, "%p", (const void *)call->object) == CKIT_OK;
}

static bool forget(invocation *call)
{
    return ckit_client_forget(call->client, "%p", (const void *)call->object) == CKIT_OK;
}

/* ---- The rest ---- */

static bool send_term(invocation *call)
{
    const ckit_term *to = option(call, call->action->to, CKIT_STRING);
    return to && ckit_client_send(call->client, ckit_name(to), "%p", (const void *)call->object) ==
                     CKIT_OK;
}

static bool doze(invocation *call)
{
    ckit_kind kind = ckit_kind_of(call->object);
    double seconds = ckit_as_float(call->object);
    if ((kind != CKIT_INT && kind != CKIT_FLOAT) || seconds < 0 || seconds > LONGEST_SLEEP)
        return refuse(call, "a sleep is a number of seconds, from 0 to 1e9");
    return ckit_client_sleep(call->client, CKIT_SECONDS(seconds)) == CKIT_OK;
}

static bool progress(invocation *call)
{
    ckit_id task = call->mind->task.id;
    return task &&
           ckit_client_progress(call->client, task, "%p", (const void *)call->object) == CKIT_OK;
}

static bool finish(invocation *call)
{
    for (ckit_outcome each = CKIT_DONE; each <= CKIT_REFUSED; each++)
        if (ckit_kind_of(call->object) == CKIT_STRING &&
            strcmp(ckit_name(call->object), ckit_outcome_name(each)) == 0)
            return task_finish(call->mind, each, NULL);
    return refuse(call, "an outcome is done, failed or refused");
}

static bool join(invocation *call)
{
    return expect(call, call->object, CKIT_STRING) &&
           ckit_client_join(call->client, ckit_name(call->object)) == CKIT_OK;
}

static bool leave(invocation *call)
{
    return expect(call, call->object, CKIT_STRING) &&
           ckit_client_leave(call->client, ckit_name(call->object)) == CKIT_OK;
}

/* ---- The call ---- */

/* The list of the arguments of the call in hand. NULL if the rules have been stopped. */
static const ckit_term *read_arguments(const invocation *call)
{
    void *env = call->mind->rules.env;
    const ckit_term *values[CKIT_MAX_VARIABLES];
    int count = EnvRtnArgCount(env);
    bool sound = count <= CKIT_MAX_VARIABLES || refuse(call, "there are too many arguments");
    for (int i = 0; sound && i < count; i++) {
        DATA_OBJECT value;
        EnvRtnUnknown(env, i + 1, &value);
        if (GetHaltExecution(env))
            return NULL;
        values[i] = value_to_term(call->mind->terms, &value);
        sound = values[i] || refuse(call, "an argument is a finite number, a symbol, UTF-8 text "
                                          "or a multifield of those");
    }
    return sound ? ckit_list(call->mind->terms, (size_t)count, values) : NULL;
}

/* Finds the first entry for the function whose parameters match. */
static bool choose_entry(invocation *call, const ckit_term *arguments)
{
    ckit *terms = call->mind->terms;
    const mapping *defined = call->action;
    for (const mapping *each = call->mind->book->mappings; each; each = each->next) {
        if (each != defined &&
            !(each->called && defined->called && strcmp(each->called, defined->called) == 0))
            continue;
        const char *parameters = each->called ? each->parameters : each->variables;
        call->action = each;
        call->bindings = ckit_match(terms, ckit_parse(terms, parameters), arguments);
        if (call->bindings)
            return true;
    }
    guard_stop(&call->mind->rules, "called %s with %s, which no entry of `actions` matches",
               defined->called ? defined->called : defined->function, ckit_text(terms, arguments));
    return false;
}

static bool bind_arguments(invocation *call)
{
    const ckit_term *arguments = read_arguments(call);
    if (!arguments || !choose_entry(call, arguments))
        return false;
    if (call->action->verb == VERB_FINISH &&
        EngineData(call->mind->rules.env)->JoinOperationInProgress)
        return refuse(call, "a task cannot be finished in a rule's conditions");
    call->object = planner_term(call->mind, call->action->term, call->bindings);
    return call->object || refuse(call, ckit_last_error(call->mind->terms)->message);
}

void action_perform(engine *rules, const mapping *action, DATA_OBJECT *result)
{
    static bool (*const verbs[VERBS])(invocation *) = {
        [VERB_DO] = act,
        [VERB_DESIRE] = act,
        [VERB_CANCEL] = cancel,
        [VERB_ACTUATORS] = list_actuators,
        [VERB_SENSE] = sense,
        [VERB_ASK] = ask,
        [VERB_TELL] = tell,
        [VERB_FORGET] = forget,
        [VERB_SEND] = send_term,
        [VERB_SLEEP] = doze,
        [VERB_PROGRESS] = progress,
        [VERB_FINISH] = finish,
        [VERB_JOIN] = join,
        [VERB_LEAVE] = leave,
    };
    planner *mind = planner_of(rules);
    invocation call = {.mind = mind, .client = rules->client, .action = action, .result = result};
    mind->calls_open++;
    bool succeeded = !rules->stopped && bind_arguments(&call) && verbs[call.action->verb](&call);
    if (!call.has_list)
        value_set_truth(rules->env, succeeded, result);
    mind->calls_open--;
    mind->acted = true;
    rules->steps = 0;
    /* A rule may hold a loop of its own, and never end. */
    if (mind->calls_open == 0 && !mind->taking_in)
        ckit_run(mind->terms, 0);
}
