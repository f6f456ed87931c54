/* Guarded streams, as a protocol of one's own would use them. */
#include "site.h"

#include <stdio.h>
#include <sys/stat.h>

static struct end {
    ckit_stream *stream;
    size_t received, drains;
    bool closed;
    char fault[256];
} client, server;

static ckit_listener *listener;
static char log_lines[LOG_SIZE];
static ckit_guard guard = {.key.file = "team.pem", .log = log_to, .log_context = log_lines};

static void *on_open(ckit_stream *stream, void *context)
{
    ((struct end *)context)->stream = stream;
    return context;
}

static void on_receive(ckit_stream *stream, const void *bytes, size_t size, void *context)
{
    struct end *end = context;
    size_t right = 0;

    ckit_stream_admit(stream);
    for (size_t i = 0; i < size; i++)
        right += ((const unsigned char *)bytes)[i] == end->received++ % 251;
    cr_assert_eq(right, size);
}

static void on_drained(ckit_stream *stream, void *context)
{
    cr_assert_eq(ckit_stream_queued(stream), 0);
    ((struct end *)context)->drains++;
}

static void on_closed(ckit_stream *stream, const char *fault, void *context)
{
    struct end *end = context;

    (void)stream;
    end->stream = NULL;
    end->closed = true;
    snprintf(end->fault, sizeof end->fault, "%s", fault ? fault : "");
}

static const ckit_stream_table table = {sizeof table, on_open, on_receive, on_drained, on_closed};

static void end_streams(void)
{
    ckit_stream_close(client.stream, NULL);
    ckit_listener_close(listener);
    listener = NULL;
    client.stream = NULL;
    site_end();
}

TestSuite(stream, .init = site_begin, .fini = end_streams, .timeout = 60);

static const char *listen_on(const char *url)
{
    ckit_error error;

    listener = ckit_listen(&site.loop, url, &guard, &table, &server, &error);
    return listener ? ckit_listener_url(listener) : text("%s", error.message);
}

static void connect_to(const char *url)
{
    cr_assert_not_null(ckit_connect(&site.loop, url, &guard, &table, &client, NULL), "%s", url);
    AWAIT(client.closed || (client.stream && server.stream));
}

static size_t write_until_full(ckit_stream *stream)
{
    static unsigned char block[251 * 256];
    size_t total = 0;

    for (size_t i = 0; i < sizeof block; i++)
        block[i] = i % 251;
    while (ckit_stream_write(stream, block, sizeof block) == CKIT_OK)
        total += sizeof block;
    return total;
}

static void assert_flow_control(const char *url)
{
    connect_to(listen_on(url));
    ckit_stream_pause(server.stream, true);

    size_t total = write_until_full(client.stream);

    uv_run(&site.loop, UV_RUN_ONCE);
    cr_assert_eq(server.received, 0);
    cr_assert_lt(ckit_stream_queued(client.stream), (1 << 20) + (1 << 17));
    ckit_stream_pause(server.stream, false);
    AWAIT(server.received == total);
    cr_assert_eq(client.drains, 1);
    ckit_stream_close(server.stream, NULL);
    AWAIT(client.closed);
    cr_assert_str_empty(client.fault);
    cr_assert_not(server.closed);
}

Test(stream, a_full_queue_refuses_and_then_drains_over_tcp)
{
    assert_flow_control("tcp://localhost:0");
}

Test(stream, a_full_queue_refuses_and_then_drains_over_tls)
{
    assert_flow_control("tls://127.0.0.1:0");
}

Test(stream, a_full_queue_refuses_and_then_drains_over_unix)
{
    assert_flow_control("unix://s.sock");
}

Test(stream, a_machine_may_be_named)
{
    connect_to(text("tcp://localhost%s", strrchr(listen_on("tcp://127.0.0.1:0"), ':')));
    cr_assert_not_null(client.stream, "%s", client.fault);
}

Test(stream, writing_to_an_end_that_has_gone_raises_no_signal)
{
    connect_to(listen_on("unix://s.sock"));
    ckit_stream_close(server.stream, "it was rude");
    for (int i = 0; i < 3; i++)
        cr_assert_eq(ckit_stream_write(client.stream, "", 1), CKIT_OK);
    AWAIT(client.closed);
    cr_assert_str_eq(client.fault, "broken pipe");
    cr_assert_str_eq(log_lines, "closed the connection from this machine: it was rude\n");
}

Test(stream, an_admitted_stream_outstays_a_stranger)
{
    guard.stranger_limit = CKIT_MILLISECONDS(200);
    connect_to(listen_on("tcp://127.0.0.1:0"));
    ckit_stream_admit(server.stream);

    struct end silent = {0};

    ckit_connect(&site.loop, ckit_listener_url(listener), NULL, &table, &silent, NULL);
    AWAIT(silent.closed);
    cr_assert_not(client.closed);
}

Test(stream, a_failed_attempt_says_why)
{
    connect_to("unix://nobody.sock");
    cr_assert_str_eq(client.fault, "no such file or directory");
}

Test(stream, a_plain_listener_beyond_loopback_must_be_asked_for)
{
    assert_has(listen_on("tcp://0.0.0.0:0"), "or say `insecure: true`");
    assert_has(listen_on("tcp://[::]:0"), "or say `insecure: true`");
    assert_has(listen_on("tcp://robot.example:0"), "or say `insecure: true`");
    guard.insecure = true;
    listen_on("tcp://0.0.0.0:0");
    cr_assert_not_null(listener);
}

Test(stream, a_socket_file_is_private_and_replaces_only_an_abandoned_one)
{
    struct stat file;

    shell("echo keep >notes; python3 -c 'import socket as s; s.socket(s.AF_UNIX).bind(\"s\")'");
    assert_has(listen_on("unix://notes"), "address already in use");
    shell("grep keep notes");
    cr_assert_str_eq(listen_on("unix://s"), "unix://s");
    cr_assert_null(ckit_listen(&site.loop, "unix://s", NULL, &table, NULL, NULL));
    stat("s", &file);
    cr_assert_eq(file.st_mode & 0777, 0600);
    ckit_listener_close(listener);
    listener = NULL;
    cr_assert_neq(stat("s", &file), 0);
}
