/* The threads that a client can own: one for its loop, or one for its kit. */
#include "client.h"

#include <string.h>

#define GRACE CKIT_SECONDS(2)
enum { LATE_CYCLES = 2, LATE_CALLS = 10000 };

/* On a loop's own thread: its client, and what it has tried since the run ended. */
static _Thread_local struct {
    const ckit_client *client;
    unsigned cycles, calls;
} own;

static int start(ckit_client *client, void *(*function)(void *))
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, CKIT_CLIENT_STACK);
    int fault = pthread_create(&client->thread, &attributes, function, client);
    pthread_attr_destroy(&attributes);
    return fault;
}

static void leave(ckit_client *client)
{
    pthread_mutex_lock(&client->lock);
    client->left = true;
    client_stir(client);
    pthread_mutex_unlock(&client->lock);
}

/* ---- The loop's thread ---- */

static void end_loop(void *client)
{
    leave(client);
    client_release(client);
}

static void *run_loop(void *argument)
{
    ckit_client *client = argument;
    own.client = client;
    pthread_cleanup_push(end_loop, client);
    client->options.loop(client, client->options.context);
    pthread_cleanup_pop(true);
    return NULL;
}

void thread_note_late_call(const call *made)
{
    if (made->client != own.client)
        return;
    own.cycles += made->paces;
    if (own.cycles == LATE_CYCLES || ++own.calls == LATE_CALLS)
        pthread_exit(NULL);
}

void thread_start_loop(ckit_client *client)
{
    if (!client->options.loop || client->looping || !ckit_session_role(client->session))
        return;
    client->holders++; /* no other thread knows of the client yet */
    int fault = start(client, run_loop);
    client->looping = fault == 0;
    if (client->looping)
        return;
    client->holders--;
    client_report(client, CKIT_ERROR, "cannot have a thread: %s", strerror(fault));
    leave(client);
}

/* A thread cannot be ended safely from outside, so one that does not return is let go. */
void thread_end_loop(ckit_client *client)
{
    if (!client->looping)
        return;
    struct timespec deadline = client_deadline(client->given_up ? 0 : GRACE);
    pthread_mutex_lock(&client->lock);
    while (!client->left && client_await(client, &deadline))
        continue;
    bool left = client->left;
    pthread_mutex_unlock(&client->lock);
    if (left)
        pthread_join(client->thread, NULL);
    else
        pthread_detach(client->thread);
}

/* ---- The kit's thread ---- */

static void *run_kit(void *argument)
{
    ckit_client *client = argument;
    ckit *kit = ckit_session_kit(client->session);
    client->run_status = ckit_run(kit, client->until);
    client->run_error = *ckit_last_error(kit);
    ckit_destroy(kit);
    return NULL;
}

ckit_status ckit_client_run(ckit_client *client, ckit_time until)
{
    if (!client)
        return call_fail(CKIT_INVALID, "the client is NULL");
    if (client->options.loop || client->runs_kit || client->over)
        return call_fail(CKIT_INVALID, "only an open client with no loop can run its kit, once");
    client->until = until;
    client->runs_kit = true;
    int fault = start(client, run_kit);
    if (fault == 0)
        return CKIT_OK;
    client->runs_kit = false;
    return call_fail(CKIT_SYSTEM, strerror(fault));
}

ckit_status ckit_client_close(ckit_client *client)
{
    if (!client)
        return CKIT_OK;
    if (client->options.loop)
        return call_fail(CKIT_INVALID, "a client with a loop is closed when the loop returns");
    leave(client);
    if (client->runs_kit)
        pthread_join(client->thread, NULL);
    ckit_status status = client->run_status;
    if (status != CKIT_OK)
        call_fail(status, client->run_error.message);
    client_release(client);
    return status;
}
