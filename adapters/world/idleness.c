/* Idleness rises steadily through an absence, so one of length d adds d * d / 2 to its integral. */
#include "idleness.h"

#include <math.h>

void idleness_enter(struct visits *visits, double now_s)
{
    double absence_s = visits->occupants ? 0 : now_s - visits->left_s;

    visits->idle_integral_s2 += absence_s * absence_s / 2;
    visits->longest_absence_s = fmax(visits->longest_absence_s, absence_s);
    visits->occupants++;
}

void idleness_leave(struct visits *visits, double now_s)
{
    visits->occupants--;
    visits->left_s = now_s;
}

ckit_idleness idleness_of_area(const struct area *area, const struct visits *visits, double now_s)
{
    double integral_s2 = 0;
    double worst_s = 0;

    for (size_t i = 0; i < area->count; i++) {
        struct visits closed = visits[area->vertices[i]];

        idleness_enter(&closed, now_s);
        integral_s2 += closed.idle_integral_s2;
        worst_s = fmax(worst_s, closed.longest_absence_s);
    }
    return (ckit_idleness){now_s > 0 ? integral_s2 / now_s / (double)area->count : 0, worst_s};
}
