/* What is particular to a broker: its outages, its logins and its TLS. */
#include "node.h"

static void begin(void)
{
    site_begin();
    nodes_use("nats");
}

TestSuite(nats, .init = begin, .fini = nodes_end, .timeout = 60);

Test(nats, the_broker_may_start_last_and_start_again)
{
    node_open(&a);
    node_open(&b);
    AWAIT(*a.log);
    assert_has(a.log, text("cannot use the broker at %s: ", hosts[0].url));
    broker_start("");
    get_through(&a, &b, "first");
    broker_kill();
    AWAIT(count_in(a.log, "cannot use") >= 2);
    broker_start("");
    get_through(&a, &b, "second");
    get_through(&b, &a, "second");
    cr_assert_eq(count_in(a.log, "reached the broker"), 2, "%s", a.log);
}

/* a and b log in with `right`, and c is turned down for this reason. */
static void assert_login(ckit_nats_options right, ckit_nats_options wrong, const char *reason)
{
    a.options.nats = b.options.nats = right;
    c.options.nats = wrong;
    node_open(&a);
    node_open(&b);
    node_open(&c);
    say_until_logged(&c, "a", c.log, "cannot use the broker");
    assert_has(c.log, reason);
    get_through(&a, &b, "hello");
    say(&a, c.options.host, "secret");
    cr_assert_eq(a.packets + c.packets, 0);
    get_through(&b, &a, "hello");
}

Test(nats, a_user_and_password)
{
    broker_start("authorization {user: crew, password: sesame}");
    assert_login((ckit_nats_options){.user = "crew", .password = "sesame"},
                 (ckit_nats_options){.user = "crew", .password = "guess"},
                 "Authorization Violation");
}

Test(nats, a_token)
{
    broker_start("authorization {token: sesame}");
    assert_login((ckit_nats_options){.token = "sesame"}, (ckit_nats_options){0},
                 "Authorization Violation");
}

Test(nats, a_file_of_credentials)
{
    shell("python3 '" SOURCE_DIR "/tests/transports/credentials.py'");
    broker_start("include operator.conf");
    assert_login((ckit_nats_options){.credentials = "user.creds"}, (ckit_nats_options){0},
                 "Authorization Violation");
}

Test(nats, a_password_in_the_url_works_and_is_never_logged)
{
    for (int i = 0; i < NODE_COUNT; i++)
        hosts[i].url = text("nats://crew:sesame@%s:%d", site.address, BROKER_PORT);
    node_open(&a);
    node_open(&b);
    AWAIT(*a.log);
    broker_start("authorization {user: crew, password: sesame}");
    get_through(&a, &b, "hello");
    assert_lacks(a.log, "sesame");
}

static void start_broker_with_tls(const char *more)
{
    certify("ca", NULL);
    certify("broker", "ca");
    broker_start(text("tls {cert_file: broker.pem, key_file: broker.key, %s}", more));
}

Test(nats, a_broker_must_be_signed_for)
{
    start_broker_with_tls("");
    assert_login((ckit_nats_options){.ca = "ca.pem"}, (ckit_nats_options){.tls = true}, "SSL");
}

Test(nats, a_certificate_for_another_address_is_not_enough)
{
    certify("elsewhere", NULL);
    broker_start("tls {cert_file: elsewhere.pem, key_file: elsewhere.key}");
    a.options.nats.ca = "elsewhere.pem";
    node_open(&a);
    AWAIT(*a.log);
    assert_has(a.log, "mismatch");
}

Test(nats, a_broker_may_ask_for_certificates)
{
    start_broker_with_tls("ca_file: ca.pem, verify: true");
    certify("crew", "ca");
    assert_login((ckit_nats_options){.ca = "ca.pem", .certificate = "crew.pem", .key = "crew.key"},
                 (ckit_nats_options){.ca = "ca.pem"}, "cannot use the broker");
}

Test(nats, tls_is_never_given_up)
{
    broker_start("");
    assert_login((ckit_nats_options){0}, (ckit_nats_options){.tls = true}, "Secure Connection");
}

Test(nats, a_forbidden_subject_is_logged)
{
    broker_start("authorization {users: [{user: u, password: p, permissions: {subscribe: x}}]}");
    a.options.nats = (ckit_nats_options){.user = "u", .password = "p"};
    node_open(&a);
    AWAIT(*a.log);
    assert_has(a.log, "it forbids this user a host's subject");
}

static void expect_only_b(struct node *node)
{
    cr_assert_str_eq(node->sender, "b");
}

Test(nats, a_prefix_keeps_missions_apart)
{
    c.on_packet = expect_only_b;
    broker_start("");
    c.options.host = "b";
    a.options.nats.prefix = b.options.nats.prefix = "fleet.north";
    node_open(&c);
    get_through(&c, &c, "subscribed");
    node_open(&a);
    node_open(&b);
    get_through(&a, &b, "hello");
    get_through(&c, &c, "last");
}

Test(nats, rubbish_is_dropped_with_a_line)
{
    broker_start("");
    node_open(&a);
    node_open(&b);
    get_through(&a, &b, "hello");
    ckit_network_send(a.network, "b", "???", 3);
    get_through(&a, &b, "after");
    cr_assert_eq(count_in(b.log, "\n"), 1);
    assert_has(b.log, text("dropped a message from the broker at %s: it has no", hosts[0].url));
}

Test(nats, files_that_cannot_be_used_are_named)
{
    shell("echo rubbish >bad.pem");
    a.options.nats = (ckit_nats_options){.credentials = "missing.creds"};
    assert_has(node_refusal(&a), "cannot read missing.creds");
    a.options.nats = (ckit_nats_options){.ca = "bad.pem"};
    assert_has(node_refusal(&a), "bad.pem holds no certificate");
    a.options.nats = (ckit_nats_options){.certificate = "team.pem", .key = "bad.pem"};
    assert_has(node_refusal(&a), "bad.pem is not a private key");
    a.options.nats = (ckit_nats_options){.prefix = "a.*"};
    assert_has(node_refusal(&a), "a prefix is words");
}
