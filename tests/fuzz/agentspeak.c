/* Loads an AgentSpeak program and, if it has no error, runs it in two agents for a while. The first
 * byte chooses the commitment, and whether there are selectors. */
#include <ckit/agentspeak.h>
#include <stdlib.h>
#include <string.h>

#define MAX_TURNS 40

static void check_diagnostic(const ckit_diagnostic *diagnostic, void *context)
{
    (void)context;
    if (!diagnostic->file || !*diagnostic->message || strchr(diagnostic->message, '\n'))
        abort();
}

static size_t take_last(ckit *kit, const ckit_agentspeak_item *items, size_t count, void *context)
{
    (void)kit;
    (void)context;
    if (count < 2 || !items->kind || !items->content || !items->annotations)
        abort();
    return count - 1;
}

static void count_turn(ckit *kit, void *turns)
{
    if (++*(int *)turns >= MAX_TURNS)
        ckit_stop(kit);
}

static void run(const ckit_agentspeak_program *program, uint8_t choice)
{
    static const char *const names[] = {"a", "b", NULL};
    static const ckit_agentspeak_selectors selectors = {sizeof selectors, take_last, take_last,
                                                        take_last,        take_last, NULL};
    const ckit_agentspeak_options options = {.commitment = choice % 3,
                                             .selectors = choice & 4 ? &selectors : NULL,
                                             .agents = names,
                                             .max_depth = 30,
                                             .max_intentions = 20,
                                             .max_effort = 3000};
    int turns = 0;
    ckit *kit = ckit_sim_create(&(ckit_sim_options){.after_turn = count_turn, .context = &turns});
    ckit_agent *a = ckit_agent_create(kit, "a", NULL), *b = ckit_agent_create(kit, "b", NULL);
    ckit_add_member(a, b);
    ckit_agentspeak_create(a, program, &options);
    ckit_agentspeak_create(b, program, &options);
    if (ckit_run(kit, CKIT_FOREVER) != CKIT_OK)
        abort();
    ckit_destroy(kit);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    ckit_agentspeak_program *program = NULL;
    if (!strstr(text, "include")) /* which would read this machine's files */
        program = ckit_agentspeak_load(
            NULL, &(ckit_agentspeak_load_options){.text = text, .report = check_diagnostic}, NULL);
    if (program)
        run(program, (uint8_t)text[0]);
    ckit_agentspeak_free(program);
    free(text);
    return 0;
}
