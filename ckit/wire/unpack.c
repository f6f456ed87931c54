/* msgpack-c allocates whatever a header claims, which for five bytes can be 256 GiB. So the headers
 * are walked first, to see that every element which is promised is there. */
#include "wire/unpack.h"

struct header {
    uint8_t width;    /* of the length that follows the first byte */
    uint8_t body;     /* bytes besides those that the length counts */
    uint8_t elements; /* for each unit of the length; 0 if it counts bytes */
};

enum { FIRST_TAGGED = 0xc0, NEVER_USED = 0xc1, FIRST_NEGATIVE = 0xe0 };

static const struct header tagged[FIRST_NEGATIVE - FIRST_TAGGED] = {
    {0, 0, 0}, {0, 0, 0}, {0, 0, 0}, {0, 0, 0},             /* nil, unused, false, true */
    {1, 0, 0}, {2, 0, 0}, {4, 0, 0},                        /* bin */
    {1, 1, 0}, {2, 1, 0}, {4, 1, 0},                        /* ext */
    {0, 4, 0}, {0, 8, 0},                                   /* float */
    {0, 1, 0}, {0, 2, 0}, {0, 4, 0}, {0, 8, 0},             /* uint */
    {0, 1, 0}, {0, 2, 0}, {0, 4, 0}, {0, 8, 0},             /* int */
    {0, 2, 0}, {0, 3, 0}, {0, 5, 0}, {0, 9, 0}, {0, 17, 0}, /* fixext */
    {1, 0, 0}, {2, 0, 0}, {4, 0, 0},                        /* str */
    {2, 0, 1}, {4, 0, 1},                                   /* array */
    {2, 0, 2}, {4, 0, 2},                                   /* map */
};

static bool is_one_value(const uint8_t *bytes, size_t size)
{
    uint64_t at = 0, owed = 1;

    for (; owed > 0 && at + owed <= size; owed--) {
        uint8_t first = bytes[at++];

        if (first < 0x80 || first == FIRST_TAGGED || first >= FIRST_NEGATIVE)
            continue;
        if (first < 0xa0) {
            owed += (uint64_t)(first & 0x0f) * (first < 0x90 ? 2 : 1);
            continue;
        }
        if (first < FIRST_TAGGED) {
            at += first & 0x1f;
            continue;
        }

        struct header header = tagged[first - FIRST_TAGGED];
        uint64_t length = 0;
        if (first == NEVER_USED || at + header.width > size)
            return false;
        for (int i = 0; i < header.width; i++)
            length = length << 8 | bytes[at++];
        owed += length * header.elements;
        at += header.body + (header.elements ? 0 : length);
    }
    return owed == 0 && at == size;
}

bool unpack(msgpack_zone *zone, struct span bytes, msgpack_object *value)
{
    msgpack_zone_clear(zone);
    return is_one_value((const uint8_t *)bytes.data, bytes.size) &&
           msgpack_unpack(bytes.data, bytes.size, NULL, zone, value) == MSGPACK_UNPACK_SUCCESS;
}
