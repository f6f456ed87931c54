/* Unpacking MessagePack that another host has sent. */
#ifndef CKIT_WIRE_UNPACK_H
#define CKIT_WIRE_UNPACK_H

#include <msgpack.h>

#include "wire/bytes.h"

/* False unless the bytes are exactly one value. That points into them and into the zone, and lasts
 * until the zone is used again. */
bool unpack(msgpack_zone *zone, struct span bytes, msgpack_object *value);

#endif
