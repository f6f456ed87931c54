/* The role's state, and what its files share.
 *
 * Callbacks only record what has happened, and ring for a turn. In that turn the partner assesses
 * the work, judges the person, and takes at most one step. So it plans afresh for every step, from
 * what it then believes, and never follows a plan that the person has overtaken. */
#ifndef PARTNER_PARTNER_H
#define PARTNER_PARTNER_H

#include "strategy.h"

#define PARTNER_OFFERS "[assist(_)]"

typedef struct partner partner;

typedef enum capacity { PROACTIVE, INCORRECT, INACTIVE, CAPACITY_COUNT } capacity;

/* One `perceive` or `observe` of the library. */
typedef struct sense {
    partner *owner;
    bool is_of_person;
    const ckit_term *facts; /* kept: a list of [key, value]; NULL until it first answers */
} sense;

/* The work towards one objective. All its terms are kept. */
typedef struct session {
    const ckit_term *objective;
    ckit_id instruction; /* 0 if the person gave the objective */
    int32_t priority;
    const ckit_term *given; /* what held when it began */
    const clause *strategy;
    size_t reached;

    capacity judged;
    size_t mends_until; /* after a mistake, the count of goals at which it hands the work back */
    bool is_active, is_helping;

    ckit_id action;
    const ckit_term *step;   /* its last, until that has ended and shown an effect */
    bool has_seen_change;    /* since that step began */
    const ckit_term *barred; /* the steps that have failed, until the next goal is reached */
    const ckit_term *asked;  /* the step that the person was last asked to take */
    ckit_id timer;
    bool is_overdue;
} session;

struct partner {
    ckit *kit;
    ckit_role *role;
    library known;
    const ckit_term *told; /* kept */
    ckit_time patience, time_limit;

    sense *senses;
    size_t sense_count;
    capacity declared; /* by the person */
    session work;
    ckit_id turn;
};

/* partner.c */
void partner_ring(partner *self);

/* beliefs.c */
const char *capacity_name(capacity named);
/* What the person has declared, unless that is PROACTIVE; then what has been judged. */
capacity beliefs_capacity(const partner *self);
bool beliefs_watch(partner *self, const char *via);
/* The list of the assumed and perceived facts that hold, or NULL until every sense has answered. */
const ckit_term *beliefs_state(const partner *self);
void beliefs_show(const partner *self, builder *facts);

/* conduct.c */
/* Ends the work, if there is any. A NULL `reason` says that the objective is achieved. */
void conduct_end(partner *self, const char *reason);
void conduct_release(partner *self);
/* Something has changed; `by_person` if it is known to be their doing. */
void conduct_notice(partner *self, bool by_person);
void conduct_turn(partner *self, builder *facts);

#endif
