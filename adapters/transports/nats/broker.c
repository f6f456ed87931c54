/* Sets up libnats for one broker, and passes on what its courier brings. */
#include "broker.h"

#include "courier.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { UNANSWERED_PINGS = 2 };

struct broker {
    ckit_network *network;
    char prefix[CKIT_MAX_NETWORK_NAME + 1];
    struct courier courier;
    struct buffer arrivals;
    uv_async_t bell;
};

/* Takes the place of the library's own handler, which prints. */
static void ignore_error(natsConnection *connection, natsSubscription *subscription,
                         natsStatus status, void *context)
{
    (void)connection, (void)subscription, (void)status, (void)context;
}

static bool set_conduct(natsOptions *set, const char *url, const char *host, int64_t stall_ms)
{
    return natsOptions_SetURL(set, url) == NATS_OK && natsOptions_SetName(set, host) == NATS_OK &&
           natsOptions_SetAllowReconnect(set, false) == NATS_OK &&
           natsOptions_SetIgnoreDiscoveredServers(set, true) == NATS_OK &&
           natsOptions_SetSendAsap(set, true) == NATS_OK &&
           natsOptions_SetTimeout(set, 2 * stall_ms) == NATS_OK &&
           natsOptions_SetWriteDeadline(set, stall_ms) == NATS_OK &&
           natsOptions_SetPingInterval(set, stall_ms) == NATS_OK &&
           natsOptions_SetMaxPingsOut(set, UNANSWERED_PINGS) == NATS_OK &&
           natsOptions_SetErrorHandler(set, ignore_error, NULL) == NATS_OK;
}

static bool set_login(natsOptions *set, const ckit_nats_options *options)
{
    return (!options->user ||
            natsOptions_SetUserInfo(set, options->user, options->password) == NATS_OK) &&
           (!options->token || natsOptions_SetToken(set, options->token) == NATS_OK) &&
           (!options->credentials ||
            natsOptions_SetUserCredentialsFromFiles(set, options->credentials, NULL) == NATS_OK);
}

static bool can_read(const char *path, ckit_error *error)
{
    return !path || access(path, R_OK) == 0 ||
           fail(error, CKIT_NOT_FOUND, "cannot read %s: %s", path, system_fault(errno));
}

static bool set_tls(natsOptions *set, const ckit_nats_options *options, ckit_error *error)
{
    const char *key = options->key ? options->key : options->certificate;

    if (!can_read(options->ca, error) || !can_read(options->certificate, error) ||
        !can_read(key, error))
        return false;
    if (natsOptions_SetSecure(set, broker_wants_tls(options)) != NATS_OK)
        return fail(error, CKIT_SYSTEM, "this libnats was built without TLS");
    if (options->ca && natsOptions_LoadCATrustedCertificates(set, options->ca) != NATS_OK)
        return fail(error, CKIT_INVALID, "%s holds no certificate in PEM form", options->ca);
    if (key && natsOptions_LoadCertificatesChain(set, options->certificate, key) != NATS_OK)
        return fail(error, CKIT_INVALID, "%s is not a private key with its certificate in %s", key,
                    options->certificate ? options->certificate : "`certificate`");
    return true;
}

static void take_letter(struct broker *broker, const struct letter *letter)
{
    struct gate *gate = broker->network->gate;
    ckit_error error;

    if (*letter->label) {
        gate_complain(gate, "%s", letter->label);
        return;
    }
    if (letter->size == 0 || letter->size > CKIT_MAX_PACKET)
        fail(&error, CKIT_LIMIT, "it has %zu bytes, and a packet has 1 to %d", letter->size,
             CKIT_MAX_PACKET);
    else if (network_deliver(broker->network, letter->packet, letter->size, &error) ||
             broker->network->closing)
        return;
    gate_complain(gate, "dropped a message from the broker at %s: %s", broker->courier.url.text,
                  error.message);
}

static void on_bell(uv_async_t *bell)
{
    struct broker *broker = bell->data;

    courier_collect(&broker->courier, &broker->arrivals);
    for (struct letter letter;
         !broker->network->closing && letter_take(&broker->arrivals, &letter);)
        take_letter(broker, &letter);
    network_settle(broker->network);
}

static bool prepare(struct broker *broker, const char *url, const ckit_nats_options *options,
                    const char *host, ckit_error *error)
{
    struct courier *courier = &broker->courier;
    const char *prefix = options->prefix ? options->prefix : "ckit";

    if (!url_parse(&courier->url, url, error) || !subject_check_prefix(prefix, error) ||
        !can_read(options->credentials, error))
        return false;
    snprintf(broker->prefix, sizeof broker->prefix, "%s", prefix);
    if (host)
        subject_make(courier->subject, prefix, host);
    if (natsOptions_Create(&courier->options) != NATS_OK ||
        !set_conduct(courier->options, url, host, (int64_t)courier->gate->stall_ms) ||
        !set_login(courier->options, options))
        return fail(error, CKIT_SYSTEM, "libnats cannot be set up: %s", nats_GetLastError(NULL));
    return set_tls(courier->options, options, error);
}

static void release(struct broker *broker)
{
    natsOptions_Destroy(broker->courier.options);
    buffer_free(&broker->arrivals);
    uv_close((uv_handle_t *)&broker->bell, free_handle_owner);
}

struct broker *broker_open(ckit_network *network, const char *url, const ckit_nats_options *options,
                           const char *host, ckit_error *error)
{
    struct broker *broker = calloc(1, sizeof *broker);

    if (!broker || uv_async_init(network->gate->loop, &broker->bell, on_bell) != 0) {
        free(broker);
        fail(error, CKIT_SYSTEM, "out of memory or of file descriptors");
        return NULL;
    }
    broker->network = network;
    broker->bell.data = broker;
    broker->courier.gate = network->gate;
    broker->courier.bell = &broker->bell;
    if (prepare(broker, url, options, host, error) && courier_start(&broker->courier, error))
        return broker;
    release(broker);
    return NULL;
}

bool broker_is_at(const struct broker *broker, const struct url *url)
{
    return strcmp(broker->courier.url.text, url->text) == 0;
}

void broker_send(struct broker *broker, const char *host, const void *packet, size_t size)
{
    char subject[SUBJECT_SIZE];

    subject_make(subject, broker->prefix, host);
    courier_send(&broker->courier, (struct letter){subject, packet, size});
}

void broker_close(struct broker *broker)
{
    courier_stop(&broker->courier);
    release(broker);
}
