/* From the kit's results to the protocol's JSON. */
#include "encode.h"

#include "json/term.h"

json_t *encode_id(ckit_id id)
{
    return json_integer((json_int_t)id);
}

json_t *encode_time(ckit_time time)
{
    return json_real((double)time / 1e9);
}

/* ---- Terms ---- */

/* `term` may be NULL. */
static json_t *encode_args(const ckit_term *term, json_t *(*encode)(const ckit_term *))
{
    json_t *array = json_array();
    for (size_t i = 0; term && i < ckit_arity(term); i++)
        array = with_item(array, encode(ckit_arg(term, i)));
    return array;
}

/* Where a JSON string would be read back as the text form, a word is an object too. */
static json_t *encode_term(const ckit_term *term)
{
    return ckit_kind_of(term) == CKIT_STRING ? named_term_to_json(term) : term_to_json(term);
}

json_t *encode_fields(const ckit_term *fields)
{
    json_t *object = json_object();
    for (size_t i = 0; fields && i < ckit_arity(fields); i++) {
        const ckit_term *field = ckit_arg(fields, i);
        object = with(object, ckit_name(field), term_to_json(ckit_arg(field, 0)));
    }
    return object;
}

/* ---- Answers ---- */

static json_t *encode_fact(const ckit_fact *fact)
{
    json_t *object = with(named_term_to_json(fact->key), "value", term_to_json(fact->value));
    return fact->sources ? with(object, "sources", term_to_json(fact->sources)) : object;
}

/* The solutions of `a and b` share facts, and each is listed once. */
static json_t *encode_distinct_facts(ckit *kit, const ckit_solution *solutions, size_t count)
{
    json_t *facts = json_array(), *seen = json_object();
    for (const ckit_solution *each = solutions; each < solutions + count; each++)
        for (const ckit_fact *fact = each->facts; fact < each->facts + each->fact_count; fact++) {
            const char *key = ckit_text(kit, fact->key);
            if (json_object_get(seen, key))
                continue;
            seen = with(seen, key, json_true());
            facts = with_item(facts, seen ? encode_fact(fact) : NULL);
        }
    json_decref(seen);
    return facts;
}

static json_t *encode_facts(ckit *kit, const ckit_solution *solutions, size_t count)
{
    if (count > 0 && solutions->fact_count != 1)
        return encode_distinct_facts(kit, solutions, count);
    json_t *facts = json_array();
    for (size_t i = 0; i < count; i++)
        facts = with_item(facts, encode_fact(solutions[i].facts));
    return facts;
}

static json_t *encode_bindings(const ckit_term *bindings)
{
    json_t *object = json_object();
    for (size_t i = 0; i < ckit_arity(bindings); i += 2)
        object =
            with(object, ckit_name(ckit_arg(bindings, i)), term_to_json(ckit_arg(bindings, i + 1)));
    return object;
}

/* A bare pattern lists the facts that are false too, but it does not hold for them. */
static json_t *encode_solutions(const ckit_answer *answer, const ckit_solution *solutions,
                                size_t count)
{
    bool is_bare = ckit_kind_of(answer->condition) != CKIT_OPERATOR;
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        if (!is_bare || ckit_as_bool(solutions[i].facts->value))
            array = with_item(array, encode_bindings(solutions[i].bindings));
    return array;
}

static json_t *with_verdict(json_t *object, const ckit_answer *answer)
{
    object = with(object, "solutions", encode_solutions(answer, answer->solutions, answer->count));
    object = with(object, "holds",
                  answer->truth == CKIT_UNKNOWN ? json_null() : json_boolean(answer->truth));
    object = with(object, "complete", json_boolean(!answer->missing));
    return with(object, "missing", encode_args(answer->missing, term_to_json));
}

json_t *encode_answer(ckit *kit, const ckit_answer *answer)
{
    json_t *object =
        with(json_object(), "facts", encode_facts(kit, answer->solutions, answer->count));
    return with(with_verdict(object, answer), "stale",
                json_boolean(answer->missing && answer->count > 0));
}

/* ---- Actuators ---- */

static json_t *encode_actuator(const ckit_actuator *actuator, bool for_task)
{
    const ckit_candidate *candidate = &actuator->candidate;
    json_t *object = json_pack("{ssso}", "name", candidate->name, "offers",
                               encode_args(actuator->offers, encode_term));
    if (!for_task)
        return object;
    object = with(object, "idle", json_boolean(candidate->displaces == CKIT_IDLE));
    object = with(object, "price", candidate->priced ? json_real(candidate->price) : json_null());
    bool displaces = candidate->displaces > CKIT_SPARE;
    return with(object, "displaces", displaces ? json_integer(candidate->displaces) : json_null());
}

json_t *encode_actuators(const ckit_actuator *actuators, size_t count, bool for_task)
{
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        array = with_item(array, encode_actuator(&actuators[i], for_task));
    return array;
}

/* ---- Events ---- */

static json_t *with_share(json_t *object, ckit_share share)
{
    return with(object, "share", json_pack("[II]", (json_int_t)share.k, (json_int_t)share.n));
}

static json_t *with_instruction(json_t *object, const ckit_instruction *instruction)
{
    object = with(object, "task", encode_term(instruction->task));
    object = with(object, "priority", json_integer(instruction->priority));
    object = with_share(object, instruction->share);
    return with(object, "origin", json_string(instruction->origin));
}

static json_t *with_report(json_t *object, const ckit_report *report)
{
    object = with(object, "outcome", json_string(ckit_outcome_name(report->outcome)));
    object = with(object, "by", encode_args(report->by, term_to_json));
    object = with(object, "task", encode_term(report->task));
    if (report->result)
        object = with(object, "result", term_to_json(report->result));
    return report->reason ? with(object, "reason", json_string(report->reason)) : object;
}

static json_t *with_change(json_t *object, ckit *kit, const ckit_answer *change)
{
    object = with(object, "added", encode_facts(kit, change->solutions, change->count));
    object = with(object, "removed", encode_facts(kit, change->removed, change->removed_count));
    return with(with_verdict(object, change), "removed_solutions",
                encode_solutions(change, change->removed, change->removed_count));
}

static json_t *with_letter(json_t *object, const char *peer_key, const ckit_session_event *event)
{
    object = with(object, peer_key, json_string(event->peer));
    object = with(object, "content", encode_term(event->value));
    if (event->skipped)
        object = with(object, "skipped", json_integer((json_int_t)event->skipped));
    return event->reason ? with(object, "reason", json_string(event->reason)) : object;
}

static json_t *with_details(json_t *object, ckit_session *session, const ckit_session_event *event)
{
    switch (event->kind) {
    case CKIT_SESSION_INSTRUCTION:
        object = with_instruction(object, &event->instruction);
        return event->lease == CKIT_FOREVER ? object
                                            : with(object, "lease", encode_time(event->lease));
    case CKIT_SESSION_PRICE:
        return with_instruction(object, &event->instruction);
    case CKIT_SESSION_SHARE:
        return with_share(object, event->share);
    case CKIT_SESSION_REPORT:
        return with_report(object, &event->report);
    case CKIT_SESSION_PROGRESS:
        return with(object, "value", term_to_json(event->value));
    case CKIT_SESSION_CHANGE:
        return with_change(object, ckit_session_kit(session), &event->change);
    case CKIT_SESSION_MESSAGE:
        return with_letter(object, "from", event);
    case CKIT_SESSION_UNDELIVERED:
        return with_letter(object, "to", event);
    default:
        return object;
    }
}

json_t *encode_event(ckit_session *session, const ckit_session_event *event)
{
    json_t *object = json_pack("{ss}", "event", ckit_session_event_name(event->kind));
    if (event->id)
        object = with(object, "id", encode_id(event->id));
    return with_details(object, session, event);
}
