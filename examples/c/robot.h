/* All that the gardener knows of its robot. */
#ifndef ROBOT_H
#define ROBOT_H

#include <stdbool.h>

enum { BEDS = 3 };

struct senses {
    double tank;           /* litres */
    double moisture[BEDS]; /* per cent */
};

/* False when the day is over. */
bool sense(struct senses *now);
/* `water` a bed, or `refill` for it. Returns when that is done. */
void act(const char *verb, int bed);
void rest(double seconds);

#endif
