/* Loads and runs missions that are given as text, in a folder that goes when the test ends. */
#include "rehearsal.h"

#include <ckit/actions.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#define MISSION_PATH "missions/m.yaml"
#define APPEND(buffer, ...) append(buffer, sizeof(buffer), __VA_ARGS__)

struct rehearsal rehearsal;

static CKIT_PRINTF(3, 4) void append(char *buffer, size_t size, const char *format, ...)
{
    size_t used = strlen(buffer);
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(buffer + used, size - used, format, arguments);
    va_end(arguments);
    if (used + (size_t)length >= size)
        cr_assert_fail("the log is full");
}

static void log_diagnostic(const ckit_diagnostic *diagnostic, void *context)
{
    (void)context;
    APPEND(rehearsal.diagnostics, "%u:%u: %s%s\n", diagnostic->line, diagnostic->column,
           diagnostic->severity == CKIT_WARNING ? "warning: " : "", diagnostic->message);
}

static void log_answer(const ckit_answer *answer)
{
    for (size_t i = 0; i < answer->count; i++) {
        for (size_t f = 0; f < answer->solutions[i].fact_count; f++) {
            const ckit_fact *fact = &answer->solutions[i].facts[f];
            APPEND(rehearsal.events, " %s=%s", ckit_text(rehearsal.kit, fact->key),
                   ckit_text(rehearsal.kit, fact->value));
        }
    }
}

static void log_event(const ckit_event *event, void *context)
{
    (void)context;
    int decimals = event->kind == CKIT_EVENT_ANSWER ? 3 : 1;
    APPEND(rehearsal.events, "%.*f %s %s", decimals, (double)event->time / 1e9, event->agent,
           ckit_event_name(event->kind));
    if (event->kind == CKIT_EVENT_ANSWER)
        log_answer(event->answer);
    else if (event->term)
        APPEND(rehearsal.events, " %s", ckit_text(rehearsal.kit, event->term));
    if (event->kind == CKIT_EVENT_FACT)
        APPEND(rehearsal.events, "=%s", event->value ? ckit_text(rehearsal.kit, event->value) : "");
    if (event->kind == CKIT_EVENT_AGENT && event->name)
        APPEND(rehearsal.events, " on %s", event->name);
    if (event->kind == CKIT_EVENT_ENDED)
        APPEND(rehearsal.events, " %s%s%s", ckit_outcome_name(event->outcome),
               event->reason ? ": " : "", event->reason ? event->reason : "");
    APPEND(rehearsal.events, "\n");
}

void rehearsal_begin(void)
{
    enter_scratch_folder();
    cr_assert_eq(mkdir("missions", 0700), 0);
    rehearsal.adapters[0] = ckit_actions_adapter();
    rehearsal.options = (ckit_mission_options){.adapters = rehearsal.adapters,
                                               .adapter_count = 1,
                                               .report = log_diagnostic,
                                               .strict = true};
}

void strike(void)
{
    ckit_destroy(rehearsal.kit);
    ckit_mission_free(rehearsal.mission);
    rehearsal.kit = NULL;
    rehearsal.mission = NULL;
}

void rehearsal_end(void)
{
    strike();
    remove_scratch_folder();
}

const char *load_again(void)
{
    strike();
    rehearsal.diagnostics[0] = rehearsal.events[0] = '\0';
    rehearsal.mission = ckit_mission_load(MISSION_PATH, &rehearsal.options, &rehearsal.status);
    return rehearsal.diagnostics;
}

const char *load(const char *text)
{
    write_file(MISSION_PATH, text);
    return load_again();
}

static void start(ckit *kit)
{
    const uint64_t kinds = CKIT_EVENT_BIT(CKIT_EVENT_AGENT) | CKIT_EVENT_BIT(CKIT_EVENT_FACT) |
                           CKIT_EVENT_BIT(CKIT_EVENT_ANSWER) | CKIT_EVENT_BIT(CKIT_EVENT_STARTED) |
                           CKIT_EVENT_BIT(CKIT_EVENT_ENDED);
    rehearsal.kit = kit;
    cr_assert_eq(ckit_observe(kit, kinds, log_event, NULL), CKIT_OK);
    cr_assert_eq(ckit_mission_start(rehearsal.mission, kit), CKIT_OK, "%s", rehearsal.diagnostics);
}

static void load_sound(const char *text)
{
    load(text);
    cr_assert_not_null(rehearsal.mission, "%s", rehearsal.diagnostics);
}

void start_in(ckit *kit, const char *text)
{
    load_sound(text);
    start(kit);
}

const char *simulate(const char *text)
{
    load_sound(text);
    start(ckit_sim_create(
        &(ckit_sim_options){.kit = ckit_mission_kit_options(rehearsal.mission), .check = true}));
    ckit_status status = ckit_run(rehearsal.kit, ckit_mission_until(rehearsal.mission));
    cr_assert_eq(status, CKIT_OK, "%s", ckit_last_error(rehearsal.kit)->message);
    return rehearsal.events;
}

void assert_mistake(const char *text, const char *place, const char *cause)
{
    const char *found = load(text), *end = strchr(found, '\n');
    cr_expect(rehearsal.status == CKIT_INVALID && !rehearsal.mission && end && !end[1] &&
                  strncmp(found, place, strlen(place)) == 0 && strstr(found, cause),
              "wanted only \"%s ... %s\" for\n%.300s\nbut got\n%s", place, cause, text, found);
}
