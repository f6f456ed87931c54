/* The listening socket for a URL. */
#ifndef TRANSPORTS_PORT_H
#define TRANSPORTS_PORT_H

#include "url.h"

/* Returns a socket that listens and does not block, or -1. Stores in `url` the port that it took.
 */
int port_open(struct url *url, ckit_error *error);
void port_close(int socket, const struct url *url);

#endif
