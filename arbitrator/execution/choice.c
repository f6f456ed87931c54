/* A pool is kept almost in the order of the choice rule, so usually only its first few offers are
 * looked at. Every offer is, when prices must be asked or when they outrank levels. */
#include "execution/choice.h"

#include <stdlib.h>
#include <string.h>

#include "execution/allowance.h"
#include "execution/coalition.h"
#include "execution/hold.h"
#include "execution/owner.h"
#include "execution/team.h"

static int decide(int order, ckit_rule step, ckit_rule *rule)
{
    if (rule)
        *rule = step;
    return order;
}

int ckit_rank(const ckit_candidate *a, const ckit_candidate *b, ckit_rule *rule)
{
    if (a->preferred != b->preferred)
        return decide(a->preferred ? -1 : 1, CKIT_RULE_PREFERRED, rule);
    if ((a->displaces == CKIT_IDLE) != (b->displaces == CKIT_IDLE))
        return decide(a->displaces == CKIT_IDLE ? -1 : 1, CKIT_RULE_IDLE, rule);
    if (a->priced != b->priced)
        return decide(a->priced ? -1 : 1, CKIT_RULE_PRICE, rule);
    if (a->priced && a->price != b->price)
        return decide(COMPARE(a->price, b->price), CKIT_RULE_PRICE, rule);
    if (a->displaces != b->displaces)
        return decide(COMPARE(a->displaces, b->displaces), CKIT_RULE_DISPLACES, rule);
    return decide(strcmp(a->name, b->name), CKIT_RULE_NAME, rule);
}

/* An engaged constituent is about to be busier than its offer says, so it goes behind its equals.
 */
static int compare_options(const void *first, const void *second)
{
    const struct option *a = first, *b = second;
    ckit_rule rule;
    int order = ckit_rank(&a->candidate, &b->candidate, &rule);
    bool equals =
        rule == CKIT_RULE_NAME || (rule == CKIT_RULE_PRICE && a->candidate.displaces == CKIT_IDLE);

    if (equals && a->engaged != b->engaged)
        return COMPARE(a->engaged, b->engaged);
    return order ? order : COMPARE(a->offer->link->port, b->offer->link->port);
}

bool choice_excludes(const struct work *work, const struct link *link)
{
    if (coalition_is_of_members(work))
        return !coalition_could_include(link);
    if (link->side != LINK_TO_ROLE || work->kind == WORK_GOAL)
        return false;

    /* Work that has been passed up can come down again to where it began. */
    const struct work *wish = work->owner ? work : work_find(work->arbitrator, work->charge.work);
    for (const struct owner *owner = wish ? wish->owner : NULL; owner;
         owner = owner->serves ? owner->serves->work->owner : NULL)
        if (owner->actor == link->peer && owner->work->kind != WORK_GOAL)
            return true;
    return false;
}

static bool holds_yielding_work(const struct work *work, const struct link *link)
{
    if (!work->charge.yields)
        return false;
    LIST_EACH (instruction, &link->instructions, struct instruction, in_link)
        if (instruction->work->charge.work == work->charge.yields)
            return true;
    return false;
}

static void set_price(struct option *option, const struct regard *regard)
{
    const struct advert *advert = &option->offer->advert;

    option->quoted = regard && regard->quoted;
    if (advert->pricing == CKIT_PRICE_FIXED) {
        option->candidate.priced = true;
        option->candidate.price = advert->price;
    } else if (option->quoted) {
        option->candidate.priced = regard->priced;
        option->candidate.price = regard->price;
    }
}

static void set_level(const struct work *work, struct option *option)
{
    const struct offer *offer = option->offer;
    int32_t *level = &option->candidate.displaces;

    *level = offer->advert.level;
    option->yields = *level > CKIT_SPARE && holds_yielding_work(work, offer->link);
    if (!option->yields && !work->pinned)
        option->spared = team_sparing(offer, work);
    /* A pinned action finds its holder busy, but with the slot that is being kept for it. */
    if (option->yields || option->spared || (work->pinned && *level >= work->charge.priority))
        *level = CKIT_SPARE;
    if (*level == CKIT_IDLE && regard_refusal(work, offer->link) == REFUSED_AS_IDLE)
        *level = CKIT_SPARE;
}

/* Adds the offer if it could take the work, and returns the option or NULL. */
static struct option *consider(struct shortlist *list, struct offer *offer)
{
    const struct work *work = list->work;
    const struct link *link = offer->link;
    const struct regard *regard = regard_find(work, link);
    struct option option = {.candidate.name = term_text(link->peer), .offer = offer};

    if ((link->side == LINK_TO_ROLE) != (list->tier == TIER_ROLES) || choice_excludes(work, link) ||
        instruction_on(work, link) ||
        (regard && regard->done && work_strength(work) < work->team.min) ||
        regard_refusal(work, link) >= REFUSED_OUTRIGHT || !allowance_fits(work, link))
        return NULL;
    set_level(work, &option);
    if (option.candidate.displaces >= (list->idle_only ? CKIT_SPARE : work->charge.priority))
        return NULL;
    set_price(&option, regard);
    option.candidate.preferred = work->owner && work->owner->prefer == link->peer;
    option.engaged = offer->engaged && !work->pinned && work->kind != WORK_QUOTE;
    if (option.engaged) {
        uint32_t ahead = instructions_ahead(link, &work->charge);
        option.blocked = ahead > 0 && ahead >= offer->advert.idle;
    }

    struct option *added = ARRAY_PUSH(store_of(work->arbitrator), &list->options);
    *added = option;
    return added;
}

static void consider_link(struct shortlist *list, const struct link *link)
{
    struct offer *offer = link ? offer_of(link, list->work->charge.task) : NULL;

    if (offer)
        consider(list, offer);
}

static void consider_named(struct shortlist *list, const ckit_term *name)
{
    TREE_EACH_EQUAL (link, &list->work->arbitrator->constituents, name, link_name_order,
                     struct link, node)
        consider_link(list, link);
}

/* Whether a busy offer can be had although its level is not below the work's priority. */
static bool could_spare(const struct work *work)
{
    return execution_of(work->arbitrator)->surplus_teams.first || work->charge.yields ||
           work->pinned;
}

static void consider_pool(struct shortlist *list, const struct pool *pool, bool overlapping)
{
    const struct work *work = list->work;
    const ckit_term *prefer = work->owner ? work->owner->prefer : NULL;
    bool sparing = could_spare(work);
    /* One more than are wanted changes no choice. It bears on asking prices, and explains. */
    bool runner_up = pool->asking || overlapping || work->trade->pricing.root ||
                     is_observed(work->arbitrator->context, CKIT_EVENT_CHOICE);
    uint32_t found = 0, idle_found = 0;

    TREE_EACH (offer, &pool->offers, struct offer, in_pool) {
        bool idle = offer->advert.level == CKIT_IDLE;
        bool able = offer->advert.level < work->charge.priority;
        bool in_order =
            idle ? !pool->asking || offer->engaged : !pool->asking && !pool->uneven && !sparing;

        if (!idle && able && idle_found >= list->wanted)
            list->left_out = CKIT_RULE_IDLE;
        if ((!idle && (list->idle_only || idle_found >= list->wanted)) || (!able && !sparing) ||
            (in_order && found >= (uint64_t)list->wanted + runner_up))
            return;
        if (offer->link->peer == prefer ||
            (overlapping && offer_of(offer->link, work->charge.task) != offer))
            continue;

        const struct option *option = consider(list, offer);
        if (option && option->candidate.displaces == offer->advert.level) {
            found++;
            idle_found += idle;
        }
    }
}

static void consider_pools(struct shortlist *list)
{
    const struct work *work = list->work;
    const ckit_term *task = work->charge.task;
    const struct listing *first = listing_covering(work->trade, NULL, task);
    bool overlapping = first && listing_covering(work->trade, first, task);
    uint64_t able = 0;

    if (first && !overlapping && (list->wanted == 1 || !first->pools[list->tier].offers.root)) {
        consider_pool(list, &first->pools[list->tier], false);
        return;
    }

    /* A large team that is short finds that out without looking at each member. */
    for (const struct listing *listing = first; listing;
         listing = listing_covering(work->trade, listing, task))
        able += pool_count_below(&listing->pools[list->tier], work->charge.priority);
    if (able < list->wanted && !list->idle_only && !could_spare(work))
        return;
    for (const struct listing *listing = first; listing;
         listing = listing_covering(work->trade, listing, task))
        consider_pool(list, &listing->pools[list->tier], overlapping);
}

static void gather(struct shortlist *list)
{
    const struct work *work = list->work;

    if (work->pinned && list->tier == TIER_MEMBERS) {
        const struct hold *hold = hold_of(work);
        for (uint32_t i = 0; hold && i < hold->pins.count; i++)
            if (hold->pins.items[i].bound)
                consider_link(list, link_at(work->arbitrator->context, hold->pins.items[i].port));
        return;
    }
    if (list->only) {
        consider_named(list, list->only);
        return;
    }
    if (work->owner && work->owner->prefer)
        consider_named(list, work->owner->prefer);
    if (list->options.count >= list->wanted)
        list->left_out = CKIT_RULE_PREFERRED;
    else
        consider_pools(list);
}

static void sort(struct shortlist *list)
{
    struct option *options = list->options.items;

    for (uint32_t i = 1; i < list->options.count; i++)
        if (compare_options(&options[i - 1], &options[i]) > 0) {
            qsort(options, list->options.count, sizeof *options, compare_options);
            return;
        }
}

/* A team spares only its surplus. Its other members can be had only by priority. */
static void ration_spares(struct shortlist *list)
{
    uint32_t kept = 0;
    bool changed = false;

    TREE_EACH (reservation, &list->work->instructions, struct instruction, in_work) {
        const struct instruction *promised = team_promise(reservation);
        if (promised)
            team_lend(promised->work);
    }
    for (uint32_t i = 0; i < list->options.count; i++) {
        struct option option = list->options.items[i];
        bool could_be_chosen = changed || kept < list->wanted;
        if (option.spared && could_be_chosen && !team_lend(option.spared->work)) {
            option.spared = NULL;
            option.candidate.displaces = option.offer->advert.level;
            changed = true;
        }
        if (option.candidate.displaces < list->work->charge.priority)
            list->options.items[kept++] = option;
    }
    list->options.count = kept;
    teams_recall_loans(list->work->arbitrator);
    if (changed)
        sort(list);
}

void shortlist_make(struct shortlist *list)
{
    gather(list);
    sort(list);
    if (execution_of(list->work->arbitrator)->surplus_teams.first)
        ration_spares(list);
}

void shortlist_free(struct shortlist *list)
{
    ARRAY_FREE(store_of(list->work->arbitrator), &list->options);
}

void shortlist_explain(const struct shortlist *list, uint32_t taken)
{
    struct arbitrator *arbitrator = list->work->arbitrator;
    const struct option *options = list->options.items;
    ARRAY(ckit_candidate) candidates = {0};
    ckit_rule rule = list->left_out;

    if (!is_observed(arbitrator->context, CKIT_EVENT_CHOICE))
        return;
    for (uint32_t i = 0; i < list->options.count; i++)
        if (i < taken || !options[i].engaged)
            *ARRAY_PUSH(store_of(arbitrator), &candidates) = options[i].candidate;
    if (candidates.count > taken)
        ckit_rank(&candidates.items[taken - 1], &candidates.items[taken], &rule);
    EMIT_WORK(arbitrator, CKIT_EVENT_CHOICE, &list->work->charge, .candidates = candidates.items,
              .candidate_count = candidates.count, .number = taken, .rule = rule);
    ARRAY_FREE(store_of(arbitrator), &candidates);
}
