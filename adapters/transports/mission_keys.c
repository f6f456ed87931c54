/* The mission keys `hosts`, `key`, `insecure` and `nats`. Files that they name are read only by a
 * real host, so that a mission can be checked and simulated where its secrets are not. */
#include "broker.h"
#include "subject.h"
#include "url.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STALLS_PER_LEASE = 3 };

struct hosts {
    size_t count;
    ckit_host items[];
};

static void *keep(ckit_mission *mission, const void *value, size_t size)
{
    void *copy = ckit_mission_allocate(mission, 1, size);

    return copy ? memcpy(copy, value, size) : NULL;
}

/* ---- Reading a URL ---- */

static bool is_true(const ckit_config *node)
{
    return ckit_config_kind_of(node) == CKIT_CONFIG_BOOL && strchr("tT", *ckit_config_text(node));
}

/* Looks at the file, since the other keys may not have been checked yet. */
static struct protection protection_in(const ckit_mission *mission)
{
    const ckit_config *nats = ckit_mission_config(mission, "nats");

    return (struct protection){.key = ckit_mission_config(mission, "key") != NULL,
                               .insecure = is_true(ckit_mission_config(mission, "insecure")),
                               .nats_tls = is_true(ckit_config_get(nats, "tls")) ||
                                           ckit_config_get(nats, "ca") ||
                                           ckit_config_get(nats, "certificate")};
}

static const char *place_socket(ckit_mission *mission, const char *path)
{
    const char *folder = ckit_mission_folder(mission);
    size_t size = sizeof "unix://" + strlen(folder) + strlen(path);
    char *text = ckit_mission_allocate(mission, size, 1);

    if (text)
        snprintf(text, size, "unix://%s%s", folder, path);
    return text;
}

typedef bool (*url_rule)(const struct url *url, struct protection protection, ckit_error *error);

static const char *read_url(ckit_mission *mission, const ckit_config *node, url_rule allows)
{
    const char *text = ckit_config_name(mission, node);
    struct url url;
    ckit_error error;

    if (text && url_parse(&url, text, NULL) && url.scheme == SCHEME_UNIX && *url.host != '/')
        text = place_socket(mission, url.host);
    if (!text || (url_parse(&url, text, &error) && allows(&url, protection_in(mission), &error)))
        return text;
    ckit_mission_error(mission, node, "%s", error.message);
    return NULL;
}

const char *ckit_config_url(ckit_mission *mission, const ckit_config *node)
{
    return read_url(mission, node, url_is_allowed_for_stream);
}

/* ---- hosts ---- */

static bool suits_host(const struct url *url, struct protection protection, ckit_error *error)
{
    return url_is_reachable(url, error) && url_is_allowed(url, protection, error);
}

static int by_url_then_place(const void *a, const void *b)
{
    const ckit_host *first = *(const ckit_host *const *)a, *second = *(const ckit_host *const *)b;
    int order = strcmp(first->url, second->url);

    return order ? order : (first > second) - (first < second);
}

/* Only a broker can be shared. */
static void check_urls_differ(ckit_mission *mission, const ckit_config *map,
                              const struct hosts *hosts)
{
    const ckit_host **sorted = ckit_mission_allocate(mission, hosts->count + 1, sizeof *sorted);
    size_t count = 0;
    struct url url;

    if (!sorted)
        return;
    for (size_t i = 0; i < hosts->count; i++)
        if (url_parse(&url, hosts->items[i].url, NULL) && url.scheme != SCHEME_NATS)
            sorted[count++] = &hosts->items[i];
    qsort(sorted, count, sizeof *sorted, by_url_then_place);
    for (size_t i = 1; i < count; i++)
        if (strcmp(sorted[i - 1]->url, sorted[i]->url) == 0)
            ckit_mission_error(mission, ckit_config_item(map, (size_t)(sorted[i] - hosts->items)),
                               "the host %s has this URL too; give each its own",
                               sorted[i - 1]->name);
}

static void *check_hosts(ckit_mission *mission, const ckit_config *map)
{
    size_t count = ckit_config_count(map);
    struct hosts *hosts =
        ckit_config_map(mission, map, NULL)
            ? ckit_mission_allocate(mission, 1, sizeof *hosts + count * sizeof(ckit_host))
            : NULL;

    if (!hosts)
        return NULL;
    hosts->count = count;
    for (size_t i = 0; i < count; i++) {
        ckit_host *host = &hosts->items[i];

        host->name = ckit_config_name(mission, ckit_config_key(map, i));
        host->url = read_url(mission, ckit_config_item(map, i), suits_host);
        if (host->name && strlen(host->name) > CKIT_MAX_HOST_NAME)
            ckit_mission_error(mission, ckit_config_key(map, i),
                               "a host's name takes at most %d bytes", CKIT_MAX_HOST_NAME);
    }
    check_urls_differ(mission, map, hosts);
    return hosts;
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static const char *host_of_agent(const ckit_mission *mission, size_t index)
{
    const char *given = ckit_mission_agent_host(mission, index);

    return given ? given : ckit_mission_agent_name(mission, index);
}

/* Reports only the first, as the same slip is often in every agent of a group. */
static bool check_agents_have_urls(ckit_mission *mission, const struct hosts *hosts)
{
    const char **names = ckit_mission_allocate(mission, hosts->count + 1, sizeof *names);

    if (!names)
        return false;
    for (size_t i = 0; i < hosts->count; i++)
        names[i] = hosts->items[i].name ? hosts->items[i].name : "";
    qsort(names, hosts->count, sizeof *names, by_text);
    for (size_t i = 0; i < ckit_mission_agent_count(mission); i++) {
        const char *agent = ckit_mission_agent_name(mission, i);
        const char *host = host_of_agent(mission, i);

        if (bsearch(&host, names, hosts->count, sizeof *names, by_text))
            continue;
        ckit_mission_error(mission, ckit_mission_config(mission, "hosts"),
                           "%s is on the host \"%s\", which has no URL here; add one, or give %s "
                           "one of these as its `host`",
                           agent, host, agent);
        return false;
    }
    return true;
}

/* The usual cause is a member that was meant for its own host, and has taken its group's. */
static void check_hosts_have_agents(ckit_mission *mission, const struct hosts *hosts)
{
    size_t count = ckit_mission_agent_count(mission);
    const char **used = count ? ckit_mission_allocate(mission, count, sizeof *used) : NULL;

    if (!used)
        return;
    for (size_t i = 0; i < count; i++)
        used[i] = host_of_agent(mission, i);
    qsort(used, count, sizeof *used, by_text);
    for (size_t i = 0; i < hosts->count; i++) {
        const char *name = hosts->items[i].name;

        if (name && !bsearch(&name, used, count, sizeof *used, by_text))
            ckit_mission_warning(mission, ckit_config_key(ckit_mission_config(mission, "hosts"), i),
                                 "no agent is on the host \"%s\", since a member with no `host` is "
                                 "on its superior's; give one `host: %s`",
                                 name, name);
    }
}

static void check_placing(ckit_mission *mission, void *settings)
{
    if (check_agents_have_urls(mission, settings))
        check_hosts_have_agents(mission, settings);
}

/* ---- key, insecure and nats ---- */

static void *check_key(ckit_mission *mission, const ckit_config *node)
{
    static const char *const keys[] = {"file", "certificate", "ca", NULL};
    ckit_key key = {0};

    if (ckit_config_kind_of(node) != CKIT_CONFIG_MAP) {
        key.file = ckit_config_path(mission, node);
    } else if (ckit_config_map(mission, node, keys)) {
        key.file = ckit_config_path(mission, ckit_config_require(mission, node, "file"));
        key.certificate = ckit_config_path(mission, ckit_config_get(node, "certificate"));
        key.ca = ckit_config_path(mission, ckit_config_get(node, "ca"));
    }
    return keep(mission, &key, sizeof key);
}

static void *check_insecure(ckit_mission *mission, const ckit_config *node)
{
    bool insecure = false;

    ckit_config_bool(mission, node, &insecure);
    return keep(mission, &insecure, sizeof insecure);
}

static void *check_nats(ckit_mission *mission, const ckit_config *map)
{
    static const char *const keys[] = {"prefix", "user", "password",    "token", "credentials",
                                       "tls",    "ca",   "certificate", "key",   NULL};
    ckit_error error;

    if (!ckit_config_map(mission, map, keys))
        return NULL;

    ckit_nats_options nats = {
        .prefix = ckit_config_name(mission, ckit_config_get(map, "prefix")),
        .user = ckit_config_name(mission, ckit_config_get(map, "user")),
        .password = ckit_config_name(mission, ckit_config_get(map, "password")),
        .token = ckit_config_name(mission, ckit_config_get(map, "token")),
        .credentials = ckit_config_path(mission, ckit_config_get(map, "credentials")),
        .ca = ckit_config_path(mission, ckit_config_get(map, "ca")),
        .certificate = ckit_config_path(mission, ckit_config_get(map, "certificate")),
        .key = ckit_config_path(mission, ckit_config_get(map, "key")),
    };

    if (ckit_config_bool(mission, ckit_config_get(map, "tls"), &nats.tls) && !nats.tls &&
        broker_wants_tls(&nats))
        ckit_mission_error(mission, ckit_config_get(map, "tls"),
                           "`ca` and `certificate` are for TLS; leave them out, or this");
    if (nats.prefix && !subject_check_prefix(nats.prefix, &error))
        ckit_mission_error(mission, ckit_config_get(map, "prefix"), "%s", error.message);
    if (nats.password)
        ckit_config_require(mission, map, "user");
    if (nats.key)
        ckit_config_require(mission, map, "certificate");
    return keep(mission, &nats, sizeof nats);
}

/* ---- The descriptors ---- */

#define KEY(name) .size = sizeof(ckit_adapter), .key = (name), .level = CKIT_KEY_OF_MISSION

const ckit_adapter *ckit_hosts_adapter(void)
{
    static const ckit_adapter adapter = {KEY("hosts"), .check = check_hosts,
                                         .check_agents = check_placing};

    return &adapter;
}

const ckit_adapter *ckit_key_adapter(void)
{
    static const ckit_adapter adapter = {KEY("key"), .check = check_key};

    return &adapter;
}

const ckit_adapter *ckit_insecure_adapter(void)
{
    static const ckit_adapter adapter = {KEY("insecure"), .check = check_insecure};

    return &adapter;
}

const ckit_adapter *ckit_nats_adapter(void)
{
    static const ckit_adapter adapter = {KEY("nats"), .check = check_nats};

    return &adapter;
}

ckit_network_options ckit_mission_network_options(const ckit_mission *mission)
{
    const struct hosts *hosts = ckit_mission_settings(mission, "hosts");
    const ckit_key *key = ckit_mission_settings(mission, "key");
    const bool *insecure = ckit_mission_settings(mission, "insecure");
    const ckit_nats_options *nats = ckit_mission_settings(mission, "nats");
    ckit_time lease = ckit_mission_kit_options(mission).lease;

    return (ckit_network_options){
        .host = ckit_mission_host(mission),
        .hosts = hosts ? hosts->items : NULL,
        .host_count = hosts ? hosts->count : 0,
        .guard = {.key = key ? *key : (ckit_key){0},
                  .insecure = insecure && *insecure,
                  .stall_limit = lease > CKIT_DEFAULT_LEASE ? lease / STALLS_PER_LEASE : 0},
        .nats = nats ? *nats : (ckit_nats_options){0},
    };
}
