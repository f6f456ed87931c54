/* What the constituents offer, indexed for choosing among them.
 *
 * A trade is everything about one task name. It has a listing for each pattern on offer, and a
 * listing has two pools of offers: the agent's own roles', and its members'. */
#ifndef EXECUTION_OFFER_H
#define EXECUTION_OFFER_H

#include "step/arbitrator.h"

enum tier { TIER_ROLES, TIER_MEMBERS };

struct offer {
    struct tree_node in_pool, in_link;
    struct link *link;
    struct listing *listing;
    struct advert advert; /* it borrows the listing's pattern */
    bool engaged; /* its idle capacity is promised to instructions that it has yet to answer */
};

/* In order of level, then those not engaged, then fixed price, then name. */
struct pool {
    struct tree offers;
    uint64_t idle;
    uint32_t asking; /* offers whose price must be asked */
    uint32_t uneven; /* offers that are not priced as `usual` is */
    struct advert usual;
};

struct listing {
    struct tree_node node;
    struct list_node changed;
    struct trade *trade;
    const ckit_term *pattern;
    struct pool pools[2]; /* by tier */
    struct advert sent;   /* what the superiors last heard */
};

struct trade {
    struct tree_node node;
    struct arbitrator *arbitrator;
    const ckit_term *name;
    uint32_t users;               /* works, listings and the team rule */
    uint32_t role_offers;         /* in all its listings */
    ckit_team team;               /* all zero if there is no rule */
    struct tree listings;         /* an index */
    struct tree works;            /* by task */
    struct tree waiting, pricing; /* tickets */
};

/* In `offer_waits` until a constituent has a new offer, which posts NOTICE_OFFER. */
struct offer_wait {
    struct list_node node;
    ckit_id request;
};

struct trade *trade_acquire(struct arbitrator *arbitrator, const ckit_term *name);
void trade_release(struct trade *trade);
void trade_set_team(struct arbitrator *arbitrator, const ckit_term *name, ckit_team team);
/* The team for a task that `offering` members offer, with CKIT_ALL resolved in the minimum. */
ckit_team team_resolve(ckit_team rule, uint32_t offering);
/* Has every listing of the trade advertised afresh. */
void trade_change(struct trade *trade);

/* The listings that cover `task`, which may be a pattern. Start with `after` NULL. */
struct listing *listing_covering(const struct trade *trade, const struct listing *after,
                                 const ckit_term *task);
void listing_destroy(struct listing *listing);

/* The constituent's offer for `task` with the lowest level, or NULL. */
struct offer *offer_of(const struct link *link, const ckit_term *task);
/* How many members offer `task`. */
uint32_t offers_count_members(const struct trade *trade, const ckit_term *task);
/* How many of the pool's offers have a level below `priority`. */
uint32_t pool_count_below(const struct pool *pool, int32_t priority);

void offers_apply(struct link *link, const advert_array *adverts);
void offers_withdraw(struct link *link);
/* The constituent has one more unanswered instruction, or one fewer. */
void offers_review_engagement(struct link *link, bool eased);

#endif
