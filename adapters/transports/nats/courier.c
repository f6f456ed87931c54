/* libnats blocks to connect and to publish, so a writer thread does both, and starts a reader for
 * each connection. Neither the library's reconnection nor its callbacks are used: the first gives
 * up on a refused password and hides why it fails, and the second can outlive a connection. */
#include "courier.h"

#include <stdio.h>
#include <string.h>

enum { NANOSECONDS_PER_MILLISECOND = 1000000 };

struct session {
    struct courier *courier;
    natsConnection *connection;
    natsSubscription *subscription;
    struct buffer batch;
    char news[LOG_LINE_SIZE]; /* the last line for the log, or empty if all is well */
};

void letter_post(struct buffer *box, struct letter letter, size_t limit)
{
    const struct iovec parts[] = {{&letter.size, sizeof letter.size},
                                  {(void *)letter.label, strlen(letter.label) + 1},
                                  {(void *)letter.packet, letter.size}};

    if (box->size < limit)
        buffer_add_all(box, parts, sizeof parts / sizeof *parts);
}

bool letter_take(struct buffer *box, struct letter *letter)
{
    if (box->size == 0)
        return false;
    memcpy(&letter->size, buffer_front(box), sizeof letter->size);
    letter->label = buffer_front(box) + sizeof letter->size;

    size_t label_size = strlen(letter->label) + 1;

    letter->packet = letter->label + label_size;
    buffer_take(box, sizeof letter->size + label_size + letter->size);
    return true;
}

static void swap(struct buffer *a, struct buffer *b)
{
    struct buffer kept = *a;

    *a = *b;
    *b = kept;
}

static void raise_flag(struct courier *courier, bool *flag)
{
    uv_mutex_lock(&courier->lock);
    *flag = true;
    uv_cond_signal(&courier->changed);
    uv_mutex_unlock(&courier->lock);
}

static void bring_in(struct courier *courier, struct letter letter)
{
    uv_mutex_lock(&courier->lock);
    letter_post(&courier->inbox, letter, courier->gate->max_queued_bytes);
    uv_mutex_unlock(&courier->lock);
    uv_async_send(courier->bell);
}

/* Tells of a fault, or given NULL of its end, unless that has been told. */
static void report(struct session *session, const char *fault)
{
    const char *url = session->courier->url.text;
    char line[LOG_LINE_SIZE];

    if (fault)
        snprintf(line, sizeof line, "cannot use the broker at %s: %s", url, fault);
    else
        snprintf(line, sizeof line, "reached the broker at %s", url);
    if (strcmp(fault ? line : "", session->news) != 0)
        bring_in(session->courier, (struct letter){.label = line});
    snprintf(session->news, sizeof session->news, "%s", fault ? line : "");
}

/* The library's text starts with a place in its source, such as "(conn.c:1980): ". */
static void report_failure(struct session *session, natsStatus status)
{
    natsStatus last;
    const char *text = nats_GetLastError(&last), *rest = text ? strstr(text, "): ") : NULL;

    report(session, rest && last == status ? rest + strlen("): ") : natsStatus_GetText(status));
}

/* A broker that forbids a subject says so, but keeps the connection. */
static void report_refusal(struct session *session)
{
    const char *unsafe; /* the library may be writing to it */

    if (natsConnection_GetLastError(session->connection, &unsafe) == NATS_NOT_PERMITTED)
        report(session, "it forbids this user a host's subject; see its log");
}

/* ---- The reader ---- */

static void read_messages(void *context)
{
    struct session *session = context;
    natsStatus status = NATS_OK;

    while (status == NATS_OK || status == NATS_TIMEOUT || status == NATS_SLOW_CONSUMER) {
        natsMsg *message = NULL;

        status = natsSubscription_NextMsg(&message, session->subscription, INT32_MAX);
        if (message)
            bring_in(session->courier, (struct letter){"", natsMsg_GetData(message),
                                                       (size_t)natsMsg_GetDataLength(message)});
        natsMsg_Destroy(message);
    }
    raise_flag(session->courier, &session->courier->hung_up);
}

/* ---- The writer ---- */

static natsStatus connect_and_subscribe(struct session *session)
{
    const struct courier *courier = session->courier;
    size_t room = courier->gate->max_queued_bytes;
    int limit = room < INT32_MAX ? (int)room : INT32_MAX;
    natsStatus status = natsConnection_Connect(&session->connection, courier->options);

    if (status != NATS_OK || !*courier->subject)
        return status;
    status =
        natsConnection_SubscribeSync(&session->subscription, session->connection, courier->subject);
    if (status == NATS_OK)
        status = natsSubscription_SetPendingLimits(session->subscription, limit / 64 + 1, limit);
    if (status == NATS_OK)
        status = natsConnection_FlushTimeout(session->connection, (int64_t)courier->gate->stall_ms);
    return status;
}

/* Waits for mail and takes it. False if none will come. */
static bool take_batch(struct session *session)
{
    struct courier *courier = session->courier;

    uv_mutex_lock(&courier->lock);
    while (courier->outbox.size == 0 && !courier->stopping && !courier->hung_up)
        uv_cond_wait(&courier->changed, &courier->lock);
    swap(&courier->outbox, &session->batch);
    uv_mutex_unlock(&courier->lock);
    return session->batch.size > 0;
}

/* A failed write may have left half a message behind, so it ends the connection. */
static void publish_all(struct session *session)
{
    natsStatus status = NATS_OK;

    while (status == NATS_OK && take_batch(session)) {
        for (struct letter letter; letter_take(&session->batch, &letter);)
            if (status == NATS_OK)
                status = natsConnection_Publish(session->connection, letter.label, letter.packet,
                                                (int)letter.size);
        report_refusal(session);
    }
    if (status == NATS_OK)
        natsConnection_FlushTimeout(session->connection, (int64_t)session->courier->gate->stall_ms);
}

/* Returns, when the connection is over, whether there was one. */
static bool serve(struct session *session)
{
    uv_thread_t reader;
    natsStatus status = connect_and_subscribe(session);

    if (status == NATS_OK && session->subscription &&
        uv_thread_create(&reader, read_messages, session) != 0)
        status = NATS_SYS_ERROR;
    if (status == NATS_OK) {
        report(session, NULL);
        report_refusal(session);
        publish_all(session);
        natsConnection_Close(session->connection);
        if (session->subscription)
            uv_thread_join(&reader);
    } else {
        report_failure(session, status);
    }
    natsSubscription_Destroy(session->subscription);
    natsConnection_Destroy(session->connection);
    session->subscription = NULL;
    session->connection = NULL;
    return status == NATS_OK;
}

/* Drops the mail that waited for the last attempt. Returns whether to make another. */
static bool rest(struct courier *courier, unsigned failures)
{
    uint64_t until =
        uv_hrtime() + gate_back_off_ms(courier->gate, failures) * NANOSECONDS_PER_MILLISECOND;

    uv_mutex_lock(&courier->lock);
    buffer_take(&courier->outbox, courier->outbox.size);
    courier->hung_up = false;
    for (uint64_t now; !courier->stopping && (now = uv_hrtime()) < until;)
        uv_cond_timedwait(&courier->changed, &courier->lock, until - now);

    bool again = !courier->stopping;

    uv_mutex_unlock(&courier->lock);
    return again;
}

static void keep_connected(void *context)
{
    struct session session = {.courier = context};
    unsigned failures = 0;

    do
        failures = serve(&session) ? 1 : failures + 1;
    while (rest(session.courier, failures));
    buffer_free(&session.batch);
}

/* ---- On the loop's thread ---- */

bool courier_start(struct courier *courier, ckit_error *error)
{
    if (uv_mutex_init(&courier->lock) != 0)
        return fail_for_memory(error);

    int status = uv_cond_init(&courier->changed);

    if (status == 0 && (status = uv_thread_create(&courier->writer, keep_connected, courier)) != 0)
        uv_cond_destroy(&courier->changed);
    if (status == 0)
        return true;
    uv_mutex_destroy(&courier->lock);
    return fail(error, CKIT_SYSTEM, "cannot start a thread: %s", uv_strerror(status));
}

void courier_send(struct courier *courier, struct letter letter)
{
    uv_mutex_lock(&courier->lock);
    letter_post(&courier->outbox, letter, courier->gate->max_queued_bytes);
    uv_mutex_unlock(&courier->lock);
    uv_cond_signal(&courier->changed);
}

void courier_collect(struct courier *courier, struct buffer *empty)
{
    uv_mutex_lock(&courier->lock);
    swap(&courier->inbox, empty);
    uv_mutex_unlock(&courier->lock);
}

void courier_stop(struct courier *courier)
{
    raise_flag(courier, &courier->stopping);
    uv_thread_join(&courier->writer);
    uv_cond_destroy(&courier->changed);
    uv_mutex_destroy(&courier->lock);
    buffer_free(&courier->inbox);
    buffer_free(&courier->outbox);
}
