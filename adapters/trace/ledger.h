/* The work that agents want, and why some of it waits, worked out from events alone. */
#ifndef TRACE_LEDGER_H
#define TRACE_LEDGER_H

#include <ckit/kit.h>

#define HASH_NONFATAL_OOM 1
#include <uthash.h>

#define LEDGER_EVENTS                                                          \
    (CKIT_EVENT_BIT(CKIT_EVENT_WANTED) | CKIT_EVENT_BIT(CKIT_EVENT_WAITING) |  \
     CKIT_EVENT_BIT(CKIT_EVENT_ISSUED) | CKIT_EVENT_BIT(CKIT_EVENT_REPORTED) | \
     CKIT_EVENT_BIT(CKIT_EVENT_ENDED))

struct wanted {
    ckit_id work;
    const ckit_term *task;
    int32_t priority;
    uint32_t instructions; /* that the owner has issued for it and has no report of */
    ckit_time since;       /* when it last came to have none */
    char *reason;          /* the last that the owner gave since then, or NULL */
    ckit_time reason_time;
    struct wanted *prev, *next; /* in the ledger's `news`, or both NULL */
    UT_hash_handle hh;
    char owner[];
};

struct ledger {
    struct wanted *wanted; /* by work id, and in the order of wanting */
    struct wanted *news;   /* those whose reason nobody has taken yet, the oldest first */
};

/* Takes in any event. False if memory ran out. */
bool ledger_record(struct ledger *ledger, ckit *kit, const ckit_event *event);

/* The work with this id while it is wanted, else NULL. */
const struct wanted *ledger_find(const struct ledger *ledger, ckit_id work);

/* The next work that waits, after `previous` or, given NULL, the first. NULL past the last. */
const struct wanted *ledger_next_waiting(const struct ledger *ledger,
                                         const struct wanted *previous);
const char *ledger_reason(const struct wanted *wanted);

/* Returns work whose reason for waiting has stood since `time` or earlier, once for each reason.
 * NULL if there is no more. */
const struct wanted *ledger_take_news(struct ledger *ledger, ckit_time time);

/* The tasks are not released: they have gone with the kit. */
void ledger_free(struct ledger *ledger);

#endif
