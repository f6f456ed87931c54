/* Takes the place of this folder's other files in a build without libnats. No broker ever opens, so
 * the functions on one are only here to be linked. */
#include "broker.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters) */

struct broker *broker_open(ckit_network *network, const char *url, const ckit_nats_options *options,
                           const char *host, ckit_error *error)
{
    fail(error, CKIT_SYSTEM, "this build has no NATS; install libnats-dev and build again");
    return NULL;
}

bool broker_is_at(const struct broker *broker, const struct url *url)
{
    return false;
}

void broker_send(struct broker *broker, const char *host, const void *packet, size_t size)
{
}

void broker_close(struct broker *broker)
{
}

/* NOLINTEND(misc-unused-parameters) */
