/* The wire format, which docs/wire.md describes: packets, and the messages in their stream. */
#ifndef CKIT_WIRE_WIRE_H
#define CKIT_WIRE_WIRE_H

#include "step/context.h"
#include "wire/bytes.h"

enum {
    WIRE_VERSION = 1,
    WIRE_MAX_MESSAGE_BYTES = 64 << 20,
    WIRE_LENGTH_BYTES = 4,  /* before each message in the stream */
    WIRE_HEADER_BYTES = 96, /* at most, besides the hosts' names and the data */
};

struct packet {
    const ckit_term *from, *to;
    ckit_time lease;
    uint64_t session, peer_session;
    ckit_time sent_at;     /* by the sender's clock */
    ckit_time echo, delay; /* the latest `sent_at` that it has had, and how long ago */
    bool urgent;           /* it wants a packet back at once */
    uint64_t cancels;      /* how many it has sent or queued in this session */
    uint64_t acknowledged; /* the bytes of the receiver's stream that it has had */
    uint64_t offset;       /* of `data` in its own */
    struct span data;
};

/* What decoding keeps from one call to the next. Zeroed memory with a `context` will do. */
struct decoder {
    struct context *context;
    struct msgpack_zone *zone;
};

void decoder_free(struct decoder *decoder);

void wire_write_packet(struct store *store, byte_array *out, const struct packet *packet);
/* The packet borrows the bytes, and its names are temporaries. */
bool wire_read_packet(struct decoder *decoder, struct span bytes, struct packet *packet,
                      ckit_error *error);

/* Appends the message, after its length. False, with nothing appended, if it is too long. */
bool wire_write_message(struct store *store, byte_array *out, const struct message *message);
/* The length at the head of a stream, of which at least WIRE_LENGTH_BYTES have come. */
size_t wire_read_length(const char *bytes);
/* Reads what follows a length. Stores NULL for a kind of message that a later version added. */
bool wire_read_message(struct decoder *decoder, struct span bytes, struct message **message,
                       ckit_error *error);

#endif
