/* The session behind the public handle. */
#ifndef SESSION_STATE_H
#define SESSION_STATE_H

#include "queue.h"

struct ckit_session {
    ckit *kit;
    ckit_role *role;
    ckit_part *part; /* NULL on a plain agent */
    const ckit_session_table *table;
    void *context;
    ckit_error error;
    bool started;

    queue events;
    ckit_id serving; /* the timer that will pass queued events to their readers */

    chain waits, readers; /* the calls that wait: for an event, in `readers` */
    size_t wait_count;    /* with those of the carrier's own */

    void *requests; /* watches and live actions, by id */
    size_t request_count;
    ckit_id last_action;

    ckit_time busy_until; /* when the calls made so far have been paid for */
    ckit_id next_turn;    /* a timer */
};

/* ---- session.c ---- */

/* Each sets the session's error, and returns its status. */
ckit_status session_fail(ckit_session *session, ckit_status status, const char *format, ...)
    CKIT_PRINTF(3, 4);
ckit_status session_no_memory(ckit_session *session);
/* For what the kit returned, which may be CKIT_OK. */
ckit_status session_outcome(ckit_session *session, ckit_status status);
/* For a call of the kit's that has just failed. */
ckit_status session_refused(ckit_session *session);

/* Whether a call can be made. If not, the error is set. */
bool session_is_open(ckit_session *session);
/* The same, for a call by which the planner has started. */
bool session_begin(ckit_session *session);

/* Queues an event. Only from a callback of the kit's, since it may complete a call. */
void session_post(ckit_session *session, const ckit_session_event *event);

/* ---- turn.c ---- */

/* In the simulator, takes calls until one waits. Only from a callback of the kit's. */
void turn_take(ckit_session *session);
/* The same from anywhere, a little later. */
void turn_schedule(ckit_session *session, ckit_time delay);

/* ---- wait.c ---- */

/* Passes queued events to the calls that wait for them. Only from a callback of the kit's. */
void waits_serve(ckit_session *session);
void waits_abandon(ckit_session *session);

/* ---- request.c ---- */

void requests_clear(ckit_session *session);

#endif
