/* What a network promises of packets, by every scheme. */
#include "intruder.h"
#include "node.h"

#include <stdio.h>
#include <stdlib.h>

TestSuite(packets, .init = site_begin, .fini = nodes_end, .timeout = 60);

static void use(const char *scheme)
{
    nodes_use(scheme);
    if (strcmp(scheme, "nats") == 0)
        broker_start("");
}

#define BY_SCHEME(name, scheme)       \
    Test(packets, name##_by_##scheme) \
    {                                 \
        use(#scheme);                 \
        name();                       \
    }
#define BY_EVERY_SCHEME(name) \
    static void name(void);   \
    BY_SCHEME(name, tcp)      \
    BY_SCHEME(name, tls) BY_SCHEME(name, unix) BY_SCHEME(name, nats) static void name(void)

static void connect_a_and_b(void)
{
    node_open(&a);
    node_open(&b);
    get_through(&a, &b, "hello");
    get_through(&b, &a, "hello");
    say(&a, "b", "last");
    AWAIT(strstr(b.last, "last"));
}

BY_EVERY_SCHEME(every_size_arrives_whole)
{
    static const size_t sizes[] = {2, 3, 1200, 16379, 16380, 16381, 16384, 65535, 65536};
    static char packet[CKIT_MAX_PACKET + 1] = "a:";

    connect_a_and_b();
    for (size_t i = 2; i < sizeof packet; i++)
        packet[i] = (char)(i * 7 % 251);
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        size_t before = b.packets;

        ckit_network_send(a.network, "b", packet, 0);
        ckit_network_send(a.network, "b", packet, sizeof packet);
        ckit_network_send(a.network, "b", packet, sizes[i]);
        AWAIT(b.packets > before);
        cr_assert_eq(b.last_size, sizes[i]);
        cr_assert_arr_eq(b.last, packet, sizes[i]);
    }
}

static long next_number;

static void expect_next_number(struct node *node)
{
    cr_assert_eq(strtol(node->last + strlen("a:"), NULL, 10), next_number++);
}

BY_EVERY_SCHEME(a_burst_arrives_in_order)
{
    connect_a_and_b();
    b.on_packet = expect_next_number;
    for (int i = 0; i < 2000; i++)
        say(&a, "b", text("%d", i));
    AWAIT(next_number == 2000);
}

BY_EVERY_SCHEME(a_packet_reaches_only_its_host)
{
    connect_a_and_b();
    node_open(&c);

    size_t before = b.packets;

    say(&a, "nobody", "lost");
    say(&a, "*", "lost");
    get_through(&a, &c, "for c");
    say(&a, "b", "for b");
    AWAIT(strstr(b.last, "for b"));
    cr_assert_eq(b.packets, before + 1);
}

BY_EVERY_SCHEME(a_restarted_host_is_reached_again)
{
    connect_a_and_b();
    node_close(&b);
    say(&a, "b", "lost");
    uv_run(&site.loop, UV_RUN_ONCE);
    node_open(&b);
    get_through(&a, &b, "again");
    get_through(&b, &a, "again");
}

static void answer(struct node *node)
{
    say(node, node->sender, "welcome");
}

BY_EVERY_SCHEME(a_visitor_is_answered)
{
    connect_a_and_b();
    a.on_packet = answer;
    node_open(&visitor);
    say(&visitor, "a", "once");
    AWAIT(strstr(visitor.last, "a:welcome"));
}

BY_EVERY_SCHEME(deliver_may_close_the_network)
{
    connect_a_and_b();

    size_t before = b.packets;

    b.on_packet = node_close;
    for (int i = 0; i < 5; i++)
        say(&a, "b", "stop");
    AWAIT(!b.network);
    uv_run(&site.loop, UV_RUN_ONCE);
    cr_assert_eq(b.packets, before + 1);
}

BY_EVERY_SCHEME(the_last_packet_before_closing_arrives)
{
    connect_a_and_b();
    say(&a, "b", "goodbye");
    node_close(&a);
    AWAIT(strstr(b.last, "goodbye"));
}

/* The loop does not run, so b reads nothing. */
BY_EVERY_SCHEME(a_stalled_reader_costs_bounded_memory)
{
    static char packet[CKIT_MAX_PACKET] = "a:";

    connect_a_and_b();

    size_t before = memory_in_use();

    for (int i = 0; i < 2000; i++)
        ckit_network_send(a.network, "b", packet, sizeof packet);
    cr_assert_lt(memory_in_use(), before + (12 << 20));
    get_through(&a, &b, "after");
}

Test(packets, an_outage_is_logged_once_with_its_end)
{
    use("tcp");
    node_open(&a);
    say_until_logged(&a, "b", a.log, "cannot reach");
    say_until_logged(&a, c.options.host, a.log, "cannot reach c");
    node_open(&b);
    get_through(&a, &b, "at last");
    get_through(&b, &a, "yes");
    cr_assert_str_eq(a.log, text("cannot reach b at %s: connection refused\n"
                                 "cannot reach %s at %s: connection refused\nreached b\n",
                                 hosts[1].url, hosts[2].name, hosts[2].url));
}

static void hang_up(ckit_stream *stream, const void *bytes, size_t size, void *context)
{
    uint64_t *times = context;

    (void)bytes, (void)size;
    times[++times[0]] = uv_now(&site.loop);
    ckit_stream_close(stream, NULL);
}

static void ignore_close(ckit_stream *stream, const char *fault, void *context)
{
    (void)stream, (void)fault, (void)context;
}

Test(packets, attempts_come_further_and_further_apart)
{
    const ckit_stream_table table = {
        .size = sizeof table, .receive = hang_up, .closed = ignore_close};
    uint64_t times[16] = {0}; /* their count, and then each */

    use("tcp");
    node_open(&a);

    ckit_listener *rude = ckit_listen(&site.loop, hosts[1].url, NULL, &table, times, NULL);

    for (; times[0] < 7; uv_run(&site.loop, UV_RUN_ONCE))
        say(&a, "b", "knock");
    ckit_listener_close(rude);
    cr_assert_geq(times[7] - times[6], 160, "half of the fifth rest, which is 320 ms");
    cr_assert_eq(count_in(a.log, "it hangs up without answering; see its log"), 1, "%s", a.log);
}

Test(packets, hosts_may_differ_in_scheme)
{
    use("nats");
    hosts[0].url = url_of("tls", 0);
    hosts[1].url = url_of("unix", 1);

    struct node *const all[] = {&a, &b, &c};

    for (int i = 0; i < 3; i++)
        node_open(all[i]);
    for (int i = 0; i < 3; i++) {
        get_through(all[i], all[(i + 1) % 3], "on");
        get_through(all[i], all[(i + 2) % 3], "back");
    }
}

Test(packets, one_end_that_can_be_dialled_is_enough)
{
    ckit_host as_b_has_them[NODE_COUNT];

    use("tcp");
    memcpy(as_b_has_them, hosts, sizeof hosts);
    as_b_has_them[0].url = url_of("tcp", 9);
    b.options.hosts = as_b_has_them;
    connect_a_and_b();
    cr_assert_str_empty(b.log);
}

Test(packets, the_wrong_host_at_a_url_is_named)
{
    ckit_host swapped[2];

    use("tcp");
    swapped[0] = hosts[0];
    swapped[1] = (ckit_host){"x", hosts[1].url};
    a.options.hosts = swapped;
    a.options.host_count = 2;
    b.on_packet = answer;
    node_open(&a);
    node_open(&b);
    say_until_logged(&a, "x", a.log, "it is the host b, and not x");
}

Test(packets, bad_options_are_refused_with_the_reason)
{
    use("tcp");
    node_open(&a);
    assert_has(node_refusal(&a), "address already in use");
    hosts[1].url = "tcp://0.0.0.0:27402";
    assert_has(node_refusal(&b), "the host b: plain tcp:// beyond loopback");
    hosts[1] = hosts[0];
    assert_has(node_refusal(&b), "two hosts are named a");
    b.options.host = "";
    assert_has(node_refusal(&b), "a host needs a name");
}
