/* Says what it hears. */
#include <ckit/plugin.h>

static const void *heard(const ckit_solution *solution)
{
    return ckit_bound(solution->bindings, "x");
}

static void mirror(ckit_client *client, const char *const *arguments)
{
    (void)arguments;
    ckit_client_watch(client, NULL, "heard(?x)");
    for (const ckit_session_event *event; (event = ckit_client_next(client, 0, CKIT_FOREVER));) {
        const ckit_answer *change = &event->change;
        for (size_t i = 0; i < change->removed_count; i++)
            ckit_client_forget(client, "said(%p)", heard(&change->removed[i]));
        for (size_t i = 0; i < change->count; i++)
            ckit_client_tell(client, "said(%p)", heard(&change->solutions[i]));
        ckit_client_free(event);
    }
}

CKIT_PLUGIN_LOOP(mirror);
