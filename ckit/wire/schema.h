/* The fields of each record on the wire, and the code of each kind of message. */
#ifndef CKIT_WIRE_SCHEMA_H
#define CKIT_WIRE_SCHEMA_H

#include "step/message.h"
#include "wire/record.h"

struct layout {
    int code;
    struct record record;
};

extern const struct record packet_record;

const struct layout *layout_of(enum message_kind kind);
/* False if no kind has the code. */
bool kind_with_code(uint64_t code, enum message_kind *kind);

#endif
