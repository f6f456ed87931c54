/* Replies, and errors as JSON-RPC has them. */
#include "call.h"

#include "encode.h"
#include "plumbing/text.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_MESSAGE_BYTES = 2048, MAX_LINES_BETWEEN_CALLS = 10000 };

/* ---- Messages ---- */

/* A message may quote bytes that are not UTF-8, or be cut in the middle of a character. */
static CKIT_PRINTF(2, 0) void compose(char *message, const char *format, va_list arguments)
{
    vsnprintf(message, MAX_MESSAGE_BYTES, format, arguments);
    while (*message) {
        size_t size = character_length(message, strnlen(message, 4));
        if (size == 0)
            *message = '?';
        message += size;
    }
}

void protocol_log(ckit_protocol *protocol, ckit_severity severity, const char *format, ...)
{
    if (!protocol->table->log)
        return;
    if (severity != CKIT_ERROR && ++protocol->logged > MAX_LINES_BETWEEN_CALLS) {
        if (protocol->logged == MAX_LINES_BETWEEN_CALLS + 1)
            protocol->table->log(CKIT_WARNING, "the rest is left out, until it makes a call",
                                 protocol->context);
        return;
    }
    char text[MAX_MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    compose(text, format, arguments);
    va_end(arguments);
    protocol->table->log(severity, text, protocol->context);
}

void protocol_give_up(ckit_protocol *protocol, const char *reason)
{
    if (ckit_session_role(protocol->session))
        protocol_log(protocol, CKIT_ERROR, "%s", reason);
    ckit_session_close(protocol->session);
}

/* ---- Replies ---- */

/* Takes `value`. */
static void send_reply(ckit_protocol *protocol, json_t *id, const char *key, json_t *value)
{
    json_t *reply = json_pack("{sssOso}", "jsonrpc", "2.0", "id", id, key, value);
    char *line = reply ? json_dumps(reply, JSON_COMPACT) : NULL;
    json_decref(reply);
    if (!line) {
        protocol_give_up(protocol, "there is no memory for a reply");
        return;
    }
    size_t length = strlen(line);
    line[length] = '\n';
    protocol->table->write(line, length + 1, protocol->context);
    free(line);
}

void protocol_refuse(ckit_protocol *protocol, json_t *id, int code, const char *format, ...)
{
    char message[MAX_MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    compose(message, format, arguments);
    va_end(arguments);
    if (!id || json_is_null(id))
        protocol_log(protocol, CKIT_WARNING, "%s", message);
    if (id)
        send_reply(protocol, id, "error", json_pack("{siss}", "code", code, "message", message));
}

static int code_of(ckit_status status)
{
    switch (status) {
    case CKIT_INVALID:
    case CKIT_SYNTAX:
    case CKIT_LIMIT:
        return INVALID_PARAMS;
    case CKIT_BUSY:
        return -32000;
    case CKIT_NOT_FOUND:
        return -32001;
    case CKIT_EXISTS:
        return -32002;
    case CKIT_CYCLE:
        return -32003;
    case CKIT_UNREACHABLE:
        return -32004;
    default:
        return INTERNAL_ERROR;
    }
}

/* ---- Calls ---- */

ckit_call *call_create(ckit_protocol *protocol, json_t *id, const ckit_method *method)
{
    ckit_call *call = malloc(sizeof *call);
    if (!call)
        return NULL;
    *call = (ckit_call){.next = protocol->calls,
                        .link = &protocol->calls,
                        .protocol = protocol,
                        .id = json_incref(id),
                        .method = method};
    if (call->next)
        call->next->link = &call->next;
    protocol->calls = call;
    return call;
}

void call_free(ckit_call *call)
{
    *call->link = call->next;
    if (call->next)
        call->next->link = call->link;
    json_decref(call->id);
    free(call);
}

static void end_call(ckit_call *call)
{
    if (call->suspends)
        ckit_session_resume(call->protocol->session);
    call_free(call);
}

void call_answer(ckit_call *call, json_t *result)
{
    call->protocol->logged = 0;
    if (call->id)
        send_reply(call->protocol, call->id, "result", result);
    else
        json_decref(result);
    end_call(call);
}

void ckit_call_reply(ckit_call *call, const ckit_term *fields)
{
    call_answer(call, encode_fields(fields));
}

void ckit_call_fail(ckit_call *call, const ckit_error *error)
{
    protocol_refuse(call->protocol, call->id, code_of(error->status), "%s: %s", call->method->name,
                    error->message);
    end_call(call);
}

void call_await(ckit_call *call, ckit_status status)
{
    if (status != CKIT_OK)
        ckit_call_fail(call, ckit_session_error(call->protocol->session));
}

void call_conclude(ckit_call *call, ckit_status status)
{
    if (status == CKIT_OK)
        call_answer(call, json_object());
    else
        call_await(call, status);
}

ckit_session *ckit_call_session(const ckit_call *call)
{
    return call->protocol->session;
}

void *ckit_call_context(const ckit_call *call)
{
    return call->context;
}
