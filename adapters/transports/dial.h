/* One attempt to connect a socket to a URL. */
#ifndef TRANSPORTS_DIAL_H
#define TRANSPORTS_DIAL_H

#include "gate.h"

struct dial;

/* Gets a connected socket to own, or -1 and a fault. The dial is over. */
typedef void (*dial_fn)(int socket, const char *fault, void *context);

/* Calls `done` once, in a later turn. Returns NULL if there is no memory. */
struct dial *dial_start(const struct gate *gate, const struct url *url, dial_fn done,
                        void *context);
void dial_cancel(struct dial *dial);

#endif
