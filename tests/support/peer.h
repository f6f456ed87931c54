/* The host "far", written from docs/wire.md alone, and a kit on the host "near" for it to talk to.
 */
#ifndef TESTS_SUPPORT_PEER_H
#define TESTS_SUPPORT_PEER_H

#include <ckit/ckit.h>
#include <msgpack.h>

enum { PEER_SESSION = 7, PEER_IDS = 16 };

struct peer {
    ckit *kit;
    uint64_t version;
    ckit_time lease;
    const char *from, *to;
    uint64_t kit_session, echo, sent;
    msgpack_sbuffer stream; /* what the kit has sent, in order */
    size_t read;
    msgpack_unpacked message;
};

void peer_begin(struct peer *peer);
void peer_end(struct peer *peer);
/* Lets the kit do all that it can at once. */
void peer_run(struct peer *peer);
/* Sends a packet with these bytes at that offset of the stream. */
ckit_status peer_send_at(struct peer *peer, uint64_t offset, const void *bytes, size_t size);
void peer_shake_hands(struct peer *peer);
/* Sends one message, after its length. */
ckit_status peer_say(struct peer *peer, const void *message, size_t size);
/* The fields of the next message from the kit, from its code on; or NULL. */
const msgpack_object_array *peer_hear(struct peer *peer);

#endif
