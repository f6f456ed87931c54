/* A listener behind a gate that it may share. */
#ifndef TRANSPORTS_LISTENER_H
#define TRANSPORTS_LISTENER_H

#include "gate.h"

ckit_listener *listener_open(struct gate *gate, const struct url *url,
                             const ckit_stream_table *table, void *context, ckit_error *error);

#endif
