/* Carries a call from a planner's thread to the kit's, and its end back. */
#include "client.h"
#include "phrase.h"

#include <stdio.h>
#include <stdlib.h>

enum { REPORTED_MISTAKES = 10 };

static const char too_late[] = "the run is over, or the planner's role is gone";
static _Thread_local ckit_error last_error;

static ckit_status set_error(ckit_error *error, ckit_status status, const char *message)
{
    *error = (ckit_error){.status = status};
    snprintf(error->message, sizeof error->message, "%s", message);
    return status;
}

const ckit_error *ckit_client_error(void)
{
    return &last_error;
}

ckit_status call_fail(ckit_status status, const char *message)
{
    return set_error(&last_error, status, message);
}

static void append(call_list *list, call *made)
{
    made->earlier = list->last;
    made->later = NULL;
    *(list->last ? &list->last->later : &list->first) = made;
    list->last = made;
}

static call *take(call_list *list, call *made)
{
    if (made) {
        *(made == list->first ? &list->first : &made->earlier->later) = made->later;
        *(made->later ? &made->later->earlier : &list->last) = made->earlier;
    }
    return made;
}

/* ---- On a planner's thread ---- */

static void cross(ckit_client *client, call *made)
{
    made->client = client;
    pthread_cond_init(&made->wake, NULL);
    pthread_mutex_lock(&client->lock);
    client->holders++;
    if (client->over) {
        set_error(&made->error, CKIT_NOT_FOUND, too_late);
    } else {
        append(&client->incoming, made);
        client_stir(client);
        while (!made->answered)
            pthread_cond_wait(&made->wake, &client->lock);
    }
    pthread_mutex_unlock(&client->lock);
    pthread_cond_destroy(&made->wake);
    client_release(client);
}

ckit_status call_make(ckit_client *client, call *made)
{
    if (client)
        cross(client, made);
    else
        set_error(&made->error, CKIT_INVALID, "the client is NULL");
    free(made->text);
    if (made->error.status != CKIT_OK)
        last_error = made->error;
    if (client && !made->answered)
        thread_note_late_call(made);
    return made->error.status;
}

/* A bad format crosses too, so that it is reported, and takes its time, like any other mistake. */
ckit_status call_make_with(ckit_client *client, call *made, const char *format, va_list values)
{
    if (format)
        made->text = phrase_fill(format, values, &made->error);
    return call_make(client, made);
}

/* ---- On the kit's thread ---- */

ckit_status call_refuse(call *made, ckit_status status, const char *message)
{
    return set_error(&made->error, status, message);
}

ckit_status call_take_id(call *made, ckit_id id)
{
    made->id = id;
    return id ? CKIT_OK : ckit_session_error(made->client->session)->status;
}

void call_answer_complete(ckit_client *client)
{
    pthread_mutex_lock(&client->lock);
    for (call *made; (made = take(&client->complete, client->complete.first));) {
        made->answered = true;
        pthread_cond_signal(&made->wake);
    }
    pthread_mutex_unlock(&client->lock);
}

void call_complete(call *made)
{
    ckit_client *client = made->client;
    append(&client->complete, take(&client->waiting, made));
    if (!client->lockstep)
        call_answer_complete(client);
}

void call_complete_with(call *made, const void *result)
{
    made->result = result;
    if (!result)
        set_error(&made->error, CKIT_NO_MEMORY, "there is no memory for the result");
    call_complete(made);
}

static ckit_status read_term(ckit *kit, call *made)
{
    if (made->text && !(made->term = ckit_parse(kit, made->text))) {
        made->error = *ckit_last_error(kit);
        snprintf(made->error.message, sizeof made->error.message, "cannot read `%.60s`: %.170s",
                 made->text, ckit_last_error(kit)->message);
    }
    return made->error.status;
}

/* A loop that was written for one robot seldom looks at errors, so they are reported too. To find
 * an instruction or an action over is a race that any planner can lose, and no mistake. */
static void report_mistake(ckit_client *client, const call *made)
{
    if (made->error.status == CKIT_NOT_FOUND || client->mistakes == REPORTED_MISTAKES)
        return;
    bool last = ++client->mistakes == REPORTED_MISTAKES;
    client_report(client, CKIT_WARNING, "called %s in vain: %s%s", made->name, made->error.message,
                  last ? " (later mistakes are not reported)" : "");
}

bool call_serve(ckit_client *client)
{
    pthread_mutex_lock(&client->lock);
    call *made = take(&client->incoming, client->incoming.first);
    pthread_mutex_unlock(&client->lock);
    if (!made)
        return false;
    append(&client->waiting, made);
    if (!ckit_session_role(client->session))
        return true; /* it fails with all the others, when the session is destroyed */

    ckit_status status = read_term(ckit_session_kit(client->session), made);
    if (status == CKIT_OK)
        status = made->verb(client->session, made);
    if (status != CKIT_OK && made->error.status == CKIT_OK)
        made->error = *ckit_session_error(client->session);
    if (status != CKIT_OK)
        report_mistake(client, made);
    if (status != CKIT_OK || !made->waits)
        call_complete(made);
    return true;
}

static void fail_all(ckit_client *client, call_list *list)
{
    for (call *made; (made = take(list, list->first));) {
        set_error(&made->error, CKIT_NOT_FOUND, too_late);
        append(&client->complete, made);
    }
}

void call_end_all(ckit_client *client)
{
    pthread_mutex_lock(&client->lock);
    client->over = true;
    fail_all(client, &client->incoming);
    fail_all(client, &client->waiting);
    pthread_mutex_unlock(&client->lock);
    call_answer_complete(client);
}
