/* What is not a host gets a closed connection and one line in the log, and the hosts go on. */
#include "intruder.h"
#include "node.h"

#include <sys/resource.h>
#include <unistd.h>

TestSuite(guard, .init = site_begin, .fini = nodes_end, .timeout = 60);

static void open_a(const char *scheme)
{
    nodes_use(scheme);
    node_open(&a);
}

/* Checks that a has heard nothing, has logged only this, and still serves a real host. */
static void assert_only(const char *complaint)
{
    cr_assert_eq(a.packets, 0);
    cr_assert_eq(count_in(a.log, "\n"), 1, "%s", a.log);
    assert_has(a.log, "closed the connection from 127.");
    assert_has(a.log, complaint);
    node_open(&b);
    get_through(&b, &a, "still there?");
    get_through(&a, &b, "yes");
}

Test(guard, rubbish)
{
    open_a("tcp");
    cr_assert_eq(await_hang_up(INTRUDE(0, "GET / HTTP/1.1\r\n\r\n")), 0);
    assert_only("it does not speak C-Kit: it announced a packet of 1195725856 bytes");
}

Test(guard, rubbish_in_place_of_tls)
{
    open_a("tls");
    await_hang_up(INTRUDE(0, "\0\0\0\7b:hello"));
    assert_only("it does not speak TLS 1.3");
}

Test(guard, an_empty_packet)
{
    open_a("tcp");
    await_hang_up(INTRUDE(0, "\0\0\0\0\0\0\0\7b:hello"));
    assert_only("a packet of 0 bytes");
}

Test(guard, a_refused_packet_ends_the_connection_and_cannot_forge_a_line)
{
    open_a("tcp");
    await_hang_up(INTRUDE(0, "\0\0\0\3???\0\0\0\7b:hello"));
    assert_only("it has no sender??[2J\n");
}

Test(guard, a_frame_that_is_cut_off)
{
    open_a("tcp");

    int socket = INTRUDE(0, "\0\0\0\77b:hello");

    shutdown(socket, SHUT_WR);
    await_hang_up(socket);
    assert_only("it hung up in the middle of a packet");
}

static void open_impatient_a(const char *scheme)
{
    nodes_use(scheme);
    a.options.guard.stranger_limit = CKIT_MILLISECONDS(200);
    node_open(&a);
}

Test(guard, a_frame_that_never_ends)
{
    open_impatient_a("tcp");
    await_hang_up(INTRUDE(0, "\0\0\0\77b:hello"));
    assert_only("it did not finish its first message within 0.2 s");
}

Test(guard, a_silent_connection)
{
    open_impatient_a("tls");
    cr_assert_eq(await_hang_up(INTRUDE(0, "")), 0);
    assert_only("it said nothing within 0.2 s");
}

Test(guard, a_frame_may_come_a_byte_at_a_time)
{
    static const char frames[] = "\0\0\0\5b:one\0\0\0\5b:two";

    open_a("tcp");

    int socket = INTRUDE(0, "");

    for (size_t i = 0; i < sizeof frames - 1; i++) {
        send(socket, &frames[i], 1, 0);
        uv_run(&site.loop, UV_RUN_ONCE);
    }
    AWAIT(a.packets == 2);
    cr_assert_str_eq(a.last, "b:two");
    close(socket);
}

enum { FLOOD = 1000 };

static void allow_files(rlim_t count)
{
    struct rlimit limit;

    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = count;
    cr_assert_eq(setrlimit(RLIMIT_NOFILE, &limit), 0);
}

/* Each connection says all but the end of the largest thing that it may. */
static void flood(const char *scheme, const char *bytes, size_t size)
{
    int sockets[FLOOD];

    allow_files(2 * FLOOD);
    open_a(scheme);
    node_open(&b);
    node_open(&c);
    get_through(&b, &a, "before");

    size_t before = memory_in_use(), most = 0;

    for (int i = 0; i < FLOOD; i++) {
        sockets[i] = intrude(0, bytes, size);
        uv_run(&site.loop, UV_RUN_NOWAIT);
        most = memory_in_use() > most ? memory_in_use() : most;
    }
    get_through(&b, &a, "an old connection works");
    get_through(&c, &a, "and so does a new one");
    cr_assert_lt(most - before, 16 << 20);
    for (int i = 0; i < FLOOD; i++) {
        shutdown(sockets[i], SHUT_WR);
        await_hang_up(sockets[i]);
    }
    node_close(&a);
    assert_has(a.log, "too many new connections are waiting");
    assert_has(a.log, "more like these");
    cr_assert_lt(count_in(a.log, "\n"), 30, "%s", a.log);
}

Test(guard, a_thousand_connections)
{
    static const char bytes[CKIT_MAX_PACKET] = "\0\1\0\0";

    flood("tcp", bytes, sizeof bytes);
}

Test(guard, a_thousand_connections_to_tls)
{
    static const char bytes[16000] = "\26\3\1\100\0";

    flood("tls", bytes, sizeof bytes);
}

Test(guard, strangers_make_room_when_files_run_out)
{
    int sockets[20];

    open_a("tcp");
    for (int i = 0; i < 20; i++)
        sockets[i] = INTRUDE(0, "");

    int real = INTRUDE(0, "\0\0\0\7b:hello");

    allow_files((rlim_t)real + 5);
    AWAIT(a.packets == 1);
    allow_files(FLOOD);
    assert_has(a.log, "too many files are open");
    for (int i = 0; i < 20; i++)
        close(sockets[i]);
    close(real);
}

Test(guard, one_visitor_too_many_displaces_the_quietest)
{
    int sockets[CKIT_MAX_VISITORS + 1];

    open_a("tcp");
    for (size_t i = 0; i <= CKIT_MAX_VISITORS; i++) {
        char frame[] = "\0\0\0\5v000:";

        memcpy(frame + 5, text("%03zu", i), 3);
        sockets[i] = intrude(0, frame, sizeof frame - 1);
        AWAIT(a.packets == i + 1);
    }
    await_hang_up(sockets[0]);
    cr_assert_str_eq(a.log, "closed the connection from v000: there are too many visitors\n");
    for (size_t i = 1; i <= CKIT_MAX_VISITORS; i++)
        close(sockets[i]);
}

Test(guard, a_new_connection_from_a_host_replaces_its_last)
{
    open_a("tcp");

    int old = INTRUDE(0, "\0\0\0\5b:old");

    AWAIT(a.packets == 1);
    node_open(&b);
    get_through(&b, &a, "new");
    cr_assert_eq(await_hang_up(old), 0);
    get_through(&a, &b, "answer");
}
