/* Sharing out a role's slots. A reservation owns no particular slot: each pass deals the places out
 * afresh, in order of rank, and so finds which reservations still stand. */
#include "execution/holding.h"
#include "execution/work.h"
#include "step/notice.h"

enum { RESERVATION_PATIENCES = 6 };

/* One pass over the claims. */
struct deal {
    struct slots *slots;
    int64_t reserved_places; /* unpromised places that higher reservations have */
    bool contended;          /* a higher reservation has some place */
    ARRAY(struct holding *) claimed;
};

static bool gives_way(const struct holding *holder, const struct charge *claim)
{
    return holder->charge.work == claim->yields;
}

static bool is_kept_for(const struct holding *holder, const struct charge *claim)
{
    return holder->state == HOLDING_KEPT && holder->charge.hold == claim->hold;
}

static struct holding *find_holder(const struct slots *slots, const struct charge *claim,
                                   bool (*fits)(const struct holding *, const struct charge *))
{
    TREE_EACH (holder, &slots->placed, struct holding, ranked)
        if (!holder->claimed && fits(holder, claim))
            return holder;
    return NULL;
}

static struct holding *lowest_holder(const struct slots *slots)
{
    struct tree_node *node = tree_last(&slots->placed);

    while (node && OWNER(node, struct holding, ranked)->claimed)
        node = tree_previous(node);
    return OWNER(node, struct holding, ranked);
}

/* Returns whether there is a place, and stores its present holder, or NULL, in `victim`. */
static bool find_place(const struct deal *deal, const struct charge *claim, struct holding **victim)
{
    const struct slots *slots = deal->slots;

    *victim = claim->hold ? find_holder(slots, claim, is_kept_for) : NULL;
    if (*victim ||
        (claim->idle_only ? slots_empty(slots) : slots_unpromised(slots)) > deal->reserved_places)
        return true;
    if (claim->idle_only)
        return false;
    *victim = claim->yields ? find_holder(slots, claim, gives_way) : NULL;
    if (*victim)
        return true;
    *victim = lowest_holder(slots);
    return *victim && (*victim)->charge.priority < claim->priority;
}

static void expire(struct deadline *deadline)
{
    holding_refuse(OWNER(deadline, struct holding, deadline), REFUSAL_CONTENDED,
                   "the reservation expired");
}

static void reserve(struct deal *deal, struct holding *claim, struct holding *victim)
{
    struct context *context = deal->slots->role->arbitrator->context;
    ckit_time patience = context->patience;

    deal->contended = true;
    deal->reserved_places += !victim;
    if (victim) {
        victim->claimed = true;
        *ARRAY_PUSH(&context->store, &deal->claimed) = victim;
    }
    if (claim->state == HOLDING_RESERVED)
        return;
    holding_enter(claim, HOLDING_RESERVED);
    holding_reply(claim, MESSAGE_RESERVED);
    if (patience < CKIT_FOREVER / RESERVATION_PATIENCES)
        deadline_set(context, &claim->deadline, RESERVATION_PATIENCES * patience, expire);
}

static void serve(struct deal *deal, struct holding *claim)
{
    struct store *store = store_of(deal->slots->role->arbitrator);
    struct holding *victim;

    if (!find_place(deal, &claim->charge, &victim)) {
        if (!deal->contended)
            holding_refuse(claim, REFUSAL_BUSY, "busy");
        else if (claim->state == HOLDING_RESERVED)
            holding_refuse(claim, REFUSAL_CONTENDED, "other work ranks higher");
    } else if (!claim->committed) {
        reserve(deal, claim, victim);
    } else {
        if (victim)
            holding_stop(victim, ending_displaced_by(store, &claim->charge));
        holding_enter(claim, HOLDING_NEXT);
    }
}

static void deal_places(struct slots *slots)
{
    struct deal deal = {.slots = slots};

    /* A reservation that has been committed is kept: its team is stopping other work for it. */
    TREE_EACH (claim, &slots->claims, struct holding, ranked)
        if (claim->state == HOLDING_RESERVED && claim->committed)
            serve(&deal, claim);
    TREE_EACH (claim, &slots->claims, struct holding, ranked)
        serve(&deal, claim);
    for (uint32_t i = 0; i < deal.claimed.count; i++)
        deal.claimed.items[i]->claimed = false;
    ARRAY_FREE(store_of(slots->role->arbitrator), &deal.claimed);
}

static void start(struct holding *holding)
{
    struct role *role = holding->slots->role;
    struct notice *notice = notice_post(role->arbitrator->context, NOTICE_INSTRUCT, holding->id);

    holding->slots->calling = true;
    notice->role = role;
    notice->charge = charge_copy(&holding->charge);
    holding_enter(holding, HOLDING_RUNNING);
    holding_reply(holding, MESSAGE_ACCEPT)->reply.started = true;
    EMIT_WORK(role->arbitrator, CKIT_EVENT_ACTION, &holding->charge, .id = holding->id,
              .role = term_text(role->name), .placement = holding->charge.placement,
              .share = holding->charge.share);
}

static void turn_away(struct holding *next)
{
    struct slots *slots = next->slots;

    if (slots->turned_away == 0 || next->charge.priority > slots->turned_away_priority)
        slots->turned_away_priority = next->charge.priority;
    slots->turned_away += slots->turned_away < slots->count[HOLDING_OVERDUE];
    holding_refuse(next, REFUSAL_BUSY, "the action before it did not stop");
}

static void stop_keeping(struct deadline *deadline)
{
    holding_destroy(OWNER(deadline, struct holding, deadline));
}

/* The work that overran is often wanted from nearer by than what displaced it. It would retake the
 * slot first, and overrun again, for ever. So the slot is kept as if by work of the next priority
 * down, until the news has had time to travel. */
void claims_regain_slot(struct holding *overdue)
{
    struct slots *slots = overdue->slots;
    struct context *context = slots->role->arbitrator->context;

    if (slots->turned_away == 0) {
        holding_destroy(overdue);
        return;
    }
    slots->turned_away--;
    overdue->charge.priority = slots->turned_away_priority - 1;
    overdue->charge.hold = 0;
    holding_enter(overdue, HOLDING_KEPT);
    deadline_set(context, &overdue->deadline, context->patience, stop_keeping);
}

/* What waits for a slot starts, waits on for one that is stopping, or has lost it to one that would
 * not stop. */
static void start_what_can(struct slots *slots)
{
    int64_t empty = slots_empty(slots) + slots->count[HOLDING_NEXT];
    int64_t stopping = slots->count[HOLDING_STOPPING];

    TREE_EACH (holding, &slots->waiting, struct holding, waiting) {
        if (empty-- > 0) {
            start(holding);
        } else if (stopping-- <= 0) {
            turn_away(holding);
        } else if (!holding->accepted) {
            holding->accepted = true;
            holding_reply(holding, MESSAGE_ACCEPT);
        }
    }
}

void claims_settle(struct slots *slots)
{
    start_what_can(slots);
    if (!slots->claims.root)
        return;
    deal_places(slots);
    start_what_can(slots);
}
