/* A guard's limits, key and log. */
#include "gate.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    DEFAULT_STALL_MS = 1000,
    STALLS_AS_A_STRANGER = 5,
    DEFAULT_MAX_STRANGERS = 128,
    DEFAULT_MAX_QUEUED_BYTES = 1 << 20,
    COMPLAINTS_PER_PERIOD = 10,
    FIRST_REST_MS = 20,
    NANOSECONDS_PER_MILLISECOND = 1000000,
};

static uint64_t milliseconds(ckit_time time, uint64_t otherwise)
{
    return time > 0 ? (uint64_t)(time - 1) / NANOSECONDS_PER_MILLISECOND + 1 : otherwise;
}

struct gate *gate_open(uv_loop_t *loop, const ckit_guard *guard, ckit_error *error)
{
    if (!loop) {
        fail(error, CKIT_INVALID, "real connections need a libuv loop, and a simulator has none");
        return NULL;
    }

    struct gate *gate = malloc(sizeof *gate);

    if (!gate) {
        fail_for_memory(error);
        return NULL;
    }

    uint64_t stall_ms = milliseconds(guard->stall_limit, DEFAULT_STALL_MS);

    *gate = (struct gate){
        .loop = loop,
        .stall_ms = stall_ms,
        .stranger_ms = milliseconds(guard->stranger_limit, STALLS_AS_A_STRANGER * stall_ms),
        .max_strangers = guard->max_strangers ? guard->max_strangers : DEFAULT_MAX_STRANGERS,
        .max_queued_bytes =
            guard->max_queued_bytes ? guard->max_queued_bytes : DEFAULT_MAX_QUEUED_BYTES,
        .log = guard->log,
        .log_context = guard->log_context,
    };
    uv_timer_init(loop, &gate->period);
    uv_unref((uv_handle_t *)&gate->period);
    gate->period.data = gate;
    return gate;
}

bool gate_prepare(struct gate *gate, const struct url *url, const ckit_key *key, ckit_error *error)
{
    if (url->scheme != SCHEME_TLS || gate->identity)
        return true;
    gate->identity = tls_load(key, error);
    return gate->identity != NULL;
}

struct gate *gate_open_for(uv_loop_t *loop, const char *text, const ckit_guard *guard,
                           struct url *url, ckit_error *error)
{
    static const ckit_guard defaults;

    guard = guard ? guard : &defaults;

    struct protection protection = {.key = guard->key.file != NULL, .insecure = guard->insecure};

    if (!url_parse(url, text, error) || !url_is_allowed_for_stream(url, protection, error))
        return NULL;

    struct gate *gate = gate_open(loop, guard, error);

    if (gate && gate_prepare(gate, url, &guard->key, error))
        return gate;
    gate_close(gate);
    return NULL;
}

void gate_log(struct gate *gate, const char *format, ...)
{
    char line[LOG_LINE_SIZE];
    va_list arguments;

    if (!gate->log)
        return;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    /* Names and reasons come from the wire, and must not forge a line or drive a terminal. */
    for (char *letter = line; *letter; letter++)
        if ((unsigned char)*letter < ' ' || *letter == '\x7f')
            *letter = '?';
    gate->log(line, gate->log_context);
}

/* Returns whether any complaint had been held back. */
static bool sum_up(struct gate *gate)
{
    if (gate->complaints <= COMPLAINTS_PER_PERIOD)
        return false;
    gate_log(gate, "and %zu more like these, the last: %s",
             gate->complaints - COMPLAINTS_PER_PERIOD, gate->last_complaint);
    return true;
}

/* A flood that goes on gets only its summary in each later period. */
static void on_period_over(uv_timer_t *timer)
{
    struct gate *gate = timer->data;

    gate->complaints = sum_up(gate) ? COMPLAINTS_PER_PERIOD : 0;
    if (gate->complaints == 0)
        uv_timer_stop(timer);
}

void gate_complain(struct gate *gate, const char *format, ...)
{
    va_list arguments;

    if (!gate->log)
        return;
    va_start(arguments, format);
    vsnprintf(gate->last_complaint, sizeof gate->last_complaint, format, arguments);
    va_end(arguments);
    if (gate->complaints == 0)
        uv_timer_start(&gate->period, on_period_over, gate->stranger_ms, gate->stranger_ms);
    if (++gate->complaints <= COMPLAINTS_PER_PERIOD)
        gate_log(gate, "%s", gate->last_complaint);
}

/* The clock's last digits keep hosts that lost the same peer from all dialling at once. */
uint64_t gate_back_off_ms(const struct gate *gate, unsigned failures)
{
    uint64_t most = gate->stall_ms / 2, rest = failures ? FIRST_REST_MS : 0;

    for (unsigned i = 1; i < failures && rest < most; i++)
        rest *= 2;
    rest = rest < most ? rest : most;
    return rest - uv_hrtime() % (rest / 2 + 1);
}

void free_handle_owner(uv_handle_t *handle)
{
    free(handle->data);
}

void gate_close(struct gate *gate)
{
    if (!gate)
        return;
    sum_up(gate);
    gate->log = NULL;
    tls_unload(gate->identity);
    uv_close((uv_handle_t *)&gate->period, free_handle_owner);
}
