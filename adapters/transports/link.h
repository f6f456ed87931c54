/* The direct connections between hosts: tcp://, tls:// and unix://. */
#ifndef TRANSPORTS_LINK_H
#define TRANSPORTS_LINK_H

#include "network.h"

bool links_listen(ckit_network *network, const struct url *url, ckit_error *error);
/* `peer` is what network_find() gave for `name`. */
void links_send(ckit_network *network, struct peer *peer, const char *name, const void *packet,
                size_t size);
void links_close(ckit_network *network);

#endif
