/* Gives a visitor a role at an agent. */
#include "seat.h"

#include "plumbing/error.h"

#include <ckit/protocol.h>
#include <stdlib.h>
#include <string.h>

/* It lasts as long as its session. */
struct seat {
    ckit_session *session;
    ckit_protocol *protocol;
    const ckit_visit_table *table; /* NULL once the visitor has left */
    void *context;
};

static void cancel_task(ckit_call *call)
{
    const ckit_term *pattern = ckit_call_term(call, "task");
    ckit_agent *agent = ckit_role_agent(ckit_session_role(ckit_call_session(call)));
    if (!ckit_call_is_valid(call))
        return;
    if (ckit_cancel_task(agent, pattern) == CKIT_OK)
        ckit_call_reply(call, NULL);
    else
        ckit_call_fail(call, ckit_last_error(ckit_agent_kit(agent)));
}

static void on_reply(const char *line, size_t size, void *context)
{
    const struct seat *seat = context;
    if (seat->table)
        seat->table->receive(line, size, seat->context);
}

static void on_destroy(void *context)
{
    struct seat *seat = context;
    if (seat->table)
        seat->table->ended("the agent has gone, or its host has crashed", seat->context);
    ckit_protocol_free(seat->protocol);
    free(seat);
}

static ckit_session *open_session(ckit_agent *agent, const char *role, struct seat *seat)
{
    static const ckit_session_table calls = {.size = sizeof calls, .destroy = on_destroy};
    const ckit_error *error = ckit_last_error(ckit_agent_kit(agent));
    ckit_session *session = ckit_session_create(agent, role, &calls, seat);

    for (int i = 2; !session && error->status == CKIT_EXISTS && i <= CKIT_MAX_GUESTS; i++) {
        char *numbered = format_text("%s%d", role, i);
        if (!numbered)
            return NULL;
        session = ckit_session_create(agent, numbered, &calls, seat);
        free(numbered);
    }
    return session;
}

/* The role starts at once, as its agent must not wait for a person. */
static bool furnish(struct seat *seat, ckit_mission *mission)
{
    static const ckit_protocol_table calls = {.size = sizeof calls, .write = on_reply};
    static const ckit_method methods[] = {{"cancel_task", "task", NULL, cancel_task}, {0}};

    if (ckit_session_suspend(seat->session) == CKIT_OK)
        ckit_session_resume(seat->session);
    seat->protocol = ckit_protocol_create(seat->session, &calls, seat);
    return seat->protocol && ckit_protocol_extend(seat->protocol, methods, NULL) == CKIT_OK &&
           ckit_protocol_extend_for(seat->protocol, mission) == CKIT_OK;
}

struct seat *seat_take(ckit_mission *mission, const ckit_visit_options *options, ckit_error *error)
{
    ckit *kit = ckit_mission_kit(mission);
    ckit_agent *agent = ckit_agent_find(kit, options->agent);

    if (!agent || !ckit_agent_is_here(agent))
        return refuse(error, CKIT_NOT_FOUND, "it runs no agent named %s",
                      ckit_text(kit, ckit_string(kit, options->agent)));

    struct seat *seat = calloc(1, sizeof *seat);
    if (seat)
        seat->session = open_session(agent, options->role ? options->role : "visitor", seat);
    if (!seat || !seat->session) {
        free(seat);
        return refuse(error, CKIT_BUSY, "the agent has no room for another role");
    }
    if (!furnish(seat, mission)) {
        seat_leave(seat);
        return refuse(error, CKIT_NO_MEMORY, "out of memory");
    }
    seat->table = options->table;
    seat->context = options->context;
    return seat;
}

void seat_read(struct seat *seat, const char *bytes)
{
    size_t size = strlen(bytes);
    while (ckit_protocol_read(seat->protocol, &bytes, &size))
        continue;
}

void seat_leave(struct seat *seat)
{
    if (!seat)
        return;
    seat->table = NULL;
    ckit_session_close(seat->session);
}
