/* Keeps trades, listings and pools up to date as adverts arrive. */
#include "execution/offer.h"

#include "execution/waiting.h"
#include "step/notice.h"
#include "terms/index.h"
#include "terms/match.h"
#include "terms/order.h"

/* ---- Trades ---- */

static int trade_order(const void *name, const struct tree_node *node)
{
    return ckit_compare(name, OWNER(node, struct trade, node)->name);
}

struct trade *trade_acquire(struct arbitrator *arbitrator, const ckit_term *name)
{
    struct tree *trades = &execution_of(arbitrator)->trades;
    struct trade *trade = TREE_FIND(trades, name, trade_order, struct trade, node);

    if (!trade) {
        trade = NEW(store_of(arbitrator), struct trade);
        trade->arbitrator = arbitrator;
        trade->name = term_keep(name);
        tree_insert(trades, &trade->node, name, trade_order);
    }
    trade->users++;
    return trade;
}

void trade_release(struct trade *trade)
{
    if (--trade->users > 0)
        return;
    tree_remove(&execution_of(trade->arbitrator)->trades, &trade->node);
    term_release(store_of(trade->arbitrator), trade->name);
    DELETE(store_of(trade->arbitrator), trade);
}

void trade_set_team(struct arbitrator *arbitrator, const ckit_term *name, ckit_team team)
{
    struct trade *trade = trade_acquire(arbitrator, name);

    trade->users -= trade->team.min > 0; /* the old rule's */
    trade->team = team;
    execution_of(arbitrator)->epoch++;
    trade_change(trade);
    waiting_wake_all(arbitrator);
    arbitrator_unsettle(arbitrator);
    EMIT(arbitrator, CKIT_EVENT_TEAM, .term = name, .team = team);
}

ckit_team team_resolve(ckit_team rule, uint32_t offering)
{
    ckit_team team = rule.min > 0 ? rule : (ckit_team){1, 1};

    if (team.min == CKIT_ALL)
        team.min = offering > 0 ? offering : 1;
    return team;
}

void trade_change(struct trade *trade)
{
    TREE_EACH (listing, &trade->listings, struct listing, node)
        list_add(&execution_of(trade->arbitrator)->changed_listings, &listing->changed);
}

/* ---- Listings ---- */

static const ckit_term *listed_pattern(const struct tree_node *node)
{
    return OWNER(node, struct listing, node)->pattern;
}

struct listing *listing_covering(const struct trade *trade, const struct listing *after,
                                 const ckit_term *task)
{
    return OWNER(
        index_covering(&trade->listings, listed_pattern, after ? &after->node : NULL, task),
        struct listing, node);
}

/* Whether it covers no other listing, and is the last to cover each of its tasks. A trade can have
 * thousands of these, and a change in one concerns nothing else. */
static bool is_narrowest(const struct listing *listing)
{
    const ckit_term *pattern = listing->pattern;

    return term_arity(pattern) > 0 &&
           term_order_shapes(pattern, listed_pattern(tree_last(&listing->trade->listings))) == 0 &&
           anonymise(store_of(listing->trade->arbitrator), pattern) == pattern;
}

static struct listing *listing_for(struct arbitrator *arbitrator, const ckit_term *pattern)
{
    struct trade *trade = trade_acquire(arbitrator, term_name(pattern));
    struct listing *listing =
        OWNER(index_find(&trade->listings, listed_pattern, pattern), struct listing, node);

    if (listing) {
        trade_release(trade);
        return listing;
    }
    listing = NEW(store_of(arbitrator), struct listing);
    listing->trade = trade;
    listing->pattern = term_keep(pattern);
    listing->sent = (struct advert){.pattern = pattern, .withdrawn = true};
    index_add(&trade->listings, listed_pattern, &listing->node);
    waiting_regroup(trade, pattern, true);
    return listing;
}

void listing_destroy(struct listing *listing)
{
    struct trade *trade = listing->trade;

    list_remove(&execution_of(trade->arbitrator)->changed_listings, &listing->changed);
    tree_remove(&trade->listings, &listing->node);
    waiting_regroup(trade, listing->pattern, false);
    term_release(store_of(trade->arbitrator), listing->pattern);
    DELETE(store_of(trade->arbitrator), listing);
    trade_release(trade);
}

/* ---- Pools ---- */

static int price_order(const struct advert *a, const struct advert *b)
{
    bool fixed = a->pricing == CKIT_PRICE_FIXED;

    if (fixed != (b->pricing == CKIT_PRICE_FIXED))
        return fixed ? -1 : 1;
    return fixed ? COMPARE(a->price, b->price) : 0;
}

static int level_order(const void *level, const struct tree_node *node)
{
    return COMPARE(*(const int32_t *)level, OWNER(node, struct offer, in_pool)->advert.level);
}

static int pool_order(const void *key, const struct tree_node *node)
{
    const struct offer *a = key, *b = OWNER(node, struct offer, in_pool);
    int order = level_order(&a->advert.level, node);

    if (order == 0)
        order = COMPARE(a->engaged, b->engaged);
    if (order == 0)
        order = price_order(&a->advert, &b->advert);
    return order ? order : ckit_compare(a->link->peer, b->link->peer);
}

uint32_t pool_count_below(const struct pool *pool, int32_t priority)
{
    return tree_count_before(&pool->offers, &priority, level_order);
}

static struct pool *pool_of(const struct offer *offer)
{
    return &offer->listing->pools[offer->link->side == LINK_TO_ROLE ? TIER_ROLES : TIER_MEMBERS];
}

static bool is_engaged(const struct offer *offer)
{
    uint32_t unanswered = tree_count(&offer->link->unanswered);
    return unanswered > 0 && unanswered >= offer->advert.idle;
}

static void pool_add(struct offer *offer)
{
    struct pool *pool = pool_of(offer);

    if (!pool->offers.root)
        pool->usual = offer->advert;
    offer->engaged = is_engaged(offer);
    pool->idle += offer->advert.idle;
    pool->asking += offer->advert.pricing == CKIT_PRICE_ASK;
    pool->uneven += price_order(&offer->advert, &pool->usual) != 0;
    tree_insert(&pool->offers, &offer->in_pool, offer, pool_order);
}

static void pool_remove(struct offer *offer)
{
    struct pool *pool = pool_of(offer);

    pool->idle -= offer->advert.idle;
    pool->asking -= offer->advert.pricing == CKIT_PRICE_ASK;
    pool->uneven -= price_order(&offer->advert, &pool->usual) != 0;
    tree_remove(&pool->offers, &offer->in_pool);
}

/* ---- Offers ---- */

static int pattern_order(const void *pattern, const struct tree_node *node)
{
    return ckit_compare(pattern, OWNER(node, struct offer, in_link)->advert.pattern);
}

static int task_name_order(const void *name, const struct tree_node *node)
{
    return ckit_compare(name, OWNER(node, struct offer, in_link)->listing->trade->name);
}

/* The lower level, and then the more specific pattern. */
static bool is_better(const struct advert *a, const struct advert *b)
{
    return a->level != b->level ? a->level < b->level : ckit_compare(a->pattern, b->pattern) > 0;
}

struct offer *offer_of(const struct link *link, const ckit_term *task)
{
    const struct offer *any =
        TREE_FIND(&link->offers, term_name(task), task_name_order, struct offer, in_link);
    struct offer *best = NULL;

    if (!any)
        return NULL;
    for (const struct listing *listing = NULL;
         (listing = listing_covering(any->listing->trade, listing, task));) {
        struct offer *offer =
            TREE_FIND(&link->offers, listing->pattern, pattern_order, struct offer, in_link);
        if (offer && (!best || is_better(&offer->advert, &best->advert)))
            best = offer;
    }
    return best;
}

uint32_t offers_count_members(const struct trade *trade, const ckit_term *task)
{
    const struct listing *listing = listing_covering(trade, NULL, task);
    uint32_t count = 0;

    if (listing && !listing_covering(trade, listing, task))
        return tree_count(&listing->pools[TIER_MEMBERS].offers);
    for (; listing; listing = listing_covering(trade, listing, task))
        TREE_EACH (offer, &listing->pools[TIER_MEMBERS].offers, struct offer, in_pool)
            count += offer_of(offer->link, task) == offer;
    return count;
}

static void wake_for(const struct offer *offer)
{
    const struct listing *listing = offer->listing;

    if (listing->trade->waiting.root)
        waiting_wake(listing->trade, offer->link->peer,
                     is_narrowest(listing) ? listing->pattern : NULL);
}

static void note_change(const struct offer *offer)
{
    struct listing *listing = offer->listing;
    struct execution *execution = execution_of(offer->link->arbitrator);

    if (is_narrowest(listing))
        list_add(&execution->changed_listings, &listing->changed);
    else
        trade_change(listing->trade); /* it may cover the others */
    offer->link->version++;
    execution->epoch++;
    wake_for(offer);
}

static void offer_destroy(struct offer *offer)
{
    note_change(offer);
    pool_remove(offer);
    offer->listing->trade->role_offers -= offer->link->side == LINK_TO_ROLE;
    tree_remove(&offer->link->offers, &offer->in_link);
    DELETE(store_of(offer->link->arbitrator), offer);
}

static void end_waits(struct arbitrator *arbitrator)
{
    const struct offer_wait *wait;

    while ((wait = LIST_POP(&execution_of(arbitrator)->offer_waits, struct offer_wait, node)))
        notice_post(arbitrator->context, NOTICE_OFFER, wait->request);
}

static void apply(struct link *link, const struct advert *advert)
{
    struct offer *offer =
        TREE_FIND(&link->offers, advert->pattern, pattern_order, struct offer, in_link);

    if (advert->withdrawn) {
        if (offer)
            offer_destroy(offer);
        return;
    }
    if (offer) {
        pool_remove(offer);
    } else {
        offer = NEW(store_of(link->arbitrator), struct offer);
        offer->link = link;
        offer->listing = listing_for(link->arbitrator, advert->pattern);
        offer->listing->trade->role_offers += link->side == LINK_TO_ROLE;
        tree_insert(&link->offers, &offer->in_link, advert->pattern, pattern_order);
        end_waits(link->arbitrator);
    }
    offer->advert = *advert;
    offer->advert.pattern = offer->listing->pattern;
    pool_add(offer);
    note_change(offer);
}

void offers_apply(struct link *link, const advert_array *adverts)
{
    for (uint32_t i = 0; i < adverts->count; i++)
        apply(link, &adverts->items[i]);
}

void offers_withdraw(struct link *link)
{
    TREE_EACH (offer, &link->offers, struct offer, in_link)
        offer_destroy(offer);
}

void offers_review_engagement(struct link *link, bool eased)
{
    TREE_EACH (offer, &link->offers, struct offer, in_link) {
        if (offer->engaged != is_engaged(offer)) {
            struct tree *offers = &pool_of(offer)->offers;
            tree_remove(offers, &offer->in_pool);
            offer->engaged = !offer->engaged;
            tree_insert(offers, &offer->in_pool, offer, pool_order);
        }
        if (eased)
            wake_for(offer);
    }
}
