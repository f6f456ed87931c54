/* A transport of one's own: each packet is one UDP datagram. */
#ifndef EXAMPLE_UDP_TRANSPORT_H
#define EXAMPLE_UDP_TRANSPORT_H

#include <ckit/ckit.h>

struct udp_host {
    const char *name; /* NULL ends a list */
    const char *address;
    int port;
};

/* Has a kit on a loop, whose host is `self`, talk to the other hosts. The list must outlive the
 * kit. Nothing is encrypted and nobody is checked, so it is only for a network that is private. */
bool udp_attach(ckit *kit, const struct udp_host *self, const struct udp_host *hosts);

#endif
