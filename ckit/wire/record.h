/* Records: structs as MessagePack arrays, by a table of their fields.
 *
 * A field that is zero may be written as nil, or left off the end. Fields beyond the table are
 * ignored, which is how a later version adds one. */
#ifndef CKIT_WIRE_RECORD_H
#define CKIT_WIRE_RECORD_H

#include "wire/sink.h"

enum field_type {
    FIELD_FLAG,
    FIELD_INT32, /* the two signed types lie between `least` and `most` */
    FIELD_INT64,
    FIELD_UINT32,
    FIELD_UINT64,
    FIELD_REAL,
    FIELD_SPAN,
    FIELD_RECORDS, /* an ARRAY of `items` */

    /* Terms, which are required if `least` is 1 */
    FIELD_TEXT,
    FIELD_NAME,
    FIELD_NAMES,
    FIELD_VALUE, /* ground */
    FIELD_KEY,   /* ground and named */
    FIELD_PATTERN,
    FIELD_PATTERNS,
    FIELD_COMPARISON, /* of a pattern with a value */
};

struct field {
    const char *name;
    size_t offset;
    enum field_type type;
    int64_t least, most;
    const struct record *items;
};

struct record {
    const struct field *fields;
    size_t count;
    size_t size; /* of the struct */
};

/* Writes the array, after `code` unless that is negative. False if the sink refused bytes. */
bool record_pack(struct sink *sink, const struct record *record, const void *object, int code);

/* Fills a zeroed struct, which keeps its terms. Returns NULL, or the name of the first field that
 * is wrong; the struct is then filled up to that one. */
const char *record_unpack(struct store *store, const struct record *record, void *object,
                          msgpack_object_array values);

#endif
