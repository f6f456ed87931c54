/* The fields of each record on the wire, and the code of each kind of message. */
#ifndef CKIT_WIRE_SCHEMA_H
#define CKIT_WIRE_SCHEMA_H

#include "step/message.h"
#include "wire/record.h"

struct layout {
    enum message_kind kind;
    int code;
    struct record record;
};

extern const struct record packet_record;

const struct layout *layout_of(const struct message *message);
/* NULL if this version has no such code. */
const struct layout *layout_with_code(uint64_t code);

#endif
