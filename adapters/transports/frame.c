/* Cuts a stream into packets. Memory follows the bytes that came, never the length that they claim.
 */
#include "frame.h"

#include "fault.h"

#include <ckit/private/network.h>
#include <inttypes.h>
#include <netinet/in.h>
#include <string.h>

enum { TLS_HANDSHAKE_START = 0x1603 };

struct frame_head frame_head_of(size_t packet_size)
{
    struct frame_head head;

    memcpy(head.bytes, &(uint32_t){htonl((uint32_t)packet_size)}, sizeof head.bytes);
    return head;
}

static bool read_length(const char *head, uint32_t *length, ckit_error *error)
{
    memcpy(length, head, sizeof *length);
    *length = ntohl(*length);
    if (*length > 0 && *length <= CKIT_MAX_PACKET)
        return true;
    if (*length >> 16 == TLS_HANDSHAKE_START)
        return fail(error, CKIT_INVALID, "it speaks TLS, and this host's URL is not tls://");
    return fail(error, CKIT_LIMIT,
                "it does not speak C-Kit: it announced a packet of %" PRIu32
                " bytes, and a packet has 1 to %d",
                *length, CKIT_MAX_PACKET);
}

/* Takes the whole frames at the start of `bytes`, and counts their bytes in `used`. */
static bool take_whole(const char *bytes, size_t size, size_t *used, frame_fn take, void *context,
                       ckit_error *error)
{
    for (uint32_t length; size - *used >= FRAME_HEAD_BYTES; *used += FRAME_HEAD_BYTES + length) {
        if (!read_length(bytes + *used, &length, error))
            return false;
        if (size - *used - FRAME_HEAD_BYTES < length)
            break;
        if (!take(bytes + *used + FRAME_HEAD_BYTES, length, context, error))
            return false;
    }
    return true;
}

bool frames_split(struct buffer *partial, const char *bytes, size_t size, frame_fn take,
                  void *context, ckit_error *error)
{
    size_t used = 0;

    if (partial->size == 0)
        return take_whole(bytes, size, &used, take, context, error) &&
               (buffer_add(partial, bytes + used, size - used) || fail_for_memory(error));
    if (!buffer_add(partial, bytes, size))
        return fail_for_memory(error);
    if (!take_whole(buffer_front(partial), partial->size, &used, take, context, error))
        return false;
    buffer_take(partial, used);
    return true;
}
