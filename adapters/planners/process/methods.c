/* The protocol's methods. Each reads its parameters and calls the session's verb of that name. */
#include "decode.h"
#include "encode.h"
#include "params.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* New methods, parameters, events and fields do not change it. */
enum { PROTOCOL_FORMAT = 1 };

enum { MAX_SLOTS = 1000000, MAX_TEAM = 1000000 };

static ckit_session *session_of(const ckit_call *call)
{
    return call->protocol->session;
}

static bool has(const ckit_call *call, const char *name)
{
    return member_of(call->params, name) != NULL;
}

/* `id` is 0 if the verb failed. */
static void answer_with_id(ckit_call *call, ckit_id id)
{
    if (id)
        call_answer(call, json_pack("{so}", "id", encode_id(id)));
    else
        ckit_call_fail(call, ckit_session_error(session_of(call)));
}

/* For a verb that takes an id and nothing else. */
static void perform_on_id(ckit_call *call, ckit_status (*verb)(ckit_session *, ckit_id))
{
    ckit_id id = params_id(call, "id");
    if (ckit_call_is_valid(call))
        call_conclude(call, verb(session_of(call), id));
}

/* ---- Knowledge ---- */

static void on_answer(ckit_role *role, const ckit_answer *answer, void *call)
{
    call_answer(call, encode_answer(ckit_role_kit(role), answer));
}

static void call_ask(ckit_call *call)
{
    const ckit_term *condition = ckit_call_term(call, "condition");
    ckit_ask_options options = {0};
    options.via = params_text(call, "via");
    options.timeout = params_duration(call, "timeout");
    options.max_age = params_duration(call, "max_age");
    options.fresh = params_flag(call, "fresh");
    options.sources = params_flag(call, "sources");
    if (ckit_call_is_valid(call))
        call_await(call, ckit_session_ask(session_of(call), condition, &options, on_answer, call));
}

/* Each change starts as `usual`. */
static void update(ckit_call *call, ckit_change usual)
{
    const json_t *one = member_of(call->params, "fact"), *many = member_of(call->params, "facts");
    size_t count = many ? json_array_size(many) : 1;
    ckit_change *changes = malloc((count + 1) * sizeof *changes);

    if (!changes)
        params_mistake(call, "facts", "out of memory");
    if (!one == !many)
        params_mistake(call, "fact", "give either it, or `facts` with a list");
    if (many && !json_is_array(many))
        params_mistake(call, "facts", "expected a list");
    for (size_t i = 0; changes && i < count && call->mistake.status == CKIT_OK; i++) {
        changes[i] = usual;
        decode_change(call, many ? "facts" : "fact", many ? json_array_get(many, i) : one,
                      &changes[i]);
    }
    if (ckit_call_is_valid(call))
        call_conclude(call, ckit_session_update(session_of(call), count, changes));
    free(changes);
}

static void call_tell(ckit_call *call)
{
    if (has(call, "fact"))
        params_check_value(call, "value", call->params);
    const ckit_term *value =
        has(call, "value") ? ckit_call_value(call, "value") : ckit_bool(call->protocol->kit, true);
    update(call, (ckit_change){.value = value, .ttl = params_duration(call, "ttl")});
}

static void call_forget(ckit_call *call)
{
    update(call, (ckit_change){0});
}

static void call_watch(ckit_call *call)
{
    const ckit_term *condition = ckit_call_term(call, "condition");
    ckit_watch_options options = {.via = params_text(call, "via")};
    if (ckit_call_is_valid(call))
        answer_with_id(call, ckit_session_watch(session_of(call), condition, &options));
}

static void call_unwatch(ckit_call *call)
{
    perform_on_id(call, ckit_session_unwatch);
}

/* ---- Doing what others ask ---- */

static void read_pricing(ckit_call *call, ckit_offer_options *options)
{
    const json_t *price = member_of(call->params, "price");
    options->price = json_number_value(price);
    if (json_is_number(price))
        options->pricing = CKIT_PRICE_FIXED;
    else if (json_is_string(price) && strcmp(json_string_value(price), "ask") == 0)
        options->pricing = CKIT_PRICE_ASK;
    else if (price)
        params_mistake(call, "price", "expected a number, or \"ask\"");
}

static void call_offer(ckit_call *call)
{
    const ckit_term *task = ckit_call_term(call, "task");
    uint32_t slots = (uint32_t)params_integer(call, "slots", 1, MAX_SLOTS);
    ckit_offer_options options = {.together = params_flag(call, "together")};
    options.stop_limit = params_duration(call, "stop_limit");
    read_pricing(call, &options);
    if (ckit_call_is_valid(call))
        call_conclude(call, ckit_session_offer(session_of(call), task, &options, slots));
}

static void call_withdraw(ckit_call *call)
{
    const ckit_term *task = ckit_call_term(call, "task");
    if (ckit_call_is_valid(call))
        call_conclude(call, ckit_session_withdraw(session_of(call), task));
}

static void call_quote(ckit_call *call)
{
    ckit_id id = params_id(call, "id");
    double price = has(call, "price") ? params_number(call, "price") : NAN;
    if (ckit_call_is_valid(call))
        call_conclude(call, ckit_session_quote(session_of(call), id, price));
}

static void call_progress(ckit_call *call)
{
    ckit_id id = params_id(call, "id");
    const ckit_term *value = ckit_call_value(call, "value");
    if (ckit_call_is_valid(call))
        call_conclude(call, ckit_session_progress(session_of(call), id, value));
}

static void call_lease(ckit_call *call)
{
    ckit_id id = params_id(call, "id");
    ckit_time left;
    if (!ckit_call_is_valid(call))
        return;
    if (ckit_session_lease_left(session_of(call), id, &left) != CKIT_OK)
        ckit_call_fail(call, ckit_session_error(session_of(call)));
    else
        call_answer(call, json_pack("{so}", "lease",
                                    left == CKIT_FOREVER ? json_null() : encode_time(left)));
}

static ckit_outcome read_outcome(ckit_call *call)
{
    const char *word = params_text(call, "outcome");
    for (ckit_outcome outcome = 0; word && ckit_outcome_name(outcome); outcome++)
        if (strcmp(word, ckit_outcome_name(outcome)) == 0)
            return outcome;
    params_mistake(call, "outcome", "expected done, failed, refused, cancelled, preempted or lost");
    return CKIT_LOST;
}

static void call_finish(ckit_call *call)
{
    ckit_id id = params_id(call, "id");
    ckit_outcome outcome = read_outcome(call);
    const ckit_term *result = ckit_call_value(call, "result");
    const char *reason = params_text(call, "reason");
    if (ckit_call_is_valid(call))
        call_conclude(call, ckit_session_finish(session_of(call), id, outcome, result, reason));
}

/* ---- Having things done ---- */

static void on_actuators(ckit_role *role, const ckit_actuator *actuators, size_t count, void *call)
{
    (void)role;
    call_answer(call, encode_actuators(actuators, count, false));
}

static void on_candidates(ckit_role *role, const ckit_actuator *actuators, size_t count, void *call)
{
    (void)role;
    call_answer(call, encode_actuators(actuators, count, true));
}

static void call_actuators(ckit_call *call)
{
    const ckit_term *task = ckit_call_term(call, "task");
    ckit_actuators_options options = {.serves = params_id(call, "serves")};
    if (ckit_call_is_valid(call))
        call_await(call, ckit_session_actuators(session_of(call), task, &options,
                                                task ? on_candidates : on_actuators, call));
}

static void want(ckit_call *call, unsigned flags)
{
    const ckit_term *task = ckit_call_term(call, "task");
    ckit_act_options options = {0};
    options.priority =
        (int32_t)params_integer(call, "priority", CKIT_MIN_PRIORITY, CKIT_MAX_PRIORITY);
    options.actuator = params_text(call, "actuator");
    options.prefer = params_text(call, "prefer");
    options.serves = params_id(call, "serves");
    options.timeout = params_duration(call, "timeout");
    options.once = params_flag(call, "once");
    options.offline = params_flag(call, "offline");
    options.escalate = params_flag(call, "escalate");
    if (has(call, "report") && !params_flag(call, "report"))
        flags |= CKIT_SESSION_UNREPORTED;
    if (ckit_call_is_valid(call))
        answer_with_id(call, ckit_session_act(session_of(call), task, &options, flags));
}

static void call_act(ckit_call *call)
{
    want(call, 0);
}

static void call_desire(ckit_call *call)
{
    want(call, CKIT_SESSION_DESIRE);
}

static void call_cancel(ckit_call *call)
{
    perform_on_id(call, ckit_session_cancel);
}

/* ---- Communications and organisation ---- */

static void call_hello(ckit_call *call)
{
    const ckit_role *role = ckit_session_role(session_of(call));
    call_answer(call, json_pack("{sssssi}", "agent", ckit_agent_name(ckit_role_agent(role)), "role",
                                ckit_role_name(role), "format", PROTOCOL_FORMAT));
}

static void call_send(ckit_call *call)
{
    const char *to = params_text(call, "to");
    const ckit_term *content = ckit_call_term(call, "content");
    if (ckit_call_is_valid(call))
        call_conclude(call, ckit_session_send(session_of(call), to, content));
}

static void on_joined(ckit *kit, const ckit_error *error, void *call)
{
    (void)kit;
    if (error)
        ckit_call_fail(call, error);
    else
        call_answer(call, json_object());
}

static void call_join(ckit_call *call)
{
    const char *group = params_text(call, "group");
    if (ckit_call_is_valid(call))
        call_await(call, ckit_session_join(session_of(call), group, on_joined, call));
}

static void call_leave(ckit_call *call)
{
    const char *group = params_text(call, "group");
    if (ckit_call_is_valid(call))
        call_conclude(call, ckit_session_leave(session_of(call), group));
}

/* Returns the rest of the text. The bound is 0 if it does not begin with one. */
static const char *read_bound(const char *text, uint32_t *bound)
{
    char *end = (char *)text;
    unsigned long number = isdigit((unsigned char)*text) ? strtoul(text, &end, 10) : 0;
    bool is_all = strncmp(text, "all", strlen("all")) == 0;
    *bound = is_all ? CKIT_ALL : number <= MAX_TEAM ? (uint32_t)number : 0;
    return is_all ? text + strlen("all") : end;
}

static ckit_team read_team(ckit_call *call)
{
    const char *text = json_string_value(member_of(call->params, "team"));
    ckit_team team;

    if (text)
        text = read_bound(text, &team.min);
    else
        team.min = (uint32_t)params_integer(call, "team", 1, MAX_TEAM);
    team.max = team.min;
    if (text && strncmp(text, "..", 2) == 0)
        text = read_bound(text + 2, &team.max);
    if ((text && *text) || team.min == 0 || team.min > team.max)
        params_mistake(call, "team", "expected a size such as 2, \"all\", \"2..4\" or \"1..all\"");
    return team;
}

/* For the caller to free. */
static const char **read_among(ckit_call *call, size_t *count)
{
    const json_t *among = member_of(call->params, "among");
    const char **names = among ? calloc(json_array_size(among) + 1, sizeof *names) : NULL;

    *count = 0;
    while (names && (names[*count] = json_string_value(json_array_get(among, *count))))
        ++*count;
    if (among && (*count == 0 || *count != json_array_size(among)))
        params_mistake(call, "among", "expected a list of agents' names");
    return names;
}

static void on_formed(ckit_role *role, const char *group, const ckit_error *error, void *call)
{
    (void)role;
    if (group)
        call_answer(call, json_pack("{ss}", "group", group));
    else
        ckit_call_fail(call, error);
}

static void call_form(ckit_call *call)
{
    const ckit_term *task = ckit_call_term(call, "task");
    ckit_team team = read_team(call);
    ckit_form_options options = {.name = params_text(call, "group")};
    const char **among = read_among(call, &options.among_count);
    options.among = among;
    options.host = params_text(call, "host");
    if (ckit_call_is_valid(call))
        call_await(call,
                   ckit_session_form(session_of(call), task, team, &options, on_formed, call));
    free(among);
}

static void call_dissolve(ckit_call *call)
{
    const char *group = params_text(call, "group");
    if (ckit_call_is_valid(call))
        call_conclude(call, ckit_session_dissolve(session_of(call), group));
}

/* ---- Waiting ---- */

static void on_woken(ckit *kit, void *call)
{
    call_answer(call, json_pack("{so}", "time", encode_time(ckit_now(kit))));
}

static void call_sleep(ckit_call *call)
{
    ckit_time duration = params_duration(call, "seconds");
    if (ckit_call_is_valid(call))
        call_await(call, ckit_session_sleep(session_of(call), duration, on_woken, call));
}

static void on_event(const ckit_session_event *event, void *call)
{
    call_answer(call, encode_event(session_of(call), event));
}

static void call_next(ckit_call *call)
{
    ckit_id id = params_id(call, "id");
    ckit_time timeout = has(call, "timeout") ? params_duration(call, "timeout") : CKIT_FOREVER;
    if (ckit_call_is_valid(call))
        call_await(call, ckit_session_next(session_of(call), id, timeout, on_event, call));
}

const ckit_method standard_methods[] = {
    {"ask", "condition", "fresh max_age timeout sources via", call_ask},
    {"tell", NULL, "fact facts value ttl", call_tell},
    {"forget", NULL, "fact facts", call_forget},
    {"watch", "condition", "via", call_watch},
    {"unwatch", "id", NULL, call_unwatch},
    {"offer", "task", "slots price together stop_limit", call_offer},
    {"withdraw", "task", NULL, call_withdraw},
    {"quote", "id", "price", call_quote},
    {"progress", "id value", NULL, call_progress},
    {"lease", "id", NULL, call_lease},
    {"finish", "id outcome", "result reason", call_finish},
    {"actuators", NULL, "task serves", call_actuators},
    {"act", "task", "priority actuator prefer serves timeout once offline escalate report",
     call_act},
    {"desire", "task", "priority serves timeout once offline report", call_desire},
    {"cancel", "id", NULL, call_cancel},
    {"hello", NULL, NULL, call_hello},
    {"send", "to content", NULL, call_send},
    {"join", "group", NULL, call_join},
    {"leave", "group", NULL, call_leave},
    {"form", "task team", "group among host", call_form},
    {"dissolve", "group", NULL, call_dissolve},
    {"sleep", "seconds", NULL, call_sleep},
    {"next", NULL, "timeout id", call_next},
    {0},
};
