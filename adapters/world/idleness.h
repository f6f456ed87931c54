/* How long each vertex goes unvisited. */
#ifndef WORLD_IDLENESS_H
#define WORLD_IDLENESS_H

#include "area.h"

/* One vertex's record. Zeroed, it was last visited at time 0. */
struct visits {
    double left_s;
    double idle_integral_s2; /* of idleness over time, for the absences that are over */
    double longest_absence_s;
    size_t occupants;
};

void idleness_enter(struct visits *visits, double now_s);
void idleness_leave(struct visits *visits, double now_s);

/* `visits` is by vertex. */
ckit_idleness idleness_of_area(const struct area *area, const struct visits *visits, double now_s);

#endif
