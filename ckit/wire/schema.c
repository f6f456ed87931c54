/* All of this is a promise to other versions. A field may be added at the end of a record, and a
 * kind with a new code; nothing may move. */
#include "wire/schema.h"

#include "wire/wire.h"

#define AT(member) #member, offsetof(SUBJECT, member)
#define ANY(member, type)                    \
    {                                        \
        AT(member), FIELD_##type, 0, 0, NULL \
    }
#define REQUIRED(member, type)               \
    {                                        \
        AT(member), FIELD_##type, 1, 0, NULL \
    }
#define WITHIN(member, type, least, most)           \
    {                                               \
        AT(member), FIELD_##type, least, most, NULL \
    }
#define SIGNED(member) WITHIN(member, INT64, INT64_MIN, INT64_MAX)
#define DURATION(member) WITHIN(member, INT64, 0, CKIT_FOREVER)
#define MOMENT(member) WITHIN(member, INT64, 0, CKIT_FOREVER / 2)
#define RECORDS(member, record)                    \
    {                                              \
        AT(member), FIELD_RECORDS, 0, 0, &(record) \
    }
#define RECORD(fields)                                             \
    {                                                              \
        fields, sizeof(fields) / sizeof *(fields), sizeof(SUBJECT) \
    }

/* clang-format off */

#define SUBJECT struct packet
static const struct field packet[] = {
    REQUIRED(from, NAME), REQUIRED(to, NAME), DURATION(lease),
    REQUIRED(session, UINT64), ANY(peer_session, UINT64),
    MOMENT(sent_at), MOMENT(echo), MOMENT(delay), ANY(urgent, FLAG),
    ANY(cancels, UINT64), ANY(acknowledged, UINT64), ANY(offset, UINT64), ANY(data, SPAN),
};
const struct record packet_record = RECORD(packet);
#undef SUBJECT

#define SUBJECT struct entry
static const struct field entry[] = {
    REQUIRED(key, KEY), ANY(partial.count, UINT32), ANY(partial.value, VALUE),
    SIGNED(partial.low), SIGNED(partial.high), ANY(partial.source, VALUE),
    ANY(partial.has_real, FLAG), ANY(partial.real, REAL),
    ANY(origin, NAME), ANY(version, UINT64),
};
static const struct record entry_record = RECORD(entry);
#undef SUBJECT

#define SUBJECT struct bulletin
static const struct field bulletin[] = {
    ANY(id, UINT64), ANY(slot, UINT32), ANY(cost, UINT32), RECORDS(entries, entry_record),
    ANY(whole, FLAG), ANY(missing, NAMES),
};
static const struct record bulletin_record = RECORD(bulletin);
#undef SUBJECT

#define SUBJECT struct advert
static const struct field advert[] = {
    REQUIRED(pattern, PATTERN), WITHIN(level, INT32, INT32_MIN, INT32_MAX), ANY(idle, UINT32),
    WITHIN(pricing, INT32, CKIT_PRICE_NONE, CKIT_PRICE_ASK), ANY(price, REAL),
    ANY(withdrawn, FLAG),
};
static const struct record advert_record = RECORD(advert);
#undef SUBJECT

#define SUBJECT struct message
#define ENVELOPE ANY(port, UINT64), ANY(id, UINT64), ANY(slot, UINT32), MOMENT(stamp)

static const struct field sequel[] = {REQUIRED(letter.content, VALUE)};
static const struct field letter[] = {
    REQUIRED(letter.from, NAME), REQUIRED(letter.role, NAME), REQUIRED(letter.to, NAME),
    REQUIRED(letter.content, VALUE), ANY(letter.reason, TEXT),
};
static const struct field bare[] = {ENVELOPE};
static const struct field hello[] = {
    ENVELOPE, REQUIRED(greeting.port, UINT64), REQUIRED(greeting.member, NAME),
    REQUIRED(greeting.group, NAME),
};
static const struct field greet[] = {ENVELOPE, ANY(greeting.port, UINT64)};
static const struct field probe[] = {
    ENVELOPE, REQUIRED(probe.seeker, NAME), ANY(probe.seniority, UINT64),
};
static const struct field verdict[] = {ENVELOPE, ANY(probe.path, NAMES)};
static const struct field query[] = {
    ENVELOPE, REQUIRED(inquiry.subject, PATTERNS), SIGNED(inquiry.budget),
    ANY(inquiry.root, UINT64), ANY(inquiry.fresh, FLAG), ANY(inquiry.unfolded, FLAG),
    ANY(inquiry.via, NAME),
};
static const struct field answer[] = {
    ENVELOPE, ANY(answer.slot, UINT32), RECORDS(answer.entries, entry_record),
    ANY(answer.missing, NAMES),
};
static const struct field hook[] = {
    ENVELOPE, REQUIRED(inquiry.subject, PATTERN), SIGNED(inquiry.budget),
    ANY(inquiry.test, COMPARISON), ANY(inquiry.metered, FLAG), ANY(inquiry.via, NAME),
};
static const struct field update[] = {ENVELOPE, RECORDS(update, bulletin_record)};
static const struct field order[] = {
    ENVELOPE, REQUIRED(order.charge.task, KEY), REQUIRED(order.charge.origin, NAME),
    REQUIRED(order.charge.work, UINT64), ANY(order.charge.placement, UINT64),
    WITHIN(order.charge.priority, INT32, CKIT_MIN_PRIORITY, CKIT_MAX_PRIORITY + 1), /* a survey */
    REQUIRED(order.charge.share.k, UINT32), REQUIRED(order.charge.share.n, UINT32),
    DURATION(order.charge.allowance), ANY(order.charge.idle_only, FLAG), ANY(order.parent, UINT64),
    ANY(order.asker, UINT64), SIGNED(order.budget), ANY(order.quotes, VALUE),
    ANY(order.charge.once, FLAG), ANY(order.charge.offline, FLAG),
    ANY(order.charge.yields, UINT64), ANY(order.charge.hold, UINT64),
    ANY(order.charge.depth, UINT32),
};
static const struct field reply[] = {
    ENVELOPE, DURATION(reply.wind_down), RECORDS(reply.adverts, advert_record),
    ANY(reply.started, FLAG), WITHIN(reply.ending.outcome, INT32, CKIT_DONE, CKIT_LOST),
    ANY(reply.ending.by, NAMES), ANY(reply.ending.result, VALUE), ANY(reply.ending.reason, TEXT),
    WITHIN(reply.ending.refusal, INT32, REFUSAL_BUSY, REFUSAL_DECLINED),
    ANY(reply.ending.cause, UINT64),
    ANY(reply.asker, UINT64), ANY(reply.priced, FLAG), ANY(reply.price, REAL),
    ANY(reply.ending.share.k, UINT32), ANY(reply.ending.share.n, UINT32),
    ANY(reply.ending.general, FLAG),
};

#define CODES(X) \
    X(LETTER, 1, letter)    X(BOUNCE, 2, letter)    X(HELLO, 3, hello)      X(ROSTER, 4, bare) \
    X(GREET, 5, greet)      X(SYNCED, 6, bare)      X(PROBE, 7, probe)      X(VERDICT, 8, verdict) \
    X(JOIN, 9, bare)        X(WELCOME, 10, bare)    X(DISMISS, 11, bare)    X(LEAVE, 12, bare) \
    X(CLOSE, 13, bare)      X(QUERY, 14, query)     X(ANSWER, 15, answer)   X(HOOK, 16, hook) \
    X(UNHOOK, 17, bare)     X(UPDATE, 18, update)   X(OFFERS, 19, reply)    X(WAKE, 20, reply) \
    X(QUOTE, 21, order)     X(PRICE, 22, reply)     X(RESERVE, 23, order)   X(RESERVED, 24, reply) \
    X(COMMIT, 25, order)    X(INSTRUCT, 26, order)  X(ACCEPT, 27, reply)    X(SHARE, 28, order) \
    X(ALLOW, 29, order)     X(CANCEL, 30, reply)    X(PROGRESS, 31, reply)  X(REPORT, 32, reply) \
    X(RELEASE, 33, bare)    X(FORM, 34, letter)

/* clang-format on */

enum { SEQUEL_CODE = 35 }; /* a letter without its names: see hosts/address.h */

#define X(kind, code, fields) [code] = {MESSAGE_##kind, code, RECORD(fields)},
static const struct layout layouts[] = {CODES(X) X(LETTER, SEQUEL_CODE, sequel)};
#undef X

const struct layout *layout_of(const struct message *message)
{
#define X(kind, code, fields) [MESSAGE_##kind] = (code),
    static const uint8_t codes[MESSAGE_KINDS] = {CODES(X)};
#undef X
    bool is_sequel = message->kind == MESSAGE_LETTER && !message->letter.from;

    return &layouts[is_sequel ? SEQUEL_CODE : codes[message->kind]];
}

const struct layout *layout_with_code(uint64_t code)
{
    return code < sizeof layouts / sizeof *layouts && layouts[code].code ? &layouts[code] : NULL;
}
