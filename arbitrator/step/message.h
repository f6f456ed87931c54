/* The messages that cross a link. Within a process a message is this struct, never encoded.
 *
 * A request names itself by `id`. If it is one of many that were sent together, it also has a
 * `slot` in the sender's roll, and the reply repeats both. */
#ifndef STEP_MESSAGE_H
#define STEP_MESSAGE_H

#include "step/payload.h"

/* X(KIND, name in traces, body) */
#define MESSAGE_TABLE(X)                                                                         \
    /* These cross no link, and are addressed by name */                                         \
    X(LETTER, "send", letter)                                                                    \
    X(FORM, "form", letter)     /* from one kit to another, about a coalition */                 \
    X(BOUNCE, "bounce", letter) /* a letter that is going back to its sender */                  \
    /* Contact between hosts */                                                                  \
    X(HEARTBEAT, "heartbeat", none) /* only ever counted: it is a packet with no message */      \
    X(HELLO, "hello", greeting)     /* up: this is my end of our link */                         \
    X(ROSTER, "roster", none)       /* every member on this host has said hello */               \
    X(GREET, "greet", greeting)     /* down: and this is mine, or 0 if there is no such group */ \
    X(SYNCED, "synced", none) /* up: I have said what I still hold, as a WELCOME says down */    \
    /* Membership */                                                                             \
    X(PROBE, "probe", probe)     /* up: would the seeker's join close a cycle? */                \
    X(VERDICT, "verdict", probe) /* down: the path, if it would */                               \
    X(JOIN, "join", none)        /* up: it would not */                                          \
    X(WELCOME, "welcome", none)  /* down */                                                      \
    X(DISMISS, "dismiss", none)  /* down: please leave */                                        \
    X(LEAVE, "leave", none)      /* up: my facts and offers are withdrawn */                     \
    X(CLOSE, "close", none)      /* up: and my work has stopped; the last message */             \
    /* Knowledge: requests go down, or up if they name a `via` */                                \
    X(QUERY, "query", inquiry)                                                                   \
    X(ANSWER, "answer", answer)                                                                  \
    X(HOOK, "hook", inquiry)                                                                     \
    X(UNHOOK, "unhook", none)                                                                    \
    X(UPDATE, "update", update) /* one step, for all of the receiver's hooks */                  \
    /* Execution: requests go down, or up if they are desires */                                 \
    X(OFFERS, "offers", reply) /* only when no other reply could carry the adverts */            \
    X(WAKE, "wake", reply)     /* things have changed since I refused you */                     \
    X(QUOTE, "quote", order)                                                                     \
    X(PRICE, "price", reply)                                                                     \
    X(RESERVE, "reserve", order)                                                                 \
    X(RESERVED, "reserved", reply)                                                               \
    X(COMMIT, "commit", order) /* makes a reservation an instruction */                          \
    X(INSTRUCT, "instruct", order)                                                               \
    X(ACCEPT, "accept", reply) /* and again with `started`, if the slot was not yet free */      \
    X(SHARE, "share", order)                                                                     \
    X(ALLOW, "allow", order) /* a longer allowance */                                            \
    X(CANCEL, "cancel", reply)                                                                   \
    X(PROGRESS, "progress", reply)                                                               \
    X(REPORT, "report", reply)                                                                   \
    X(RELEASE, "release", none) /* `id` is a hold that is over */

enum message_kind {
#define X(kind, name, body) MESSAGE_##kind,
    MESSAGE_TABLE(X)
#undef X
        MESSAGE_KINDS
};

struct letter {
    const ckit_term *from, *from_host, *role, *to, *to_host, *content;
    const ckit_term *reason; /* why it bounced */
};

struct greeting {
    const ckit_term *member, *group;
    uint64_t port;
};

struct probe_body {
    const ckit_term *seeker, *path;
    uint64_t seniority;
};

/* A query or a hook. */
struct inquiry {
    const ckit_term *subject; /* the list of a query's patterns, or a hook's pattern */
    const ckit_term *test;    /* a comparison that a hook may settle low down */
    const ckit_term *via;
    ckit_time budget; /* how long the sender will wait */
    uint64_t root;    /* the same for every copy of one query */
    bool fresh;
    bool unfolded; /* every agent answers under its own name */
    bool metered;  /* report the hook's cost even when its result does not change */
};

struct order {
    struct charge charge;
    const ckit_term *quotes; /* from the constituent's own PRICE, so that it need not ask again */
    ckit_id parent;          /* the instruction above this one, for traces */
    ckit_id asker;           /* for a QUOTE: returned in the PRICE... */
    ckit_time budget;        /* ...which is awaited this long */
};

struct reply {
    advert_array adverts; /* changed offers, which are applied first */
    struct ending ending; /* `result` is also a PROGRESS value, and a PRICE's quotes */
    ckit_id asker;
    double price;
    ckit_time wind_down; /* the allowance that the sender needs; 0 for no news */
    bool priced, started;
};

struct message {
    struct message *next;
    uint64_t port;     /* the receiving end of the link */
    int64_t stamp;     /* the sender's hybrid clock */
    ckit_time transit; /* how long it was under way, as far as the driver knows */
    uint64_t id;
    uint32_t slot;
    enum message_kind kind;
    /* Only the member for its kind is allocated. */
    union {
        char none;
        struct letter letter;
        struct greeting greeting;
        struct probe_body probe;
        struct inquiry inquiry;
        struct bulletin answer;
        ARRAY(struct bulletin) update;
        struct order order;
        struct reply reply;
    };
};

struct message_queue {
    struct message *first, *last;
};

static inline size_t message_size(enum message_kind kind)
{
    static const uint8_t sizes[] = {
#define X(kind, name, body) offsetof(struct message, body) + sizeof((struct message *)0)->body,
        MESSAGE_TABLE(X)
#undef X
    };

    return sizes[kind];
}

STORE_INLINE struct message *message_create(struct store *store, enum message_kind kind,
                                            uint64_t id)
{
    struct message *message = store_take(store, message_size(kind));

    message->kind = kind;
    message->id = id;
    return message;
}

void message_destroy(struct store *store, struct message *message);
const char *message_name(enum message_kind kind);
static inline bool message_is_letter(const struct message *message)
{
    return message->kind <= MESSAGE_BOUNCE;
}

bool message_has_order(const struct message *message);
bool message_has_reply(const struct message *message);

static inline void queue_push(struct message_queue *queue, struct message *message)
{
    message->next = NULL;
    *(queue->first ? &queue->last->next : &queue->first) = message;
    queue->last = message;
}

static inline struct message *queue_pop(struct message_queue *queue)
{
    struct message *message = queue->first;
    if (message)
        queue->first = message->next;
    return message;
}

/* Moves all of `from` to the end of `queue`. */
static inline void queue_join(struct message_queue *queue, struct message_queue *from)
{
    if (!from->first)
        return;
    *(queue->first ? &queue->last->next : &queue->first) = from->first;
    queue->last = from->last;
    from->first = NULL;
}

/* Moves all of `from` to the front of `queue`. */
static inline void queue_join_first(struct message_queue *queue, struct message_queue *from)
{
    queue_join(from, queue);
    *queue = *from;
    from->first = NULL;
}

#endif
