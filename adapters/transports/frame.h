/* Packets in a stream of bytes: each follows its length, as four bytes with the highest first. */
#ifndef TRANSPORTS_FRAME_H
#define TRANSPORTS_FRAME_H

#include "buffer.h"

#include <ckit/base.h>

enum { FRAME_HEAD_BYTES = 4 };

struct frame_head {
    unsigned char bytes[FRAME_HEAD_BYTES];
};

struct frame_head frame_head_of(size_t packet_size);

/* Returns whether to go on. If not, it has stored why. */
typedef bool (*frame_fn)(const void *packet, size_t size, void *context, ckit_error *error);

/* Passes on each packet that these bytes complete, and keeps what is left over in `partial`. */
bool frames_split(struct buffer *partial, const char *bytes, size_t size, frame_fn take,
                  void *context, ckit_error *error);

#endif
