/* Opening and closing a client, and giving its calls their turn on the kit's thread. */
#include <uv.h>

#include "client.h"

#include "plumbing/text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    NANOSECONDS_PER_SECOND = 1000000000,
    CALLS_PER_RING = 64, /* so that eager threads cannot keep the loop from its other work */
};

void client_release(ckit_client *client)
{
    pthread_mutex_lock(&client->lock);
    bool last = --client->holders == 0;
    pthread_mutex_unlock(&client->lock);
    if (!last)
        return;
    if (client->options.destroy)
        client->options.destroy(client->options.context);
    pthread_cond_destroy(&client->stirred);
    pthread_mutex_destroy(&client->lock);
    free(client);
}

void client_stir(ckit_client *client)
{
    pthread_cond_signal(&client->stirred);
    if (client->bell && !client->over)
        uv_async_send(client->bell);
}

struct timespec client_deadline(ckit_time from_now)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    ckit_time nanoseconds = time.tv_nsec + from_now % NANOSECONDS_PER_SECOND;
    time.tv_sec += from_now / NANOSECONDS_PER_SECOND + nanoseconds / NANOSECONDS_PER_SECOND;
    time.tv_nsec = nanoseconds % NANOSECONDS_PER_SECOND;
    return time;
}

bool client_await(ckit_client *client, const struct timespec *deadline)
{
    // NOLINTNEXTLINE(bugprone-spuriously-wake-up-functions,cert-con36-c,cert-con54-cpp)
    return pthread_cond_timedwait(&client->stirred, &client->lock, deadline) != ETIMEDOUT;
}

void client_report(ckit_client *client, ckit_severity severity, const char *format, ...)
{
    const ckit_role *role = ckit_session_role(client->session);
    if (!role)
        return;
    char fault[512], message[1024];
    va_list values;
    va_start(values, format);
    vformat_into(fault, sizeof fault, format, values);
    va_end(values);
    const ckit_term *agent =
        ckit_string(ckit_role_kit(role), ckit_agent_name(ckit_role_agent(role)));
    snprintf(message, sizeof message, "the planner of %.256s %s",
             ckit_text(ckit_role_kit(role), agent), fault);
    if (client->mission && severity == CKIT_ERROR)
        ckit_mission_error(client->mission, client->node, "%s", message);
    else if (client->mission)
        ckit_mission_warning(client->mission, client->node, "%s", message);
    else if (client->options.report)
        client->options.report(
            &(ckit_diagnostic){.severity = severity, .file = "", .message = message},
            client->options.context);
}

/* ---- Turns ---- */

static bool close_if_left(ckit_client *client)
{
    pthread_mutex_lock(&client->lock);
    bool left = client->left;
    pthread_mutex_unlock(&client->lock);
    if (left)
        ckit_session_close(client->session);
    return left;
}

/* The planner runs only inside this function, so no two planners ever run at once. */
static void on_turn(ckit_session *session, void *context)
{
    ckit_client *client = context;
    thread_start_loop(client);
    call_answer_complete(client);

    struct timespec deadline = client_deadline(client->options.think_limit);
    pthread_mutex_lock(&client->lock);
    while (!client->incoming.first && !client->left && client_await(client, &deadline))
        continue;
    pthread_mutex_unlock(&client->lock);
    if (close_if_left(client) || call_serve(client))
        return;
    client_report(client, CKIT_ERROR,
                  "made no call for %g s of real time, and the simulation goes on without it; it "
                  "must wait only through the kit, or be given a longer `think_limit`",
                  (double)client->options.think_limit / NANOSECONDS_PER_SECOND);
    client->given_up = true;
    ckit_session_close(session);
}

static void serve_ring(ckit *kit, void *context)
{
    (void)kit;
    ckit_client *client = context;
    thread_start_loop(client);
    if (close_if_left(client))
        return;
    for (int served = 0; served < CALLS_PER_RING; served++)
        if (!call_serve(client))
            return;
    uv_async_send(client->bell);
}

/* Calls are served in a callback of the kit's, whose end frees the terms that they made. */
static void on_ring(uv_async_t *bell)
{
    ckit_client *client = bell->data;
    ckit_timer_options timer = {.role = ckit_session_role(client->session)};
    if (timer.role)
        ckit_after(ckit_session_kit(client->session), 0, &timer, serve_ring, client);
}

/* ---- Opening and closing ---- */

static void free_bell(uv_handle_t *bell)
{
    free(bell);
}

static void take_down_bell(ckit_client *client)
{
    if (client->bell)
        uv_close((uv_handle_t *)client->bell, free_bell);
}

static bool hang_bell(ckit_client *client, uv_loop_t *loop)
{
    uv_async_t *bell = malloc(sizeof *bell);
    if (!bell || uv_async_init(loop, bell, on_ring) != 0) {
        free(bell);
        return false;
    }
    bell->data = client;
    client->bell = bell;
    uv_async_send(bell); /* the first ring starts the loop */
    return true;
}

static void on_destroy(void *context)
{
    ckit_client *client = context;
    if (client->runs_kit)
        ckit_stop(ckit_session_kit(client->session));
    call_end_all(client);
    take_down_bell(client);
    thread_end_loop(client);
    client_release(client);
}

static const ckit_session_table carrier = {
    .size = sizeof carrier, .turn = on_turn, .destroy = on_destroy};

static ckit_client *abandon(ckit_client *client, const ckit_error *why)
{
    call_fail(why ? why->status : CKIT_NO_MEMORY, why ? why->message : "out of memory");
    if (!client)
        return NULL;
    take_down_bell(client);
    client->options.destroy = NULL;
    client->holders = 1;
    client_release(client);
    return NULL;
}

static ckit_client *prepare(ckit *kit, const ckit_client_options *options)
{
    ckit_client *client = calloc(1, sizeof *client);
    if (!client)
        return abandon(NULL, NULL);
    if (options)
        client->options = *options;
    if (client->options.think_limit <= 0)
        client->options.think_limit = CKIT_DEFAULT_THINK_LIMIT;
    client->holders = client->options.loop ? 1 : 2; /* a loop holds it once it has started */
    client->lockstep = !ckit_loop_of(kit);

    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&client->stirred, &monotonic);
    pthread_condattr_destroy(&monotonic);
    pthread_mutex_init(&client->lock, NULL);
    return client->lockstep || hang_bell(client, ckit_loop_of(kit)) ? client
                                                                    : abandon(client, NULL);
}

ckit_client *ckit_client_create(ckit_agent *agent, const ckit_client_options *options)
{
    if (!agent)
        return abandon(NULL, &(ckit_error){.status = CKIT_INVALID,
                                           .offset = 0,
                                           .message = "a client needs an agent"});
    ckit_client *client = prepare(ckit_agent_kit(agent), options);
    if (!client)
        return NULL;
    client->session = ckit_session_create(agent, client->options.name, &carrier, client);
    const ckit_error *error = ckit_last_error(ckit_agent_kit(agent));
    return client->session ? client : abandon(client, error->status ? error : NULL);
}

ckit_client *ckit_client_plug(ckit_mission *mission, ckit_part *part, const ckit_config *node,
                              const ckit_client_options *options)
{
    ckit_client *client = prepare(ckit_mission_kit(mission), options);
    if (!client)
        return NULL;
    client->mission = mission;
    client->node = node;
    client->session = ckit_session_plug(part, &carrier, client);
    return client->session ? client : abandon(client, NULL);
}

bool ckit_client_is_open(const ckit_client *client)
{
    return client && !client->over;
}
