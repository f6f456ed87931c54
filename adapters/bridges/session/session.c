/* A session's life, and the role's table, which turns the kit's calls into events. */
#include "plumbing/error.h"
#include "state.h"

#include <stdarg.h>
#include <stdlib.h>

/* ---- Errors ---- */

ckit_status session_fail(ckit_session *session, ckit_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_error(&session->error, status, format, arguments);
    va_end(arguments);
    return status;
}

ckit_status session_no_memory(ckit_session *session)
{
    return session_fail(session, CKIT_NO_MEMORY, "out of memory");
}

ckit_status session_refused(ckit_session *session)
{
    session->error = *ckit_last_error(session->kit);
    return session->error.status;
}

ckit_status session_outcome(ckit_session *session, ckit_status status)
{
    return status == CKIT_OK ? CKIT_OK : session_refused(session);
}

const ckit_error *ckit_session_error(const ckit_session *session)
{
    return &session->error;
}

/* ---- Calls and events ---- */

bool session_is_open(ckit_session *session)
{
    if (ckit_session_role(session))
        return true;
    session_fail(session, CKIT_NOT_FOUND, "the planner's role has ended");
    return false;
}

bool session_begin(ckit_session *session)
{
    if (!session_is_open(session))
        return false;
    if (!session->started)
        ckit_role_started(session->role);
    session->started = true;
    return true;
}

void session_post(ckit_session *session, const ckit_session_event *event)
{
    if (queue_push(&session->events, event))
        waits_serve(session);
    else
        ckit_session_close(session);
}

const char *ckit_session_event_name(ckit_session_event_kind kind)
{
    static const char *const names[EVENT_KINDS] = {
        "timeout", "instruction", "cancel", "share",   "price",
        "report",  "progress",    "change", "message", "undelivered",
    };
    return (unsigned)kind < EVENT_KINDS ? names[kind] : NULL;
}

/* ---- The kit's calls ---- */

static void on_start(ckit_role *role, void *context)
{
    (void)role;
    turn_take(context);
}

static void post_task(ckit_session *session, ckit_session_event_kind kind,
                      const ckit_instruction *instruction)
{
    session_post(session, &(ckit_session_event){
                              .kind = kind, .id = instruction->id, .instruction = *instruction});
}

static void on_instruct(ckit_role *role, const ckit_instruction *instruction, void *context)
{
    (void)role;
    post_task(context, CKIT_SESSION_INSTRUCTION, instruction);
}

static void on_price(ckit_role *role, const ckit_instruction *instruction, void *context)
{
    (void)role;
    post_task(context, CKIT_SESSION_PRICE, instruction);
}

/* Work that the planner has not heard of has nothing to stop. */
static void on_cancel(ckit_role *role, ckit_id instruction, void *context)
{
    ckit_session *session = context;
    if (queue_drop(&session->events, CKIT_SESSION_INSTRUCTION, instruction)) {
        queue_drop(&session->events, CKIT_SESSION_SHARE, instruction);
        ckit_finish(role, instruction, CKIT_CANCELLED, NULL, NULL);
    } else {
        session_post(session,
                     &(ckit_session_event){.kind = CKIT_SESSION_CANCEL, .id = instruction});
    }
}

static void on_share(ckit_role *role, ckit_id instruction, ckit_share share, void *context)
{
    (void)role;
    session_post(context, &(ckit_session_event){
                              .kind = CKIT_SESSION_SHARE, .id = instruction, .share = share});
}

static bool on_message(ckit_role *role, const char *from, const ckit_term *content, void *context)
{
    (void)role;
    ckit_session *session = context;
    if (session->events.count[CKIT_SESSION_MESSAGE] == CKIT_MAX_SESSION_NOTICES)
        return false;
    session_post(session, &(ckit_session_event){
                              .kind = CKIT_SESSION_MESSAGE, .peer = from, .value = content});
    return true;
}

static void on_undelivered(ckit_role *role, const char *to, const ckit_term *content,
                           const char *reason, void *context)
{
    (void)role;
    session_post(context, &(ckit_session_event){.kind = CKIT_SESSION_UNDELIVERED,
                                                .peer = to,
                                                .value = content,
                                                .reason = reason});
}

static void on_destroy(void *context)
{
    ckit_session *session = context;
    session->role = NULL;
    if (session->table->destroy)
        session->table->destroy(session->context);
    waits_abandon(session);
    requests_clear(session);
    queue_clear(&session->events);
    free(session);
}

static const ckit_role_table role_calls = {
    .size = sizeof role_calls,
    .start = on_start,
    .instruct = on_instruct,
    .cancel = on_cancel,
    .share = on_share,
    .price = on_price,
    .destroy = on_destroy,
    .message = on_message,
    .undelivered = on_undelivered,
};

/* ---- Its life ---- */

static ckit_session *allocate(ckit *kit, const ckit_session_table *table, void *context)
{
    static const ckit_session_table no_calls = {.size = sizeof no_calls};
    ckit_session *session = malloc(sizeof *session);
    if (session)
        *session = (ckit_session){
            .kit = kit, .table = table ? table : &no_calls, .context = context, .events.kit = kit};
    return session;
}

ckit_session *ckit_session_create(ckit_agent *agent, const char *name,
                                  const ckit_session_table *table, void *context)
{
    ckit_session *session = allocate(ckit_agent_kit(agent), table, context);
    if (!session)
        return NULL;
    session->role = ckit_role_create(
        agent, &(ckit_role_options){.name = name, .table = &role_calls, .context = session});
    if (!session->role) {
        free(session);
        return NULL;
    }
    ckit_role_delay_start(session->role);
    return session;
}

ckit_session *ckit_session_plug(ckit_part *part, const ckit_session_table *table, void *context)
{
    ckit_session *session = allocate(ckit_role_kit(ckit_part_role(part)), table, context);
    if (!session)
        return NULL;
    session->part = part;
    session->role = ckit_part_role(part);
    ckit_part_plug(part, &role_calls, session);
    ckit_role_delay_start(session->role);
    return session;
}

void ckit_session_close(ckit_session *session)
{
    ckit_role *role = ckit_session_role(session);
    session->role = NULL;
    if (role)
        ckit_role_destroy(role);
}

ckit_role *ckit_session_role(const ckit_session *session)
{
    return session->role && ckit_role_agent(session->role) ? session->role : NULL;
}

bool ckit_session_has_started(const ckit_session *session)
{
    return session->started;
}

ckit *ckit_session_kit(const ckit_session *session)
{
    return session->kit;
}
