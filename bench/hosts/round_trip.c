/* Times a fresh query between two processes on loopback against a bare echo. Short rounds of the
 * two take turns, so that both meet the same noise. Where the processes run matters more than what
 * they do, so they are pinned: first to a core each, and then both to one. */
#include "echo.h"

#include <ckit/transports.h>
#include <sched.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

enum { MOST_ROUNDS = 101, TRIPS_PER_ROUND = 500, WATER = 40 };

struct host {
    ckit_mission *mission;
    ckit *kit;
    ckit_role *asker;
    const ckit_term *question;
    int asks_left;
    bool is_warm; /* every answer must now be whole */
};

static void pin(int core)
{
    cpu_set_t cores;

    CPU_ZERO(&cores);
    CPU_SET(core, &cores);
    REQUIRE(sched_setaffinity(0, sizeof cores, &cores) == 0);
}

static void write_mission(const char *scheme)
{
    FILE *file = fopen("mission.yaml", "w");
    int pid = getpid();

    REQUIRE(file);
    /* The asking host stands still during the echoes, which on a busy machine can take seconds. */
    fputs("lease: 1m\npatience: 1m\nkey: team.pem\nhosts:\n", file);
    for (int i = 0; i < 2; i++)
        fprintf(file, "  %c: %s://127.%d.%d.%d:%d\n", 'a' + i, scheme, 64 + (pid >> 16 & 63),
                pid >> 8 & 255, pid & 255, 27401 + i);
    fprintf(file, "agents: {site: {host: a, members: [R1]}, R1: {host: b, facts: {water: %d}}}\n",
            WATER);
    REQUIRE(fclose(file) == 0);
}

static struct host start_host(const char *name)
{
    const ckit_adapter *adapters[] = {ckit_hosts_adapter(), ckit_key_adapter()};
    struct host host = {
        .mission = ckit_mission_load(
            "mission.yaml",
            &(ckit_mission_options){.adapters = adapters, .adapter_count = 2, .host = name}, NULL)};

    REQUIRE(host.mission);

    ckit_network_options network = ckit_mission_network_options(host.mission);

    host.kit = ckit_loop_create(
        &(ckit_loop_options){.kit = ckit_mission_kit_options(host.mission), .host = name});
    REQUIRE(host.kit && ckit_use_network(host.kit, &network, NULL) == CKIT_OK);
    REQUIRE(ckit_mission_start(host.mission, host.kit) == CKIT_OK);
    return host;
}

static void ask(struct host *host);

static void on_answer(ckit_role *role, const ckit_answer *answer, void *context)
{
    struct host *host = context;
    bool is_right = answer->count == 1 && ckit_as_int(answer->solutions[0].facts[0].value) == WATER;

    (void)role;
    REQUIRE(is_right || !host->is_warm);
    host->is_warm = is_right;
    if (is_right && --host->asks_left == 0)
        ckit_stop(host->kit);
    else
        ask(host);
}

static void ask(struct host *host)
{
    REQUIRE(
        ckit_ask(host->asker, host->question, &(ckit_ask_options){.fresh = true}, on_answer, host));
}

static double time_queries_us(struct host *host)
{
    uint64_t began = uv_hrtime(), messages = ckit_messages_total(host->kit);

    host->asks_left = TRIPS_PER_ROUND;
    ask(host);
    REQUIRE(ckit_run(host->kit, CKIT_FOREVER) == CKIT_OK && host->asks_left == 0);
    REQUIRE(ckit_messages_total(host->kit) - messages >= TRIPS_PER_ROUND);
    return (double)(uv_hrtime() - began) / 1e3 / TRIPS_PER_ROUND;
}

static double time_echoes_us(int socket)
{
    uint64_t began = uv_hrtime();

    echo_call(socket, TRIPS_PER_ROUND);
    return (double)(uv_hrtime() - began) / 1e3 / TRIPS_PER_ROUND;
}

static int by_value(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *values, int count)
{
    qsort(values, (size_t)count, sizeof *values, by_value);
    return values[count / 2];
}

/* Starts the echo's server on this socket or, given -1, the other host. */
static pid_t start_server(int socket)
{
    pid_t child = fork();

    REQUIRE(child >= 0);
    if (child > 0)
        return child;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (socket >= 0)
        echo_serve(socket);
    else
        ckit_run(start_host("b").kit, CKIT_FOREVER);
    _exit(1);
}

static void measure(const char *scheme, int core, int server_core, int rounds)
{
    double queries[MOST_ROUNDS], echoes[MOST_ROUNDS], ratios[MOST_ROUNDS];
    int sockets[2];

    write_mission(scheme);
    echo_pair(sockets);
    pin(server_core);

    pid_t servers[] = {start_server(sockets[1]), start_server(-1)};
    struct host host = start_host("a");

    pin(core);
    host.asker =
        ckit_role_create(ckit_agent_find(host.kit, "site"), &(ckit_role_options){.name = "asker"});
    host.question = ckit_keep(ckit_parse(host.kit, "water"));
    time_queries_us(&host);
    for (int i = 0; i < rounds; i++) {
        echoes[i] = time_echoes_us(sockets[0]);
        queries[i] = time_queries_us(&host);
        ratios[i] = queries[i] / echoes[i];
    }
    printf("%-6s %-12s %8.1f %8.1f %8.2f\n", scheme, core == server_core ? "one core" : "two cores",
           median(queries, rounds), median(echoes, rounds), median(ratios, rounds));
    fflush(stdout);
    for (int i = 0; i < 2; i++) {
        kill(servers[i], SIGKILL);
        waitpid(servers[i], NULL, 0);
        close(sockets[i]);
    }
    ckit_destroy(host.kit);
    ckit_mission_free(host.mission);
}

/* The first two cores that it may use, which are the same if there is only one. */
static void find_cores(int cores[2])
{
    cpu_set_t allowed;
    int found = 0;

    REQUIRE(sched_getaffinity(0, sizeof allowed, &allowed) == 0);
    for (int core = 0; core < CPU_SETSIZE && found < 2; core++)
        if (CPU_ISSET(core, &allowed))
            cores[1] = cores[found++] = core;
}

int main(int argc, char **argv)
{
    int rounds = argc > 1 && strcmp(argv[1], "--short") == 0 ? 3 : MOST_ROUNDS, cores[2] = {0};
    char folder[] = "/tmp/ckit-bench-XXXXXX";

    find_cores(cores);
    REQUIRE(mkdtemp(folder) && chdir(folder) == 0 && ckit_keygen("team.pem", NULL) == CKIT_OK);
    printf("A round trip on loopback, in microseconds: medians of %d rounds of %d\n", rounds,
           TRIPS_PER_ROUND);
    printf("%-19s %8s %8s %8s\n", "", "query", "echo", "ratio");
    fflush(stdout);
    measure("tcp", cores[0], cores[1], rounds);
    measure("tcp", cores[0], cores[0], rounds);
    measure("tls", cores[0], cores[1], rounds);
    return unlink("team.pem") || unlink("mission.yaml") || rmdir(folder);
}
