/* A network's connection to one NATS broker, as the loop sees it. */
#ifndef TRANSPORTS_BROKER_H
#define TRANSPORTS_BROKER_H

#include "network.h"

/* Connects, now and whenever the connection is lost. Unless `host` is NULL, it delivers the packets
 * for that host to the network. Returns NULL on failure. */
struct broker *broker_open(ckit_network *network, const char *url, const ckit_nats_options *options,
                           const char *host, ckit_error *error);
bool broker_is_at(const struct broker *broker, const struct url *url);
void broker_send(struct broker *broker, const char *host, const void *packet, size_t size);
void broker_close(struct broker *broker);

static inline bool broker_wants_tls(const ckit_nats_options *options)
{
    return options->tls || options->ca || options->certificate;
}

#endif
