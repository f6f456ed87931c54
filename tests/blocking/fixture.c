/* Makes the test's own thread a planner. */
#include "fixture.h"

#include <stdio.h>

ckit_client *client;
char complaints[4096];
static const ckit_session_event *last_event;

static void note_complaint(const ckit_diagnostic *diagnostic, void *context)
{
    (void)context;
    size_t used = strlen(complaints);
    snprintf(complaints + used, sizeof complaints - used, "%s: %s\n",
             diagnostic->severity == CKIT_ERROR ? "error" : "warning", diagnostic->message);
}

void prepare(ckit *kit, const char *mission)
{
    rehearsal.options.strict = false;
    start_in(kit ? kit : ckit_sim_create(&(ckit_sim_options){.check = true}), mission);
}

ckit_client *open_client(const char *agent, ckit_client_options options)
{
    options.report = note_complaint;
    options.name = options.name ? options.name : "planner";
    ckit_client *opened = ckit_client_create(ckit_agent_find(rehearsal.kit, agent), &options);
    cr_assert_not_null(opened, "%s", ckit_client_error()->message);
    return opened;
}

void take_head(ckit_time until)
{
    client = open_client("head", (ckit_client_options){0});
    cr_assert_eq(ckit_client_run(client, until), CKIT_OK);
}

void lead(const char *mission)
{
    prepare(NULL, mission);
    take_head(CKIT_FOREVER);
}

const char *step_down(void)
{
    ckit_status status = ckit_client_close(client);
    rehearsal.kit = client ? NULL : rehearsal.kit;
    client = NULL;
    cr_assert_eq(status, CKIT_OK, "%s", ckit_client_error()->message);
    return rehearsal.events;
}

void fixture_end(void)
{
    step_down();
    ckit_client_free(last_event);
    rehearsal_end();
}

const ckit_session_event *expect_event(ckit_session_event_kind kind)
{
    ckit_client_free(last_event);
    last_event = ckit_client_next(client, 0, CKIT_SECONDS(60));
    cr_assert_not_null(last_event, "%s", ckit_client_error()->message);
    cr_assert_str_eq(ckit_session_event_name(last_event->kind), ckit_session_event_name(kind));
    return last_event;
}

const char *text_of(const ckit_term *term)
{
    static char text[512];
    cr_assert_not_null(term);
    ckit_format(term, text, sizeof text);
    return text;
}
