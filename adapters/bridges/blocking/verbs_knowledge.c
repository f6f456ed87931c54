/* The verbs of the Knowledge interface. Each is a pair: the kit's half, then the planner's. */
#include "client.h"
#include "parcel.h"

#include <stdlib.h>
#include <string.h>

/* ---- Asking ---- */

static void on_answer(ckit_role *role, const ckit_answer *answer, void *made)
{
    (void)role;
    call_complete_with(made, parcel_answer(answer));
}

static ckit_status ask(ckit_session *session, call *made)
{
    return ckit_session_ask(session, made->term, made->options, on_answer, made);
}

const ckit_answer *ckit_client_ask(ckit_client *client, const ckit_ask_options *options,
                                   const char *condition, ...)
{
    call made = {.name = "ask", .verb = ask, .waits = true, .options = options};
    CALL_WITH_TERM(client, &made, condition);
    return made.result;
}

bool ckit_client_holds(ckit_client *client, const char *condition, ...)
{
    call made = {.name = "holds", .verb = ask, .waits = true};
    CALL_WITH_TERM(client, &made, condition);
    const ckit_answer *answer = made.result;
    bool holds = answer && answer->truth == CKIT_TRUE;
    ckit_client_free(answer);
    return holds;
}

double ckit_client_number(ckit_client *client, double otherwise, const char *pattern, ...)
{
    call made = {.name = "number", .verb = ask, .waits = true};
    CALL_WITH_TERM(client, &made, pattern);
    const ckit_answer *answer = made.result;
    double number = otherwise;
    if (answer && answer->count > 0 && answer->solutions->fact_count > 0) {
        const ckit_term *value = answer->solutions->facts->value;
        if (ckit_kind_of(value) == CKIT_INT || ckit_kind_of(value) == CKIT_FLOAT)
            number = ckit_as_float(value);
    }
    ckit_client_free(answer);
    return number;
}

/* ---- Telling ---- */

static bool is_operator(const ckit_term *term, const char *name)
{
    return term && ckit_kind_of(term) == CKIT_OPERATOR && strcmp(ckit_name(term), name) == 0;
}

static ckit_change change_of(ckit *kit, const ckit_term *fact, ckit_time ttl)
{
    if (is_operator(fact, "not"))
        return (ckit_change){.key = ckit_arg(fact, 0)};
    if (is_operator(fact, "="))
        return (ckit_change){.key = ckit_arg(fact, 0), .value = ckit_arg(fact, 1), .ttl = ttl};
    return (ckit_change){.key = fact, .value = ckit_bool(kit, true), .ttl = ttl};
}

static ckit_status tell(ckit_session *session, call *made)
{
    bool several = is_operator(made->term, "and");
    size_t count = several ? ckit_arity(made->term) : 1;
    ckit_change *changes = calloc(count, sizeof *changes);
    if (!changes)
        return call_refuse(made, CKIT_NO_MEMORY, "out of memory");
    for (size_t i = 0; i < count; i++)
        changes[i] = change_of(ckit_session_kit(session),
                               several ? ckit_arg(made->term, i) : made->term, made->time);
    ckit_status status = ckit_session_update(session, count, changes);
    free(changes);
    return status;
}

ckit_status ckit_client_tell(ckit_client *client, const char *facts, ...)
{
    call made = {.name = "tell", .verb = tell};
    CALL_WITH_TERM(client, &made, facts);
    return made.error.status;
}

ckit_status ckit_client_tell_for(ckit_client *client, ckit_time ttl, const char *facts, ...)
{
    call made = {.name = "tell_for", .verb = tell, .time = ttl};
    CALL_WITH_TERM(client, &made, facts);
    return made.error.status;
}

static ckit_status forget(ckit_session *session, call *made)
{
    return ckit_session_update(session, 1, &(ckit_change){.key = made->term});
}

ckit_status ckit_client_forget(ckit_client *client, const char *pattern, ...)
{
    call made = {.name = "forget", .verb = forget};
    CALL_WITH_TERM(client, &made, pattern);
    return made.error.status;
}

/* ---- Watching ---- */

static ckit_status watch(ckit_session *session, call *made)
{
    return call_take_id(made, ckit_session_watch(session, made->term, made->options));
}

ckit_id ckit_client_watch(ckit_client *client, const ckit_watch_options *options,
                          const char *condition, ...)
{
    call made = {.name = "watch", .verb = watch, .options = options};
    CALL_WITH_TERM(client, &made, condition);
    return made.id;
}

static ckit_status unwatch(ckit_session *session, call *made)
{
    return ckit_session_unwatch(session, made->id);
}

ckit_status ckit_client_unwatch(ckit_client *client, ckit_id id)
{
    return call_make(client, &(call){.name = "unwatch", .verb = unwatch, .id = id});
}
