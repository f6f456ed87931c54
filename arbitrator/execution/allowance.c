/* Needs go up from the roles, and allowances come down from the owner. */
#include "execution/allowance.h"

#include "edges/lease.h"
#include "execution/outbox.h"
#include "execution/owner.h"

static ckit_time hop_of(const struct link *link)
{
    return link->tether ? lease_hop(link->arbitrator->context) : 0;
}

static ckit_time cost_of(const struct link *link)
{
    return link->wind_down ? time_after(link->wind_down, hop_of(link)) : 0;
}

/* A member's desire can also be passed further up. */
ckit_time allowance_needed(const struct link *link)
{
    const struct arbitrator *arbitrator = link->arbitrator;
    ckit_time need = execution_of(arbitrator)->wind_down;

    if (link->side == LINK_TO_MEMBER) {
        TREE_EACH (superior, &arbitrator->superiors, struct link, node)
            if (cost_of(superior) > need)
                need = cost_of(superior);
    }
    return need;
}

bool allowance_fits(const struct work *work, const struct link *link)
{
    return !work->charge.allowance || cost_of(link) <= work->charge.allowance;
}

bool allowance_is_short(const struct charge *charge, const struct link *issuer)
{
    return charge->allowance && issuer && charge->allowance < allowance_needed(issuer);
}

ckit_time allowance_for(const struct work *work, const struct link *link)
{
    ckit_time bound = work->charge.allowance, allowance = link->wind_down;

    if (!link->tether || work->charge.offline)
        return bound;
    if (bound && bound != CKIT_FOREVER && allowance > bound - hop_of(link))
        allowance = bound - hop_of(link);
    return allowance > 0 ? allowance : 1;
}

static void extend_instruction(struct instruction *instruction)
{
    ckit_time allowance = allowance_for(instruction->work, instruction->link);

    if (instruction->state == INSTRUCTION_STOPPING || allowance <= instruction->allowance)
        return;
    instruction->allowance = allowance;
    if (instruction->link->side != LINK_TO_ROLE)
        instruction_send(instruction, MESSAGE_ALLOW);
    LIST_EACH (owner, &instruction->servers, struct owner, serving)
        allowance_extend(owner->work, allowance);
}

void allowance_extend(struct work *work, ckit_time allowance)
{
    if (!work->charge.allowance || allowance <= work->charge.allowance)
        return;
    work->charge.allowance = allowance;
    TREE_EACH (instruction, &work->instructions, struct instruction, in_work)
        extend_instruction(instruction);
    work_touch(work);
}

/* ---- Needs ---- */

static void count_in(struct execution *execution, ckit_time cost)
{
    if (cost > execution->wind_down) {
        execution->wind_down = cost;
        execution->slowest = 0;
    }
    execution->slowest += cost && cost == execution->wind_down;
}

static void recount(struct arbitrator *arbitrator)
{
    execution_of(arbitrator)->wind_down = 0;
    TREE_EACH (link, &arbitrator->constituents, struct link, node)
        count_in(execution_of(arbitrator), cost_of(link));
}

/* Every reply carries the need, so it is enough to send one to each issuer of work. */
static void ask_for_longer(struct arbitrator *arbitrator)
{
    TREE_EACH (work, &execution_of(arbitrator)->works, struct work, node)
        if (allowance_is_short(&work->charge, work->link))
            outbox_stage(work->link, MESSAGE_WAKE, 0);
}

void allowance_note_need(struct link *link, ckit_time need)
{
    struct arbitrator *arbitrator = link->arbitrator;
    struct execution *execution = execution_of(arbitrator);
    ckit_time old_cost = cost_of(link);

    if (need == link->wind_down)
        return;
    link->wind_down = need;
    if (link->side != LINK_TO_SUPERIOR) {
        execution->slowest -= old_cost && old_cost == execution->wind_down;
        count_in(execution, cost_of(link));
        if (execution->slowest == 0)
            recount(arbitrator);
    }
    if (cost_of(link) <= old_cost)
        return;
    LIST_EACH (instruction, &link->instructions, struct instruction, in_link)
        extend_instruction(instruction);
    ask_for_longer(arbitrator);
}
