/* The values that messages carry. Each holds references to its terms. */
#ifndef STEP_PAYLOAD_H
#define STEP_PAYLOAD_H

#include <ckit/work.h>

#include "terms/term.h"

/* A merge in progress, over `count` sources. With none, there is no such fact. */
struct partial {
    const ckit_term *value;  /* the best or joined value so far; for a vote, the tally */
    const ckit_term *source; /* the agent that told it, where that breaks ties */
    int64_t high, low;       /* a sum of integers is high * 2^32 + low; for `latest`, the stamp */
    double real;             /* the sum of the floats */
    uint32_t count;
    bool has_real;
};

/* A fact on its way. What comes from an agent with several superiors keeps that `origin`, and a
 * `version` by which the newest copy is told from those that took a slower path. */
struct entry {
    const ckit_term *key, *origin;
    uint64_t version;
    struct partial partial;
};
typedef ARRAY(struct entry) entry_array;

/* An answer to a query, or the changes under one hook. */
struct bulletin {
    uint64_t id;
    uint32_t slot;
    uint32_t cost;            /* for a hook: the messages that it took, here and below */
    const ckit_term *missing; /* the list of agents not heard from, or NULL */
    entry_array entries;
    bool whole; /* for a hook: this replaces all that the sender has said before */
};

/* Levels say what new work would displace: CKIT_IDLE, CKIT_SPARE, a priority, or this. Work can be
 * taken only if its priority is above the level. */
#define LEVEL_UNABLE INT32_MAX

/* An offer with its availability. */
struct advert {
    const ckit_term *pattern;
    int32_t level;
    uint32_t idle; /* at most this many such tasks could start without displacing anything */
    double price;
    ckit_pricing pricing;
    bool withdrawn;
};
typedef ARRAY(struct advert) advert_array;

/* A piece of work as it is handed down. */
struct charge {
    const ckit_term *task, *origin;
    ckit_id work;
    ckit_id placement;   /* an agent takes at most one part in a placement */
    ckit_id yields;      /* work that gives way to this, whatever its priority */
    ckit_id hold;        /* actions with one hold go to the same individual or team... */
    uint32_t depth;      /* ...chosen anew below each planner that they pass through */
    ckit_time allowance; /* see execution/allowance.h; 0 for no bound */
    int32_t priority;
    ckit_share share;
    bool idle_only; /* it was sent to an idle constituent, and must displace nothing */
    bool once;
    bool offline; /* it goes on out of contact; it is then also `once` */
};

enum refusal {
    REFUSAL_BUSY,
    REFUSAL_UNOFFERED,
    REFUSAL_CONTENDED, /* a reservation was taken back; asking again joins the queue for it */
    REFUSAL_DECLINED,  /* a role said no, although it could */
};

/* How work ended, or is to end. */
struct ending {
    ckit_outcome outcome;
    enum refusal refusal;
    ckit_id cause; /* the work that displaced it */
    const ckit_term *reason, *result, *by;
    ckit_share share; /* in a report of `done`: the share that was done, or all zero if unknown */
    bool general; /* a desire's refusal holds for its task's name and arity, up to its priority */
};

void partial_assign(struct store *store, struct partial *place, const struct partial *partial);
void entries_push(struct store *store, entry_array *entries, const struct entry *entry);
void entry_release(struct store *store, struct entry *entry);
void entries_free(struct store *store, entry_array *entries);
void adverts_push(struct store *store, advert_array *adverts, const struct advert *advert);
void adverts_free(struct store *store, advert_array *adverts);

/* A copy with references of its own. */
struct charge charge_copy(const struct charge *charge);
void charge_release(struct store *store, struct charge *charge);
/* Negative if `a` comes first: the higher priority, then the older work, then its newer placement.
 * Every arbitrator agrees on this order, which is why rival teams cannot deadlock. */
int charge_rank(const struct charge *a, const struct charge *b);

/* Borrows its reason, which may be NULL. */
struct ending ending_of(struct store *store, ckit_outcome outcome, const char *reason);
struct ending ending_displaced_by(struct store *store, const struct charge *newcomer);
void ending_assign(struct store *store, struct ending *place, const struct ending *ending);
void ending_release(struct store *store, struct ending *ending);

#endif
