/* A role's end of an instruction or a reservation. Private to slots.c and claim.c.
 *
 *   state     | leaves by
 *   ----------+---------------------------------------------------------------------------------
 *   CLAIMING  | a place: RESERVED, or NEXT if committed. None to be had: refused
 *   RESERVED  | COMMIT: NEXT. A higher claim needs its place, or it expires: refused, as contended
 *   NEXT      | a slot is empty: RUNNING. Displaced or cancelled: reported at once
 *   RUNNING   | the role finishes: reported. Displaced or cancelled: STOPPING
 *   STOPPING  | the role finishes: reported. The stop limit passes and `kill` fails: OVERDUE
 *   OVERDUE   | already reported `lost`; the slot is out of use until the role finishes
 *   KEPT      | already reported; the slot is kept for its hold until RELEASE, or for one patience
 *             | for work that it turned away while OVERDUE; or until displaced
 *   PRICING   | no claim at all: the role quotes, or the asker's time runs out
 *
 * CANCEL ends a claim at once. Claims are served in the order of charge_rank(). A claim waits for a
 * higher one and takes the place of a lower one that is not committed, so waiting always goes from
 * lower to higher: rival teams cannot deadlock, and the highest always gets through. */
#ifndef EXECUTION_HOLDING_H
#define EXECUTION_HOLDING_H

#include "execution/slots.h"

enum holding_state {
    HOLDING_CLAIMING,
    HOLDING_RESERVED,
    HOLDING_NEXT,
    HOLDING_RUNNING,
    HOLDING_KEPT,
    HOLDING_STOPPING,
    HOLDING_OVERDUE,
    HOLDING_PRICING,
    HOLDING_STATES,
};

struct holding {
    struct tree_node by_id, ranked; /* among the claims, or among those that have a place */
    struct tree_node waiting;       /* while it is NEXT */
    struct slots *slots;
    ckit_id id;
    enum holding_state state;
    struct charge charge;
    struct deadline deadline; /* of a reservation, of stopping or of pricing */
    struct ending end;        /* why it is stopping */
    ckit_time stop_limit;
    bool together;
    bool committed;
    bool accepted; /* the arbitrator has been told that it has a place */
    bool claimed;  /* in this pass, a claim has its eye on this one's place */
    ckit_id asker;
    uint32_t slot; /* in the asker's roll */
};

struct slots {
    struct list_node unsettled;
    struct role *role;
    struct link *link;
    struct tree abilities, holdings, claims, placed, waiting;
    uint32_t count[HOLDING_STATES];
    uint32_t turned_away;         /* claims that lost their place to an OVERDUE holding */
    int32_t turned_away_priority; /* the highest of them */
    struct message_queue outbox;
    bool calling;   /* the role has been told, in this pass, to begin or to stop something... */
    bool lingering; /* ...so the outbox waits one turn, in case it does so at once */

    advert_array withdrawn;
    bool offers_changed;
    int32_t sent_level;
    uint32_t sent_idle;
};

void holding_enter(struct holding *holding, enum holding_state state);
void holding_destroy(struct holding *holding);
struct message *holding_reply(const struct holding *holding, enum message_kind kind);
void holding_refuse(struct holding *holding, enum refusal refusal, const char *reason);
/* Makes it give up its place, at once or by asking the role to stop. */
void holding_stop(struct holding *holding, struct ending ending);

/* Places that nothing has been promised; and how many of those are empty already. */
int64_t slots_unpromised(const struct slots *slots);
int64_t slots_empty(const struct slots *slots);

/* An OVERDUE holding has finished at last. */
void claims_regain_slot(struct holding *overdue);
/* Serves the claims, and starts what can start. */
void claims_settle(struct slots *slots);

#endif
