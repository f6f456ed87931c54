/* A toy robot, which prints what it does and has finished when it may rest. */
#include "robot.h"

#include <stdio.h>
#include <string.h>

static struct senses garden = {.tank = 20, .moisture = {25, 60, 10}};
static bool finished;

bool sense(struct senses *now)
{
    *now = garden;
    return !finished;
}

void act(const char *verb, int bed)
{
    bool waters = strcmp(verb, "water") == 0;
    printf("%s(%d)\n", verb, bed);
    garden.tank = waters ? 0 : 20;
    if (waters)
        garden.moisture[bed] = 80;
}

void rest(double seconds)
{
    finished = seconds > 0;
}
