/* Writes events and the summary as JSON. docs/trace.md lists the fields. */
#include "json_lines.h"

#include "record.h"
#include "json/term.h"

#include <jansson.h>
#include <time.h>

/* Jansson's default of 17 digits would write 30.2 as 30.199999999999999. */
#define LINE_STYLE (JSON_COMPACT | JSON_REAL_PRECISION(15))

/* What the fields whose meaning depends on the kind are called. One with no name is left out. */
static const struct field_names {
    const char *term, *value, *peer, *name, *number;
} names_by_kind[] = {
    [CKIT_EVENT_AGENT] = {.name = "host"},
    [CKIT_EVENT_ROLE] = {.number = "slots"},
    [CKIT_EVENT_JOINED] = {.peer = "group"},
    [CKIT_EVENT_JOIN_REFUSED] = {.peer = "group"},
    [CKIT_EVENT_LEFT] = {.peer = "group"},
    [CKIT_EVENT_TEAM] = {.term = "task"},
    [CKIT_EVENT_MERGE] = {.term = "fact"},
    [CKIT_EVENT_OFFER] = {.term = "task", .value = "price"},
    [CKIT_EVENT_WITHDRAWN] = {.term = "task"},
    [CKIT_EVENT_FACT] = {.term = "fact", .value = "value", .number = "stamp"},
    [CKIT_EVENT_HOOK] = {.term = "pattern", .value = "test", .peer = "via"},
    [CKIT_EVENT_UNHOOK] = {.term = "pattern"},
    [CKIT_EVENT_BELIEF] = {.term = "fact", .value = "value"},
    [CKIT_EVENT_WATCH] = {.term = "watch", .peer = "via"},
    [CKIT_EVENT_CHANGE] = {.term = "watch"},
    [CKIT_EVENT_ANSWER] = {.term = "ask", .peer = "via"},
    [CKIT_EVENT_WANTED] = {.term = "task", .value = "when", .name = "actuator"},
    [CKIT_EVENT_WAITING] = {.term = "task"},
    [CKIT_EVENT_CHOICE] = {.term = "task", .number = "taken"},
    [CKIT_EVENT_ISSUED] = {.term = "task", .peer = "to"},
    [CKIT_EVENT_REPORTED] = {.term = "task", .peer = "from"},
    [CKIT_EVENT_STARTED] = {.term = "task", .peer = "issuer"},
    [CKIT_EVENT_ENDED] = {.term = "task", .value = "result", .peer = "issuer"},
    [CKIT_EVENT_SHARE] = {.term = "task"},
    [CKIT_EVENT_PROGRESS] = {.term = "task", .value = "value"},
    [CKIT_EVENT_ACTION] = {.term = "task"},
    [CKIT_EVENT_STOPPING] = {.term = "task"},
    [CKIT_EVENT_ACTION_ENDED] = {.term = "task"},
    [CKIT_EVENT_MESSAGE] = {.term = "content", .peer = "to", .name = "kind"},
    [CKIT_EVENT_NOTE] = {.name = "note"},
    [CKIT_EVENT_CONTACT] = {.peer = "peer", .name = "contact"},
    [CKIT_EVENT_FAULT] = {.name = "fault"},
    [CKIT_EVENT_FORMED] = {.term = "task"},
    [CKIT_EVENT_DISSOLVED] = {.term = "task"},
};

static const struct {
    uint32_t bit;
    const char *name;
} flag_names[] = {
    {CKIT_FLAG_OWNED, "owned"},       {CKIT_FLAG_GOAL, "goal"},
    {CKIT_FLAG_DESIRE, "desire"},     {CKIT_FLAG_ESCALATE, "escalate"},
    {CKIT_FLAG_ONCE, "once"},         {CKIT_FLAG_PREFER, "prefer"},
    {CKIT_FLAG_TOGETHER, "together"}, {CKIT_FLAG_TO_ROLE, "to_role"},
    {CKIT_FLAG_RESERVE, "reserve"},   {CKIT_FLAG_FOR_OBSERVERS, "for_observers"},
    {CKIT_FLAG_OFFLINE, "offline"},   {CKIT_FLAG_ABOVE, "above"},
    {CKIT_FLAG_AWAITED, "awaited"},   {CKIT_FLAG_FORM, "form"},
};

/* Jansson takes a NULL container or value as a failure, so nothing else here needs to check. */

static void put(struct output *output, json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new(object, key, value) != 0)
        output->incomplete = true;
}

static void append(struct output *output, json_t *array, json_t *value)
{
    if (json_array_append_new(array, value) != 0)
        output->incomplete = true;
}

static void put_text(struct output *output, json_t *object, const char *key, const char *text)
{
    if (key && text)
        put(output, object, key, json_string(text));
}

static void put_id(struct output *output, json_t *object, const char *key, ckit_id id)
{
    if (id)
        put(output, object, key, json_integer((json_int_t)id));
}

static json_t *from_time(ckit_time time)
{
    const ckit_time second = CKIT_SECONDS(1);

    return time % second ? json_real((double)time / (double)second) : json_integer(time / second);
}

static json_t *as_text(const ckit_term *term, void *output)
{
    return json_string(output_term(output, term));
}

static json_t *from_term(struct output *output, const ckit_term *term)
{
    return term_to_json_by(term, as_text, output);
}

static json_t *from_content(struct output *output, const ckit_term *term);

static json_t *with_fields(struct output *output, json_t *object, const ckit_term *record)
{
    for (size_t i = 0; i < ckit_arity(record); i++) {
        const ckit_term *field = ckit_arg(record, i);

        put(output, object, ckit_name(field), from_content(output, ckit_arg(field, 0)));
    }
    return object;
}

/* What an adapter gives: a record, or any other term. */
static json_t *from_content(struct output *output, const ckit_term *term)
{
    return is_record(term) ? with_fields(output, json_object(), term) : from_term(output, term);
}

static json_t *from_facts(struct output *output, const ckit_solution *solutions, size_t count)
{
    json_t *facts = json_object();

    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < solutions[i].fact_count; j++) {
            const ckit_fact *fact = &solutions[i].facts[j];

            put(output, facts, output_term(output, fact->key), from_term(output, fact->value));
        }
    }
    return facts;
}

static json_t *from_candidates(struct output *output, const ckit_event *event)
{
    json_t *candidates = json_array();

    for (size_t i = 0; i < event->candidate_count; i++) {
        const ckit_candidate *candidate = &event->candidates[i];
        json_t *object = json_object();

        put_text(output, object, "name", candidate->name);
        if (candidate->preferred)
            put(output, object, "preferred", json_true());
        put(output, object, "idle", json_boolean(candidate->displaces == CKIT_IDLE));
        if (candidate->priced)
            put(output, object, "price", json_real(candidate->price));
        if (candidate->displaces >= CKIT_MIN_PRIORITY)
            put(output, object, "displaces", json_integer(candidate->displaces));
        append(output, candidates, object);
    }
    return candidates;
}

static json_t *from_team_size(uint32_t size)
{
    return size == CKIT_ALL ? json_string("all") : json_integer(size);
}

/* Who holds each fact, if the asker wanted to know. */
static void put_sources(struct output *output, json_t *line, const ckit_answer *answer)
{
    if (answer->count == 0 || answer->solutions[0].fact_count == 0 ||
        !answer->solutions[0].facts[0].sources)
        return;

    json_t *sources = json_object();

    for (size_t i = 0; i < answer->count; i++) {
        for (size_t j = 0; j < answer->solutions[i].fact_count; j++) {
            const ckit_fact *fact = &answer->solutions[i].facts[j];

            if (fact->sources)
                put(output, sources, output_term(output, fact->key),
                    from_term(output, fact->sources));
        }
    }
    put(output, line, "sources", sources);
}

static void put_answer(struct output *output, json_t *line, const ckit_event *event)
{
    const ckit_answer *answer = event->answer;
    json_t *facts = from_facts(output, answer->solutions, answer->count);

    if (event->kind == CKIT_EVENT_ANSWER) {
        put(output, line, "facts", facts);
        put_sources(output, line, answer);
    } else {
        put(output, line, "added", facts);
        put(output, line, "removed", from_facts(output, answer->removed, answer->removed_count));
    }
    put(output, line, "complete", json_boolean(!answer->missing));
    put(output, line, "missing",
        answer->missing ? from_term(output, answer->missing) : json_array());
    if (answer->stale)
        put(output, line, "stale", json_true());
    put(output, line, "holds",
        answer->truth == CKIT_UNKNOWN ? json_null() : json_boolean(answer->truth == CKIT_TRUE));
}

/* The fields that only some kinds have, and that zero does not mark as unset. */
static void put_particulars(struct output *output, json_t *line, const ckit_event *event)
{
    switch (event->kind) {
    case CKIT_EVENT_TEAM:
        put(output, line, "min", from_team_size(event->team.min));
        put(output, line, "max", from_team_size(event->team.max));
        break;
    case CKIT_EVENT_MERGE:
        put_text(output, line, "merge", ckit_merge_name((ckit_merge)event->number));
        break;
    case CKIT_EVENT_CHANGE:
    case CKIT_EVENT_ANSWER:
        put_answer(output, line, event);
        break;
    case CKIT_EVENT_CHOICE:
        put(output, line, "candidates", from_candidates(output, event));
        put_text(output, line, "rule", ckit_rule_name(event->rule));
        break;
    case CKIT_EVENT_NOTE:
        if (event->term)
            put(output, line, "detail", from_content(output, event->term));
        break;
    case CKIT_EVENT_REPORTED:
    case CKIT_EVENT_ENDED:
    case CKIT_EVENT_STOPPING:
    case CKIT_EVENT_ACTION_ENDED:
        put_text(output, line, "outcome", ckit_outcome_name(event->outcome));
        break;
    default:
        break;
    }
}

static void put_work(struct output *output, json_t *line, const ckit_event *event)
{
    put(output, line, "priority", json_integer(event->priority));
    if (event->share.n > 1)
        put(output, line, "share",
            json_pack("[II]", (json_int_t)event->share.k, (json_int_t)event->share.n));
    if (event->by)
        put(output, line, "by", from_term(output, event->by));
    put_id(output, line, "work", event->work);
    put_id(output, line, "placement", event->placement);
    put_id(output, line, "parent", event->parent);
    put_id(output, line, "cause", event->cause);
}

static json_t *open_line(struct output *output, ckit_time time, const char *agent, const char *kind)
{
    json_t *line = json_object();

    put(output, line, "t", from_time(time));
    put_text(output, line, "agent", agent);
    put_text(output, line, "event", kind);
    return line;
}

static void close_line(struct output *output, json_t *line)
{
    struct draft draft = {0};

    if (draft_stream(&draft) && json_dumpf(line, draft.stream, LINE_STYLE) != 0)
        draft.failed = true;
    output_line(output, draft_finish(&draft));
    json_decref(line);
}

/* The Unix time at which the kit's clock read 0. */
static json_t *from_epoch(const ckit *kit)
{
    struct timespec now;

    clock_gettime(CLOCK_REALTIME, &now);
    return from_time(now.tv_sec * CKIT_SECONDS(1) + now.tv_nsec - ckit_now(kit));
}

void json_begin(struct output *output, const char *host)
{
    json_t *line = open_line(output, 0, NULL, "begin");

    put(output, line, "format", json_integer(CKIT_TRACE_FORMAT));
    if (host) {
        put_text(output, line, "host", host);
        put(output, line, "epoch", from_epoch(output->kit));
    }
    close_line(output, line);
}

void json_event(struct output *output, const ckit_event *event)
{
    if (event->kind >= sizeof names_by_kind / sizeof *names_by_kind)
        return;

    const struct field_names *names = &names_by_kind[event->kind];
    json_t *line = open_line(output, event->time, event->agent, ckit_event_name(event->kind));

    put_text(output, line, names->name, event->name);
    if (names->term && event->term)
        put_text(output, line, names->term, output_term(output, event->term));
    put_particulars(output, line, event);
    if (names->value && event->value)
        put(output, line, names->value, from_term(output, event->value));
    if (event->work)
        put_work(output, line, event);
    for (size_t i = 0; i < sizeof flag_names / sizeof *flag_names; i++)
        if (event->flags & flag_names[i].bit)
            put(output, line, flag_names[i].name, json_true());
    if (names->number)
        put(output, line, names->number, json_integer(event->number));
    put_text(output, line, names->peer, event->peer);
    put_text(output, line, "host", event->host);
    put_text(output, line, "peer_host", event->peer_host);
    put_text(output, line, "role", event->role);
    put_text(output, line, "reason", event->reason);
    put_id(output, line, "id", event->id);
    close_line(output, line);
}

static json_t *from_messages(struct output *output)
{
    json_t *messages = json_object();
    const char *name;

    put(output, messages, "total", json_integer((json_int_t)ckit_messages_total(output->kit)));
    for (size_t kind = 0;; kind++) {
        uint64_t count = ckit_messages(output->kit, kind, &name);

        if (!name)
            return messages;
        put(output, messages, name, json_integer((json_int_t)count));
    }
}

static json_t *from_waiting(struct output *output, const struct ledger *ledger)
{
    json_t *waiting = json_array();

    for (const struct wanted *wanted = NULL; (wanted = ledger_next_waiting(ledger, wanted));) {
        json_t *object = json_object();

        put_text(output, object, "agent", wanted->owner);
        put_text(output, object, "task", output_term(output, wanted->task));
        put(output, object, "priority", json_integer(wanted->priority));
        put_text(output, object, "reason", ledger_reason(wanted));
        put(output, object, "since", from_time(wanted->since));
        put_id(output, object, "work", wanted->work);
        append(output, waiting, object);
    }
    return waiting;
}

void json_summary(struct output *output, const struct ledger *ledger, const ckit_term *parts)
{
    json_t *line = open_line(output, ckit_now(output->kit), NULL, "summary");

    put(output, line, "messages", from_messages(output));
    put(output, line, "waiting", from_waiting(output, ledger));
    close_line(output, parts ? with_fields(output, line, parts) : line);
}
