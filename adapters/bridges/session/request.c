/* Watches and actions: the requests that go on after their call, and speak through events. The
 * session keeps their ids, so that a planner can end its own and nobody else's. */
#include "state.h"

#include <inttypes.h>
#include <search.h>
#include <stdlib.h>

typedef struct request {
    ckit_id id;
    ckit_session *session;
    bool is_watch, unreported;
} request;

static int by_id(const void *first, const void *second)
{
    ckit_id a = ((const request *)first)->id, b = ((const request *)second)->id;
    return (a > b) - (a < b);
}

static request *find(const ckit_session *session, ckit_id id, bool is_watch)
{
    request **found = tfind(&(request){.id = id}, &session->requests, by_id);
    return found && (*found)->is_watch == is_watch ? *found : NULL;
}

static request *reserve(ckit_session *session)
{
    if (!session_begin(session))
        return NULL;
    size_t reports = session->events.count[CKIT_SESSION_REPORT];
    if (session->request_count + reports >= CKIT_MAX_SESSION_REQUESTS) {
        session_fail(session, CKIT_BUSY,
                     "busy: %zu actions and watches are open and %zu reports unread; read "
                     "reports with `next`",
                     session->request_count, reports);
        return NULL;
    }
    request *made = calloc(1, sizeof *made);
    if (made)
        made->session = session;
    else
        session_no_memory(session);
    return made;
}

/* `id` is what the kit returned for it. */
static ckit_id enter(request *made, ckit_id id)
{
    ckit_session *session = made->session;
    made->id = id;
    if (id && tsearch(made, &session->requests, by_id)) {
        session->request_count++;
        return id;
    }
    free(made);
    if (!id) {
        session_refused(session);
        return 0;
    }
    ckit_session_close(session); /* the only way to stop the kit from calling back */
    session_no_memory(session);
    return 0;
}

static void forget(request *over)
{
    tdelete(over, &over->session->requests, by_id);
    over->session->request_count--;
    free(over);
}

void requests_clear(ckit_session *session)
{
    while (session->requests) {
        request *root = *(request **)session->requests;
        tdelete(root, &session->requests, by_id);
        free(root);
    }
}

/* ---- Watches ---- */

static void on_change(ckit_role *role, const ckit_answer *change, void *context)
{
    (void)role;
    const request *watch = context;
    session_post(
        watch->session,
        &(ckit_session_event){.kind = CKIT_SESSION_CHANGE, .id = watch->id, .change = *change});
}

ckit_id ckit_session_watch(ckit_session *session, const ckit_term *condition,
                           const ckit_watch_options *options)
{
    request *watch = reserve(session);
    if (!watch)
        return 0;
    watch->is_watch = true;
    return enter(watch, ckit_watch(session->role, condition, options, on_change, watch));
}

ckit_status ckit_session_unwatch(ckit_session *session, ckit_id id)
{
    if (!session_begin(session))
        return session->error.status;
    request *watch = find(session, id, true);
    if (!watch)
        return session_fail(session, CKIT_NOT_FOUND, "the planner has no watch %" PRIu64, id);
    forget(watch);
    queue_drop(&session->events, CKIT_SESSION_CHANGE, id);
    return session_outcome(session, ckit_cancel(session->kit, id));
}

/* ---- Actions ---- */

static void on_progress(ckit_role *role, ckit_id id, const ckit_term *value, void *context)
{
    (void)role;
    const request *action = context;
    session_post(action->session,
                 &(ckit_session_event){.kind = CKIT_SESSION_PROGRESS, .id = id, .value = value});
}

static void on_report(ckit_role *role, const ckit_report *report, void *context)
{
    (void)role;
    request action = *(request *)context;
    forget(context);
    if (!action.unreported)
        session_post(
            action.session,
            &(ckit_session_event){.kind = CKIT_SESSION_REPORT, .id = action.id, .report = *report});
}

ckit_id ckit_session_act(ckit_session *session, const ckit_term *task,
                         const ckit_act_options *given, unsigned flags)
{
    request *action = reserve(session);
    if (!action)
        return 0;
    action->unreported = flags & CKIT_SESSION_UNREPORTED;
    ckit_act_options options = given ? *given : (ckit_act_options){0};
    options.progress = action->unreported ? NULL : on_progress;
    ckit_id id = enter(action, (flags & CKIT_SESSION_DESIRE ? ckit_desire : ckit_act)(
                                   session->role, task, &options, on_report, action));
    if (id)
        session->last_action = id;
    return id;
}

/* Ids only grow, so one past the last action was never an action of this planner's. */
ckit_status ckit_session_cancel(ckit_session *session, ckit_id id)
{
    if (!session_begin(session))
        return session->error.status;
    if (id == 0 || id > session->last_action || find(session, id, true))
        return session_fail(session, CKIT_NOT_FOUND, "the planner has taken no action %" PRIu64,
                            id);
    ckit_status status = find(session, id, false) ? ckit_cancel(session->kit, id) : CKIT_OK;
    return status == CKIT_NOT_FOUND ? CKIT_OK : session_outcome(session, status);
}
