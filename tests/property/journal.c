/* Writes each event as a line, which goes into the run's digest and, in a replay, to the screen. */
#include "scenario.h"

#include "checker.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Far more than a run needs, so that one that never settles fails rather than hangs. */
#define MAX_EVENTS 300000

struct line {
    char text[1024];
    size_t length;
};

__attribute__((format(printf, 2, 3))) static void put(struct line *line, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(line->text + line->length, sizeof line->text - line->length, format, arguments);
    va_end(arguments);
    line->length += strlen(line->text + line->length);
}

static void put_text(struct line *line, const char *label, const char *text)
{
    if (text)
        put(line, " %s%s", label, text);
}

static void put_term(struct line *line, const char *label, const ckit_term *value)
{
    char text[128];

    if (value && ckit_format(value, text, sizeof text))
        put_text(line, label, text);
}

static void put_number(struct line *line, const char *label, int64_t number)
{
    if (number)
        put(line, " %s=%" PRId64, label, number);
}

static void put_solutions(struct line *line, const char *sign, const ckit_solution *solutions,
                          size_t count)
{
    for (size_t i = 0; i < count; i++) {
        put(line, " %s{", sign);
        for (size_t j = 0; j < solutions[i].fact_count; j++) {
            put_term(line, "", solutions[i].facts[j].key);
            put_term(line, "= ", solutions[i].facts[j].value);
        }
        put(line, " }");
    }
}

static void put_answer(struct line *line, const ckit_answer *answer)
{
    static const char *const truths[] = {"false", "true", "unknown"};

    put_text(line, "is ", truths[answer->truth]);
    put_solutions(line, "-", answer->removed, answer->removed_count);
    put_solutions(line, "+", answer->solutions, answer->count);
    put_term(line, "missing=", answer->missing);
}

static bool has_outcome(ckit_event_kind kind)
{
    return kind == CKIT_EVENT_REPORTED || kind == CKIT_EVENT_ENDED || kind == CKIT_EVENT_STOPPING ||
           kind == CKIT_EVENT_ACTION_ENDED;
}

static void put_work(struct line *line, const ckit_event *event)
{
    static const char *const flags[] = {
        "owned",   "goal",    "desire",        "escalate", "once",  "prefer", "together",
        "to-role", "reserve", "for-observers", "offline",  "above", "awaited"};

    put_text(line, "", has_outcome(event->kind) ? ckit_outcome_name(event->outcome) : NULL);
    put_number(line, "work", (int64_t)event->work);
    put_number(line, "parent", (int64_t)event->parent);
    put_number(line, "placement", (int64_t)event->placement);
    put_number(line, "cause", (int64_t)event->cause);
    put_number(line, "priority", event->priority);
    for (size_t bit = 0; bit < COUNT_OF(flags); bit++)
        put_text(line, "", event->flags & 1U << bit ? flags[bit] : NULL);
    if (event->share.n > 1)
        put(line, " share=%" PRIu32 "/%" PRIu32, event->share.k, event->share.n);
    for (size_t i = 0; i < event->candidate_count; i++)
        put_text(line, "candidate=", event->candidates[i].name);
    put_term(line, "by=", event->by);
}

static void describe(struct line *line, const ckit_event *event)
{
    put(line, "%11.6f %-4s %-12s", (double)event->time / 1e9, event->agent ? event->agent : "",
        ckit_event_name(event->kind));
    put_term(line, "", event->term);
    put_term(line, "= ", event->value);
    put_text(line, "role=", event->role);
    put_text(line, "peer=", event->peer);
    put_text(line, "name=", event->name);
    put_text(line, "host=", event->host);
    put_text(line, "to=", event->peer_host);
    put_number(line, "id", (int64_t)event->id);
    put_number(line, "number", event->number);
    put_number(line, "min", (int32_t)event->team.min);
    put_number(line, "max", (int32_t)event->team.max);
    put_work(line, event);
    if (event->answer)
        put_answer(line, event->answer);
    put_text(line, "because ", event->reason);
}

static void count(struct tally *tally, const ckit_event *event)
{
    bool reported = event->kind == CKIT_EVENT_REPORTED;
    bool by_member = reported && !(event->flags & CKIT_FLAG_TO_ROLE);

    tally->events++;
    tally->work_events += event->work != 0;
    tally->preemptions += event->kind == CKIT_EVENT_STOPPING && event->outcome == CKIT_PREEMPTED;
    tally->team_changes += event->kind == CKIT_EVENT_SHARE;
    tally->refusals += by_member && event->outcome == CKIT_REFUSED;
    tally->losses += reported && event->outcome == CKIT_LOST;
    tally->desires_taken +=
        reported && event->flags & CKIT_FLAG_DESIRE && event->outcome == CKIT_DONE;
    tally->contacts_lost += event->kind == CKIT_EVENT_CONTACT && strcmp(event->name, "lost") == 0;
    tally->members_gone += event->kind == CKIT_EVENT_CONTACT && strcmp(event->name, "gone") == 0;
    tally->served += event->kind == CKIT_EVENT_WANTED && event->parent;
    tally->running += (event->kind == CKIT_EVENT_ACTION) - (event->kind == CKIT_EVENT_ACTION_ENDED);
}

void journal_observe(const ckit_event *event, void *context)
{
    struct scenario *scenario = context;
    struct line line;

    line.length = 0;
    describe(&line, event);
    for (size_t i = 0; i < line.length; i++)
        scenario->tally.digest = scenario->tally.digest * 1000003 + (unsigned char)line.text[i];
    if (scenario->dump)
        puts(line.text);
    count(&scenario->tally, event);
    if (event->kind == CKIT_EVENT_WANTED && event->flags & CKIT_FLAG_TOGETHER)
        note_together(scenario, event->parent);
    /* An ask may be answered while the hook that it has caused is still filling. */
    if (scenario->model && event->kind != CKIT_EVENT_HOOK)
        checker_observe(event, scenario->model);
    if (scenario->tally.events > MAX_EVENTS)
        fail(scenario, "the run does not settle");
}
