/* In place of robot.c: the gardener's robot is everybody below its agent. */
#include "robot.h"
#include <ckit/plugin.h>

static ckit_client *client;
CKIT_PLUGIN_MAIN(&client);

bool sense(struct senses *now)
{
    now->tank = ckit_client_number(client, 0, "tank");
    for (int bed = 0; bed < BEDS; bed++)
        now->moisture[bed] = ckit_client_number(client, 100, "moisture(%d)", bed);
    return ckit_client_is_open(client);
}

void act(const char *verb, int bed)
{
    ckit_client_do(client, NULL, "%-s(%d)", verb, bed);
}

void rest(double seconds)
{
    ckit_client_sleep(client, CKIT_SECONDS(seconds));
}
