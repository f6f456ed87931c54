/* Calls of the planner protocol. One at a time waits for its reply, beside a standing `next`. */
#include "state.h"

#include <stdlib.h>
#include <string.h>

enum { NEXT_ID = 0 };

static bool send_call(struct console *console, json_int_t id, const char *method, json_t *params)
{
    json_t *request = json_pack("{sIssso}", "id", id, "method", method, "params", params);
    char *text = json_dumps(request, JSON_COMPACT), *line = text ? format_text("%s\n", text) : NULL;
    bool sent =
        line && console->home.visit && ckit_visit_call(console->home.visit, line) == CKIT_OK;

    free(line);
    free(text);
    json_decref(request);
    return sent || fail(console, "cannot make the call `%s`", method);
}

void call_for_event(struct console *console)
{
    if (!console->reading && console->home.visit)
        console->reading = send_call(console, NEXT_ID, "next", json_object());
}

static void take_reply(struct console *console, json_t *reply)
{
    const json_t *id = json_object_get(reply, "id");
    json_t *result = json_object_get(reply, "result");

    if (!json_is_integer(id)) {
        fail(console, "a reply could not be read");
    } else if (json_integer_value(id) == NEXT_ID) {
        console->reading = false;
        json_object_set_new(result, "t", json_real(mission_time(console)));
        if (json_array_append(console->events, result) != 0)
            fail(console, "an event could not be read");
    } else if (json_integer_value(id) == console->last_call) {
        json_decref(console->reply);
        console->reply = json_incref(reply);
    }
    json_decref(reply);
    wake(console);
}

/* The protocol writes each reply by itself, so one ends only where a piece does. */
void on_replies(const char *bytes, size_t size, void *witness)
{
    struct console *console = ((struct witness *)witness)->console;
    struct array *received = &console->received;

    if (!array_add_bytes(received, bytes, size)) {
        fail(console, "out of memory");
    } else if (size > 0 && bytes[size - 1] == '\n') {
        take_reply(console, json_loadb(received->items, received->count, 0, NULL));
        received->count = 0;
    }
}

/* A person who typed `do` knows of no `act`, so the method's name is left out of its error. */
static const char *without_method(const char *message, const char *method)
{
    size_t length = strlen(method);
    bool is_named =
        strncmp(message, method, length) == 0 && strncmp(message + length, ": ", 2) == 0;
    return is_named ? message + length + 2 : message;
}

json_t *call(struct console *console, const char *method, json_t *params)
{
    if (!send_call(console, ++console->last_call, method, params))
        return NULL;
    while (!console->reply && console_goes_on(console))
        if (!tick(console, CKIT_FOREVER)) {
            object(console, "%s: nothing is left to happen, so it would never end", method);
            break;
        }

    json_t *reply = console->reply, *result = json_incref(json_object_get(reply, "result"));

    if (reply && !result)
        object(console, "%s",
               without_method(string_in(json_object_get(reply, "error"), "message"), method));
    json_decref(reply);
    console->reply = NULL;
    console->last_call++; /* so that a reply that comes after an interrupt is dropped */
    return result;
}
