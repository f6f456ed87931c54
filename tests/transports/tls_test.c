/* Who gets in over tls://, and what is said of keys that cannot be used. */
#include "node.h"

#include <stdio.h>
#include <sys/stat.h>

static void begin(void)
{
    site_begin();
    nodes_use("tls");
}

TestSuite(tls, .init = begin, .fini = nodes_end, .timeout = 60);

Test(tls, the_wrong_key_is_turned_down_both_ways)
{
    cr_assert_eq(ckit_keygen("other.pem", NULL), CKIT_OK);
    b.options.guard.key.file = "other.pem";
    node_open(&a);
    node_open(&b);
    say(&a, "b", "secret");
    AWAIT(*a.log && *b.log);
    assert_has(a.log, text("cannot reach b at %s: its key is not one that this host trusts",
                           hosts[1].url));
    assert_has(b.log, "it does not trust this host's key");
    cr_assert_eq(count_in(a.log, "\n") + count_in(b.log, "\n"), 2);
    cr_assert_eq(a.packets + b.packets, 0);
}

Test(tls, hosts_that_dial_at_nearly_the_same_time_log_nothing)
{
    for (int lag = 0; lag < 8; lag++) {
        node_open(&a);
        node_open(&b);
        say(&a, "b", "first");
        for (int turn = 0; turn < lag; turn++)
            uv_run(&site.loop, UV_RUN_NOWAIT);
        for (int round = 0; round < 8; round++) {
            get_through(&b, &a, text("to a, %d %d", lag, round));
            get_through(&a, &b, text("to b, %d %d", lag, round));
        }
        cr_assert_str_empty(a.log, "%s", a.log);
        cr_assert_str_empty(b.log, "%s", b.log);
        node_close(&a);
        node_close(&b);
    }
}

/* The certificate is no secret: a listener shows it to anybody. */
Test(tls, trusting_the_team_is_not_enough)
{
    cr_assert_eq(ckit_keygen("other.pem", NULL), CKIT_OK);
    b.options.guard.key = (ckit_key){.file = "other.pem", .ca = "team.pem"};
    node_open(&a);
    node_open(&b);
    say(&b, "a", "let me in");
    AWAIT(*a.log && *b.log);
    assert_has(a.log, "its key is not one that this host trusts");
    cr_assert_eq(count_in(a.log, "\n"), 1);
    cr_assert_eq(a.packets, 0);
}

/* Has another implementation's client send one packet as b. */
static FILE *start_client(const char *options)
{
    /* NOLINTNEXTLINE(cert-env33-c) */
    return popen(text("printf '\\0\\0\\0\\7b:hello' | openssl s_client -quiet -connect %s:%d %s "
                      "2>/dev/null",
                      site.address, FIRST_PORT, options),
                 "re");
}

Test(tls, a_client_with_no_key_gets_nothing)
{
    node_open(&a);

    FILE *client = start_client("");

    AWAIT(*a.log);
    say(&a, "b", "secret");
    assert_has(a.log, "it has no key");
    cr_assert_eq(count_in(a.log, "\n"), 1);
    cr_assert_eq(a.packets, 0);
    cr_assert_eq(fgetc(client), EOF);
    pclose(client);
}

Test(tls, any_client_with_the_key_gets_in)
{
    node_open(&a);

    FILE *client = start_client("-cert team.pem -CAfile team.pem -verify_return_error");

    AWAIT(a.packets == 1);
    node_close(&a);
    pclose(client);
    cr_assert_str_eq(a.last, "b:hello");
}

Test(tls, tls_to_a_plain_listener_is_recognised)
{
    const ckit_host plain[] = {{"a", url_of("tcp", 0)}};

    a.options.hosts = plain;
    a.options.host_count = 1;
    node_open(&a);
    node_open(&b);
    say(&b, "a", "hello");
    AWAIT(*a.log && *b.log);
    assert_has(a.log, "it speaks TLS, and this host's URL is not tls://");
    assert_has(b.log, "it hung up during the TLS handshake");
}

Test(tls, hosts_may_have_certificates_of_their_own)
{
    certify("ca", NULL);
    certify("a", "ca");
    certify("b", "ca");
    certify("c", NULL);
    a.options.guard.key = (ckit_key){"a.key", "a.pem", "ca.pem"};
    b.options.guard.key = (ckit_key){"b.key", "b.pem", "ca.pem"};
    c.options.guard.key = (ckit_key){"c.key", "c.pem", "ca.pem"};
    node_open(&a);
    node_open(&b);
    node_open(&c);
    say_until_logged(&c, "a", a.log, "its key is not one that this host trusts");
    cr_assert_eq(a.packets, 0);
    get_through(&a, &b, "hello");
    get_through(&b, &a, "hello");
}

Test(tls, a_key_that_was_saved_on_windows_works)
{
    shell("{ printf '\\357\\273\\277'; sed 's/$/\\r/' team.pem; } >saved.pem");
    b.options.guard.key.file = "saved.pem";
    node_open(&a);
    node_open(&b);
    get_through(&b, &a, "hello");
}

Test(tls, a_key_that_cannot_be_used_is_explained)
{
    static const struct {
        ckit_key key;
        const char *reason;
    } cases[] = {
        {{0}, "tls:// needs a key"},
        {{.file = "missing.pem"}, "cannot read missing.pem: no such file"},
        {{.file = "x.pem"}, "x.pem holds no private key"},
        {{.file = "locked.key"}, "without a passphrase"},
        {{.file = "x.key"}, "x.key holds no usable certificate"},
        {{"x.key", "team.pem", NULL}, "the certificate in team.pem is not for the key in x.key"},
        {{"x.key", "x.pem", NULL}, "x.key holds no certificate"},
    };

    certify("x", NULL);
    shell("openssl pkey -in x.key -aes128 -passout pass:word -out locked.key");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        a.options.guard.key = cases[i].key;
        assert_has(node_refusal(&a), cases[i].reason);
    }
}

Test(tls, a_key_is_private_and_is_never_overwritten)
{
    struct stat file;
    ckit_error error;

    shell("cp team.pem before.pem");
    cr_assert_eq(ckit_keygen("team.pem", &error), CKIT_EXISTS);
    shell("cmp team.pem before.pem");
    stat("team.pem", &file);
    cr_assert_eq(file.st_mode & 0777, 0600);
    cr_assert_eq(ckit_keygen("no/folder.pem", &error), CKIT_SYSTEM);
    assert_has(error.message, "cannot write no/folder.pem");
}
