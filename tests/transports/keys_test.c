/* The mission keys `hosts`, `key`, `insecure` and `nats`. Nothing here opens a connection. */
#include "rehearsal.h"

#include <ckit/private/network.h>
#include <stdio.h>

static void begin(void)
{
    rehearsal_begin();
    rehearsal.adapters[0] = ckit_hosts_adapter();
    rehearsal.adapters[1] = ckit_key_adapter();
    rehearsal.adapters[2] = ckit_insecure_adapter();
    rehearsal.adapters[3] = ckit_nats_adapter();
    rehearsal.options.adapter_count = 4;
}

TestSuite(keys, .init = begin, .fini = rehearsal_end, .timeout = 60);

static ckit_network_options options_of(const char *text)
{
    cr_assert_str_empty(load(text));
    return ckit_mission_network_options(rehearsal.mission);
}

Test(keys, paths_are_relative_to_the_file)
{
    ckit_network_options options = options_of("key: team.pem\n"
                                              "hosts:\n"
                                              "  base: tls://base.example:7401\n"
                                              "  arm: unix://arm.sock\n"
                                              "  leg: unix:///run/leg.sock\n"
                                              "agents: {}");

    cr_assert_eq(options.host_count, 3);
    cr_assert_str_eq(options.hosts[0].name, "base");
    cr_assert_str_eq(options.hosts[0].url, "tls://base.example:7401");
    cr_assert_str_eq(options.hosts[1].url, "unix://missions/arm.sock");
    cr_assert_str_eq(options.hosts[2].url, "unix:///run/leg.sock");
    cr_assert_str_eq(options.guard.key.file, "missions/team.pem");
    cr_assert_not(options.guard.insecure);
}

Test(keys, every_option_is_passed_on)
{
    ckit_network_options options = options_of(
        "hosts: {a: 'tcp://a.example:1', b: 'nats://hub.example', c: 'nats://hub.example'}\n"
        "insecure: true\n"
        "key: {file: /k, certificate: /c, ca: /a}\n"
        "nats: {prefix: x.y, user: u, password: 007, token: t, credentials: /n, tls: true,\n"
        "       ca: /na, certificate: /nc, key: /nk}\n"
        "agents: {}");
    const ckit_key *key = &options.guard.key;
    const ckit_nats_options *nats = &options.nats;
    char all[256];

    snprintf(all, sizeof all, "%s %s %s %s %s %s %s %s %s %s %s", key->file, key->certificate,
             key->ca, nats->prefix, nats->user, nats->password, nats->token, nats->credentials,
             nats->ca, nats->certificate, nats->key);
    cr_assert_str_eq(all, "/k /c /a x.y u 007 t /n /na /nc /nk");
    cr_assert(options.guard.insecure && nats->tls);
}

Test(keys, loopback_and_a_broker_with_tls_need_no_leave)
{
    options_of("hosts: {a: 'tcp://localhost:1', b: 'tcp://[::1]:2', c: 'TCP://127.0.0.2:3/',\n"
               "        d: 'nats://hub.example'}\nnats: {ca: ca.pem}\nagents: {}");
}

Test(keys, a_bad_url_is_explained)
{
    static const char *const cases[][2] = {
        {"127.0.0.1:7401", "a URL starts with tcp://"},
        {"tcp://127.0.0.1", "a port must follow"},
        {"tcp://127.0.0.1:65536", "a number up to 65535"},
        {"tcp://127.0.0.1:0", "port 0"},
        {"tcp://127.1:7401", "is not an address"},
        {"tcp://::1:7401", "goes in brackets"},
        {"tcp://:7401", "the address is missing"},
        {"tcp://my robot:7401", "a machine's name has only"},
        {"tcp://me@localhost:7401", "only a nats:// URL can name a user"},
        {"tcp://192.0.2.1:7401", "use tls:// with a `key`, or say `insecure: true`"},
        {"tcp://localhost.example:7401", "beyond loopback"},
        {"tls://127.0.0.1:7401", "`ckit keygen FILE`"},
        {"nats://hub.example", "`nats: {tls: true}`"},
        {"unix://", "the path is missing"},
    };
    char mission[512];

    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        snprintf(mission, sizeof mission, "hosts:\n  a: '%s'\nagents: {}", cases[i][0]);
        assert_mistake(mission, "2:6", cases[i][1]);
    }
    snprintf(mission, sizeof mission, "hosts:\n  a: unix://%0100d\nagents: {}", 0);
    assert_mistake(mission, "2:6", "takes 109 bytes, and the limit is 107");
}

Test(keys, every_agent_needs_a_host_with_a_url)
{
    options_of("hosts: {a: 'unix://a', R2: 'unix://b'}\n"
               "agents: {site: {host: a, members: [R1]}, R1: {}, R2: {}}");
    assert_mistake("hosts: {a: 'unix://a'}\nagents: {site: {host: b, members: [R1]}, R1: {}}",
                   "1:8", "site is on the host \"b\", which has no URL here");
}

Test(keys, a_host_that_no_agent_is_on_gets_a_warning)
{
    assert_has(load("hosts: {a: 'unix://a', R1: 'unix://b'}\n"
                    "agents: {site: {host: a, members: [R1]}, R1: {}}"),
               "1:24: warning: no agent is on the host \"R1\"");
}

Test(keys, a_long_lease_gives_connections_more_time)
{
    cr_assert_eq(options_of("lease: 30s\nagents: {}").guard.stall_limit, CKIT_SECONDS(10));
}

Test(keys, other_mistakes_are_explained)
{
    assert_mistake("hosts: {a: 'unix://s', b: 'unix://s'}\nagents: {}", "1:27",
                   "the host a has this URL too");
    assert_mistake("hosts: [a]\nagents: {}", "1:8", "map");
    assert_mistake("insecure: yes\nagents: {}", "1:11", "true");
    assert_mistake("key: {ca: ca.pem}\nagents: {}", "1:6", "file");
    assert_mistake("nats: {pasword: x}\nagents: {}", "1:8", "password");
    assert_mistake("nats: {password: x}\nagents: {}", "1:7", "user");
    assert_mistake("nats: {key: x}\nagents: {}", "1:7", "certificate");
    assert_mistake("nats: {prefix: 'a b'}\nagents: {}", "1:16", "a prefix is words");
    assert_mistake("nats: {tls: false, ca: x}\nagents: {}", "1:13", "are for TLS");
}
