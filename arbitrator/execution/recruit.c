/* Own roles come first, then members, then, for work that escalates, one superior after another. */
#include "execution/recruit.h"

#include "execution/allowance.h"
#include "execution/coalition.h"
#include "execution/hold.h"
#include "execution/owner.h"
#include "execution/pricing.h"
#include "execution/team.h"
#include "terms/match.h"
#include "terms/order.h"

static const ckit_term *actuator_of(const struct work *work)
{
    return work->owner ? work->owner->actuator : NULL;
}

static void send_to(struct work *work, const struct option *option, bool reserve)
{
    struct terms_of_issue issue = {
        .reserve = reserve || option->spared,
        .idle_only = option->candidate.displaces == CKIT_IDLE && !work->pinned,
        .moving = reserve && work_strength(work) >= work->team.min,
        .yields = option->yields ? work->charge.yields : 0,
    };

    if (option->spared) {
        issue.yields = option->spared->work->charge.work;
        issue.spared = option->spared->id;
    }
    instruction_issue(work, option->offer->link, issue);
}

/* Takes the first `wanted` of a shortlist that has that many. */
static enum recruiting take(const struct shortlist *list, bool reserve)
{
    struct work *work = list->work;

    for (uint32_t i = 0; i < list->wanted; i++)
        if (list->options.items[i].blocked)
            return RECRUIT_BLOCKED;

    bool must_ask = pricing_is_needed(list);
    if (pricing_is_crowded(list, must_ask))
        return RECRUIT_BLOCKED;
    if (must_ask) {
        pricing_start(list);
        return RECRUIT_PRICING;
    }
    if (work->kind == WORK_QUOTE) {
        pricing_answer(work, list);
        return RECRUITED;
    }
    shortlist_explain(list, list->wanted);
    for (uint32_t i = 0; i < list->wanted; i++)
        send_to(work, &list->options.items[i], reserve);
    return RECRUITED;
}

static enum recruiting choose(struct shortlist list, bool reserve)
{
    shortlist_make(&list);

    enum recruiting result =
        list.options.count < list.wanted ? RECRUIT_SHORT : take(&list, reserve);
    shortlist_free(&list);
    return result;
}

/* Nothing may be stopped for the work until all of its minimum are sure. So only a last, lone
 * member of work that is committed gets an instruction with no reservation before it. */
static enum recruiting recruit_from(struct work *work, enum tier tier)
{
    uint32_t strength = work_strength(work);
    uint32_t wanted = strength < work->team.min ? work->team.min - strength : 1; /* a vacancy */
    bool reserve = work->reserving || wanted > 1 || work->count[INSTRUCTION_RESERVING] ||
                   work->count[INSTRUCTION_RESERVED];

    return choose((struct shortlist){.work = work,
                                     .tier = tier,
                                     .wanted = wanted,
                                     .idle_only = work->charge.idle_only,
                                     .only = actuator_of(work)},
                  reserve);
}

static uint32_t count_offering(const struct work *work)
{
    uint32_t count = offers_count_members(work->trade, work->charge.task);

    if (coalition_is_of_members(work) && team_rule(work).min == CKIT_ALL) {
        TREE_EACH (link, &work->arbitrator->constituents, struct link, node)
            count -= link->formed && offer_of(link, work->charge.task);
    }
    return count;
}

uint32_t recruit_count_eligible(const struct work *work)
{
    uint32_t count = count_offering(work);

    if (!work->unoffered)
        return count;
    TREE_EACH (regard, &work->regards, struct regard, node) {
        const struct link *link = link_at(work->arbitrator->context, regard->port);
        count -= regard->unoffered && link && link->side == LINK_TO_MEMBER &&
                 regard_refusal(work, link) && offer_of(link, work->charge.task);
    }
    return count;
}

static ckit_team team_of_members(const struct work *work)
{
    const struct hold *hold = hold_of(work);

    if (hold && hold->bound_members)
        return (ckit_team){hold->bound_members, hold->bound_members};
    if (actuator_of(work))
        return (ckit_team){1, 1};
    bool all = team_rule(work).min == CKIT_ALL;
    return team_size(work, all ? recruit_count_eligible(work) : 0);
}

static enum recruiting start_with(struct work *work, enum tier tier)
{
    work->alone = tier == TIER_ROLES || actuator_of(work);
    work->team = tier == TIER_ROLES ? (ckit_team){1, 1} : team_of_members(work);
    return recruit_from(work, tier);
}

static bool is_way_up(const struct work *work, const struct link *superior)
{
    return !work->owner || !work->owner->form.min || superior->peer == work->owner->actuator;
}

static enum recruiting pass_up(struct work *work)
{
    TREE_EACH (link, &work->arbitrator->superiors, struct link, node)
        if (link_is_usable(link) && !regard_refusal(work, link) && !instruction_on(work, link) &&
            allowance_fits(work, link) && is_way_up(work, link)) {
            work->alone = true;
            work->team = (ckit_team){1, 1};
            instruction_issue(work, link, (struct terms_of_issue){0});
            return RECRUITED;
        }
    return RECRUIT_SHORT;
}

static bool prefers_able_member(const struct work *work)
{
    const ckit_term *prefer = work->owner ? work->owner->prefer : NULL;
    const struct link *link = prefer ? link_find(&work->arbitrator->constituents, prefer) : NULL;
    const struct offer *offer = link ? offer_of(link, work->charge.task) : NULL;

    return offer && link->side == LINK_TO_MEMBER && offer->advert.level < work->charge.priority &&
           regard_refusal(work, link) < REFUSED_OUTRIGHT;
}

static enum recruiting start_afresh(struct work *work)
{
    const struct hold *hold = hold_of(work);
    enum tier first = prefers_able_member(work) ? TIER_MEMBERS : TIER_ROLES;
    enum recruiting result = RECRUIT_SHORT;

    work->pinned = hold && (hold->bound_to_roles || hold->bound_members);
    if (work->pinned)
        return start_with(work, hold->bound_members ? TIER_MEMBERS : TIER_ROLES);
    if (coalition_is_of_members(work))
        return start_with(work, TIER_MEMBERS);
    if (!work->owner || !work->owner->upward) {
        if (first == TIER_MEMBERS || work->trade->role_offers > 0)
            result = start_with(work, first);
        if (result == RECRUIT_SHORT)
            result = start_with(work, first == TIER_ROLES ? TIER_MEMBERS : TIER_ROLES);
    }
    return result == RECRUIT_SHORT && work_escalates(work) ? pass_up(work) : result;
}

enum recruiting recruit_minimum(struct work *work)
{
    if (work->charge.hold && work->started)
        return RECRUIT_SHORT; /* nobody can stand in for those that are held */
    if (work_strength(work) == 0)
        return start_afresh(work);

    /* A team of `all` needs fewer when members have left, or prove not to count. */
    if (team_rule(work).min == CKIT_ALL && !work->pinned) {
        uint32_t all = team_of_members(work).min;
        if (all < work->team.min)
            work->team.min = all;
    }
    if (work_strength(work) < work->team.min || work_has_vacancy(work))
        return recruit_from(work, TIER_MEMBERS);
    work_touch(work); /* those that are left may all be done */
    return RECRUITED;
}

enum recruiting recruit_idle(struct work *work)
{
    uint32_t room = work->team.max - tree_count(&work->instructions);
    struct shortlist list = {.work = work, .tier = TIER_MEMBERS, .wanted = room, .idle_only = true};
    uint32_t free = 0;

    if (room == 0)
        return RECRUIT_BLOCKED;
    shortlist_make(&list);
    for (uint32_t i = 0; i < list.options.count; i++)
        if (!list.options.items[i].engaged)
            list.options.items[free++] = list.options.items[i];
    list.options.count = free;
    list.wanted = free < room ? free : room;

    enum recruiting result = free > 0 ? take(&list, false) : RECRUIT_SHORT;
    shortlist_free(&list);
    return result;
}

enum recruiting recruit_preferred(struct work *work)
{
    const ckit_term *prefer = work->owner->prefer;
    const struct link *link = link_find(&work->arbitrator->constituents, prefer);

    if (!link)
        return RECRUIT_SHORT;

    /* It moves by trading one constituent for another, so the team's size must suit both. */
    bool role = link->side == LINK_TO_ROLE;
    ckit_team team = role ? (ckit_team){1, 1} : work->alone ? team_of_members(work) : work->team;
    if (team.min != work->team.min || (role && work_active(work) > 1))
        return RECRUIT_SHORT;

    ckit_id placement = work->charge.placement;
    if (work->team.max == 1)
        work->charge.placement = next_serial(work->arbitrator->context);

    struct shortlist list = {
        .work = work, .tier = role ? TIER_ROLES : TIER_MEMBERS, .wanted = 1, .only = prefer};
    enum recruiting result = choose(list, true);
    if (result != RECRUITED)
        work->charge.placement = placement;
    return result;
}

bool recruit_has_role_for(const struct work *work)
{
    for (const struct listing *listing = NULL;
         (listing = listing_covering(work->trade, listing, work->charge.task));)
        TREE_EACH (offer, &listing->pools[TIER_ROLES].offers, struct offer, in_pool)
            if (!choice_excludes(work, offer->link))
                return true;
    return false;
}

static bool pins_offer(const struct work *work, const struct hold *hold)
{
    for (uint32_t i = 0; i < hold->pins.count; i++) {
        const struct link *link = link_at(work->arbitrator->context, hold->pins.items[i].port);
        if (hold->pins.items[i].bound && (!link || !offer_of(link, work->charge.task)))
            return false;
    }
    return true;
}

bool recruit_is_possible(const struct work *work)
{
    const struct hold *hold = work->pinned ? hold_of(work) : NULL;

    if (hold)
        return !work->unoffered &&
               (hold->bound_members ? pins_offer(work, hold) : recruit_has_role_for(work));
    if (work->offered_above || (work->owner && work->owner->upward))
        return work->offered_above;
    if (actuator_of(work)) {
        TREE_EACH_EQUAL (link, &work->arbitrator->constituents, actuator_of(work), link_name_order,
                         struct link, node)
            if (offer_of(link, work->charge.task) && !choice_excludes(work, link))
                return true;
        return false;
    }

    /* The work's owner goes by the offers alone: who is eligible can change with the next try. */
    uint32_t offering = work->owner ? count_offering(work) : recruit_count_eligible(work);
    return recruit_has_role_for(work) || offering >= team_size(work, offering).min;
}

bool recruit_is_shut_out_above(const struct work *work)
{
    TREE_EACH (link, &work->arbitrator->superiors, struct link, node)
        if (link_is_usable(link) &&
            !(regard_refusal(work, link) && regard_find(work, link)->general))
            return false;
    return true;
}

/* It is so if all such tasks are alike here, or if there is room for none. */
bool recruit_is_shut_out_below(const struct work *work)
{
    const ckit_term *any = generalise(store_of(work->arbitrator), work->charge.task);
    bool alike = !work->refused_below, room = execution_of(work->arbitrator)->surplus_teams.first;

    TREE_EACH (listing, &work->trade->listings, struct listing, node) {
        uint32_t arity = term_arity(listing->pattern);

        if (arity > 0 && arity != term_arity(any))
            continue;
        alike = alike && (arity == 0 || term_equal(listing->pattern, any));
        for (enum tier tier = TIER_ROLES; tier <= TIER_MEMBERS; tier++)
            room = room || pool_count_below(&listing->pools[tier], work->charge.priority) > 0;
        if (room && !alike)
            return false;
    }
    return true;
}
