/* The verbs of time, messages and membership. Each is the kit's half, then the planner's. */
#include "client.h"
#include "parcel.h"

/* ---- Waiting ---- */

static void on_event(const ckit_session_event *event, void *made)
{
    call_complete_with(made, parcel_event(event));
}

static ckit_status next(ckit_session *session, call *made)
{
    return ckit_session_next(session, made->id, made->time, on_event, made);
}

const ckit_session_event *ckit_client_next(ckit_client *client, ckit_id id, ckit_time timeout)
{
    call made = {
        .name = "next", .verb = next, .waits = true, .paces = true, .id = id, .time = timeout};
    call_make(client, &made);
    return made.result;
}

static void on_woken(ckit *kit, void *made)
{
    (void)kit;
    call_complete(made);
}

static ckit_status doze(ckit_session *session, call *made)
{
    return ckit_session_sleep(session, made->time, on_woken, made);
}

ckit_status ckit_client_sleep(ckit_client *client, ckit_time duration)
{
    call made = {.name = "sleep", .verb = doze, .waits = true, .paces = true, .time = duration};
    return call_make(client, &made);
}

/* ---- The rest of the API ---- */

typedef struct errand {
    void (*fn)(ckit_role *role, void *context);
    void *context;
} errand;

static ckit_status run_errand(ckit_session *session, call *made)
{
    const errand *wanted = made->options;
    ckit_status status = ckit_session_suspend(session);
    if (status != CKIT_OK)
        return status;
    if (wanted->fn)
        wanted->fn(ckit_session_role(session), wanted->context);
    ckit_session_resume(session);
    return CKIT_OK;
}

ckit_status ckit_client_call(ckit_client *client, void (*fn)(ckit_role *role, void *context),
                             void *context)
{
    call made = {.name = "call", .verb = run_errand, .options = &(errand){fn, context}};
    return call_make(client, &made);
}

static void read_clock(ckit_role *role, void *now)
{
    *(ckit_time *)now = ckit_now(ckit_role_kit(role));
}

ckit_time ckit_client_now(ckit_client *client)
{
    ckit_time now = -1;
    ckit_client_call(client, read_clock, &now);
    return now;
}

/* ---- Communications and organisation ---- */

static ckit_status send_term(ckit_session *session, call *made)
{
    return ckit_session_send(session, made->words, made->term);
}

ckit_status ckit_client_send(ckit_client *client, const char *to, const char *content, ...)
{
    call made = {.name = "send", .verb = send_term, .words = to};
    CALL_WITH_TERM(client, &made, content);
    return made.error.status;
}

static void on_joined(ckit *kit, const ckit_error *error, void *context)
{
    (void)kit;
    call *made = context;
    if (error)
        made->error = *error;
    call_complete(made);
}

static ckit_status join(ckit_session *session, call *made)
{
    return ckit_session_join(session, made->words, on_joined, made);
}

ckit_status ckit_client_join(ckit_client *client, const char *group)
{
    return call_make(client, &(call){.name = "join", .verb = join, .waits = true, .words = group});
}

static ckit_status leave(ckit_session *session, call *made)
{
    return ckit_session_leave(session, made->words);
}

ckit_status ckit_client_leave(ckit_client *client, const char *group)
{
    return call_make(client, &(call){.name = "leave", .verb = leave, .words = group});
}

static void on_formed(ckit_role *role, const char *group, const ckit_error *error, void *made)
{
    if (group)
        call_complete_with(made, parcel_text(group));
    else
        on_joined(ckit_role_kit(role), error, made);
}

static ckit_status form(ckit_session *session, call *made)
{
    return ckit_session_form(session, made->term, made->team, made->options, on_formed, made);
}

const char *ckit_client_form(ckit_client *client, ckit_team team, const ckit_form_options *options,
                             const char *task, ...)
{
    call made = {.name = "form", .verb = form, .waits = true, .options = options, .team = team};
    CALL_WITH_TERM(client, &made, task);
    return made.result;
}

static ckit_status dissolve(ckit_session *session, call *made)
{
    return ckit_session_dissolve(session, made->words);
}

ckit_status ckit_client_dissolve(ckit_client *client, const char *group)
{
    return call_make(client, &(call){.name = "dissolve", .verb = dissolve, .words = group});
}
