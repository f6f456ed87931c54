/* A role for a planner that owns its loop: it makes calls, and reads what happens from a queue.
 *
 * A carrier (a pipe, a thread, a terminal) takes the planner's calls and makes them here, on the
 * kit's thread. A verb that takes a function is one that waits: it completes exactly once, never
 * from inside the call, unless the session ends first. The other verbs are over when they return.
 * A verb that fails returns 0 or a status, and ckit_session_error() says why.
 *
 * The planner has started, and its agent begins to place work and to answer, at its first call
 * other than an offer or an update. */
#ifndef CKIT_SESSION_H
#define CKIT_SESSION_H

#include <ckit/mission.h>

#define CKIT_MAX_SESSION_REQUESTS 16384 /* watches, and actions whose report is not yet read */
#define CKIT_MAX_SESSION_WAITS 1024     /* calls that wait at once */
#define CKIT_MAX_SESSION_NOTICES 1024   /* unread of each: message, undelivered and price */
#define CKIT_SESSION_BACKLOG 256        /* unread events, beyond which states are skipped */

/* In the simulator each call takes this long. A planner may run CKIT_SESSION_BURST calls ahead of
 * the clock, so one that waits now and then never notices. */
#define CKIT_SESSION_CALL_TIME CKIT_MILLISECONDS(0.1)
#define CKIT_SESSION_BURST 100

typedef struct ckit_session ckit_session;

/* ---- Its life ---- */

/* What a session calls on its carrier. Either function may be NULL. */
typedef struct ckit_session_table {
    size_t size; /* sizeof(ckit_session_table) */

    /* Only in the simulator, whose clock stands still meanwhile: block until the planner makes its
     * next call, and make that one call, or close the session. It is called again and again, but
     * never while a call waits. On a loop, make calls whenever they come. */
    void (*turn)(ckit_session *session, void *context);

    /* The last call, after the session was closed or its role, agent or kit destroyed. The session
     * is void, and calls that were waiting never complete. */
    void (*destroy)(void *context);
} ckit_session_table;

/* Opens a session as a new role of `agent`, with a `name` as in ckit_role_options. `table` must
 * outlive the session. On failure it returns NULL, and `destroy` is not called. */
CKIT_API ckit_session *ckit_session_create(ckit_agent *agent, const char *name,
                                           const ckit_session_table *table, void *context);

/* The same on a mission's part, from an adapter's `create`. NULL if there is no memory. */
CKIT_API ckit_session *ckit_session_plug(ckit_part *part, const ckit_session_table *table,
                                         void *context);

/* The planner is gone: destroys the role, so that its facts and offers go and its work is `lost`.
 * Every verb fails from now on, and `destroy` follows in the kit's next turn. The session also
 * closes itself if it has no memory for an event. Closing twice is harmless. */
CKIT_API void ckit_session_close(ckit_session *session);

/* The role, or NULL once the session is closed. */
CKIT_API ckit_role *ckit_session_role(const ckit_session *session);
CKIT_API bool ckit_session_has_started(const ckit_session *session);
CKIT_API ckit *ckit_session_kit(const ckit_session *session);
/* Why the last verb that failed did so. It lasts as long as the session. */
CKIT_API const ckit_error *ckit_session_error(const ckit_session *session);

/* ---- Events ---- */

/* Each kind lists the fields that it sets. Later releases add kinds at the end. */
typedef enum ckit_session_event_kind {
    CKIT_SESSION_TIMEOUT,     /* nothing happened in time */
    CKIT_SESSION_INSTRUCTION, /* id, instruction, lease. One cancelled unread is never seen. */
    CKIT_SESSION_CANCEL,      /* id: stop, then finish */
    CKIT_SESSION_SHARE,       /* id, share */
    CKIT_SESSION_PRICE,       /* id, instruction: answer with a quote */
    CKIT_SESSION_REPORT,      /* id, report */
    CKIT_SESSION_PROGRESS,    /* id, value */
    CKIT_SESSION_CHANGE,      /* id, change */
    CKIT_SESSION_MESSAGE, /* peer: the sender, value. With no room for it, the sender is told. */
    CKIT_SESSION_UNDELIVERED, /* peer: the addressee, value, reason, skipped */
} ckit_session_event_kind;

/* Events come in the order in which they happened. Once CKIT_SESSION_BACKLOG are unread, a change,
 * a share or a progress value is folded into the last unread one of its id, so a stalled reader
 * skips states, but sees each step of a watch whole and ends with the last. */
typedef struct ckit_session_event {
    ckit_session_event_kind kind;
    ckit_id id;
    ckit_instruction instruction;
    ckit_report report;
    ckit_answer change;
    ckit_share share;
    const ckit_term *value;
    const char *peer, *reason;
    uint64_t skipped; /* how many of its kind were dropped, unread, just before it */
    ckit_time lease;  /* ckit_lease_left(), at the time of reading */
    uint64_t reserved[8];
} ckit_session_event;

/* The event, and all that it points to, lasts until the callback returns. */
typedef void (*ckit_session_event_fn)(const ckit_session_event *event, void *context);

/* The word for a kind, such as "instruction". NULL past the last. */
CKIT_API const char *ckit_session_event_name(ckit_session_event_kind kind);

/* Waits for the oldest unread event, or with an `id` for the oldest about that id, which leaves the
 * others unread. A wait with an `id` is served before any without. `timeout` may be 0 or
 * CKIT_FOREVER. */
CKIT_API ckit_status ckit_session_next(ckit_session *session, ckit_id id, ckit_time timeout,
                                       ckit_session_event_fn fn, void *context);

/* Waits, while events queue up. */
CKIT_API ckit_status ckit_session_sleep(ckit_session *session, ckit_time duration, ckit_timer_fn fn,
                                        void *context);

/* ---- Knowledge: as in knowledge.h ---- */

CKIT_API ckit_status ckit_session_update(ckit_session *session, size_t count,
                                         const ckit_change *changes);
CKIT_API ckit_status ckit_session_ask(ckit_session *session, const ckit_term *condition,
                                      const ckit_ask_options *options, ckit_answer_fn fn,
                                      void *context);
/* Its changes are events. Fails with CKIT_BUSY as ckit_session_act() does. */
CKIT_API ckit_id ckit_session_watch(ckit_session *session, const ckit_term *condition,
                                    const ckit_watch_options *options);
/* Also drops the watch's unread changes. */
CKIT_API ckit_status ckit_session_unwatch(ckit_session *session, ckit_id watch);

/* ---- Execution: as in execution.h ---- */

/* Unless `slots` is 0, it also sets how many instructions the role holds at once. */
CKIT_API ckit_status ckit_session_offer(ckit_session *session, const ckit_term *pattern,
                                        const ckit_offer_options *options, uint32_t slots);
CKIT_API ckit_status ckit_session_withdraw(ckit_session *session, const ckit_term *pattern);
CKIT_API ckit_status ckit_session_quote(ckit_session *session, ckit_id instruction, double price);
CKIT_API ckit_status ckit_session_progress(ckit_session *session, ckit_id instruction,
                                           const ckit_term *value);
/* Stores ckit_lease_left() in `left`. */
CKIT_API ckit_status ckit_session_lease_left(ckit_session *session, ckit_id instruction,
                                             ckit_time *left);
/* Also drops the instruction's unread events. */
CKIT_API ckit_status ckit_session_finish(ckit_session *session, ckit_id instruction,
                                         ckit_outcome outcome, const ckit_term *result,
                                         const char *reason);
CKIT_API ckit_status ckit_session_actuators(ckit_session *session, const ckit_term *task,
                                            const ckit_actuators_options *options,
                                            ckit_actuators_fn fn, void *context);

/* Bits of ckit_session_act()'s `flags`. */
enum {
    CKIT_SESSION_DESIRE = 1 << 0,     /* ckit_desire(), and not ckit_act() */
    CKIT_SESSION_UNREPORTED = 1 << 1, /* no events, for a planner that would never read them */
};

/* Its progress and its report are events, and `options->progress` is not used. With no room for the
 * report it fails with CKIT_BUSY. */
CKIT_API ckit_id ckit_session_act(ckit_session *session, const ckit_term *task,
                                  const ckit_act_options *options, unsigned flags);
/* Cancels an action of this session's. That it has just ended is no error. */
CKIT_API ckit_status ckit_session_cancel(ckit_session *session, ckit_id action);

/* ---- Communications and organisation: as in comms.h and agent.h ---- */

/* A message that cannot be delivered comes back as an event. */
CKIT_API ckit_status ckit_session_send(ckit_session *session, const char *to,
                                       const ckit_term *content);
CKIT_API ckit_status ckit_session_join(ckit_session *session, const char *group, ckit_join_fn fn,
                                       void *context);
CKIT_API ckit_status ckit_session_leave(ckit_session *session, const char *group);
CKIT_API ckit_status ckit_session_form(ckit_session *session, const ckit_term *task, ckit_team team,
                                       const ckit_form_options *options, ckit_form_fn fn,
                                       void *context);
CKIT_API ckit_status ckit_session_dissolve(ckit_session *session, const char *group);

/* ---- Verbs of the carrier's own ---- */

/* Begins a call that has no verb here: the planner has started, and the call waits until
 * ckit_session_resume(). Fails if the session is closed or too many calls wait. */
CKIT_API ckit_status ckit_session_suspend(ckit_session *session);
CKIT_API void ckit_session_resume(ckit_session *session);

#endif
