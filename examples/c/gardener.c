/* A planner for one robot gardener: it waters the driest bed, and refills its tank when it must. */
#include "robot.h"

enum { DRY = 30, LITRES_FOR_A_BED = 15 };

int main(void)
{
    struct senses now;
    while (sense(&now)) {
        int driest = 0;
        for (int bed = 1; bed < BEDS; bed++)
            if (now.moisture[bed] < now.moisture[driest])
                driest = bed;
        if (now.moisture[driest] >= DRY)
            rest(1);
        else
            act(now.tank < LITRES_FOR_A_BED ? "refill" : "water", driest);
    }
    return 0;
}
