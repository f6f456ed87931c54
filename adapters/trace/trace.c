/* Observes a kit, and passes the events that each form of trace needs to its writer. */
#include "json_lines.h"
#include "story.h"

#include <stdlib.h>
#include <string.h>

#define MAIN_EVENTS                                                                \
    (CKIT_EVENT_BIT(CKIT_EVENT_JOINED) | CKIT_EVENT_BIT(CKIT_EVENT_JOIN_REFUSED) | \
     CKIT_EVENT_BIT(CKIT_EVENT_LEFT) | CKIT_EVENT_BIT(CKIT_EVENT_ANSWER) |         \
     CKIT_EVENT_BIT(CKIT_EVENT_WANTED) | CKIT_EVENT_BIT(CKIT_EVENT_WAITING) |      \
     CKIT_EVENT_BIT(CKIT_EVENT_STARTED) | CKIT_EVENT_BIT(CKIT_EVENT_ENDED) |       \
     CKIT_EVENT_BIT(CKIT_EVENT_SHARE) | CKIT_EVENT_BIT(CKIT_EVENT_PROGRESS) |      \
     CKIT_EVENT_BIT(CKIT_EVENT_NOTE) | CKIT_EVENT_BIT(CKIT_EVENT_CONTACT) |        \
     CKIT_EVENT_BIT(CKIT_EVENT_FAULT) | CKIT_EVENT_BIT(CKIT_EVENT_FORMED) |        \
     CKIT_EVENT_BIT(CKIT_EVENT_DISSOLVED))

static const uint64_t events_of_form[] = {
    [CKIT_TRACE_STORY] = STORY_EVENTS,
    [CKIT_TRACE_MAIN] = MAIN_EVENTS,
    [CKIT_TRACE_FULL] = ~CKIT_EVENT_BIT(CKIT_EVENT_CROSSING),
};

struct ckit_trace {
    ckit_trace_form form;
    enum { SETTING_UP, RUNNING, FINISHED } stage;
    ckit_time fault_time; /* of the last, plus one */
    struct output output;
    struct ledger ledger;
    struct moment moment;
};

static bool is_for_drawing(const char *note)
{
    return strcmp(note, "move") == 0 || strcmp(note, "map") == 0 || strcmp(note, "area") == 0;
}

/* The map, the roles' own questions and the building of the first hierarchy would bury the rest.
 * A host that crashes or restarts does not really leave or join anything. */
static bool is_detail(const ckit_trace *trace, const ckit_event *event)
{
    if (event->kind == CKIT_EVENT_ANSWER)
        return !(event->flags & CKIT_FLAG_FOR_OBSERVERS);
    if (event->kind == CKIT_EVENT_JOINED)
        return trace->stage == SETTING_UP || event->time + 1 == trace->fault_time;
    if (event->kind == CKIT_EVENT_LEFT)
        return event->time + 1 == trace->fault_time;
    return event->kind == CKIT_EVENT_NOTE && is_for_drawing(event->name);
}

static bool is_shown(const ckit_trace *trace, const ckit_event *event)
{
    return events_of_form[trace->form] & CKIT_EVENT_BIT(event->kind) &&
           (trace->form == CKIT_TRACE_FULL || !is_detail(trace, event));
}

static void show(ckit_trace *trace, const ckit_event *event)
{
    if (trace->form == CKIT_TRACE_STORY)
        story_event(&trace->moment, &trace->output, &trace->ledger, event);
    else
        json_event(&trace->output, event);
}

static void observe(const ckit_event *event, void *context)
{
    ckit_trace *trace = context;

    if (trace->stage == FINISHED)
        return;
    if (event->kind == CKIT_EVENT_FAULT && !event->peer_host)
        trace->fault_time = event->time + 1;
    if (is_shown(trace, event))
        show(trace, event);
    if (!ledger_record(&trace->ledger, trace->output.kit, event))
        trace->output.incomplete = true;
}

static void end_set_up(ckit *kit, void *context)
{
    ckit_trace *trace = context;

    (void)kit;
    if (trace->stage == SETTING_UP)
        trace->stage = RUNNING;
}

ckit_trace *ckit_trace_create(ckit *kit, const ckit_trace_options *options)
{
    ckit_trace_form form = options->form;
    ckit_trace *trace = calloc(1, sizeof *trace);

    if (!trace)
        return NULL;
    trace->form = form;
    trace->output =
        (struct output){.kit = kit, .write = options->write, .context = options->context};

    ckit_id timer = ckit_after(kit, 0, NULL, end_set_up, trace);

    if (!timer || ckit_observe(kit, events_of_form[form] | LEDGER_EVENTS, observe, trace)) {
        ckit_cancel(kit, timer);
        free(trace);
        return NULL;
    }
    if (form != CKIT_TRACE_STORY)
        json_begin(&trace->output, options->host);
    return trace;
}

void ckit_trace_flush(ckit_trace *trace)
{
    if (trace->form == CKIT_TRACE_STORY)
        story_pass(&trace->moment, &trace->output, &trace->ledger, ckit_now(trace->output.kit));
}

ckit_status ckit_trace_finish(ckit_trace *trace, const ckit_term *parts)
{
    trace->stage = FINISHED;
    if (trace->form == CKIT_TRACE_STORY) {
        story_pass(&trace->moment, &trace->output, &trace->ledger, CKIT_FOREVER);
        story_summary(&trace->output, &trace->ledger, parts);
    } else {
        json_summary(&trace->output, &trace->ledger, parts);
    }
    return trace->output.incomplete ? CKIT_NO_MEMORY : CKIT_OK;
}

void ckit_trace_free(ckit_trace *trace)
{
    if (!trace)
        return;
    moment_clear(&trace->moment);
    ledger_free(&trace->ledger);
    free(trace);
}
