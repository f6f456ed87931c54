/* The missions and logs of the teamwork tests. */
#include "drill.h"

#include "scratch.h"

#include <ckit/actions.h>
#include <ckit/vehicle.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

struct drill drill;

static FILE *log_stream, *mistake_stream;
static size_t log_size, mistakes_size;

/* ---- Texts ---- */

const char *text_of(const char *format, ...)
{
    size_t size;
    char *text;
    FILE *stream = open_memstream(&text, &size);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stream, format, arguments);
    va_end(arguments);
    fclose(stream);
    return keep_text(text);
}

const char *replaced(const char *text, const char *old, const char *new)
{
    assert_has(text, old);
    const char *place = strstr(text, old);
    return text_of("%.*s%s%s", (int)(place - text), text, new, place + strlen(old));
}

const char *source_file(const char *path)
{
    return read_file(text_of(SOURCE_DIR "/%s", path));
}

unsigned draw(uint64_t *seed, unsigned bound)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)(*seed >> 33) % bound;
}

/* ---- Missions ---- */

static void strike(void)
{
    ckit_destroy(drill.kit);
    ckit_mission_free(drill.mission);
    if (log_stream) {
        fclose(log_stream);
        fclose(mistake_stream);
    }
    free(drill.log);
    free(drill.mistakes);
    drill = (struct drill){0};
}

void drill_begin(void)
{
    enter_scratch_folder();
    write_file("region.map", example_file("region.map"));
}

void drill_end(void)
{
    strike();
    remove_scratch_folder();
}

static void note_mistake(const ckit_diagnostic *mistake, void *context)
{
    (void)context;
    fprintf(mistake_stream, "%s:%u:%u: %s\n", mistake->file, mistake->line, mistake->column,
            mistake->message);
}

static void note_event(const ckit_event *event, void *context)
{
    (void)context;
    const char *term = ckit_text(drill.kit, event->term);
    bool is_wanted = event->kind == CKIT_EVENT_ENDED && event->flags & CKIT_FLAG_OWNED;
    bool is_acted = event->kind == CKIT_EVENT_REPORTED && event->flags & CKIT_FLAG_TO_ROLE;
    bool is_order = event->kind == CKIT_EVENT_ISSUED && !(event->flags & CKIT_FLAG_TO_ROLE);
    char line[1024] = "";
    if (is_wanted || is_acted)
        snprintf(line, sizeof line, "%s %s %s%s%s", is_wanted ? "got" : "ends", term,
                 ckit_outcome_name(event->outcome), event->reason ? ": " : "",
                 event->reason ? event->reason : "");
    else if (is_order)
        snprintf(line, sizeof line, "orders %s %s", event->peer, term);
    else if (event->kind == CKIT_EVENT_ACTION)
        snprintf(line, sizeof line, "starts %s", term);
    else if (event->kind == CKIT_EVENT_JOINED && event->time > 0)
        snprintf(line, sizeof line, "joins %s", event->peer);
    else if (event->kind == CKIT_EVENT_LEFT)
        snprintf(line, sizeof line, "leaves %s", event->peer);
    else if (event->kind == CKIT_EVENT_NOTE && event->agent && strcmp(event->name, "move") != 0)
        snprintf(line, sizeof line, "%s %s", event->name, term);
    if (*line)
        fprintf(log_stream, "%.1f %s %s\n", (double)event->time / 1e9, event->agent, line);
}

const char *drill_load(const char *plans, const char *mission)
{
    static const ckit_adapter *adapters[4];
    adapters[0] = ckit_actions_adapter();
    adapters[1] = ckit_world_adapter();
    adapters[2] = ckit_vehicle_adapter();
    adapters[3] = ckit_teamwork_adapter();
    strike();
    log_stream = open_memstream(&drill.log, &log_size);
    mistake_stream = open_memstream(&drill.mistakes, &mistakes_size);
    write_file("cleanup.plans", plans);
    write_file("mission.yaml", mission);
    ckit_mission_options options = {
        .adapters = adapters, .adapter_count = 4, .report = note_mistake, .strict = true};
    drill.mission = ckit_mission_load("mission.yaml", &options, NULL);
    fflush(mistake_stream);
    return drill.mistakes;
}

void drill_start(const char *plans, const char *mission)
{
    assert_text(drill_load(plans, mission), "");
    drill.kit = ckit_sim_create(
        &(ckit_sim_options){.kit = ckit_mission_kit_options(drill.mission), .check = true});
    uint64_t kinds = CKIT_EVENT_BIT(CKIT_EVENT_ENDED) | CKIT_EVENT_BIT(CKIT_EVENT_REPORTED) |
                     CKIT_EVENT_BIT(CKIT_EVENT_ISSUED) | CKIT_EVENT_BIT(CKIT_EVENT_ACTION) |
                     CKIT_EVENT_BIT(CKIT_EVENT_JOINED) | CKIT_EVENT_BIT(CKIT_EVENT_LEFT) |
                     CKIT_EVENT_BIT(CKIT_EVENT_NOTE);
    ckit_observe(drill.kit, kinds, note_event, NULL);
    cr_assert_eq(ckit_mission_start(drill.mission, drill.kit), CKIT_OK);
}

static void run(ckit_time until)
{
    ckit_status status = ckit_run(drill.kit, until);
    fflush(log_stream);
    cr_assert_eq(status, CKIT_OK, "%s\n%s", ckit_last_error(drill.kit)->message, drill.log);
}

void run_until(double seconds)
{
    run(CKIT_SECONDS(seconds));
}

const char *run_out(void)
{
    run(ckit_mission_until(drill.mission));
    return drill.log;
}

/* ---- Looking ---- */

static void list_facts(ckit_role *role, const ckit_answer *answer, void *context)
{
    ckit *kit = ckit_role_kit(role);
    const char **list = context;
    *list = "";
    for (size_t i = 0; i < answer->count; i++)
        *list = text_of("%s%s%s = %s", *list, i ? "; " : "",
                        ckit_text(kit, answer->solutions[i].facts->key),
                        ckit_text(kit, answer->solutions[i].facts->value));
    ckit_stop(kit);
}

const char *facts_at(const char *agent, const char *condition)
{
    const char *list = NULL;
    ckit_role *asker =
        ckit_role_create(ckit_agent_find(drill.kit, agent), &(ckit_role_options){.name = "asker"});
    cr_assert(ckit_ask(asker, ckit_parse(drill.kit, condition), &(ckit_ask_options){.fresh = true},
                       list_facts, &list));
    run(CKIT_FOREVER);
    ckit_role_destroy(asker);
    return list;
}

double time_of(const char *part)
{
    assert_has(drill.log, part);
    const char *line = strstr(drill.log, part);
    while (line > drill.log && line[-1] != '\n')
        line--;
    return strtod(line, NULL);
}

size_t count_lines(const char *part)
{
    size_t count = 0;
    for (const char *at = drill.log; (at = strstr(at, part)); at++)
        count++;
    return count;
}

void assert_order_of(const char *const *parts)
{
    for (const char *at = drill.log; *parts; at += strlen(*parts++)) {
        at = strstr(at, *parts);
        cr_assert_not_null(at, "no \"%s\" in its place in:\n%s", *parts, drill.log);
    }
}
