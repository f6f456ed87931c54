/* A client, and the calls that cross from a planner's threads to the kit's. */
#ifndef BLOCKING_CLIENT_H
#define BLOCKING_CLIENT_H

#include <ckit/blocking.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>

typedef struct call call;

typedef struct call_list {
    call *first, *last;
} call_list;

/* Runs on the kit's thread. A verb that waits returns CKIT_OK, and later calls call_complete(). */
typedef ckit_status verb_fn(ckit_session *session, call *made);

/* It lives on the caller's stack, and belongs to the kit's thread until it is `answered`. */
struct call {
    const char *name; /* of the verb, for messages */
    verb_fn *verb;
    bool waits;
    bool paces; /* a loop makes this call once a cycle */

    /* Arguments, of which each verb uses a few. */
    char *text;
    const ckit_term *term; /* `text` as the kit's thread read it */
    const void *options;
    const char *words;
    ckit_time time;
    double price;
    unsigned number;
    ckit_team team;

    ckit_id id; /* an argument or the result */
    const void *result;
    size_t count;
    ckit_error error;

    ckit_client *client;
    call *earlier, *later;
    pthread_cond_t wake;
    bool answered;
};

struct ckit_client {
    ckit_client_options options;
    bool lockstep;
    atomic_bool over; /* set under the lock; the kit will take no more calls */

    /* Under the lock. */
    pthread_mutex_t lock;
    pthread_cond_t stirred; /* a call has come, or the planner has left */
    call_list incoming;
    struct uv_async_s *bell; /* wakes a kit that is on a loop */
    size_t holders;          /* the kit, the planner, and each call in progress */
    bool left;

    /* The kit's thread alone. */
    ckit_session *session;
    ckit_mission *mission;
    const ckit_config *node;
    call_list waiting, complete;
    unsigned mistakes;
    bool looping;  /* `thread` has been started for the loop */
    bool given_up; /* it was silent for too long */

    pthread_t thread; /* the loop's, or the kit's after ckit_client_run() */
    bool runs_kit;
    ckit_time until;
    ckit_status run_status;
    ckit_error run_error;
};

/* ---- client.c ---- */

void client_release(ckit_client *client);
/* Tells the kit's thread that there is something to do. The lock is held. */
void client_stir(ckit_client *client);
/* Waits, with the lock held, until the client is stirred. False once `deadline` has passed. */
bool client_await(ckit_client *client, const struct timespec *deadline);
struct timespec client_deadline(ckit_time from_now);
/* On the kit's thread: reports a fault, in a sentence that starts with the planner's name. */
void client_report(ckit_client *client, ckit_severity severity, const char *format, ...)
    CKIT_PRINTF(3, 4);

/* ---- call.c ---- */

/* Sets this thread's last error, and returns `status`. */
ckit_status call_fail(ckit_status status, const char *message);
/* From a planner's thread: has the kit make the call, and waits for its end. */
ckit_status call_make(ckit_client *client, call *made);
/* The same with a term, unless `format` is NULL. */
ckit_status call_make_with(ckit_client *client, call *made, const char *format, va_list values);

/* In a variadic function whose last named parameter is `format`: makes the call. */
#define CALL_WITH_TERM(client, made, format)          \
    do {                                              \
        va_list values;                               \
        va_start(values, format);                     \
        call_make_with(client, made, format, values); \
        va_end(values);                               \
    } while (0)

/* The rest are for the kit's thread. */

/* Makes the oldest incoming call. False if there is none. */
bool call_serve(ckit_client *client);
/* Ends a call that waits. */
void call_complete(call *made);
/* The same with a result, which is NULL if there was no memory for it. */
void call_complete_with(call *made, const void *result);
/* Lets the callers of complete calls go on. */
void call_answer_complete(ckit_client *client);
/* Ends every call, and refuses all later ones. */
void call_end_all(ckit_client *client);
/* What a verb returns for the id that the session gave it. */
ckit_status call_take_id(call *made, ckit_id id);
/* What a verb returns for a mistake that it has found itself. */
ckit_status call_refuse(call *made, ckit_status status, const char *message);

/* ---- threads.c ---- */

/* On the kit's thread: starts the client's loop, if it has one that has not been started. */
void thread_start_loop(ckit_client *client);
/* On the kit's thread, when the run is over: waits a little for the loop to return. */
void thread_end_loop(ckit_client *client);
/* After a call that came too late: ends this thread if it is a loop that will not end. */
void thread_note_late_call(const call *made);

#endif
