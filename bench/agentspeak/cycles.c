/* Reasoning cycles a second, and the cost of matching a belief among many. Each program prints when
 * its loop begins and ends, and the processor time between the two is what counts. A tenth
 * as many rounds go before, to leave the setting up behind. */
#include <ckit/agentspeak.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define UNRELATED 100000

/* Each round of a loop is `cycles` reasoning cycles, as a lone intention takes one step in each. */
static const struct workload {
    const char *name, *unrelated, *loop;
    int cycles;
} workloads[] = {
    {"Counting in a goal's argument", NULL, "+!loop(N) : N > 0 <- !loop(N - 1).", 1},
    {"Counting in a belief", NULL, "+!loop(N) : N > 0 & count(C) <- -+count(C + 1); !loop(N - 1).",
     2},
#define MATCHING "+!loop(N) : N > 0 & at(rover, _) <- !loop(N - 1)."
    {"Matching at(rover, _), alone", NULL, MATCHING, 1},
    {"  among 100,000 with another name", "seen(I, dock)", MATCHING, 1},
    {"  among 100,000 with the same name", "at(I, dock)", MATCHING, 1},
};

struct stopwatch {
    double marks[2];
    int count;
};

static void mark(const ckit_event *event, void *context)
{
    struct stopwatch *stopwatch = context;
    if (strcmp(event->name, "print") != 0 || stopwatch->count == 2) {
        fprintf(stderr, "unexpected: %s\n", ckit_name(event->term));
        exit(EXIT_FAILURE);
    }
    stopwatch->marks[stopwatch->count++] = (double)clock() / CLOCKS_PER_SEC;
}

static double seconds_for(const struct workload *workload, int rounds)
{
    char text[512];
    snprintf(text, sizeof text,
             "count(0). at(rover, dock). !main."
             " +!main <- for (.range(I, 1, %d)) { +%s }; !loop(%d); .print(begin); !loop(%d); "
             ".print(end)."
             " %s +!loop(0).",
             workload->unrelated ? UNRELATED : 0,
             workload->unrelated ? workload->unrelated : "none", rounds / 10, rounds,
             workload->loop);
    struct stopwatch stopwatch = {0};
    ckit_agentspeak_program *program =
        ckit_agentspeak_load(NULL, &(ckit_agentspeak_load_options){.text = text}, NULL);
    ckit *kit = ckit_sim_create(NULL);
    if (kit && ckit_agentspeak_create(ckit_agent_create(kit, "counter", NULL), program, NULL)) {
        ckit_observe(kit, CKIT_EVENT_BIT(CKIT_EVENT_NOTE), mark, &stopwatch);
        ckit_run(kit, CKIT_FOREVER);
    }
    ckit_destroy(kit);
    ckit_agentspeak_free(program);
    if (stopwatch.count != 2) {
        fprintf(stderr, "%s: the program did not finish\n", workload->name);
        exit(EXIT_FAILURE);
    }
    return stopwatch.marks[1] - stopwatch.marks[0];
}

int main(int argc, char **argv)
{
    bool is_short = argc == 2 && strcmp(argv[1], "--short") == 0;
    if (argc > 1 && !is_short) {
        fprintf(stderr, "Usage: bench_agentspeak [--short]\n");
        return 2;
    }
    int rounds = is_short ? 50000 : 1000000, runs = is_short ? 1 : 3;
    printf("AgentSpeak: %d rounds, the best of %d, in processor time\n", rounds, runs);
    printf("%-38s %16s %12s\n", "", "cycles a second", "ns a round");
    for (size_t i = 0; i < sizeof workloads / sizeof *workloads; i++) {
        double best = seconds_for(&workloads[i], rounds);
        for (int run = 1; run < runs; run++) {
            double seconds = seconds_for(&workloads[i], rounds);
            best = seconds < best ? seconds : best;
        }
        printf("%-38s %16.0f %12.0f\n", workloads[i].name, rounds * workloads[i].cycles / best,
               best / rounds * 1e9);
    }
    return 0;
}
