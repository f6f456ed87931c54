/* The protocol behind the public handle, and the calls that it has yet to answer. */
#ifndef PROCESS_CALL_H
#define PROCESS_CALL_H

#include <ckit/protocol.h>
#include <jansson.h>

/* JSON-RPC's codes. The kit's own are in call.c. */
enum {
    PARSE_ERROR = -32700,
    INVALID_REQUEST = -32600,
    METHOD_NOT_FOUND = -32601,
    INVALID_PARAMS = -32602,
    INTERNAL_ERROR = -32603,
};

typedef struct extension {
    const ckit_method *methods;
    void *context;
} extension;

struct ckit_protocol {
    ckit *kit;
    ckit_session *session;
    const ckit_protocol_table *table;
    void *context;
    extension *extensions;
    size_t extension_count;
    ckit_call *calls;

    char *line; /* as much as has come */
    size_t length, capacity;
    size_t logged; /* lines since the last call that was understood */
};

struct ckit_call {
    ckit_call *next, **link;
    ckit_protocol *protocol;
    json_t *id;           /* NULL for a notification */
    const json_t *params; /* while the method runs */
    const ckit_method *method;
    void *context;
    ckit_error mistake; /* the first in its parameters */
    bool suspends;      /* the session, until it is answered */
};

extern const ckit_method standard_methods[];

void protocol_log(ckit_protocol *protocol, ckit_severity severity, const char *format, ...)
    CKIT_PRINTF(3, 4);
/* Logs why, and closes the session. */
void protocol_give_up(ckit_protocol *protocol, const char *reason);
/* Answers what never became a call. `id` is NULL for a notification. */
void protocol_refuse(ckit_protocol *protocol, json_t *id, int code, const char *format, ...)
    CKIT_PRINTF(4, 5);

/* NULL if there is no memory. */
ckit_call *call_create(ckit_protocol *protocol, json_t *id, const ckit_method *method);
void call_free(ckit_call *call);

/* Takes `result`, which is NULL if memory ran out. */
void call_answer(ckit_call *call, json_t *result);
/* Answers a verb that is over: with an empty object, or with the session's error. */
void call_conclude(ckit_call *call, ckit_status status);
/* For a verb that waits: answers only if it was refused. */
void call_await(ckit_call *call, ckit_status status);

#endif
