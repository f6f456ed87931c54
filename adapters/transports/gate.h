/* A guard at work: what the connections of one listener or network share. */
#ifndef TRANSPORTS_GATE_H
#define TRANSPORTS_GATE_H

#include "fault.h"
#include "tls.h"
#include "url.h"

#include <uv.h>

enum { LOG_LINE_SIZE = 1024 };

struct gate {
    uv_loop_t *loop;
    tls_identity *identity; /* NULL until a tls:// URL needs it */
    uint64_t stall_ms, stranger_ms;
    size_t max_strangers, max_queued_bytes;
    ckit_log_fn log;
    void *log_context;

    uv_timer_t period; /* runs from a complaint until those that it held back are summed up */
    size_t complaints; /* in this period */
    char last_complaint[LOG_LINE_SIZE];
};

struct gate *gate_open(uv_loop_t *loop, const ckit_guard *guard, ckit_error *error);
/* Loads the key, if the URL needs it. */
bool gate_prepare(struct gate *gate, const struct url *url, const ckit_key *key, ckit_error *error);
/* Reads and checks a stream's URL, and opens a gate that is prepared for it. */
struct gate *gate_open_for(uv_loop_t *loop, const char *text, const ckit_guard *guard,
                           struct url *url, ckit_error *error);
/* It logs nothing afterwards, though its memory lasts for this turn of the loop. Accepts NULL. */
void gate_close(struct gate *gate);

void gate_log(struct gate *gate, const char *format, ...) PRINTF_LIKE(2, 3);
/* Logs what an outsider can cause, and so could cause without end. */
void gate_complain(struct gate *gate, const char *format, ...) PRINTF_LIKE(2, 3);

/* How long to rest after so many failed attempts to connect. Any thread may ask. */
uint64_t gate_back_off_ms(const struct gate *gate, unsigned failures);

/* A close callback for a handle whose `data` is the block that it is in. */
void free_handle_owner(uv_handle_t *handle);

#endif
