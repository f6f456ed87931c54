/* A body in callback style, which offers the tasks that its arguments name. */
#include <ckit/plugin.h>

static void start(ckit_role *role, void *arguments)
{
    for (const char *const *task = arguments; *task; task++)
        ckit_offer(role, ckit_parse(ckit_role_kit(role), *task), NULL);
}

static void instruct(ckit_role *role, const ckit_instruction *instruction, void *arguments)
{
    (void)arguments;
    ckit_tell(role, ckit_string(ckit_role_kit(role), "did"), instruction->task);
    ckit_finish(role, instruction->id, CKIT_DONE, NULL, NULL);
}

static const ckit_role_table table = {.size = sizeof table, .start = start, .instruct = instruct};

CKIT_PLUGIN_CALLBACKS(&table);
