/* The steward of a coalition starts its arbitrator, gathers its members, ties it to its former, and
 * dissolves it when that tie ends. */
#include "agent.h"
#include "coalitions/errand.h"
#include "directory.h"
#include "edges/membership.h"
#include "execution/offer.h"

struct steward {
    struct errand errand;
    enum { GATHERING, TYING, STANDING } stage;
    struct address former;
    ckit_id formation;
    bool former_takes_part;
    uint32_t invited, needed; /* besides the former */
};

static void invite(const struct steward *steward, const ckit_agent *group, struct address member)
{
    const ckit_term *as_former =
        term_bool(kit_store(steward->errand.kit), member.name == steward->former.name);

    errand_write(&group->arbitrator, member, "invite", steward->formation, 1, &as_former);
}

static uint32_t count_members(const struct arbitrator *group)
{
    uint32_t count = 0;

    TREE_EACH (link, &group->constituents, struct link, node)
        count += link->side == LINK_TO_MEMBER && link_is_usable(link);
    return count;
}

static bool is_tied(const struct steward *steward, const struct arbitrator *group)
{
    const struct link *link = membership_find_either(group, steward->former.name);

    return link && link_is_usable(link) && !link->join;
}

/* Each of these returns false if the coalition has failed. */

static bool gather(struct steward *steward, ckit_agent *group, bool late)
{
    uint32_t joined = count_members(&group->arbitrator);

    if (joined < (late ? steward->needed : steward->invited))
        return !late;
    steward->stage = TYING;
    errand_set_deadline(&steward->errand, steward->errand.kit->context.patience);
    if (steward->former_takes_part)
        invite(steward, group, steward->former);
    else
        agent_join_briskly(group, steward->former.name, steward->former.host, steward->errand.id);
    return true;
}

static bool tie(struct steward *steward, const ckit_agent *group, bool late)
{
    if (!is_tied(steward, &group->arbitrator))
        return !late;
    steward->stage = STANDING;
    errand_set_deadline(&steward->errand, CKIT_FOREVER);
    if (!steward->former_takes_part)
        errand_write(&group->arbitrator, steward->former, "stands", steward->formation, 0, NULL);
    return true;
}

static void advance(struct errand *errand, const struct notice *notice)
{
    struct steward *steward = OWNER(errand, struct steward, errand);
    struct store *store = kit_store(errand->kit);
    ckit_agent *group = errand_agent(errand);

    if (group && (steward->stage == GATHERING ? gather(steward, group, !notice)
                  : steward->stage == TYING   ? tie(steward, group, !notice)
                                              : is_tied(steward, &group->arbitrator)))
        return;
    if (group)
        agent_retire(group);
    errand_end(errand);
    term_release(store, steward->former.name);
    term_release(store, steward->former.host);
    DELETE(store, steward);
}

static bool is_address(const ckit_term *term)
{
    return term->kind == CKIT_LIST && term->count >= 2 && term->args[0]->kind == CKIT_STRING &&
           term->args[1]->kind == CKIT_STRING;
}

static void invite_all(struct steward *steward, const ckit_agent *group, const ckit_term *members)
{
    for (uint32_t i = 0; i < members->count && is_address(members->args[i]); i++) {
        struct address member = {members->args[i]->args[0], members->args[i]->args[1]};

        if (member.name == steward->former.name) {
            steward->former_takes_part = true;
            steward->needed--;
        } else {
            invite(steward, group, member);
            steward->invited++;
        }
    }
}

void steward_on_founding(const struct form_letter *letter)
{
    ckit *kit = letter->kit;
    const ckit_term *name = letter->arguments[0], *task = letter->arguments[1];
    int64_t min = letter->arguments[2]->whole, max = letter->arguments[3]->whole;
    const ckit_agent *namesake = directory_find(name);

    if ((namesake && namesake->presence != AGENT_VISITING) || min < 1 || min > max ||
        max >= CKIT_ALL || station_is(&kit->hosts, letter->to.host, STATION_DOWN))
        return;

    ckit_agent *group = directory_add_here(kit, name, letter->to.host);
    struct steward *steward = NEW(kit_store(kit), struct steward);
    errand_begin(&steward->errand, &group->arbitrator, advance);
    errand_set_deadline(&steward->errand, kit->context.patience);
    steward->former = (struct address){term_keep(letter->from.name), term_keep(letter->from.host)};
    steward->formation = letter->id;
    steward->needed = (uint32_t)min;
    group->arbitrator.steward = steward->errand.id;
    trade_set_team(&group->arbitrator, term_name(task), (ckit_team){(uint32_t)min, (uint32_t)max});
    invite_all(steward, group, letter->arguments[4]);
    arbitrator_alert_steward(&group->arbitrator);
}
