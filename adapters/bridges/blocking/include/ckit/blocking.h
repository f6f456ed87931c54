/* The blocking API: an existing `while` loop calls ask, act, next and sleep, from any thread.
 *
 * A client is one role of an agent. Each call passes to the kit's thread and returns with its
 * result. In the simulator the clock stands still from one call to the next, and one planner runs
 * at a time, so runs repeat if each planner calls from one thread and waits only through the kit.
 * There, while one thread waits in a call, the calls of the client's other threads wait behind it.
 *
 * Terms go in as text, with values filled in as by printf():
 *     %s           a string. It is quoted, and never parsed, whatever it holds.
 *     %d %u        an integer; also with `l`, `ll` or `z`
 *     %g %f        a float, in full
 *     %p           a `const ckit_term *` from a result
 *     %-s          text that is part of the term as it stands
 *
 * Results are copies, which belong to the caller until ckit_client_free(), even after the run. Read
 * their terms with those functions of term.h that take no kit, but never ckit_keep() one.
 *
 * A call that fails returns NULL, 0 or a status, and ckit_client_error() says why. Once the run is
 * over, or the role is gone, every call fails at once with CKIT_NOT_FOUND. */
#ifndef CKIT_BLOCKING_H
#define CKIT_BLOCKING_H

#include <ckit/session.h>

#define CKIT_DEFAULT_THINK_LIMIT CKIT_SECONDS(10)
#define CKIT_CLIENT_STACK (8 << 20) /* bytes, for the thread of a `loop` */

typedef struct ckit_client ckit_client;

/* ---- Its life. The first three are for the thread that has the kit. ---- */

typedef struct ckit_client_options {
    const char *name; /* of the role, as in ckit_role_options */

    /* The real time that the simulator waits for the next call. After it, the planner is reported
     * and its role destroyed. Default CKIT_DEFAULT_THINK_LIMIT. */
    ckit_time think_limit;

    /* If set, it runs on a thread of its own once the kit runs, and the client is closed when it
     * returns. When the run is over it has two seconds to return; if it sleeps or waits for an
     * event twice more, or makes 10,000 more calls, its thread exits in that call. */
    void (*loop)(ckit_client *client, void *context);

    /* Gets, on the kit's thread, what is wrong with the planner: its silence, and its first ten
     * calls that were mistaken. In a mission they go to the mission's `report` instead. */
    ckit_diagnostic_fn report;

    /* The last call, on any thread, once neither the kit nor the planner has the client. */
    void (*destroy)(void *context);
    void *context;
    uint64_t reserved[4];
} ckit_client_options;

/* Opens a client as a new role of `agent`. If it fails, `destroy` is not called. */
CKIT_API ckit_client *ckit_client_create(ckit_agent *agent, const ckit_client_options *options);

/* The same on a mission's part, from an adapter's `create`. Faults are reported at `node`. */
CKIT_API ckit_client *ckit_client_plug(ckit_mission *mission, ckit_part *part,
                                       const ckit_config *node, const ckit_client_options *options);

/* Gives the client's kit to a new thread, which runs it as ckit_run() does and then destroys it.
 * The run also ends with this client. From now on only clients may touch the kit. Not for a client
 * that has a `loop`. */
CKIT_API ckit_status ckit_client_run(ckit_client *client, ckit_time until);

/* Ends a client that has no `loop`: its facts and offers go, and its work is `lost`. Calls in
 * progress on other threads fail, and no new one may begin. After ckit_client_run() it waits
 * until the kit is destroyed, and returns what ckit_run() did. Accepts NULL. */
CKIT_API ckit_status ckit_client_close(ckit_client *client);

/* False once the run is over or the role is gone. It does not wait for the kit. */
CKIT_API bool ckit_client_is_open(const ckit_client *client);

/* Why this thread's last call that failed did so. Never NULL. */
CKIT_API const ckit_error *ckit_client_error(void);

/* Frees an answer, an event or a list of actuators. Accepts NULL. */
CKIT_API void ckit_client_free(const void *result);

/* ---- Knowledge: as in knowledge.h ---- */

CKIT_API const ckit_answer *ckit_client_ask(ckit_client *client, const ckit_ask_options *options,
                                            const char *condition, ...) CKIT_PRINTF(3, 4);
/* Whether the condition is known to hold. False if the call fails. */
CKIT_API bool ckit_client_holds(ckit_client *client, const char *condition, ...) CKIT_PRINTF(2, 3);
/* The value of the first fact that matches, or `otherwise` if that is not a number. */
CKIT_API double ckit_client_number(ckit_client *client, double otherwise, const char *pattern, ...)
    CKIT_PRINTF(3, 4);

/* Makes changes as one step: `moving`, `fuel = 80`, or `at(dock) and not at(yard) and fuel = 79`.
 * `not` forgets. */
CKIT_API ckit_status ckit_client_tell(ckit_client *client, const char *facts, ...)
    CKIT_PRINTF(2, 3);
/* The same, but the facts are forgotten after `ttl` unless they are told again. */
CKIT_API ckit_status ckit_client_tell_for(ckit_client *client, ckit_time ttl, const char *facts,
                                          ...) CKIT_PRINTF(3, 4);
CKIT_API ckit_status ckit_client_forget(ckit_client *client, const char *pattern, ...)
    CKIT_PRINTF(2, 3);

/* Its changes are events. */
CKIT_API ckit_id ckit_client_watch(ckit_client *client, const ckit_watch_options *options,
                                   const char *condition, ...) CKIT_PRINTF(3, 4);
CKIT_API ckit_status ckit_client_unwatch(ckit_client *client, ckit_id id);

/* ---- Having things done: as in execution.h and session.h ---- */

/* Has a task done, and waits for the outcome; other events stay unread. CKIT_REFUSED if the call
 * is, and CKIT_LOST if the run ends first. */
CKIT_API ckit_outcome ckit_client_do(ckit_client *client, const ckit_act_options *options,
                                     const char *task, ...) CKIT_PRINTF(3, 4);
/* Begins an action, whose progress and report are events. `flags` are ckit_session_act()'s: a loop
 * that never reads events gives CKIT_SESSION_UNREPORTED. */
CKIT_API ckit_id ckit_client_act(ckit_client *client, const ckit_act_options *options,
                                 unsigned flags, const char *task, ...) CKIT_PRINTF(4, 5);
CKIT_API ckit_status ckit_client_cancel(ckit_client *client, ckit_id action);

/* Stores how many there are in `count`, or 0 if it fails. `task` may be NULL. */
CKIT_API const ckit_actuator *ckit_client_actuators(ckit_client *client,
                                                    const ckit_actuators_options *options,
                                                    size_t *count, const char *task, ...)
    CKIT_PRINTF(4, 5);

/* ---- Doing what others ask: instructions, and requests for a price, are events ---- */

CKIT_API ckit_status ckit_client_offer(ckit_client *client, const ckit_offer_options *options,
                                       uint32_t slots, const char *pattern, ...) CKIT_PRINTF(4, 5);
CKIT_API ckit_status ckit_client_withdraw(ckit_client *client, const char *pattern, ...)
    CKIT_PRINTF(2, 3);
CKIT_API ckit_status ckit_client_quote(ckit_client *client, ckit_id instruction, double price);
CKIT_API ckit_status ckit_client_progress(ckit_client *client, ckit_id instruction,
                                          const char *value, ...) CKIT_PRINTF(3, 4);
/* As ckit_lease_left(), and 0 if the call fails. It blocks while the kit hangs, so give the time to
 * a watchdog that runs apart from the caller. */
CKIT_API ckit_time ckit_client_lease_left(ckit_client *client, ckit_id instruction);
/* `reason` and `result` may be NULL. */
CKIT_API ckit_status ckit_client_finish(ckit_client *client, ckit_id instruction,
                                        ckit_outcome outcome, const char *reason,
                                        const char *result, ...) CKIT_PRINTF(5, 6);

/* ---- Waiting ---- */

/* The oldest unread event or, with an `id`, the oldest about that id. After `timeout`, which may be
 * 0 or CKIT_FOREVER, an event of the kind CKIT_SESSION_TIMEOUT. */
CKIT_API const ckit_session_event *ckit_client_next(ckit_client *client, ckit_id id,
                                                    ckit_time timeout);
CKIT_API ckit_status ckit_client_sleep(ckit_client *client, ckit_time duration);
/* The kit's clock, or -1 if the call fails. */
CKIT_API ckit_time ckit_client_now(ckit_client *client);

/* ---- Communications and organisation: as in comms.h and agent.h ---- */

CKIT_API ckit_status ckit_client_send(ckit_client *client, const char *to, const char *content, ...)
    CKIT_PRINTF(3, 4);
/* Returns when the agent is a member, or has been refused. */
CKIT_API ckit_status ckit_client_join(ckit_client *client, const char *group);
CKIT_API ckit_status ckit_client_leave(ckit_client *client, const char *group);
/* Returns the coalition's name once it has formed. Free that with ckit_client_free(). */
CKIT_API const char *ckit_client_form(ckit_client *client, ckit_team team,
                                      const ckit_form_options *options, const char *task, ...)
    CKIT_PRINTF(4, 5);
CKIT_API ckit_status ckit_client_dissolve(ckit_client *client, const char *group);

/* Runs `fn` on the kit's thread, as a callback, and waits for it: the way to the rest of the API.
 * No callback, this one included, may call a client's verbs. */
CKIT_API ckit_status ckit_client_call(ckit_client *client,
                                      void (*fn)(ckit_role *role, void *context), void *context);

#endif
