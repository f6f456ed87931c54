/* bench_patrol FOLDER: for each map there, the mean idleness that a team reaches in the patrol
 * trial, beside the baseline's. Then, on the largest map, what ever larger teams cost to simulate
 * for ten minutes. */
#include "baseline.h"
#include "team.h"

#include <dirent.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { LARGEST_TEAM = 1000, SCALE_DURATION_S = 600 };

static int is_map(const struct dirent *entry)
{
    const char *ending = strrchr(entry->d_name, '.');

    return ending && (strcmp(ending, ".graph") == 0 || strcmp(ending, ".map") == 0);
}

static ckit_map *load(const char *folder, const char *name)
{
    char path[4096];
    ckit_map_error error;

    snprintf(path, sizeof path, "%s/%s", folder, name);

    ckit_map *map = ckit_map_load(path, &error);

    if (!map)
        fprintf(stderr, "%s:%u:%u: %s\n", path, error.line, error.column, error.message);
    return map;
}

static double run_team_s(const ckit_map *map, size_t count, double duration_s)
{
    ckit_error error;
    double idleness_s = patrol_team_idleness_s(map, count, duration_s, &error);

    if (isnan(idleness_s))
        fprintf(stderr, "bench_patrol: %s\n", error.message);
    return idleness_s;
}

static bool compare(const char *name, const ckit_map *map)
{
    double team_s = run_team_s(map, PATROL_VEHICLES, PATROL_DURATION_S);
    double baseline_s = patrol_baseline_idleness_s(map);

    printf("%-24s %8zu %8.1f %10.1f %6.2f\n", name, ckit_map_vertex_count(map), team_s, baseline_s,
           team_s / baseline_s);
    return !isnan(team_s) && !isnan(baseline_s);
}

static bool scale(const ckit_map *map)
{
    printf("\n%8s %8s\n", "vehicles", "CPU s");
    for (size_t count = 10; count <= LARGEST_TEAM; count *= 10) {
        clock_t start = clock();

        if (isnan(run_team_s(map, count, SCALE_DURATION_S)))
            return false;
        printf("%8zu %8.2f\n", count, (double)(clock() - start) / CLOCKS_PER_SEC);
    }
    return true;
}

static bool measure(const char *folder, struct dirent **entries, int count)
{
    ckit_map *largest = NULL;
    bool is_well = true;

    printf("%-24s %8s %8s %10s %6s\n", "map", "vertices", "team s", "baseline s", "ratio");
    for (int i = 0; is_well && i < count; i++) {
        ckit_map *map = load(folder, entries[i]->d_name);

        is_well = map && compare(entries[i]->d_name, map);
        if (map && (!largest || ckit_map_vertex_count(map) > ckit_map_vertex_count(largest))) {
            ckit_map_free(largest);
            largest = map;
        } else {
            ckit_map_free(map);
        }
    }
    is_well = is_well && scale(largest);
    ckit_map_free(largest);
    return is_well;
}

int main(int argc, char **argv)
{
    struct dirent **entries = NULL;
    int count = argc == 2 ? scandir(argv[1], &entries, is_map, alphasort) : 0;
    int status = 2;

    if (count > 0)
        status = measure(argv[1], entries, count) ? 0 : 1;
    else
        fprintf(stderr, "usage: bench_patrol FOLDER, which holds .graph or .map files\n");
    for (int i = 0; i < count; i++)
        free(entries[i]);
    free(entries);
    return status;
}
