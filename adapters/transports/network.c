/* Checks a network's options, and passes each packet to the transport that its host's URL names. */
#include "network.h"

#include "broker.h"
#include "link.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A peer starts with its name, so this compares a name with a peer too. */
static int by_name(const void *a, const void *b)
{
    return strcmp(a, b);
}

struct peer *network_find(const ckit_network *network, const char *name)
{
    struct peer *peer = bsearch(name, network->hosts, network->host_count, sizeof *peer, by_name);

    for (struct peer *visitor = network->visitors; visitor && !peer; visitor = visitor->next)
        if (strcmp(visitor->name, name) == 0)
            peer = visitor;
    return peer;
}

static bool is_name(const char *name)
{
    return name && *name && strlen(name) <= CKIT_MAX_NETWORK_NAME;
}

static bool check_name(const char *name, ckit_error *error)
{
    return is_name(name) ||
           fail(error, CKIT_INVALID, "a host needs a name of 1 to %d bytes", CKIT_MAX_NETWORK_NAME);
}

/* ---- Opening ---- */

static bool read_host(ckit_network *network, const ckit_network_options *options,
                      const ckit_host *host, ckit_error *error)
{
    struct peer *peer = &network->hosts[network->host_count++];
    struct protection protection = {.key = options->guard.key.file != NULL,
                                    .nats_tls = broker_wants_tls(&options->nats),
                                    .insecure = options->guard.insecure};
    ckit_error cause;

    if (!check_name(host->name, error))
        return false;
    snprintf(peer->name, sizeof peer->name, "%s", host->name);
    if (!url_parse(&peer->url, host->url, &cause) || !url_is_reachable(&peer->url, &cause) ||
        !url_is_allowed(&peer->url, protection, &cause))
        return fail(error, cause.status, "the host %s: %s", host->name, cause.message);
    return gate_prepare(network->gate, &peer->url, &options->guard.key, error);
}

static bool read_hosts(ckit_network *network, const ckit_network_options *options,
                       ckit_error *error)
{
    network->hosts = calloc(options->host_count + 1, sizeof *network->hosts);
    network->brokers = calloc(options->host_count + 1, sizeof *network->brokers);
    if (!network->hosts || !network->brokers)
        return fail_for_memory(error);
    for (size_t i = 0; i < options->host_count; i++)
        if (!read_host(network, options, &options->hosts[i], error))
            return false;
    qsort(network->hosts, network->host_count, sizeof *network->hosts, by_name);
    for (size_t i = 1; i < network->host_count; i++)
        if (by_name(&network->hosts[i - 1], &network->hosts[i]) == 0)
            return fail(error, CKIT_EXISTS, "two hosts are named %s", network->hosts[i].name);
    return true;
}

/* `self` is NULL for a visitor, which listens at every broker. */
static bool use_broker(ckit_network *network, const ckit_network_options *options,
                       const ckit_host *host, const struct peer *self, ckit_error *error)
{
    struct peer *peer = network_find(network, host->name);

    if (peer->url.scheme != SCHEME_NATS)
        return true;
    for (size_t i = 0; i < network->broker_count && !peer->broker; i++)
        if (broker_is_at(network->brokers[i], &peer->url))
            peer->broker = network->brokers[i];
    if (peer->broker)
        return true;
    peer->broker = broker_open(network, host->url, &options->nats,
                               !self || peer == self ? options->host : NULL, error);
    if (peer->broker)
        network->brokers[network->broker_count++] = peer->broker;
    return peer->broker != NULL;
}

/* This host comes first, since its own URL may name the user that it is to its broker. */
static bool start(ckit_network *network, const ckit_network_options *options, ckit_error *error)
{
    const struct peer *self = network_find(network, options->host);

    for (size_t i = 0; i < options->host_count; i++)
        if (strcmp(options->hosts[i].name, options->host) == 0 &&
            !use_broker(network, options, &options->hosts[i], self, error))
            return false;
    for (size_t i = 0; i < options->host_count; i++)
        if (!use_broker(network, options, &options->hosts[i], self, error))
            return false;
    network->home = self ? self->broker : NULL;
    return !self || network->home || links_listen(network, &self->url, error);
}

ckit_network *ckit_network_open(struct uv_loop_s *loop, const ckit_network_options *options,
                                ckit_packet_fn deliver, void *context, ckit_error *error)
{
    ckit_network *network = malloc(sizeof *network);

    if (!network) {
        fail_for_memory(error);
        return NULL;
    }
    *network = (ckit_network){
        .gate = gate_open(loop, &options->guard, error), .deliver = deliver, .context = context};
    if (network->gate && check_name(options->host, error) && read_hosts(network, options, error) &&
        start(network, options, error))
        return network;
    ckit_network_close(network);
    return NULL;
}

/* ---- Running ---- */

void ckit_network_send(ckit_network *network, const char *host, const void *packet, size_t size)
{
    if (!is_name(host) || size == 0 || size > CKIT_MAX_PACKET)
        return;

    struct peer *peer = network_find(network, host);
    struct broker *broker = peer ? peer->broker : network->home;

    if (broker)
        broker_send(broker, host, packet, size);
    else
        links_send(network, peer, host, packet, size);
}

const char *network_deliver(ckit_network *network, const void *packet, size_t size,
                            ckit_error *error)
{
    const char *fault = NULL;

    network->delivering = true;

    const char *name = network->deliver(packet, size, &fault, network->context);

    network->delivering = false;
    if (name && !network->closing)
        return check_name(name, error) ? name : NULL;
    fail(error, CKIT_INVALID, "%s", fault && !network->closing ? fault : "its packet was refused");
    return NULL;
}

void network_settle(ckit_network *network)
{
    if (!network->closing)
        return;
    for (size_t i = 0; i < network->broker_count; i++)
        broker_close(network->brokers[i]);
    links_close(network);
    gate_close(network->gate);
    free(network->brokers);
    free(network->hosts);
    free(network);
}

void ckit_network_close(ckit_network *network)
{
    if (!network)
        return;
    network->closing = true;
    if (!network->delivering)
        network_settle(network);
}
