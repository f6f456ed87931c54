/* Makes a network a kit's transport. */
#include "fault.h"

#include <ckit/private/network.h>
#include <stdlib.h>

/* With its length, a packet fills one TLS record. A longer one would hold up acknowledgements. */
enum { PACKET_BYTES = 16380 };

struct carrier {
    ckit *kit;
    ckit_network *network;
};

static const char *deliver(const void *packet, size_t size, const char **fault, void *context)
{
    const struct carrier *carrier = context;
    const char *from;

    if (ckit_deliver(carrier->kit, packet, size, &from) == CKIT_OK)
        return from;
    *fault = ckit_last_error(carrier->kit)->message;
    return NULL;
}

static void send_packet(const char *host, const void *packet, size_t size, void *context)
{
    const struct carrier *carrier = context;

    ckit_network_send(carrier->network, host, packet, size);
}

static void destroy(void *context)
{
    struct carrier *carrier = context;

    ckit_network_close(carrier->network);
    free(carrier);
}

static bool carry(struct carrier *carrier, const ckit_network_options *options, ckit_error *error)
{
    static const ckit_transport transport = {.size = sizeof transport,
                                             .send = send_packet,
                                             .destroy = destroy,
                                             .packet_limit = PACKET_BYTES};

    carrier->network =
        ckit_network_open(ckit_loop_of(carrier->kit), options, deliver, carrier, error);
    if (!carrier->network)
        return false;
    if (ckit_set_transport(carrier->kit, &transport, carrier) == CKIT_OK)
        return true;
    *error = *ckit_last_error(carrier->kit);
    return false;
}

ckit_status ckit_use_network(ckit *kit, const ckit_network_options *options, ckit_error *error)
{
    struct carrier *carrier = calloc(1, sizeof *carrier);
    ckit_error unread;

    error = error ? error : &unread;
    if (!carrier) {
        fail_for_memory(error);
        return error->status;
    }
    carrier->kit = kit;
    if (carry(carrier, options, error))
        return CKIT_OK;
    destroy(carrier);
    return error->status;
}
