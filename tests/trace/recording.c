/* Collects a trace's lines in memory. */
#include "recording.h"

#include <ckit/actions.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static struct recording {
    ckit *kit;
    ckit_trace *trace;
    ckit_mission *mission;
    ckit_status status;
    FILE *stream;
    char *text;
    size_t size;
} recording;

static void add_line(const char *line, void *stream)
{
    fprintf(stream, "%s\n", line);
}

void discard_recording(void)
{
    ckit_destroy(recording.kit);
    ckit_trace_free(recording.trace);
    ckit_mission_free(recording.mission);
    if (recording.stream)
        fclose(recording.stream);
    free(recording.text);
    recording = (struct recording){0};
}

ckit *begin_recording(ckit_trace_form form)
{
    discard_recording();
    recording.stream = open_memstream(&recording.text, &recording.size);
    recording.kit = ckit_sim_create(NULL);
    recording.trace = ckit_trace_create(
        recording.kit,
        &(ckit_trace_options){.form = form, .write = add_line, .context = recording.stream});
    cr_assert_not_null(recording.trace);
    return recording.kit;
}

const char *end_recording(const char *parts)
{
    cr_assert_eq(ckit_run(recording.kit, CKIT_FOREVER), CKIT_OK);
    recording.status =
        ckit_trace_finish(recording.trace, parts ? ckit_parse(recording.kit, parts) : NULL);
    fflush(recording.stream);
    return recording.text;
}

static void fail_on_error(const ckit_diagnostic *diagnostic, void *context)
{
    (void)context;
    cr_assert_eq(diagnostic->severity, CKIT_WARNING, "%s", diagnostic->message);
}

const char *record(ckit_trace_form form, const char *mission)
{
    const ckit_adapter *actions = ckit_actions_adapter();
    ckit_mission_options options = {
        .adapters = &actions, .adapter_count = 1, .report = fail_on_error};
    char path[] = "/tmp/ckit-trace-XXXXXX";
    int file = mkstemp(path);
    ckit *kit = begin_recording(form);

    cr_assert_gt(dprintf(file, "ckit: 1\n%s", mission), 0);
    close(file);
    recording.mission = ckit_mission_load(path, &options, NULL);
    unlink(path);
    cr_assert_eq(ckit_mission_start(recording.mission, kit), CKIT_OK);
    return end_recording(NULL);
}

ckit_status recording_status(void)
{
    return recording.status;
}
