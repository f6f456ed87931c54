/* The baseline keeps its own count of idleness, and takes nothing from the world but the map. */
#include "baseline.h"

#include <math.h>
#include <stdlib.h>

struct walker {
    ckit_vertex bound_for;
    double arrives_s;
};

struct record {
    double visited_s;
    double left_s[PATROL_VEHICLES]; /* by each vehicle, or below 0 if it has never been there */
};

static size_t first_to_arrive(const struct walker *walkers)
{
    size_t first = 0;

    for (size_t i = 1; i < PATROL_VEHICLES; i++)
        if (walkers[i].arrives_s < walkers[first].arrives_s)
            first = i;
    return first;
}

static struct walker walk_on(const ckit_map *map, const struct record *records, size_t vehicle,
                             struct walker from)
{
    struct walker best = {from.bound_for, INFINITY};
    double oldest_s = INFINITY;
    double length_m;
    ckit_vertex to;

    for (size_t i = 0;
         (to = ckit_map_neighbour(map, from.bound_for, i, &length_m)) != CKIT_NO_VERTEX; i++) {
        if (records[to].left_s[vehicle] < oldest_s) {
            oldest_s = records[to].left_s[vehicle];
            best = (struct walker){to, from.arrives_s + length_m};
        }
    }
    return best;
}

/* Returns the integral of the vertex's idleness since its last visit. */
static double visit(struct record *record, double now_s)
{
    double absence_s = now_s - record->visited_s;

    record->visited_s = now_s;
    return absence_s * absence_s / 2;
}

static double walk(const ckit_map *map, struct record *records)
{
    struct walker walkers[PATROL_VEHICLES];
    double integral_s2 = 0;

    for (size_t i = 0; i < PATROL_VEHICLES; i++)
        walkers[i] = (struct walker){patrol_start(map, i, PATROL_VEHICLES), 0};
    for (size_t i = 0; walkers[i].arrives_s < PATROL_DURATION_S; i = first_to_arrive(walkers)) {
        struct record *record = &records[walkers[i].bound_for];

        integral_s2 += visit(record, walkers[i].arrives_s);
        record->left_s[i] = walkers[i].arrives_s;
        walkers[i] = walk_on(map, records, i, walkers[i]);
    }
    return integral_s2;
}

double patrol_baseline_idleness_s(const ckit_map *map)
{
    size_t count = ckit_map_vertex_count(map);
    struct record *records = calloc(count, sizeof *records);

    if (!records)
        return NAN;
    for (size_t i = 0; i < count * PATROL_VEHICLES; i++)
        records[i / PATROL_VEHICLES].left_s[i % PATROL_VEHICLES] = -1;

    double integral_s2 = walk(map, records);

    for (size_t i = 0; i < count; i++)
        integral_s2 += visit(&records[i], PATROL_DURATION_S);
    free(records);
    return integral_s2 / PATROL_DURATION_S / (double)count;
}
