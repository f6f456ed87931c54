/* The peers' workload N, one way: 64-byte letters between two hosts on loopback, in bursts that are
 * each closed by a request whose reply says how many have arrived.
 *
 * usage: bench_net */
#include "peers/bench.h"

#include <ckit/transports.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>

enum { BURST = 100000, MOST_BURSTS = 1000 };

/* With a number beside it, this is as long as the peers' message. */
static const char padding[] = "These are fifty-six bytes, which fill a letter up to 64.";
_Static_assert(sizeof(int64_t) + sizeof padding - 1 == 64, "the peers send 64 bytes");

static struct {
    ckit *kit;
    ckit_role *role;
    const ckit_term *padding;
    int64_t sent, received, wanted;
    int64_t began, spent, samples[MOST_BURSTS];
    int bursts;
} host;

static bool on_letter(ckit_role *role, const char *from, const ckit_term *content, void *context)
{
    (void)context;
    if (ckit_kind_of(content) == CKIT_LIST)
        CHECK(ckit_as_int(ckit_arg(content, 0)) == host.received++);
    else
        CHECK(ckit_send(role, from, ckit_int(host.kit, host.received)) == CKIT_OK);
    return true;
}

static bool send_next(void)
{
    const ckit_term *parts[] = {ckit_int(host.kit, host.sent), host.padding};

    return ckit_send(host.role, "sink",
                     host.sent < host.wanted ? ckit_list(host.kit, 2, parts) : parts[0]) == CKIT_OK;
}

/* It stops now and then for the kit to send, and whenever the queue is full. */
static void pour(ckit *kit, void *context)
{
    for (int i = 0; i < 1000 && send_next(); i++)
        if (host.sent++ == host.wanted) {
            host.sent = host.wanted;
            return;
        }
    CHECK(ckit_after(kit, 0, NULL, pour, context));
}

static void begin_burst(void)
{
    host.began = now_ns();
    host.wanted += BURST;
    pour(host.kit, NULL);
}

static bool on_count(ckit_role *role, const char *from, const ckit_term *content, void *context)
{
    (void)role;
    (void)from;
    (void)context;
    CHECK(ckit_as_int(content) == host.wanted);
    if (host.bursts >= 0)
        host.spent += host.samples[host.bursts] = now_ns() - host.began;
    if (++host.bursts < MOST_BURSTS && host.spent < BUDGET_NS / 2)
        begin_burst();
    else
        ckit_stop(host.kit);
    return true;
}

static void start_host(const char *name, pid_t parent, const ckit_role_table *table)
{
    char urls[2][64];
    const ckit_host hosts[] = {{"source", urls[0]}, {"sink", urls[1]}};

    host.kit = ckit_loop_create(&(ckit_loop_options){.host = name});
    CHECK(host.kit);
    for (int i = 0; i < 2; i++) {
        snprintf(urls[i], sizeof urls[i], "tcp://127.%d.%d.%d:%d", 64 + (parent >> 16 & 63),
                 parent >> 8 & 255, parent & 255, 27411 + i);
        CHECK(ckit_agent_create(host.kit, hosts[i].name,
                                &(ckit_agent_options){.host = hosts[i].name}));
    }
    CHECK(ckit_use_network(host.kit,
                           &(ckit_network_options){.host = name, .hosts = hosts, .host_count = 2},
                           NULL) == CKIT_OK);
    host.role =
        ckit_role_create(ckit_agent_find(host.kit, name), &(ckit_role_options){.table = table});
    host.padding = ckit_keep(ckit_string(host.kit, padding));
    CHECK(host.role && host.padding);
}

int main(void)
{
    static const ckit_role_table sink = {.size = sizeof sink, .message = on_letter};
    static const ckit_role_table source = {.size = sizeof source, .message = on_count};
    pid_t parent = getpid(), child = fork();

    CHECK(child >= 0);
    alarm(60);
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        start_host("sink", parent, &sink);
        return ckit_run(host.kit, CKIT_FOREVER);
    }
    start_host("source", parent, &source);
    host.bursts = -1;
    begin_burst();
    CHECK(ckit_run(host.kit, CKIT_FOREVER) == CKIT_OK && host.bursts > 0);
    printf("{\"peer\":\"ckit\",\"workload\":\"N\",\"msgs_per_s\":%.0f}\n",
           BURST * 1e9 / percentile(host.samples, (size_t)host.bursts, 50));
    kill(child, SIGTERM);
    waitpid(child, NULL, 0);
    ckit_destroy(host.kit);
    return 0;
}
