/* A loop with a global variable, which behaves as its first argument says. */
#include <ckit/plugin.h>
#include <string.h>
#include <unistd.h>

int jobs;

static void loop(ckit_client *client, const char *const *arguments)
{
    const char *habit = *arguments ? *arguments : "";
    ckit_client_offer(client, NULL, 0, "job");
    for (const ckit_session_event *event; (event = ckit_client_next(client, 0, CKIT_FOREVER));) {
        ckit_id job = event->id;
        ckit_client_free(event);
        if (strcmp(habit, "quit") == 0)
            return;
        while (strcmp(habit, "hang") == 0)
            pause();
        if (strcmp(habit, "err") == 0)
            ckit_client_tell(client, "jobs(");
        ckit_client_tell(client, "jobs = %d", ++jobs);
        ckit_client_finish(client, job, CKIT_DONE, NULL, NULL);
    }
}

CKIT_PLUGIN_LOOP(loop);
