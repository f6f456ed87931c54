/* A kit with up to three AgentSpeak agents, and what they print. */
#include "stage.h"

#include <stdio.h>

ckit_agentspeak_options stage_options;

static const char *const names[] = {"a", "b", "c"};
static const char *present[4];
static ckit_agentspeak_program *programs[3];
static size_t count;
static ckit *kit;
static char output[1 << 14];

static void record(const ckit_event *event, void *context)
{
    size_t length = strlen(output);
    (void)context;
    snprintf(output + length, sizeof output - length,
             strcmp(event->name, "print") ? "<%s> " : "%s ", ckit_name(event->term));
}

static void complain(const ckit_diagnostic *diagnostic, void *program)
{
    cr_expect_eq(diagnostic->severity, CKIT_WARNING, "%s\n%u: %s", (char *)program,
                 diagnostic->column, diagnostic->message);
}

ckit_agent *stage_agent(const char *program)
{
    if (!kit) {
        kit = ckit_sim_create(&(ckit_sim_options){.check = true});
        ckit_observe(kit, CKIT_EVENT_BIT(CKIT_EVENT_NOTE), record, NULL);
        output[0] = '\0';
    }
    programs[count] =
        ckit_agentspeak_load(NULL,
                             &(ckit_agentspeak_load_options){
                                 .text = program, .report = complain, .context = (void *)program},
                             NULL);
    ckit_agent *agent = ckit_agent_create(kit, present[count] = names[count], NULL);
    stage_options.agents = present;
    cr_assert_not_null(ckit_agentspeak_create(agent, programs[count++], &stage_options));
    return agent;
}

const char *stage_run(void)
{
    cr_assert_eq(ckit_run(kit, CKIT_FOREVER), CKIT_OK, "%s", ckit_last_error(kit)->message);
    ckit_destroy(kit);
    kit = NULL;
    for (; count; present[count] = NULL)
        ckit_agentspeak_free(programs[--count]);
    return output;
}

void assert_prints(const char *program, const char *expected)
{
    stage_agent(program);
    const char *printed = stage_run();
    cr_expect_str_eq(printed, expected, "%s\n printed: %s\nexpected: %s", program, printed,
                     expected);
}

void assert_mentions(const char *program, const char *part)
{
    stage_agent(program);
    const char *printed = stage_run();
    cr_expect_not_null(strstr(printed, part), "%s\n printed: %s\n without: %s", program, printed,
                       part);
}
