/* Shares and surplus. */
#include "execution/team.h"

#include "execution/coalition.h"

ckit_team team_rule(const struct work *work)
{
    return coalition_is_of_members(work) ? work->owner->form : work->trade->team;
}

ckit_team team_size(const struct work *work, uint32_t offering)
{
    return team_resolve(team_rule(work), offering);
}

void team_reshare(struct work *work)
{
    list_add(&execution_of(work->arbitrator)->reshared_works, &work->reshared);
    arbitrator_unsettle(work->arbitrator);
}

/* Part `index`, counted from 0, of `whole` cut into `parts`. */
static ckit_share divide(ckit_share whole, uint32_t index, uint32_t parts)
{
    if ((uint64_t)whole.n * parts > UINT32_MAX)
        return whole;
    return (ckit_share){(whole.k - 1) * parts + index + 1, whole.n * parts};
}

/* Once a member has done its share, the others keep theirs. */
static void announce(struct work *work)
{
    uint32_t index = 0, parts = work_active(work);
    bool frozen = work->done > 0 || work->ending;

    TREE_EACH (instruction, &work->instructions, struct instruction, in_work)
        if (instruction_is_active(instruction))
            instruction_share(instruction, frozen ? instruction->share
                                                  : divide(work->charge.share, index++, parts));
        else if (!frozen && parts > 0)
            instruction->relieved = instruction->committed;
    if (parts == 0)
        return;
    regards_forget(work, FORGET_QUOTES); /* they will be out of date when next needed */
    if (!frozen) {
        work->divided = work->charge.share;
        work->vacated.count = 0;
    }
}

static bool lies_within(ckit_share part, ckit_share whole)
{
    return (uint64_t)(part.k - 1) * whole.n >= (uint64_t)(whole.k - 1) * part.n &&
           (uint64_t)part.k * whole.n <= (uint64_t)whole.k * part.n;
}

/* Actions that go together cannot be placed again, and a desire is divided where it is placed. */
bool team_share_was_missed(const struct instruction *instruction, ckit_share done)
{
    return done.n > 0 && !instruction->work->charge.hold &&
           instruction->link->side != LINK_TO_SUPERIOR && !lies_within(instruction->share, done);
}

void teams_announce(struct arbitrator *arbitrator)
{
    struct work *work;

    while ((work = LIST_POP(&execution_of(arbitrator)->reshared_works, struct work, reshared))) {
        coalition_log(work);
        announce(work);
    }
}

void team_recount(struct work *work)
{
    struct execution *execution = execution_of(work->arbitrator);
    uint32_t running = work->count[INSTRUCTION_ACCEPTED] + work->count[INSTRUCTION_STARTED];
    uint32_t surplus = 0;

    if (!work->ending && !work->charge.hold && work->done == 0 && running > work->team.min)
        surplus = running - work->team.min;
    if (surplus == work->surplus)
        return;
    if (surplus > work->surplus)
        waiting_wake_all(work->arbitrator);
    work->surplus = surplus;
    if (surplus > 0)
        list_add(&execution->surplus_teams, &work->with_surplus);
    else
        list_remove(&execution->surplus_teams, &work->with_surplus);
    execution->epoch++;
    TREE_EACH (trade, &execution->trades, struct trade, node)
        trade_change(trade);
}

struct instruction *team_sparing(const struct offer *offer, const struct work *seeker)
{
    if (offer->advert.level <= CKIT_SPARE ||
        !execution_of(offer->link->arbitrator)->surplus_teams.first)
        return NULL;
    LIST_EACH (instruction, &offer->link->instructions, struct instruction, in_link) {
        const struct work *team = instruction->work;
        bool running =
            instruction->state == INSTRUCTION_ACCEPTED || instruction->state == INSTRUCTION_STARTED;
        /* A goal would take back the member that it prefers, and so on for ever. */
        bool preferred = team->kind == WORK_GOAL && team->owner->prefer == offer->link->peer;
        if (running && !preferred && team != seeker && team->surplus > 0 &&
            offer->advert.level <= team->charge.priority)
            return instruction;
    }
    return NULL;
}

struct instruction *team_promise(const struct instruction *reservation)
{
    if (reservation->state > INSTRUCTION_RESERVED)
        return NULL;

    struct instruction *spared =
        instruction_find(reservation->work->arbitrator, reservation->issue.spared);
    return spared && instruction_is_active(spared) ? spared : NULL;
}

bool team_lend(struct work *team)
{
    if (team->lent >= team->surplus)
        return false;
    team->lent++;
    return true;
}

void teams_recall_loans(struct arbitrator *arbitrator)
{
    LIST_EACH (team, &execution_of(arbitrator)->surplus_teams, struct work, with_surplus)
        team->lent = 0;
}
