/* A group's level for a task is that of the last member that its smallest team would need. */
#include "execution/advert.h"

#include <assert.h>
#include <stdlib.h>

#include "execution/team.h"

static int compare_levels(const void *a, const void *b)
{
    return COMPARE(*(const int32_t *)a, *(const int32_t *)b);
}

/* Looks at every member: for overlapping patterns, and for teams that can spare somebody. */
static int32_t survey_level(const struct listing *subject, uint32_t needed)
{
    struct arbitrator *arbitrator = subject->trade->arbitrator;
    ARRAY(int32_t) levels = {0};

    for (const struct listing *listing = NULL;
         (listing = listing_covering(subject->trade, listing, subject->pattern));)
        TREE_EACH (offer, &listing->pools[TIER_MEMBERS].offers, struct offer, in_pool) {
            if (offer_of(offer->link, subject->pattern) != offer)
                continue;
            const struct instruction *spared = team_sparing(offer, NULL);
            *ARRAY_PUSH(store_of(arbitrator), &levels) =
                spared && team_lend(spared->work) ? CKIT_SPARE : offer->advert.level;
        }
    teams_recall_loans(arbitrator);
    assert(levels.items && levels.count >= needed);
    qsort(levels.items, levels.count, sizeof *levels.items, compare_levels);

    int32_t level = levels.items[needed - 1];
    ARRAY_FREE(store_of(arbitrator), &levels);
    return level;
}

static int32_t level_at(const struct pool *pool, uint32_t index)
{
    return OWNER(tree_at(&pool->offers, index), struct offer, in_pool)->advert.level;
}

static int32_t members_level(const struct listing *subject, uint32_t needed, uint32_t offering)
{
    const struct pool *pool = &subject->pools[TIER_MEMBERS];
    const struct listing *first = listing_covering(subject->trade, NULL, subject->pattern);

    if (offering < needed)
        return LEVEL_UNABLE;
    if (listing_covering(subject->trade, first, subject->pattern))
        return survey_level(subject, needed);

    int32_t level = level_at(pool, needed - 1);
    bool sparing = execution_of(subject->trade->arbitrator)->surplus_teams.first;
    return level > CKIT_SPARE && sparing ? survey_level(subject, needed) : level;
}

/* A price can be advertised only if it is the same whoever is used. */
static void include_price(struct advert *advert, const struct pool *pool)
{
    if (advert->withdrawn) {
        advert->pricing = pool->usual.pricing;
        advert->price = pool->usual.price;
    }
    if (pool->asking || pool->uneven || advert->pricing != pool->usual.pricing ||
        advert->price != pool->usual.price) {
        advert->pricing = CKIT_PRICE_ASK;
        advert->price = 0;
    }
    advert->withdrawn = false;
}

static struct advert advert_for(const struct listing *subject)
{
    uint32_t offering = offers_count_members(subject->trade, subject->pattern);
    uint32_t needed = team_resolve(subject->trade->team, offering).min;
    struct advert advert = {.pattern = subject->pattern,
                            .level = members_level(subject, needed, offering),
                            .withdrawn = true};
    uint64_t idle[2] = {0};

    for (const struct listing *listing = NULL;
         (listing = listing_covering(subject->trade, listing, subject->pattern));)
        for (enum tier tier = TIER_ROLES; tier <= TIER_MEMBERS; tier++) {
            const struct pool *pool = &listing->pools[tier];
            if (!pool->offers.root || (tier == TIER_MEMBERS && offering < needed))
                continue;
            include_price(&advert, pool);
            idle[tier] += pool->idle;
            if (tier == TIER_ROLES && level_at(pool, 0) < advert.level)
                advert.level = level_at(pool, 0);
        }

    uint64_t tasks = idle[TIER_ROLES] + idle[TIER_MEMBERS] / needed;
    if (advert.level == CKIT_IDLE)
        advert.idle = tasks < UINT32_MAX ? (uint32_t)tasks : UINT32_MAX;
    return advert;
}

static bool is_news(const struct advert *sent, const struct advert *now, bool riding)
{
    if (sent->withdrawn || now->withdrawn)
        return sent->withdrawn != now->withdrawn;
    return sent->level != now->level || sent->pricing != now->pricing ||
           sent->price != now->price || now->idle > sent->idle ||
           (riding && now->idle < sent->idle);
}

void adverts_revise(struct arbitrator *arbitrator, bool riding, advert_array *changes)
{
    struct listing *listing;

    while ((listing =
                LIST_POP(&execution_of(arbitrator)->changed_listings, struct listing, changed))) {
        bool empty =
            !listing->pools[TIER_ROLES].offers.root && !listing->pools[TIER_MEMBERS].offers.root;
        struct advert advert = {.pattern = listing->pattern, .withdrawn = true};

        if (!empty && arbitrator->superiors.root)
            advert = advert_for(listing);
        if (is_news(&listing->sent, &advert, riding)) {
            listing->sent = advert;
            adverts_push(store_of(arbitrator), changes, &advert);
        }
        if (empty)
            listing_destroy(listing);
    }
}

void adverts_list(const struct arbitrator *arbitrator, advert_array *all)
{
    TREE_EACH (trade, &execution_of(arbitrator)->trades, struct trade, node)
        TREE_EACH (listing, &trade->listings, struct listing, node)
            if (!listing->sent.withdrawn)
                adverts_push(store_of(arbitrator), all, &listing->sent);
}
