#include "play.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_ENTRIES = 20000, LONGEST_ENTRY = 160 };

struct entry {
    double time_s;
    char agent[32], note[16], text[LONGEST_ENTRY]; /* `note` is empty for work */
};

static struct {
    char folder[64];
    ckit_mission *mission;
    ckit *kit;
    struct entry entries[MOST_ENTRIES];
    size_t entry_count;
    char text[1 << 16]; /* what the last function returned */
} play;

static void append(const char *format, ...) CKIT_PRINTF(1, 2);

static void append(const char *format, ...)
{
    size_t used = strlen(play.text);
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(play.text + used, sizeof play.text - used, format, arguments);
    va_end(arguments);
}

static const char *path_of(const char *name)
{
    static char path[128];

    if (!play.folder[0])
        cr_assert_not_null(mkdtemp(memcpy(play.folder, "/tmp/ckit-vehicle-XXXXXX", 25)));
    snprintf(path, sizeof path, "%s/%s", play.folder, name);
    return path;
}

static const char *save(const char *name, const char *text)
{
    FILE *file = fopen(path_of(name), "w");

    cr_assert_not_null(file);
    fputs(text, file);
    fclose(file);
    return path_of(name);
}

void play_save_map(const char *text)
{
    save("map", text);
}

static void report(const ckit_diagnostic *diagnostic, void *context)
{
    (void)context;
    append("%s:%u:%u: %s\n", strrchr(diagnostic->file, '/') + 1, diagnostic->line,
           diagnostic->column, diagnostic->message);
}

static ckit_mission *load(const char *path)
{
    static const ckit_adapter *adapters[2];

    adapters[0] = ckit_world_adapter();
    adapters[1] = ckit_vehicle_adapter();
    play.text[0] = '\0';
    return ckit_mission_load(
        path, &(ckit_mission_options){.adapters = adapters, .adapter_count = 2, .report = report},
        NULL);
}

const char *play_mistakes(const char *text)
{
    cr_assert_null(load(save("mission", text)));
    return play.text;
}

static void record(const ckit_event *event, void *context)
{
    struct entry *entry = &play.entries[play.entry_count++];
    char term[LONGEST_ENTRY - 20];

    (void)context;
    cr_assert_leq(play.entry_count, MOST_ENTRIES);
    *entry = (struct entry){.time_s = (double)event->time / 1e9};
    ckit_format(event->term, term, sizeof term);
    snprintf(entry->agent, sizeof entry->agent, "%s", event->agent ? event->agent : "-");
    if (event->kind == CKIT_EVENT_NOTE) {
        snprintf(entry->note, sizeof entry->note, "%s", event->name);
        snprintf(entry->text, sizeof entry->text, "%s", term);
    } else if (event->kind == CKIT_EVENT_STARTED) {
        snprintf(entry->text, sizeof entry->text, "+%s", term);
    } else {
        snprintf(entry->text, sizeof entry->text, "-%s:%s", term,
                 ckit_outcome_name(event->outcome));
    }
}

void play_file(const char *path)
{
    uint64_t kinds = CKIT_EVENT_BIT(CKIT_EVENT_STARTED) | CKIT_EVENT_BIT(CKIT_EVENT_ENDED) |
                     CKIT_EVENT_BIT(CKIT_EVENT_NOTE);

    play.mission = load(path);
    cr_assert(play.mission && !play.text[0], "%s", play.text);
    play.kit = ckit_sim_create(
        &(ckit_sim_options){.kit = ckit_mission_kit_options(play.mission), .check = true});
    cr_assert_eq(ckit_observe(play.kit, kinds, record, NULL), CKIT_OK);
    cr_assert_eq(ckit_mission_start(play.mission, play.kit), CKIT_OK, "%s", play.text);
}

void play_text(const char *text)
{
    play_file(save("mission", text));
}

void play_close(void)
{
    ckit_destroy(play.kit);
    ckit_mission_free(play.mission);
    if (play.folder[0]) {
        unlink(path_of("mission"));
        unlink(path_of("map"));
        rmdir(play.folder);
    }
    memset(&play, 0, sizeof play);
}

ckit *play_kit(void)
{
    return play.kit;
}

static void run(ckit_time until)
{
    cr_assert_eq(ckit_run(play.kit, until), CKIT_OK, "%s", ckit_last_error(play.kit)->message);
}

void play_until(double seconds)
{
    run(CKIT_SECONDS(seconds));
}

void play_out(void)
{
    run(ckit_mission_until(play.mission));
}

const char *play_history(const char *agent)
{
    play.text[0] = '\0';
    for (const struct entry *entry = play.entries; entry < play.entries + play.entry_count; entry++)
        if (!entry->note[0] && strcmp(entry->agent, agent) == 0)
            append("%s%s", play.text[0] ? " " : "", entry->text);
    return play.text;
}

double play_time_s(const char *agent, const char *text)
{
    for (const struct entry *entry = play.entries; entry < play.entries + play.entry_count; entry++)
        if (strcmp(entry->agent, agent) == 0 && strcmp(entry->text, text) == 0)
            return entry->time_s;
    cr_assert_fail("no %s in the history of %s: %s", text, agent, play_history(agent));
    return 0;
}

const char *play_notes(const char *name)
{
    play.text[0] = '\0';
    for (const struct entry *entry = play.entries; entry < play.entries + play.entry_count; entry++)
        if (strcmp(entry->note, name) == 0)
            append("%s %s\n", entry->agent, entry->text);
    return play.text;
}

static void take_answer(ckit_role *role, const ckit_answer *answer, void *context)
{
    (void)context;
    for (size_t i = 0; i < answer->count; i++) {
        const ckit_fact *fact = answer->solutions[i].facts;

        append("%s%s=%s", i ? " " : "", ckit_text(play.kit, fact->key),
               ckit_text(play.kit, fact->value));
    }
    ckit_role_destroy(role);
    ckit_stop(play.kit);
}

const char *play_ask(const char *agent, const char *condition)
{
    ckit_role *role =
        ckit_role_create(ckit_agent_find(play.kit, agent), &(ckit_role_options){.name = "asker"});

    play.text[0] = '\0';
    cr_assert(ckit_ask(role, ckit_parse(play.kit, condition), &(ckit_ask_options){.fresh = true},
                       take_answer, NULL));
    run(CKIT_FOREVER);
    return play.text;
}

const char *play_summary(void)
{
    return ckit_text(play.kit, ckit_mission_summary(play.mission));
}
