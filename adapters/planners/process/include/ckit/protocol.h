/* The planner protocol, JSON-RPC 2.0 with one message a line, over a session. It does no I/O: a
 * carrier gives it the bytes that it reads, and writes the replies. docs/protocol.md has the
 * methods. */
#ifndef CKIT_PROTOCOL_H
#define CKIT_PROTOCOL_H

#include <ckit/session.h>

/* Bytes in a call. A longer one gets an error and closes the session: its id is not known, so its
 * caller would wait for ever. */
#define CKIT_MAX_PROTOCOL_LINE (4 << 20)

typedef struct ckit_protocol ckit_protocol;

/* What the protocol calls on its carrier. Both may close the session. */
typedef struct ckit_protocol_table {
    size_t size; /* sizeof(ckit_protocol_table) */

    /* Sends one whole reply, which ends with its newline. */
    void (*write)(const char *line, size_t size, void *context);

    /* Optional: a line that is not a call, a mistake that no reply can tell of, or as CKIT_ERROR
     * why the session is being closed. The text is the planner's, and not yet safe to print. */
    void (*log)(ckit_severity severity, const char *text, void *context);
} ckit_protocol_table;

/* `table` must outlive the protocol. NULL if there is no memory. */
CKIT_API ckit_protocol *ckit_protocol_create(ckit_session *session,
                                             const ckit_protocol_table *table, void *context);

/* Call it from the session's `destroy`, or once the session is closed. Accepts NULL. */
CKIT_API void ckit_protocol_free(ckit_protocol *protocol);

/* Takes bytes, cut anywhere, up to the end of the first call among them, and makes that call.
 * Advances `bytes` and `size` past what it took, and returns false if that was all of them and no
 * call was complete. Once the session is closed it discards them. So on a loop:
 *     while (ckit_protocol_read(protocol, &bytes, &size)) {}
 * and in a session's `turn`, read until it has returned true once. */
CKIT_API bool ckit_protocol_read(ckit_protocol *protocol, const char **bytes, size_t *size);

/* ---- More methods ---- */

/* A call that has not been answered. It is void once it is, or once the protocol is freed. */
typedef struct ckit_call ckit_call;

typedef struct ckit_method {
    const char *name;
    const char *required, *optional; /* its parameters' names, with spaces between; or NULL */
    /* Answers the call, now or later. Until then, a simulated planner waits. */
    void (*perform)(ckit_call *call);
} ckit_method;

/* Adds the methods of an array, which ends with a NULL name and must outlive the protocol. Of two
 * with one name the earlier stays. */
CKIT_API ckit_status ckit_protocol_extend(ckit_protocol *protocol, const ckit_method *methods,
                                          void *context);

/* Adds the `methods` of each of the mission's adapters. */
CKIT_API ckit_status ckit_protocol_extend_for(ckit_protocol *protocol, ckit_mission *mission);

CKIT_API ckit_session *ckit_call_session(const ckit_call *call);
/* What was given to ckit_protocol_extend() with the call's method. */
CKIT_API void *ckit_call_context(const ckit_call *call);

/* A parameter as a temporary term, or NULL if it is absent or wrong. A JSON string is the text form
 * for the first, and is taken as it is by the second. Only until `perform` returns. */
CKIT_API const ckit_term *ckit_call_term(ckit_call *call, const char *name);
CKIT_API const ckit_term *ckit_call_value(ckit_call *call, const char *name);
/* Whether the parameters read so far were right. If not, it answers the call with the error. */
CKIT_API bool ckit_call_is_valid(ckit_call *call);

/* Answers with an object. `fields` is NULL or a list of compounds of one argument, each a key and
 * its value: `[id(7), steps([go(a), go(b)])]`. */
CKIT_API void ckit_call_reply(ckit_call *call, const ckit_term *fields);
CKIT_API void ckit_call_fail(ckit_call *call, const ckit_error *error);

#endif
