/* It uses no header of the library's but the public ones. */
#include "peer.h"

#include <stdlib.h>
#include <uv.h>

enum { SESSION = 4, SENT_AT = 6, OFFSET = 12, DATA = 13 };

static uint64_t number_at(const msgpack_object_array *fields, size_t index)
{
    return index < fields->size && fields->ptr[index].type != MSGPACK_OBJECT_NIL
               ? fields->ptr[index].via.u64
               : 0;
}

/* On a slow machine the kit sends again what has not been acknowledged, with what is new. */
static void take_data(struct peer *peer, uint64_t offset, msgpack_object_bin data)
{
    uint64_t known = peer->stream.size - offset;

    if (offset <= peer->stream.size && known < data.size)
        msgpack_sbuffer_write(&peer->stream, data.ptr + known, data.size - known);
}

static void on_packet(const char *host, const void *packet, size_t size, void *context)
{
    struct peer *peer = context;
    msgpack_unpacked unpacked;

    msgpack_unpacked_init(&unpacked);
    if (msgpack_unpack_next(&unpacked, packet, size, NULL) != MSGPACK_UNPACK_SUCCESS)
        abort();

    const msgpack_object_array *fields = &unpacked.data.via.array;
    if (strcmp(host, "far") == 0) {
        peer->kit_session = number_at(fields, SESSION);
        peer->echo = number_at(fields, SENT_AT);
        if (fields->size > DATA)
            take_data(peer, number_at(fields, OFFSET), fields->ptr[DATA].via.bin);
    }
    msgpack_unpacked_destroy(&unpacked);
}

void peer_begin(struct peer *peer)
{
    static const ckit_transport transport = {.size = sizeof transport, .send = on_packet};

    *peer = (struct peer){.version = 1, .lease = CKIT_SECONDS(3600), .from = "far", .to = "near"};
    peer->kit =
        ckit_loop_create(&(ckit_loop_options){.kit.lease = CKIT_SECONDS(3600), .host = "near"});
    if (!peer->kit || ckit_set_transport(peer->kit, &transport, peer) != CKIT_OK)
        abort();
}

void peer_end(struct peer *peer)
{
    ckit_destroy(peer->kit);
    msgpack_sbuffer_destroy(&peer->stream);
    msgpack_unpacked_destroy(&peer->message);
}

void peer_run(struct peer *peer)
{
    uv_run(ckit_loop_of(peer->kit), UV_RUN_NOWAIT);
}

static void pack_text(msgpack_packer *packer, const char *text)
{
    msgpack_pack_str_with_body(packer, text, strlen(text));
}

ckit_status peer_send_at(struct peer *peer, uint64_t offset, const void *bytes, size_t size)
{
    const uint64_t before[] = {
        (uint64_t)peer->lease, PEER_SESSION, peer->kit_session, 0, peer->echo, 0};
    const uint64_t after[] = {0, peer->stream.size, offset};
    msgpack_sbuffer packet = {0};
    msgpack_packer packer = {&packet, msgpack_sbuffer_write};

    msgpack_pack_array(&packer, DATA + 1);
    msgpack_pack_uint64(&packer, peer->version);
    pack_text(&packer, peer->from);
    pack_text(&packer, peer->to);
    for (size_t i = 0; i < sizeof before / sizeof *before; i++)
        msgpack_pack_uint64(&packer, before[i]);
    msgpack_pack_false(&packer);
    for (size_t i = 0; i < sizeof after / sizeof *after; i++)
        msgpack_pack_uint64(&packer, after[i]);
    msgpack_pack_bin_with_body(&packer, bytes, size);

    ckit_status status = ckit_deliver(peer->kit, packet.data, packet.size, NULL);
    msgpack_sbuffer_destroy(&packet);
    peer_run(peer);
    return status;
}

void peer_shake_hands(struct peer *peer)
{
    peer->kit_session = 0;
    for (int i = 0; i < 2; i++)
        if (peer_send_at(peer, 0, "", 0) != CKIT_OK)
            abort();
}

ckit_status peer_say(struct peer *peer, const void *message, size_t size)
{
    const unsigned char length[] = {size >> 24, size >> 16, size >> 8, size};

    ckit_status status = peer_send_at(peer, peer->sent, length, sizeof length);

    peer->sent += sizeof length + size;
    return status == CKIT_OK ? peer_send_at(peer, peer->sent - size, message, size) : status;
}

const msgpack_object_array *peer_hear(struct peer *peer)
{
    size_t next = peer->read + 4;

    if (next >= peer->stream.size ||
        msgpack_unpack_next(&peer->message, peer->stream.data, peer->stream.size, &next) !=
            MSGPACK_UNPACK_SUCCESS)
        return NULL;
    peer->read = next;
    return &peer->message.data.via.array;
}
