/* The verbs that wait. Each is on record until it completes, which is when the planner's next turn
 * begins. */
#include "state.h"

#include <stdlib.h>

typedef struct wait {
    chain_link link;
    chain *list;
    ckit_session *session;
    union {
        ckit_session_event_fn event;
        ckit_timer_fn timer;
        ckit_answer_fn answer;
        ckit_actuators_fn actuators;
        ckit_join_fn joined;
        ckit_form_fn formed;
    } fn;
    void *context;
    ckit_id subject, timeout; /* of a reader */
} wait;

ckit_status ckit_session_suspend(ckit_session *session)
{
    if (!session_begin(session))
        return session->error.status;
    if (session->wait_count == CKIT_MAX_SESSION_WAITS)
        return session_fail(session, CKIT_BUSY, "busy: %d calls are waiting already",
                            CKIT_MAX_SESSION_WAITS);
    session->wait_count++;
    return CKIT_OK;
}

void ckit_session_resume(ckit_session *session)
{
    session->wait_count--;
    turn_schedule(session, 0);
}

static wait *begin_wait(ckit_session *session, chain *list, wait call)
{
    if (ckit_session_suspend(session) != CKIT_OK)
        return NULL;
    wait *waiting = malloc(sizeof *waiting);
    if (!waiting) {
        session->wait_count--;
        session_no_memory(session);
        return NULL;
    }
    *waiting = call;
    waiting->session = session;
    waiting->list = list;
    chain_append(list, &waiting->link);
    return waiting;
}

/* Returns a copy, to call back from. */
static wait end_wait(wait *waiting)
{
    wait call = *waiting;
    chain_remove(call.list, &waiting->link);
    call.session->wait_count--;
    free(waiting);
    return call;
}

static ckit_status confirm(wait *waiting, bool accepted)
{
    return accepted ? CKIT_OK : session_refused(end_wait(waiting).session);
}

static ckit_id set_timer(const ckit_session *session, ckit_time delay, ckit_timer_fn fn,
                         void *context)
{
    return ckit_after(session->kit, delay, &(ckit_timer_options){.role = session->role}, fn,
                      context);
}

/* ---- Reading events ---- */

static void pass_event(const ckit_session_event *queued, void *context)
{
    const wait *reader = context;
    ckit_session_event event = *queued;
    if (event.kind == CKIT_SESSION_INSTRUCTION)
        event.lease = ckit_lease_left(reader->session->role, event.id);
    reader->fn.event(&event, reader->context);
}

/* Serves the first reader that has an event, among those with a subject or those without. */
static bool serve_first(ckit_session *session, bool with_subject)
{
    CHAIN_EACH (wait, reader, &session->readers) {
        if ((reader->subject != 0) != with_subject)
            continue;
        unread *found = queue_find(&session->events, reader->subject);
        if (!found)
            continue;
        if (reader->timeout)
            ckit_cancel(session->kit, reader->timeout);
        wait call = end_wait(reader);
        if (!queue_deliver(&session->events, found, pass_event, &call))
            ckit_session_close(session);
        return true;
    }
    return false;
}

/* A reader of anything must not take the report that another thread is waiting for. */
static bool serve_one(ckit_session *session)
{
    return serve_first(session, true) || serve_first(session, false);
}

/* A reader that calls again from its callback waits for a later round, as it would for any call. */
void waits_serve(ckit_session *session)
{
    size_t most = session->wait_count, served = 0;
    while (served < most && ckit_session_role(session) && serve_one(session))
        served++;
    if (served > 0)
        turn_take(session);
}

static void on_serving_due(ckit *kit, void *context)
{
    (void)kit;
    ckit_session *session = context;
    session->serving = 0;
    waits_serve(session);
}

static void on_timeout(ckit *kit, void *context)
{
    (void)kit;
    wait call = end_wait(context);
    call.fn.event(&(ckit_session_event){.kind = CKIT_SESSION_TIMEOUT}, call.context);
    turn_take(call.session);
}

ckit_status ckit_session_next(ckit_session *session, ckit_id id, ckit_time timeout,
                              ckit_session_event_fn fn, void *context)
{
    wait *reader = begin_wait(session, &session->readers,
                              (wait){.fn.event = fn, .context = context, .subject = id});
    if (!reader)
        return session->error.status;
    /* Timers run in the order of their making, so an event that is there beats a timeout of 0. */
    if (!session->serving && queue_find(&session->events, id))
        session->serving = set_timer(session, 0, on_serving_due, session);
    if (timeout == CKIT_FOREVER)
        return CKIT_OK;
    reader->timeout = set_timer(session, timeout, on_timeout, reader);
    return confirm(reader, reader->timeout);
}

/* ---- Waiting for the kit ---- */

static void on_woken(ckit *kit, void *context)
{
    wait call = end_wait(context);
    call.fn.timer(kit, call.context);
    turn_take(call.session);
}

ckit_status ckit_session_sleep(ckit_session *session, ckit_time duration, ckit_timer_fn fn,
                               void *context)
{
    wait *call = begin_wait(session, &session->waits, (wait){.fn.timer = fn, .context = context});
    return call ? confirm(call, set_timer(session, duration, on_woken, call))
                : session->error.status;
}

static void on_answer(ckit_role *role, const ckit_answer *answer, void *context)
{
    wait call = end_wait(context);
    call.fn.answer(role, answer, call.context);
    turn_take(call.session);
}

ckit_status ckit_session_ask(ckit_session *session, const ckit_term *condition,
                             const ckit_ask_options *options, ckit_answer_fn fn, void *context)
{
    wait *call = begin_wait(session, &session->waits, (wait){.fn.answer = fn, .context = context});
    return call ? confirm(call, ckit_ask(session->role, condition, options, on_answer, call))
                : session->error.status;
}

static void on_actuators(ckit_role *role, const ckit_actuator *actuators, size_t count,
                         void *context)
{
    wait call = end_wait(context);
    call.fn.actuators(role, actuators, count, call.context);
    turn_take(call.session);
}

ckit_status ckit_session_actuators(ckit_session *session, const ckit_term *task,
                                   const ckit_actuators_options *options, ckit_actuators_fn fn,
                                   void *context)
{
    wait *call =
        begin_wait(session, &session->waits, (wait){.fn.actuators = fn, .context = context});
    return call ? confirm(call, ckit_actuators(session->role, task, options, on_actuators, call))
                : session->error.status;
}

static void on_joined(ckit *kit, const ckit_error *error, void *context)
{
    wait call = end_wait(context);
    call.fn.joined(kit, error, call.context);
    turn_take(call.session);
}

ckit_status ckit_session_join(ckit_session *session, const char *group, ckit_join_fn fn,
                              void *context)
{
    wait *call = begin_wait(session, &session->waits, (wait){.fn.joined = fn, .context = context});
    if (!call)
        return session->error.status;
    ckit_join_options options = {.role = session->role};
    ckit_agent *agent = ckit_role_agent(session->role);
    return confirm(call, ckit_join(agent, group, &options, on_joined, call) == CKIT_OK);
}

static void on_formed(ckit_role *role, const char *group, const ckit_error *error, void *context)
{
    wait call = end_wait(context);
    call.fn.formed(role, group, error, call.context);
    turn_take(call.session);
}

ckit_status ckit_session_form(ckit_session *session, const ckit_term *task, ckit_team team,
                              const ckit_form_options *options, ckit_form_fn fn, void *context)
{
    wait *call = begin_wait(session, &session->waits, (wait){.fn.formed = fn, .context = context});
    return call ? confirm(call, ckit_form(session->role, task, team, options, on_formed, call))
                : session->error.status;
}

static void end_all(const chain *list)
{
    for (chain_link *each = list->first, *next; each; each = next) {
        next = each->next;
        end_wait((wait *)each);
    }
}

void waits_abandon(ckit_session *session)
{
    end_all(&session->waits);
    end_all(&session->readers);
}
