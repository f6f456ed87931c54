/* Plays the mission of churn.h for a long time, with its story being told, and
 * fails unless memory stays flat.
 *
 * usage: bench_soak simulated DURATION   in virtual time, with faults
 *        bench_soak real DURATION        three processes on loopback, and a stream of guests */
#include "churn.h"

#include <ckit/trace.h>
#include <ckit/transports.h>
#include <inttypes.h>
#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { QUARTERS = 4, SAMPLES = 100, HOSTS = 1 + CHURN_ZONES, URL_SIZE = 64 };

/* Each quarter has thousands of parties, so this is a few bytes for each. */
enum { SLACK_BYTES = 64 << 10 };

/* By then headquarters has asked as many questions as an agent remembers. */
enum { WARM_UP_BEATS = 2000 };

#define SIMULATED_BEAT CKIT_SECONDS(60)
#define REAL_BEAT CKIT_MILLISECONDS(150)

static void require(bool holds, const char *what)
{
    if (holds)
        return;
    fprintf(stderr, "bench_soak: cannot %s\n", what);
    exit(EXIT_FAILURE);
}

static void discard(const char *line, void *context)
{
    (void)line, (void)context;
}

/* ---- Measuring ---- */

static size_t taken_by_kit;

static void *allocate(size_t size, void *context)
{
    void *block = malloc(size);

    (void)context;
    taken_by_kit += malloc_usable_size(block);
    return block;
}

static void release(void *block, void *context)
{
    (void)context;
    taken_by_kit -= malloc_usable_size(block);
    free(block);
}

static const ckit_allocator counting = {.allocate = allocate, .release = release};

/* The heap, but for what the kit has kept from a busier moment and is not using now. */
static size_t bytes_in_use(const ckit *kit)
{
    struct mallinfo2 heap = mallinfo2();

    return heap.uordblks + heap.hblkhd - taken_by_kit + ckit_memory_used(kit);
}

struct quarter {
    size_t least_bytes; /* in use: what a leak would raise */
    long peak_resident_kib;
};

static struct quarter play_quarter(ckit *kit, ckit_time start, ckit_time length)
{
    size_t least = SIZE_MAX;
    struct rusage usage;

    for (int sample = 1; sample <= SAMPLES; sample++) {
        require(ckit_run(kit, start + length / SAMPLES * sample) == CKIT_OK, "run");
        if (bytes_in_use(kit) < least)
            least = bytes_in_use(kit);
    }
    getrusage(RUSAGE_SELF, &usage);
    return (struct quarter){least, usage.ru_maxrss};
}

static void play(struct churn *churn, ckit_time length, struct quarter quarters[QUARTERS])
{
    ckit_trace_options options = {.form = CKIT_TRACE_STORY, .write = discard};
    ckit_trace *story = ckit_trace_create(churn->kit, &options);

    require(story, "start a story");
    churn_start(churn);
    for (int i = 0; i < QUARTERS; i++)
        quarters[i] = play_quarter(churn->kit, length / QUARTERS * i, length / QUARTERS);
    ckit_destroy(churn->kit);
    ckit_trace_free(story);
}

static bool has_worked(const char *name, const struct churn *churn)
{
    const struct tally *tally = &churn->tally;

    printf("%-10s %" PRIu64 " parties, %" PRIu64 " coalitions, %" PRIu64 " goals done, %" PRIu64
           " answers, %" PRIu64 " changes\n",
           name, tally->parties, tally->coalitions, tally->goals_done, tally->answers,
           tally->changes);
    return tally->parties >= churn->beats && tally->coalitions >= tally->parties / 2 &&
           tally->goals_done >= tally->parties && tally->answers >= tally->parties;
}

/* The last quarter is compared with the second. The first is for warming up. */
static bool soak(const char *name, struct churn *churn, ckit_time length)
{
    struct quarter quarters[QUARTERS];

    play(churn, length, quarters);

    bool judged = length / QUARTERS >= WARM_UP_BEATS * churn->beat;
    bool flat = quarters[QUARTERS - 1].least_bytes <= quarters[1].least_bytes + SLACK_BYTES;

    printf("%-10s KiB in use (and resident) by quarter:", name);
    for (int i = 0; i < QUARTERS; i++)
        printf(" %zu (%ld)", quarters[i].least_bytes >> 10, quarters[i].peak_resident_kib);
    puts(!judged ? ": too short to tell" : flat ? ": flat" : ": GROWING");
    return (!churn->chief || has_worked(name, churn)) && (flat || !judged);
}

/* ---- Simulated ---- */

/* Now and then a zone is out of contact for long enough to be given up. */
static void toggle_link(ckit *kit, void *context)
{
    bool *is_cut = context;

    *is_cut = !*is_cut;
    (*is_cut ? ckit_sim_cut : ckit_sim_heal)(kit, churn_hosts[0], churn_hosts[1]);
    ckit_after(kit, (*is_cut ? 2 : 37) * SIMULATED_BEAT, NULL, toggle_link, context);
}

static bool soak_simulated(ckit_time length)
{
    static struct churn churn = {.beat = SIMULATED_BEAT, .roaming = true};
    static bool is_cut;

    churn.kit = ckit_sim_create(
        &(ckit_sim_options){.kit = {.allocator = &counting, .lease = SIMULATED_BEAT / 2}});
    require(churn.kit, "make a simulator");
    ckit_sim_set_quality(churn.kit, NULL, NULL, &(ckit_link_quality){.loss = 0.01, .repeat = 0.01});
    ckit_after(churn.kit, 10 * SIMULATED_BEAT, NULL, toggle_link, &is_cut);
    return soak("simulated", &churn, length);
}

/* ---- Real ---- */

/* The first process's id picks a loopback address, so that two runs do not meet. */
static ckit *start_host(const char *name, pid_t first)
{
    ckit_options settings = {
        .allocator = &counting, .lease = CKIT_SECONDS(1), .gone_after = CKIT_SECONDS(2)};
    ckit *kit = ckit_loop_create(&(ckit_loop_options){.kit = settings, .host = name});
    char urls[HOSTS][URL_SIZE];
    ckit_host hosts[HOSTS];

    for (int i = 0; i < HOSTS; i++) {
        snprintf(urls[i], URL_SIZE, "tcp://127.%d.%d.%d:%d", 64 + (first >> 16 & 63),
                 first >> 8 & 255, first & 255, 27421 + i);
        hosts[i] = (ckit_host){churn_hosts[i], urls[i]};
    }

    ckit_network_options options = {.host = name, .hosts = hosts, .host_count = HOSTS};

    require(kit && ckit_use_network(kit, &options, NULL) == CKIT_OK, "start a host");
    return kit;
}

/* Each guest is a new host, which vanishes in the middle of its work. */
static bool pay_visits(ckit_time length, pid_t first)
{
    const ckit_time stay = (PARTY_BEATS + 2) * REAL_BEAT;

    for (int64_t visit = 0; visit < length / stay; visit++) {
        char name[NAME_SIZE];

        snprintf(name, sizeof name, "guest%05" PRId64, visit);

        struct churn churn = {.kit = start_host(name, first), .beat = REAL_BEAT, .guest = name};

        churn_start(&churn);
        require(ckit_run(churn.kit, stay) == CKIT_OK, "visit");
        ckit_destroy(churn.kit);
    }
    return true;
}

static bool soak_host(const char *name, ckit_time length, pid_t first)
{
    static struct churn churn = {.beat = REAL_BEAT};

    churn.kit = start_host(name, first);
    return soak(name, &churn, length);
}

static bool soak_real(ckit_time length)
{
    pid_t first = getpid();
    int status;

    for (int i = 1; i <= HOSTS; i++) {
        pid_t child = fork();

        require(child >= 0, "fork");
        if (child > 0)
            continue;
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        exit(!(i < HOSTS ? soak_host(churn_hosts[i], length, first) : pay_visits(length, first)));
    }

    bool passed = soak_host(churn_hosts[0], length, first);

    while (wait(&status) > 0)
        passed &= status == 0;
    return passed;
}

int main(int argc, char **argv)
{
    ckit_time length;

    if (argc == 3 && ckit_parse_duration(argv[2], &length)) {
        if (strcmp(argv[1], "simulated") == 0)
            return !soak_simulated(length);
        if (strcmp(argv[1], "real") == 0)
            return !soak_real(length);
    }
    fputs("usage: bench_soak simulated|real DURATION\n", stderr);
    return 2;
}
