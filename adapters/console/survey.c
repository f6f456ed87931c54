/* The console's visits. A host knows only its own agents, so on a live mission each is asked. */
#include "state.h"

#include <ckit/transports.h>
#include <stdlib.h>

static void forget_records(struct witness *witness)
{
    ckit_release(witness->console->kit, witness->records);
    witness->records = NULL;
}

static void on_surveyed(const ckit_term *records, void *context)
{
    struct witness *witness = context;
    struct console *console = witness->console;
    const ckit_term *first = ckit_arg(records, 0), *now = first ? ckit_arg(first, 0) : NULL;

    forget_records(witness);
    witness->records = ckit_keep(records);
    witness->awaited = false;
    if (now && witness->host)
        witness->lead = ckit_as_float(now) - (double)ckit_now(console->kit) / 1e9;
    wake(console);
}

static void tell_ended(struct witness *witness, const char *reason)
{
    struct console *console = witness->console;

    if (witness != &console->home)
        warn(console, "this leaves out the host %s: %s", witness->host, reason);
    else if (witness->host)
        fail(console, "cannot reach %s on the host %s: %s", console->options.agent, witness->host,
             reason);
    else
        fail(console, "cannot go on as %s: %s", console->options.agent, reason);
}

static void on_ended(const char *reason, void *context)
{
    struct witness *witness = context;

    if (witness->awaited || witness == &witness->console->home)
        tell_ended(witness, reason);
    witness->visit = NULL;
    witness->awaited = false;
    wake(witness->console);
}

static void question(struct witness *witness, const char *agent, const char *role,
                     const ckit_term *pattern)
{
    static const ckit_visit_table calls = {sizeof calls, on_replies, on_surveyed, on_ended};
    struct console *console = witness->console;
    ckit_visit_options options = {agent, role, &calls, witness};
    ckit_error error;

    forget_records(witness);
    if (!witness->visit)
        witness->visit = witness->host
                             ? ckit_visit_host(console->kit, witness->host, &options, &error)
                             : ckit_visit_here(console->reception, &options, &error);
    witness->awaited = true;
    if (witness->visit && ckit_visit_survey(witness->visit, pattern) == CKIT_OK)
        return;
    witness->awaited = false;
    tell_ended(witness, witness->visit ? "it has too much to tell" : error.message);
}

static void await_records(struct witness *witness)
{
    while (witness->awaited && console_goes_on(witness->console))
        tick(witness->console, CKIT_FOREVER);
}

/* No task is a number, so the answer is only the time. */
bool survey_home(struct console *console, const char *role)
{
    console->home.console = console;
    question(&console->home, console->options.agent, role, ckit_int(console->kit, 0));
    await_records(&console->home);
    return console_goes_on(console);
}

static bool list_witnesses(struct console *console)
{
    ckit_network_options network = ckit_mission_network_options(console->mission);
    size_t count = console->options.attach ? network.host_count : 1;

    console->witnesses = calloc(count, sizeof *console->witnesses);
    if (!console->witnesses)
        return fail(console, "out of memory");
    console->witness_count = count;
    for (size_t i = 0; i < count; i++)
        console->witnesses[i] = (struct witness){
            .console = console, .host = console->options.attach ? network.hosts[i].name : NULL};
    return true;
}

bool survey(struct console *console, const char *text)
{
    const ckit_term *pattern = text ? ckit_parse(console->kit, text) : NULL;

    if (text && !pattern)
        return object(console, "%s", ckit_last_error(console->kit)->message);
    if (!console->witnesses && !list_witnesses(console))
        return false;
    for (size_t i = 0; i < console->witness_count; i++)
        question(&console->witnesses[i], NULL, NULL, pattern);
    for (size_t i = 0; i < console->witness_count; i++)
        await_records(&console->witnesses[i]);
    return console_goes_on(console);
}

void survey_end(struct console *console)
{
    for (size_t i = 0; i < console->witness_count; i++)
        ckit_visit_end(console->witnesses[i].visit);
    ckit_visit_end(console->home.visit);
    console->home.visit = NULL;
    free(console->witnesses);
}
