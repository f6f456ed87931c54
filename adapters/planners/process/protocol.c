/* From bytes to lines, and from a line to its method. */
#include "params.h"
#include "plumbing/array.h"
#include "plumbing/text.h"

#include <ckit/private/mission.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 1024, MAX_PRINTED_BYTES = 1024 };

/* ---- Requests ---- */

static const ckit_method *find_in(const ckit_method *methods, const char *name)
{
    while (methods->name && strcmp(methods->name, name) != 0)
        methods++;
    return methods->name ? methods : NULL;
}

static void refuse_method(ckit_protocol *protocol, json_t *id, const char *name)
{
    char known[1024] = "";
    for (size_t i = 0; i < protocol->extension_count; i++)
        for (const ckit_method *each = protocol->extensions[i].methods; each->name; each++)
            snprintf(known + strlen(known), sizeof known - strlen(known), " %s", each->name);
    protocol_refuse(protocol, id, METHOD_NOT_FOUND, "unknown method \"%.64s\"; the methods are:%s",
                    name, known);
}

static void perform(ckit_call *call, bool is_standard)
{
    params_check_names(call);
    if (!ckit_call_is_valid(call))
        return;
    ckit_status status = is_standard ? CKIT_OK : ckit_session_suspend(call->protocol->session);
    if (status != CKIT_OK) {
        call_conclude(call, status);
        return;
    }
    call->suspends = !is_standard;
    call->method->perform(call);
}

static void dispatch(ckit_protocol *protocol, json_t *id, const char *name, const json_t *params)
{
    for (size_t i = 0; i < protocol->extension_count; i++) {
        const ckit_method *method = find_in(protocol->extensions[i].methods, name);
        if (!method)
            continue;
        ckit_call *call = call_create(protocol, id, method);
        if (!call) {
            protocol_give_up(protocol, "there is no memory for a call");
            return;
        }
        call->params = params;
        call->context = protocol->extensions[i].context;
        perform(call, i == 0);
        return;
    }
    refuse_method(protocol, id, name);
}

static void take_request(ckit_protocol *protocol, const json_t *request)
{
    json_t *id = json_object_get(request, "id"), *version = json_object_get(request, "jsonrpc");
    const char *method = json_string_value(json_object_get(request, "method"));
    json_t *known_id = id ? id : json_null();

    if (id && !json_is_number(id) && !json_is_string(id) && !json_is_null(id))
        protocol_refuse(protocol, json_null(), INVALID_REQUEST, "an id is a number or a string");
    else if (version &&
             (!json_is_string(version) || strcmp(json_string_value(version), "2.0") != 0))
        protocol_refuse(protocol, known_id, INVALID_REQUEST, "`jsonrpc` must be \"2.0\"");
    else if (!method)
        protocol_refuse(protocol, known_id, INVALID_REQUEST,
                        "a call needs a `method`, as a string");
    else
        dispatch(protocol, id, method, json_object_get(request, "params"));
}

/* A line may be JSON and yet hold what no term can: an integer past 64 bits, or a NUL. Its caller
 * waits for a reply with its id, so that is read again, leniently. Returns a new reference. */
static json_t *salvage_id(const char *line, size_t length)
{
    json_t *request = json_loadb(line, length, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, NULL);
    json_t *given = json_object_get(request, "id"), *id = json_null();
    double number = json_number_value(given);

    if (json_is_string(given) && strlen(json_string_value(given)) == json_string_length(given))
        id = json_incref(given);
    else if (json_is_number(given) && fabs(number) < 0x1p53 && number == (double)(json_int_t)number)
        id = json_integer((json_int_t)number);
    json_decref(request);
    return id;
}

static void refuse_line(ckit_protocol *protocol, const char *line, size_t length,
                        const json_error_t *error)
{
    json_t *id = salvage_id(line, length);
    if (json_error_code(error) == json_error_null_character)
        protocol_refuse(protocol, id, PARSE_ERROR, "at byte %d: a string cannot have a NUL in it",
                        error->position);
    else
        protocol_refuse(protocol, id, PARSE_ERROR, "%sat byte %d: %s",
                        json_is_null(id) ? "a line that starts with { must be one JSON object, but "
                                         : "",
                        error->position, error->text);
    json_decref(id);
}

static void take_call(ckit_protocol *protocol, const char *line, size_t length)
{
    json_error_t error;
    json_t *request = json_loadb(line, length, JSON_REJECT_DUPLICATES, &error);
    if (request)
        take_request(protocol, request);
    else
        refuse_line(protocol, line, length, &error);
    json_decref(request);
}

/* ---- Lines ---- */

/* Where the line so far begins, after any byte order mark. */
static size_t start_of(const ckit_protocol *protocol)
{
    return byte_order_mark_length(protocol->line, protocol->length);
}

static bool is_call(const ckit_protocol *protocol)
{
    size_t start = start_of(protocol);
    return protocol->length > start && protocol->line[start] == '{';
}

static void append(ckit_protocol *protocol, const char *bytes, size_t size)
{
    if (!MAKE_ROOM(protocol->line, protocol->capacity, protocol->length + size)) {
        protocol_give_up(protocol, "there is no memory for a line");
        return;
    }
    memcpy(protocol->line + protocol->length, bytes, size);
    protocol->length += size;
}

/* Of a line that is not a call, only the beginning is kept. */
static void gather(ckit_protocol *protocol, const char *bytes, size_t size)
{
    size_t room = protocol->length < MAX_PRINTED_BYTES ? MAX_PRINTED_BYTES - protocol->length : 0;
    size_t head = size < room ? size : room;
    append(protocol, bytes, head);
    if (!is_call(protocol))
        return;
    if (size - head <= CKIT_MAX_PROTOCOL_LINE - protocol->length) {
        append(protocol, bytes + head, size - head);
        return;
    }
    protocol->logged = 0;
    protocol_refuse(protocol, json_null(), INVALID_REQUEST,
                    "a call can be at most %d MiB long; send many facts in several calls",
                    CKIT_MAX_PROTOCOL_LINE >> 20);
    protocol_give_up(protocol, "it sent a line that is too long");
}

static bool take_line(ckit_protocol *protocol)
{
    bool called = is_call(protocol);
    const char *line = protocol->line + start_of(protocol);
    size_t length = protocol->length - start_of(protocol);

    protocol->length = 0;
    while (length > 0 && strchr(" \t\r", line[length - 1]))
        length--;
    if (called)
        take_call(protocol, line, length);
    else if (length > 0)
        protocol_log(protocol, CKIT_WARNING, "%.*s", (int)length, line);
    return called;
}

bool ckit_protocol_read(ckit_protocol *protocol, const char **bytes, size_t *size)
{
    while (*size > 0) {
        const char *end = memchr(*bytes, '\n', *size);
        size_t length = end ? (size_t)(end - *bytes) : *size, taken = length + (end != NULL);
        if (ckit_session_role(protocol->session))
            gather(protocol, *bytes, length);
        *bytes += taken;
        *size -= taken;
        if (end && ckit_session_role(protocol->session) && take_line(protocol))
            return true;
    }
    return false;
}

/* ---- Its life ---- */

ckit_status ckit_protocol_extend(ckit_protocol *protocol, const ckit_method *methods, void *context)
{
    extension *all = realloc(protocol->extensions, (protocol->extension_count + 1) * sizeof *all);
    if (!all)
        return CKIT_NO_MEMORY;
    all[protocol->extension_count++] = (extension){methods, context};
    protocol->extensions = all;
    return CKIT_OK;
}

ckit_status ckit_protocol_extend_for(ckit_protocol *protocol, ckit_mission *mission)
{
    ckit_status status = CKIT_OK;
    const ckit_adapter *adapter;
    for (size_t i = 0; status == CKIT_OK && (adapter = ckit_mission_adapter(mission, i)); i++)
        if (adapter->methods)
            status = ckit_protocol_extend(protocol, adapter->methods, mission);
    return status;
}

ckit_protocol *ckit_protocol_create(ckit_session *session, const ckit_protocol_table *table,
                                    void *context)
{
    ckit_protocol *protocol = malloc(sizeof *protocol);
    if (!protocol)
        return NULL;
    *protocol = (ckit_protocol){.kit = ckit_session_kit(session),
                                .session = session,
                                .table = table,
                                .context = context,
                                .line = malloc(FIRST_CAPACITY),
                                .capacity = FIRST_CAPACITY};
    if (protocol->line && ckit_protocol_extend(protocol, standard_methods, NULL) == CKIT_OK)
        return protocol;
    ckit_protocol_free(protocol);
    return NULL;
}

void ckit_protocol_free(ckit_protocol *protocol)
{
    if (!protocol)
        return;
    while (protocol->calls)
        call_free(protocol->calls);
    free(protocol->extensions);
    free(protocol->line);
    free(protocol);
}
