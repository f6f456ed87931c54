/* Measures how time and memory grow with the size of a mission. Each run is a process of its own
 * that loads the file, simulates it to the end, frees everything, and checks the result. */
#include "missions.h"

#include <ckit/actions.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { STEPS = 3, REPEATS = 3 };

/* Each is run at `largest`, a tenth of it and a hundredth. */
static const struct series {
    const char *name;
    mission_writer *write;
    int largest;
} all_series[] = {
    {"individuals", write_agents, 100000},
    {"facts", write_facts, 100000},
    {"waiting goals", write_waiting_goals, 100000},
    {"members in one team", write_team, 10000},
    {"members with a goal each", write_busy_group, 10000},
    {"levels in a chain", write_chain, 1000},
    {"goals, selective offers", write_selective_goals, 100000},
    {"escalated goals", write_escalated_goals, 100000},
    {"goals with an until", write_until, 100000},
    {"cancels, many slots", write_cancels, 100000},
    {"members that leave", write_leavers, 10000},
    {"values in a vote", write_votes, 10000},
    {"offers of one role", write_distinct_offers, 1000},
};

struct measurement {
    struct result result;
    double seconds;
    long peak_kilobytes;
    uint64_t messages;
};

static void tally(const ckit_event *event, void *context)
{
    struct result *result = context;

    if (event->kind == CKIT_EVENT_ACTION)
        result->actions++;
    if (event->kind == CKIT_EVENT_ENDED && event->flags & CKIT_FLAG_OWNED &&
        event->outcome == CKIT_DONE)
        result->done++;
    if (event->kind != CKIT_EVENT_ANSWER || event->answer->missing)
        return;
    for (size_t i = 0; i < event->answer->count; i++) {
        result->facts++;
        result->sum += ckit_as_int(event->answer->solutions[i].facts[0].value);
    }
}

static void print_mistake(const ckit_diagnostic *diagnostic, void *context)
{
    (void)context;
    fprintf(stderr, "line %" PRIu32 ": %s\n", diagnostic->line, diagnostic->message);
}

static bool simulate(const char *path, struct measurement *measurement)
{
    const uint64_t kinds = CKIT_EVENT_BIT(CKIT_EVENT_ACTION) | CKIT_EVENT_BIT(CKIT_EVENT_ENDED) |
                           CKIT_EVENT_BIT(CKIT_EVENT_ANSWER);
    const ckit_adapter *actions = ckit_actions_adapter();
    ckit_mission_options options = {
        .adapters = &actions, .adapter_count = 1, .report = print_mistake};
    ckit_mission *mission = ckit_mission_load(path, &options, NULL);

    if (!mission)
        return false;

    ckit *kit = ckit_sim_create(&(ckit_sim_options){.kit = ckit_mission_kit_options(mission)});
    bool ran = kit && ckit_observe(kit, kinds, tally, &measurement->result) == CKIT_OK &&
               ckit_mission_start(mission, kit) == CKIT_OK &&
               ckit_run(kit, CKIT_FOREVER) == CKIT_OK;

    if (ran)
        measurement->messages = ckit_messages_total(kit);
    ckit_destroy(kit);
    ckit_mission_free(mission);
    return ran;
}

static double wall_seconds(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static _Noreturn void measure_and_exit(const char *path, int parent)
{
    struct measurement measurement = {0};
    struct rusage usage;
    double start = wall_seconds();

    if (!simulate(path, &measurement))
        _exit(EXIT_FAILURE);
    measurement.seconds = wall_seconds() - start;
    getrusage(RUSAGE_SELF, &usage);
    measurement.peak_kilobytes = usage.ru_maxrss;
    _exit(write(parent, &measurement, sizeof measurement) < 0 ? EXIT_FAILURE : EXIT_SUCCESS);
}

static bool measure(const char *path, struct measurement *measurement)
{
    int ends[2];

    if (pipe(ends) != 0)
        return false;

    pid_t child = fork();

    if (child == 0)
        measure_and_exit(path, ends[1]);
    close(ends[1]);

    bool measured = read(ends[0], measurement, sizeof *measurement) == sizeof *measurement;

    close(ends[0]);
    return child > 0 && waitpid(child, NULL, 0) == child && measured;
}

static void print_result(const char *label, const struct result *result)
{
    fprintf(stderr,
            "%s: %" PRId64 " facts, sum %" PRId64 ", %" PRId64 " actions, %" PRId64 " done\n",
            label, result->facts, result->sum, result->actions, result->done);
}

static bool is_right(const struct result *got, const struct result *right)
{
    if (memcmp(got, right, sizeof *got) == 0)
        return true;
    print_result("got", got);
    print_result("expected", right);
    return false;
}

static bool measure_fastest(const struct series *series, int size, int repeats,
                            struct measurement *fastest)
{
    char path[] = "/tmp/ckit-scale-XXXXXX";
    int descriptor = mkstemp(path);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "w");

    if (!file)
        return false;

    struct result right = series->write(file, size);
    bool good = fclose(file) == 0;

    for (int i = 0; good && i < repeats; i++) {
        struct measurement measurement;

        good = measure(path, &measurement) && is_right(&measurement.result, &right);
        if (good && (i == 0 || measurement.seconds < fastest->seconds))
            *fastest = measurement;
    }
    unlink(path);
    return good;
}

static bool run_series(const struct series *series, int steps, int repeats)
{
    double seconds_before = 0;

    for (int step = 0, size = series->largest / 100; step < steps; step++, size *= 10) {
        struct measurement fastest = {0};

        if (!measure_fastest(series, size, repeats, &fastest)) {
            fprintf(stderr, "the mission with %d %s failed\n", size, series->name);
            return false;
        }
        printf("%7d %-26s %9.4f %9.1f %10" PRIu64, size, series->name, fastest.seconds,
               (double)fastest.peak_kilobytes * 1024 / 1e6, fastest.messages);
        if (step > 0)
            printf(" %7.1fx", fastest.seconds / seconds_before);
        putchar('\n');
        fflush(stdout);
        seconds_before = fastest.seconds;
    }
    return true;
}

int main(int argc, char **argv)
{
    bool is_short = argc == 2 && strcmp(argv[1], "--short") == 0, good = true;

    if (argc > 1 && !is_short) {
        fputs("Usage: bench_scale [--short]\n", stderr);
        return 2;
    }

    int steps = is_short ? STEPS - 1 : STEPS, repeats = is_short ? 1 : REPEATS;

    printf("Loading and simulating a mission; the best of %d\n", repeats);
    printf("%34s %9s %9s %10s %8s\n", "", "seconds", "peak MB", "messages", "growth");
    for (size_t i = 0; i < sizeof all_series / sizeof *all_series; i++)
        good &= run_series(&all_series[i], steps, repeats);
    return good ? EXIT_SUCCESS : EXIT_FAILURE;
}
