/* The Communications interface: messages between agents, and the transport between hosts. */
#ifndef CKIT_COMMS_H
#define CKIT_COMMS_H

#include <ckit/term.h>

/* Sends a ground term to the agent named `to`, whose roles get it through `message`. It arrives at
 * most once, and in order with what else the sending agent sends there. If it does not arrive, the
 * role's `undelivered` is called. Fails with CKIT_NOT_FOUND if the kit neither knows such an agent
 * nor has lately heard from one, and with CKIT_BUSY while too much is waiting for its host. */
CKIT_API ckit_status ckit_send(ckit_role *role, const char *to, const ckit_term *content);

#define CKIT_MAX_HOST_NAME 128 /* bytes */
#define CKIT_MIN_PACKET 512
#define CKIT_MAX_PACKET 65536

/* Carries packets between hosts. It may lose, repeat, delay and reorder them, but must not cut,
 * join or change them. The kit believes whatever it is given, so the transport decides who may
 * speak. */
typedef struct ckit_transport {
    size_t size; /* sizeof(ckit_transport) */

    /* Sends one packet, or drops it, without waiting. The bytes last until it returns. It runs in
     * the middle of a step, so it may not call the kit. */
    void (*send)(const char *host, const void *packet, size_t size, void *context);

    /* Optional. The last call, when the kit is destroyed or given another transport. */
    void (*destroy)(void *context);

    size_t packet_limit; /* from CKIT_MIN_PACKET to CKIT_MAX_PACKET; default 1200 */
} ckit_transport;

/* Gives a loop with a `host` its transport; until then, packets are dropped. The table is copied.
 * If it fails, `destroy` is not called. */
CKIT_API ckit_status ckit_set_transport(ckit *kit, const ckit_transport *transport, void *context);

/* Gives the kit a packet that has arrived. It never calls back. Fails with CKIT_INVALID or
 * CKIT_LIMIT if the packet is malformed, or is of another wire version, lease or host; a transport
 * should then log the message, which speaks of the sender as "it", and close that connection.
 * Unless `from` is NULL it gets the name of the sending host, or NULL if that cannot be read. The
 * name lasts as a new term does. */
CKIT_API ckit_status ckit_deliver(ckit *kit, const void *packet, size_t size, const char **from);

#endif
