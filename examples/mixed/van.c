/* A toy van. Behind it the road falls in, and on the way back it comes upon somebody. */
#include <ckit/plugin.h>
#include <string.h>

enum { FULL_TANK = 50, LITRES_FOR_A_TRIP = 30 };

static int fuel = FULL_TANK;

static ckit_outcome perform(ckit_client *client, const ckit_term *task)
{
    if (strcmp(ckit_name(task), "refuel") == 0) {
        ckit_client_sleep(client, CKIT_SECONDS(15));
        fuel = FULL_TANK;
    } else if (fuel >= LITRES_FOR_A_TRIP) {
        ckit_client_sleep(client, CKIT_SECONDS(40));
        ckit_client_tell(client, "blocked(infirmary) and injured(cy, fracture)");
        fuel -= LITRES_FOR_A_TRIP;
    } else {
        return CKIT_FAILED;
    }
    ckit_client_tell(client, "fuel = %d", fuel);
    return CKIT_DONE;
}

static void van(ckit_client *client, const char *const *arguments)
{
    (void)arguments;
    ckit_client_tell(client, "fuel = %d", fuel);
    ckit_client_offer(client, NULL, 0, "drive(?place)");
    ckit_client_offer(client, NULL, 0, "refuel");
    for (const ckit_session_event *event; (event = ckit_client_next(client, 0, CKIT_FOREVER));) {
        if (event->kind == CKIT_SESSION_INSTRUCTION)
            ckit_client_finish(client, event->id, perform(client, event->instruction.task), NULL,
                               NULL);
        ckit_client_free(event);
    }
}

CKIT_PLUGIN_LOOP(van);
