/* One question or one task, for a script. */
#include "state.h"

#include <stdlib.h>
#include <string.h>

/* ASCII, so that every control character is escaped already. */
static void say_json(struct console *console, const json_t *value)
{
    char *text = json_dumps(value, JSON_COMPACT | JSON_ENSURE_ASCII);
    if (text)
        say(console, "%s", text);
    else
        fail(console, "out of memory");
    free(text);
}

static json_t *call_on(struct console *console, const ckit_console_request *errand,
                       const char *method, json_t *params)
{
    if (!params) {
        object(console, "a condition or a task must be UTF-8");
        return NULL;
    }
    if (errand->timeout > 0)
        json_object_set_new(params, "timeout", json_real((double)errand->timeout / 1e9));
    return call(console, method, params);
}

static bool ask(struct console *console, const ckit_console_request *errand)
{
    json_t *answer =
        call_on(console, errand, "ask",
                json_pack("{sssb}", "condition", errand->condition, "fresh", errand->fresh));
    if (answer)
        (errand->json ? say_json : show_answer)(console, answer);
    json_decref(answer);
    return answer != NULL;
}

static void show_news(struct console *console, const ckit_console_request *errand,
                      const json_t *event)
{
    struct draft draft = {0};

    if (errand->json) {
        say_json(console, event);
    } else if (json_object_get(event, "outcome")) {
        draft_report(console, &draft, event);
        draft_say(console, &draft);
    } else {
        say(console, "progress: %s", text_of(console, json_object_get(event, "value")));
    }
}

/* Events that are not about the task, such as messages to the agent, are dropped. */
static bool await_report(struct console *console, const ckit_console_request *errand,
                         const json_t *id)
{
    do {
        for (size_t i = 0; i < json_array_size(console->events); i++) {
            const json_t *event = json_array_get(console->events, i);

            if (!json_equal(json_object_get(event, "id"), id))
                continue;
            show_news(console, errand, event);
            if (json_object_get(event, "outcome"))
                return strcmp(string_in(event, "outcome"), "done") == 0;
        }
        json_array_clear(console->events);
    } while (console_goes_on(console) && tick(console, CKIT_FOREVER));
    return fail(console, "it did not wait for the report, so the task is cancelled");
}

static bool act(struct console *console, const ckit_console_request *errand)
{
    json_t *begun =
        call_on(console, errand, "act",
                json_pack("{sssi}", "task", errand->task, "priority", errand->priority));
    bool done = begun && await_report(console, errand, json_object_get(begun, "id"));

    json_decref(begun);
    return done;
}

ckit_console_result ckit_console_put(ckit_mission *mission, const ckit_console_options *options,
                                     const ckit_console_request *errand)
{
    struct console console;
    bool succeeded = console_open(&console, mission, options, "visitor") &&
                     (errand->task ? act : ask)(&console, errand);
    ckit_console_result result = console_close(&console);

    return succeeded || result != CKIT_CONSOLE_RAN ? result : CKIT_CONSOLE_FAILED;
}
