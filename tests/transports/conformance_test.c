/* What kits can do over any transport. To try another, add a function like those below to the list
 * in BY_EVERY_TRANSPORT. */
#include "site.h"
#include "transport.h"

enum { BASE, ROVER, HOST_COUNT, MANY = 3000 };

static const char *const names[] = {"base", "rover"};

/* ---- The transports ---- */

static void attach_network(ckit *kit, int host, const char *scheme)
{
    const ckit_host hosts[] = {{names[0], url_of(scheme, 0)}, {names[1], url_of(scheme, 1)}};
    ckit_network_options options = {.host = names[host],
                                    .hosts = hosts,
                                    .host_count = HOST_COUNT,
                                    .guard.key.file = "team.pem"};
    ckit_error error;

    cr_assert_eq(ckit_use_network(kit, &options, &error), CKIT_OK, "%s", error.message);
}

static void by_tcp(ckit *kit, int host)
{
    attach_network(kit, host, "tcp");
}

static void by_tls(ckit *kit, int host)
{
    attach_network(kit, host, "tls");
}

static void by_unix(ckit *kit, int host)
{
    attach_network(kit, host, "unix");
}

static void by_nats(ckit *kit, int host)
{
    static bool has_broker;

    if (!has_broker)
        broker_start("");
    has_broker = true;
    attach_network(kit, host, "nats");
}

static void by_udp(ckit *kit, int host)
{
    static const struct udp_host hosts[] = {
        {"base", site.address, FIRST_PORT}, {"rover", site.address, FIRST_PORT + 1}, {0}};

    cr_assert(udp_attach(kit, &hosts[host], hosts));
}

static void (*attach)(ckit *kit, int host);

#define BY(name, transport)               \
    Test(conformance, name##_##transport) \
    {                                     \
        attach = transport;               \
        name();                           \
    }
#define BY_EVERY_TRANSPORT(name) \
    static void name(void);      \
    BY(name, by_tcp)             \
    BY(name, by_tls) BY(name, by_unix) BY(name, by_nats) BY(name, by_udp) static void name(void)

/* ---- The agent `site` on one host, and its member R1 on the other ---- */

static ckit *kits[HOST_COUNT];
static ckit_role *roles[HOST_COUNT];
static struct {
    int64_t water, messages;
    size_t facts, instructions, outcomes[CKIT_LOST + 1];
} seen;

static void on_instruction(ckit_role *role, const ckit_instruction *instruction, void *context)
{
    (void)context;
    seen.instructions++;
    if (strcmp(ckit_name(instruction->task), "guard") != 0)
        ckit_finish(role, instruction->id, CKIT_DONE, NULL, NULL);
}

static bool on_message(ckit_role *role, const char *from, const ckit_term *content, void *context)
{
    (void)role, (void)from, (void)context;
    cr_assert_eq(ckit_as_int(content), seen.messages++);
    return true;
}

static void on_water(ckit_role *role, const ckit_answer *answer, void *context)
{
    (void)role, (void)context;
    if (answer->count > 0)
        seen.water = ckit_as_int(answer->solutions[0].facts[0].value);
}

static void on_answer(ckit_role *role, const ckit_answer *answer, void *context)
{
    (void)role, (void)context;
    cr_assert_eq(answer->count, MANY);
    seen.facts = answer->count;
}

static void on_report(ckit_role *role, const ckit_report *report, void *context)
{
    (void)role, (void)context;
    seen.outcomes[report->outcome]++;
}

/* The rover has this much water, and the base watches it. */
static void start(int host, int water)
{
    static const ckit_role_table table = {
        .size = sizeof table, .instruct = on_instruction, .message = on_message};
    ckit *kit = kits[host] = ckit_loop_create(
        &(ckit_loop_options){.kit = {.patience = CKIT_SECONDS(60), .lease = CKIT_SECONDS(2)},
                             .loop = &site.loop,
                             .host = names[host]});
    ckit_agent *agents[] = {
        ckit_agent_create(kit, "site", &(ckit_agent_options){.host = names[BASE]}),
        ckit_agent_create(kit, "R1", &(ckit_agent_options){.host = names[ROVER]})};
    const ckit_offer_options quick = {.stop_limit = CKIT_MILLISECONDS(1)};

    attach(kit, host);
    ckit_add_member(agents[BASE], agents[ROVER]);
    roles[host] = ckit_role_create(agents[host], &(ckit_role_options){.table = &table});
    if (host == BASE) {
        ckit_watch(roles[BASE], ckit_parse(kit, "water"), NULL, on_water, NULL);
        return;
    }
    ckit_tell(roles[ROVER], ckit_parse(kit, "water"), ckit_int(kit, water));
    ckit_offer(roles[ROVER], ckit_parse(kit, "dig"), &quick);
    ckit_offer(roles[ROVER], ckit_parse(kit, "guard"), &quick);
}

static void stop(int host)
{
    ckit_destroy(kits[host]);
    kits[host] = NULL;
    uv_run(&site.loop, UV_RUN_NOWAIT);
}

/* The first has tried to reach the second before that starts. */
static void start_in_order(int first, int second)
{
    start(first, 40);
    AWAIT(ckit_now(kits[first]) > CKIT_MILLISECONDS(10));
    start(second, 40);
    AWAIT(seen.water == 40);
}

static void end(void)
{
    stop(BASE);
    stop(ROVER);
    site_end();
}

TestSuite(conformance, .init = site_begin, .fini = end, .timeout = 60);

/* ---- The cases ---- */

BY_EVERY_TRANSPORT(a_large_answer_arrives_whole)
{
    start_in_order(BASE, ROVER);
    for (int i = 0; i < MANY; i++) {
        const ckit_term *number = ckit_int(kits[ROVER], i);

        ckit_tell(roles[ROVER], ckit_compound(kits[ROVER], "a_sample_of_soil", 1, &number), number);
    }
    ckit_ask(roles[BASE], ckit_parse(kits[BASE], "a_sample_of_soil(?n)"), NULL, on_answer, NULL);
    AWAIT(seen.facts == MANY);
}

BY_EVERY_TRANSPORT(messages_and_work_arrive_once_and_in_order)
{
    start_in_order(ROVER, BASE);
    for (int i = 0; i < MANY; i++)
        cr_assert_eq(ckit_send(roles[BASE], "R1", ckit_int(kits[BASE], i)), CKIT_OK);
    for (int i = 0; i < 50; i++)
        cr_assert(ckit_act(roles[BASE], ckit_parse(kits[BASE], "dig"), NULL, on_report, NULL));
    AWAIT(seen.outcomes[CKIT_DONE] == 50);
    cr_assert_eq(seen.messages, MANY);
    cr_assert_eq(seen.instructions, 50);
}

BY_EVERY_TRANSPORT(either_host_may_restart)
{
    start_in_order(BASE, ROVER);
    stop(BASE);
    seen.water = 0;
    start(BASE, 0);
    AWAIT(seen.water == 40);
    ckit_act(roles[BASE], ckit_parse(kits[BASE], "guard"), &(ckit_act_options){.once = true},
             on_report, NULL);
    AWAIT(seen.instructions == 1);
    stop(ROVER);
    start(ROVER, 15);
    AWAIT(seen.water == 15 && seen.outcomes[CKIT_LOST] == 1);
    cr_assert_eq(seen.instructions, 1);
}
