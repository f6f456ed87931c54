/* A network by itself, with no kit. The rules at the top of stream.h hold here too. */
#ifndef CKIT_PRIVATE_NETWORK_H
#define CKIT_PRIVATE_NETWORK_H

#include <ckit/private/stream.h>

typedef struct ckit_network ckit_network;

/* Takes one whole packet, which lasts until it returns, and returns the name of the host that sent
 * it. To refuse the packet it returns NULL, and may store a reason for the log in `fault`; the
 * connection is then closed, unless it is to a broker. Either string is copied on return. It may
 * send, or close the network. */
typedef const char *(*ckit_packet_fn)(const void *packet, size_t size, const char **fault,
                                      void *context);

/* Starts to listen, which keeps the loop alive; other hosts are dialled when there is a packet for
 * them. Returns NULL on failure. */
CKIT_API ckit_network *ckit_network_open(struct uv_loop_s *loop,
                                         const ckit_network_options *options,
                                         ckit_packet_fn deliver, void *context, ckit_error *error);

/* Passes a packet towards a host or a visitor. It never blocks or calls back, and drops a packet
 * that it has no room or route for, that is empty or that is past CKIT_MAX_PACKET. Packets
 * wait for one attempt to connect, and are dropped if that fails. */
CKIT_API void ckit_network_send(ckit_network *network, const char *host, const void *packet,
                                size_t size);

/* Closes every connection, and never calls back again. From `deliver` it takes effect when that
 * returns. It waits up to `stall_limit` for a broker to take the last packets. Accepts NULL. */
CKIT_API void ckit_network_close(ckit_network *network);

#endif
