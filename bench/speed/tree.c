/* The peers' workloads T and E, on the kit's libuv loop and through its public API.
 *
 * T is a fresh summed query. In E a leaf tells a fact, the root's watcher acts on it, each level
 * chooses a member, another leaf does the action, and its report comes back to the root.
 *
 * usage: bench_tree T|E LEAVES [fact|offer]. A leaf has the peers' four facts, unless the last word
 * gives it one fact, or one fact and an offer.
 */
#include "peers/bench.h"

#include <ckit/ckit.h>
#include <string.h>

static struct {
    ckit *kit;
    ckit_role *root, **leaves;
    long leaf_count, fact_count;
    const char *leaf_has;
    const ckit_term *key;
    int round;
    int64_t began, acted, spent;
    int64_t samples[E_ROUNDS], action_samples[E_ROUNDS];
    const ckit_role *teller;
} bench;

/* ---- The tree ---- */

static void on_instruct(ckit_role *role, const ckit_instruction *instruction, void *context)
{
    (void)context;
    bench.acted = now_ns();
    CHECK(role != bench.teller && ckit_as_int(ckit_arg(instruction->task, 0)) == bench.round);
    CHECK(ckit_finish(role, instruction->id, CKIT_DONE, NULL, NULL) == CKIT_OK);
}

static void equip(ckit_agent *agent, long index, bool acts)
{
    static const ckit_role_table table = {.size = sizeof table, .instruct = on_instruct};
    static const char *const names[] = {"battery", "altitude", "position", "state"};
    const int64_t values[] = {index % 100, 0, index, 1};
    ckit_role *role = ckit_role_create(agent, &(ckit_role_options){.table = &table});

    CHECK(role);
    for (long i = 0; i < bench.fact_count; i++)
        CHECK(ckit_tell(role, ckit_string(bench.kit, names[i]), ckit_int(bench.kit, values[i])) ==
              CKIT_OK);
    if (acts)
        CHECK(ckit_offer(role, ckit_string(bench.kit, "respond"), NULL) == CKIT_OK);
    if (bench.leaves)
        bench.leaves[index] = role;
}

/* Makes the agent that covers the leaves from `first` to `first + span - 1`. */
static ckit_agent *grow(ckit_agent *group, long first, long span, bool acts)
{
    char name[48];

    snprintf(name, sizeof name, "%ld.%06ld", span, first);

    ckit_agent *agent = ckit_agent_create(bench.kit, name, NULL);
    CHECK(agent && (!group || ckit_add_member(group, agent) == CKIT_OK));
    if (span == 1)
        equip(agent, first, acts);
    for (long i = 0; span > 1 && i < FANOUT; i++)
        grow(agent, first + i * (span / FANOUT), span / FANOUT, acts);
    return agent;
}

/* ---- T ---- */

static void on_sum(ckit_role *role, const ckit_answer *answer, void *context);

static void ask(void)
{
    ckit_ask_options options = {.fresh = true, .timeout = CKIT_SECONDS(60)};

    bench.began = now_ns();
    CHECK(ckit_ask(bench.root, bench.key, &options, on_sum, NULL));
}

static void on_sum(ckit_role *role, const ckit_answer *answer, void *context)
{
    (void)role;
    (void)context;
    if (bench.round >= 0)
        bench.spent += bench.samples[bench.round] = now_ns() - bench.began;
    CHECK(!answer->missing && answer->count == 1 &&
          ckit_as_int(answer->solutions[0].facts[0].value) == expected_sum(bench.leaf_count));
    if (++bench.round < T_MIN || (bench.round < T_MAX && bench.spent < BUDGET_NS))
        ask();
}

/* ---- E ---- */

/* The choice falls on the first leaf, so the others take turns to tell. */
static void tell(void)
{
    ckit_role *leaf = bench.leaves[1 + (bench.round + E_WARMUP) * 37L % (bench.leaf_count - 1)];

    bench.teller = leaf;
    bench.began = now_ns();
    CHECK(ckit_tell(leaf, bench.key, ckit_int(bench.kit, bench.round)) == CKIT_OK);
}

static void on_report(ckit_role *role, const ckit_report *report, void *context)
{
    (void)role;
    (void)context;
    if (bench.round >= 0) {
        bench.samples[bench.round] = now_ns() - bench.began;
        bench.action_samples[bench.round] = bench.acted - bench.began;
    }
    CHECK(report->outcome == CKIT_DONE);
    if (++bench.round < E_ROUNDS)
        tell();
}

static void on_change(ckit_role *role, const ckit_answer *answer, void *context)
{
    (void)context;
    if (bench.teller)
        CHECK(ckit_act(role,
                       ckit_compound(bench.kit, "respond", 1, &answer->solutions[0].facts[0].value),
                       NULL, on_report, NULL));
}

/* ---- Both ---- */

/* Returns the messages of one round. */
static double play(void (*begin_round)(void), int warm_up)
{
    CHECK(ckit_run(bench.kit, CKIT_FOREVER) == CKIT_OK);

    uint64_t before = ckit_messages_total(bench.kit);
    bench.round = -warm_up;
    begin_round();
    CHECK(ckit_run(bench.kit, CKIT_FOREVER) == CKIT_OK && bench.round > 0);
    return (double)(ckit_messages_total(bench.kit) - before) / (bench.round + warm_up);
}

static void report_query(long base, long built, double messages)
{
    long nodes = node_count(bench.leaf_count);

    printf("{\"peer\":\"ckit\",\"workload\":\"T\",\"leaves\":%ld,\"leaf_has\":\"%s\","
           "\"msgs_per_query\":%.0f,\"ns_per_msg\":%.1f,\"rss_per_node_built\":%ld,"
           "\"rss_per_node\":%ld}\n",
           bench.leaf_count, bench.leaf_has, messages,
           percentile(bench.samples, (size_t)bench.round, 50) / messages, (built - base) / nodes,
           (resident_bytes() - base) / nodes);
}

static void report_event(double messages)
{
    printf("{\"peer\":\"ckit\",\"workload\":\"E\",\"leaves\":%ld,\"msgs_per_round\":%.1f,"
           "\"median_us\":%.3f,\"to_action_us\":%.3f}\n",
           bench.leaf_count, messages, percentile(bench.samples, E_ROUNDS, 50) / 1e3,
           percentile(bench.action_samples, E_ROUNDS, 50) / 1e3);
}

int main(int argc, char **argv)
{
    CHECK(argc >= 3);

    bool events = strcmp(argv[1], "E") == 0;
    bench.leaf_count = strtol(argv[2], NULL, 10);
    bench.leaf_has = argc > 3 ? argv[3] : "";
    bench.fact_count = argc > 3 ? 1 : 4;
    bench.leaves = events ? calloc((size_t)bench.leaf_count, sizeof(ckit_role *)) : NULL;
    memset(bench.samples, 1, sizeof bench.samples);

    long base = resident_bytes();
    bench.kit = ckit_loop_create(NULL);
    CHECK(bench.kit &&
          (events || ckit_set_merge(bench.kit, "battery", CKIT_MERGE_SUM, NULL, NULL) == CKIT_OK));
    bench.key = ckit_keep(ckit_string(bench.kit, "battery"));
    bench.root = ckit_role_create(
        grow(NULL, 0, bench.leaf_count, events || strcmp(bench.leaf_has, "offer") == 0), NULL);

    long built = resident_bytes();
    if (events) {
        CHECK(ckit_watch(bench.root, bench.key, NULL, on_change, NULL));
        report_event(play(tell, E_WARMUP));
    } else {
        report_query(base, built, play(ask, T_WARMUP));
    }
    ckit_destroy(bench.kit);
    free(bench.leaves);
    return 0;
}
