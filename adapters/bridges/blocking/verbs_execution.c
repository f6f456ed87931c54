/* The verbs of the Execution interface. Each is a pair: the kit's half, then the planner's. */
#include "client.h"
#include "parcel.h"

/* ---- Having things done ---- */

static ckit_status act(ckit_session *session, call *made)
{
    return call_take_id(made, ckit_session_act(session, made->term, made->options, made->number));
}

ckit_id ckit_client_act(ckit_client *client, const ckit_act_options *options, unsigned flags,
                        const char *task, ...)
{
    call made = {.name = "act", .verb = act, .options = options, .number = flags};
    CALL_WITH_TERM(client, &made, task);
    return made.id;
}

static void on_event(const ckit_session_event *event, void *context)
{
    call *made = context;
    if (event->kind != CKIT_SESSION_REPORT &&
        ckit_session_next(made->client->session, made->id, CKIT_FOREVER, on_event, made) == CKIT_OK)
        return;
    made->number = event->kind == CKIT_SESSION_REPORT ? event->report.outcome : CKIT_LOST;
    call_complete(made);
}

/* One call and not two, so that another thread's `next` does not get in between. */
static ckit_status act_and_wait(ckit_session *session, call *made)
{
    ckit_status status =
        call_take_id(made, ckit_session_act(session, made->term, made->options, 0));
    if (status == CKIT_OK)
        return ckit_session_next(session, made->id, CKIT_FOREVER, on_event, made);
    return status;
}

ckit_outcome ckit_client_do(ckit_client *client, const ckit_act_options *options, const char *task,
                            ...)
{
    call made = {.name = "do", .verb = act_and_wait, .waits = true, .options = options};
    CALL_WITH_TERM(client, &made, task);
    if (made.error.status == CKIT_OK)
        return (ckit_outcome)made.number;
    return made.id ? CKIT_LOST : CKIT_REFUSED;
}

static ckit_status cancel(ckit_session *session, call *made)
{
    return ckit_session_cancel(session, made->id);
}

ckit_status ckit_client_cancel(ckit_client *client, ckit_id action)
{
    return call_make(client, &(call){.name = "cancel", .verb = cancel, .id = action});
}

static void on_actuators(ckit_role *role, const ckit_actuator *actuators, size_t count,
                         void *context)
{
    (void)role;
    call *made = context;
    made->count = count;
    call_complete_with(made, parcel_actuators(actuators, count));
}

static ckit_status list_actuators(ckit_session *session, call *made)
{
    return ckit_session_actuators(session, made->term, made->options, on_actuators, made);
}

const ckit_actuator *ckit_client_actuators(ckit_client *client,
                                           const ckit_actuators_options *options, size_t *count,
                                           const char *task, ...)
{
    call made = {.name = "actuators", .verb = list_actuators, .waits = true, .options = options};
    CALL_WITH_TERM(client, &made, task);
    *count = made.result ? made.count : 0;
    return made.result;
}

/* ---- Doing what others ask ---- */

static ckit_status offer(ckit_session *session, call *made)
{
    return ckit_session_offer(session, made->term, made->options, made->number);
}

ckit_status ckit_client_offer(ckit_client *client, const ckit_offer_options *options,
                              uint32_t slots, const char *pattern, ...)
{
    call made = {.name = "offer", .verb = offer, .options = options, .number = slots};
    CALL_WITH_TERM(client, &made, pattern);
    return made.error.status;
}

static ckit_status withdraw(ckit_session *session, call *made)
{
    return ckit_session_withdraw(session, made->term);
}

ckit_status ckit_client_withdraw(ckit_client *client, const char *pattern, ...)
{
    call made = {.name = "withdraw", .verb = withdraw};
    CALL_WITH_TERM(client, &made, pattern);
    return made.error.status;
}

static ckit_status quote(ckit_session *session, call *made)
{
    return ckit_session_quote(session, made->id, made->price);
}

ckit_status ckit_client_quote(ckit_client *client, ckit_id instruction, double price)
{
    return call_make(client,
                     &(call){.name = "quote", .verb = quote, .id = instruction, .price = price});
}

static ckit_status progress(ckit_session *session, call *made)
{
    return ckit_session_progress(session, made->id, made->term);
}

ckit_status ckit_client_progress(ckit_client *client, ckit_id instruction, const char *value, ...)
{
    call made = {.name = "progress", .verb = progress, .id = instruction};
    CALL_WITH_TERM(client, &made, value);
    return made.error.status;
}

static ckit_status lease_left(ckit_session *session, call *made)
{
    return ckit_session_lease_left(session, made->id, &made->time);
}

ckit_time ckit_client_lease_left(ckit_client *client, ckit_id instruction)
{
    call made = {.name = "lease_left", .verb = lease_left, .id = instruction};
    return call_make(client, &made) == CKIT_OK ? made.time : 0;
}

static ckit_status finish(ckit_session *session, call *made)
{
    return ckit_session_finish(session, made->id, (ckit_outcome)made->number, made->term,
                               made->words);
}

ckit_status ckit_client_finish(ckit_client *client, ckit_id instruction, ckit_outcome outcome,
                               const char *reason, const char *result, ...)
{
    call made = {
        .name = "finish", .verb = finish, .id = instruction, .number = outcome, .words = reason};
    CALL_WITH_TERM(client, &made, result);
    return made.error.status;
}
