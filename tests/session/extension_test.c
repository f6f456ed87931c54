/* The protocol with a carrier and a method of a user's own. */
#include "fixture.h"

#include <ckit/protocol.h>
#include <stdio.h>
#include <string.h>

static ckit_protocol *protocol;
static char reply[512];

static void on_reply(const char *line, size_t size, void *context)
{
    (void)context;
    snprintf(reply, sizeof reply, "%.*s", (int)size - 1, line);
}

static void on_planned(ckit *planned, void *call)
{
    (void)planned;
    ckit_call_reply(call, term("%s", (const char *)ckit_call_context(call)));
}

static void plan(ckit_call *call)
{
    ckit_call_term(call, "goal");
    if (ckit_call_is_valid(call))
        ckit_after(kit, CKIT_SECONDS(1), NULL, on_planned, call);
}

static void begin_extended(void)
{
    static const ckit_protocol_table table = {.size = sizeof table, .write = on_reply};
    static const ckit_method methods[] = {
        {"plan", "goal", NULL, plan}, {"ask", .perform = plan}, {0}};

    begin();
    protocol = ckit_protocol_create(session, &table, NULL);
    cr_assert_eq(ckit_protocol_extend(protocol, methods, "[steps([go(a)]), cost(2)]"), CKIT_OK);
}

static void end_extended(void)
{
    ckit_session_close(session);
    ckit_protocol_free(protocol);
    end();
}

/* Says it a byte at a time, and runs the kit for a while. */
static const char *say(const char *line)
{
    for (size_t size = 1; *line; size = 1) {
        bool is_last = *line == '\n';

        cr_assert_eq(ckit_protocol_read(protocol, &line, &size), is_last);
    }
    run(2);
    return reply;
}

TestSuite(extension, .init = begin_extended, .fini = end_extended);

Test(extension, a_method_answers_later)
{
    cr_expect_str_eq(say("{\"id\":1,\"method\":\"plan\",\"params\":{\"goal\":\"at(a)\"}}\n"),
                     "{\"jsonrpc\":\"2.0\",\"id\":1,\"result\":"
                     "{\"steps\":[{\"name\":\"go\",\"args\":[\"a\"]}],\"cost\":2}}");
}

Test(extension, its_parameters_are_checked)
{
    cr_expect(strstr(say("{\"id\":1,\"method\":\"plan\"}\n"), "plan: `goal`: it is required"));
    cr_expect(strstr(say("{\"id\":1,\"method\":\"plan\",\"params\":{\"goal\":\"at(\"}}\n"),
                     "plan: `goal`: at byte 3"));
}

Test(extension, a_standard_method_stays)
{
    cr_expect(strstr(say("{\"id\":1,\"method\":\"ask\",\"params\":{\"condition\":\"p\"}}\n"),
                     "\"holds\":false"));
}
