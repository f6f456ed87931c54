/* A packet is a record after the version, and a message is one after its kind's code. */
#include "wire/wire.h"

#include <inttypes.h>

#include "base/error.h"
#include "knowledge/merge.h"
#include "wire/schema.h"
#include "wire/unpack.h"

/* ---- Writing ---- */

static bool write_record(struct store *store, byte_array *out, const struct record *record,
                         const void *object, int code)
{
    struct sink sink = {store, out, (size_t)out->count + WIRE_MAX_MESSAGE_BYTES};

    return record_pack(&sink, record, object, code);
}

void wire_write_packet(struct store *store, byte_array *out, const struct packet *packet)
{
    write_record(store, out, &packet_record, packet, WIRE_VERSION);
}

bool wire_write_message(struct store *store, byte_array *out, const struct message *message)
{
    const struct layout *layout = layout_of(message);
    uint32_t start = out->count;

    bytes_append(store, out, (struct span){"....", WIRE_LENGTH_BYTES});
    if (!write_record(store, out, &layout->record, message, layout->code)) {
        out->count = start;
        return false;
    }

    uint32_t length = out->count - start - WIRE_LENGTH_BYTES;
    for (int i = WIRE_LENGTH_BYTES; i-- > 0; length >>= 8)
        out->items[start + i] = (char)(length & 0xff);
    return true;
}

/* ---- Reading ---- */

size_t wire_read_length(const char *bytes)
{
    size_t length = 0;

    for (int i = 0; i < WIRE_LENGTH_BYTES; i++)
        length = length << 8 | (uint8_t)bytes[i];
    return length;
}

void decoder_free(struct decoder *decoder)
{
    msgpack_zone_free(decoder->zone);
}

/* Reads [code, field...]. */
static bool read_coded(struct decoder *decoder, struct span bytes, uint64_t *code,
                       msgpack_object_array *fields)
{
    msgpack_object value;

    if (!decoder->zone)
        decoder->zone = msgpack_zone_new(MSGPACK_ZONE_CHUNK_SIZE);
    if (!decoder->zone)
        store_give_up(&decoder->context->store);
    if (!unpack(decoder->zone, bytes, &value) || value.type != MSGPACK_OBJECT_ARRAY ||
        value.via.array.size == 0 || value.via.array.ptr->type != MSGPACK_OBJECT_POSITIVE_INTEGER)
        return false;
    *code = value.via.array.ptr->via.u64;
    *fields = (msgpack_object_array){value.via.array.size - 1, value.via.array.ptr + 1};
    return true;
}

bool wire_read_packet(struct decoder *decoder, struct span bytes, struct packet *packet,
                      ckit_error *error)
{
    struct store *store = &decoder->context->store;
    msgpack_object_array fields;
    uint64_t version;

    *packet = (struct packet){0};
    if (!read_coded(decoder, bytes, &version, &fields))
        return error_set(error, CKIT_INVALID, "its %zu bytes are not a C-Kit packet", bytes.size);
    if (version != WIRE_VERSION)
        return error_set(error, CKIT_INVALID,
                         "it speaks wire version %" PRIu64 ", and this host speaks %d", version,
                         WIRE_VERSION);

    const char *wrong = record_unpack(store, &packet_record, packet, fields);
    term_release(store, packet->from);
    term_release(store, packet->to);
    return !wrong || error_set(error, CKIT_INVALID, "its packet has a bad `%s`", wrong);
}

/* What no single field shows. */
static const char *find_misfit(struct context *context, struct message *message)
{
    enum message_kind kind = message->kind;

    if (kind == MESSAGE_HOOK && message->inquiry.test) {
        struct merger merger = merger_of(context, message->inquiry.subject);
        if (!merge_tests_low(&merger, message->inquiry.test)) /* the sender merges it otherwise */
            term_assign(&context->store, &message->inquiry.test, NULL);
    }
    if (kind == MESSAGE_VERDICT && message->probe.path && message->probe.path->count == 0)
        return "path";
    if (kind == MESSAGE_BOUNCE && !message->letter.reason)
        return "reason";
    if (kind == MESSAGE_PROGRESS && !message->reply.ending.result)
        return "result";
    if (message_has_order(message) &&
        message->order.charge.share.k - 1 >= message->order.charge.share.n)
        return "share";
    return NULL;
}

bool wire_read_message(struct decoder *decoder, struct span bytes, struct message **message,
                       ckit_error *error)
{
    struct store *store = &decoder->context->store;
    msgpack_object_array fields;
    uint64_t code;

    *message = NULL;
    if (!read_coded(decoder, bytes, &code, &fields))
        return error_set(error, CKIT_INVALID, "it sent %zu bytes that are not a message",
                         bytes.size);

    const struct layout *layout = layout_with_code(code);
    if (!layout)
        return true;

    struct message *read = message_create(store, layout->kind, 0);
    const char *wrong = record_unpack(store, &layout->record, read, fields);
    if (!wrong)
        wrong = find_misfit(decoder->context, read);
    if (!wrong) {
        *message = read;
        return true;
    }
    message_destroy(store, read);
    return error_set(error, CKIT_INVALID, "its `%s` message has a bad `%s`",
                     message_name(layout->kind),
                     strrchr(wrong, '.') ? strrchr(wrong, '.') + 1 : wrong);
}
