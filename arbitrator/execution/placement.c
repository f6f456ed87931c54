/* The settling pass for one piece of work. */
#include "execution/placement.h"

#include "execution/coalition.h"
#include "execution/hold.h"
#include "execution/outcome.h"
#include "execution/owner.h"
#include "execution/pricing.h"
#include "execution/recruit.h"
#include "execution/survey.h"
#include "execution/team.h"

/* ---- Waiting ---- */

static struct line line_for(const struct work *work)
{
    const struct owner *owner = work->owner;
    bool tried = work_is_owned(work) && owner->between_tries &&
                 (owner->reason == WAITING_FOR_CAPACITY || owner->reason == WAITING_FOR_OFFERS);

    if (work->charge.hold || work->done > 0 ||
        (work_escalates(work) && !(tried && !owner->form.min && recruit_is_shut_out_above(work))))
        return (struct line){.kind = LINE_PECULIAR};
    if (!tried)
        return (struct line){.kind = LINE_BLOCKED};

    struct line line = {.only = owner->actuator, .kind = LINE_GOALS};
    if (coalition_is_of_members(work))
        line.coalition = owner->form.min;
    if (work->kind == WORK_ACTION) {
        line.kind = LINE_ACTIONS;
        line.actor = owner->actor;
    }
    if (work_escalates(work)) {
        line.kind = LINE_ESCALATED;
        line.arity = term_arity(work->charge.task);
        line.upward = owner->upward;
        line.offered_above = work->offered_above;
    }
    return line;
}

static bool has_room_for(const struct work *work)
{
    for (const struct listing *listing = NULL;
         (listing = listing_covering(work->trade, listing, work->charge.task));)
        for (enum tier tier = TIER_ROLES; tier <= TIER_MEMBERS; tier++) {
            const struct offer *best =
                TREE_FIRST(&listing->pools[tier].offers, struct offer, in_pool);
            if (best && best->advert.level < work->charge.priority && !best->engaged)
                return true;
        }
    return execution_of(work->arbitrator)->surplus_teams.first != NULL;
}

/* Whether a try can have failed for a reason that need not hold for the next in line. */
static bool is_peculiar(const struct work *work)
{
    if (work->owner && work->owner->upward)
        return false;
    return (work->refused_below || work->charge.allowance ||
            (work->owner && work->owner->serves)) &&
           has_room_for(work);
}

static void wait_in_line(struct work *work)
{
    ticket_wait(&work->ticket, line_for(work), is_peculiar(work));
}

static bool awaits_superior(const struct work *work)
{
    const struct instruction *sole = TREE_FIRST(&work->instructions, struct instruction, in_work);

    return sole && sole->link->side == LINK_TO_SUPERIOR && sole->state == INSTRUCTION_SENT;
}

static void release_all(struct work *work, const char *reason)
{
    struct ending ending = ending_of(store_of(work->arbitrator), CKIT_CANCELLED, reason);

    TREE_EACH (instruction, &work->instructions, struct instruction, in_work)
        instruction_stop(instruction, ending);
    ticket_leave_line(&work->ticket);
}

/* Whether the work can keep the shares that are done, and wait for members to do the rest. */
static bool can_be_resumed(const struct work *work)
{
    return work->kind == WORK_GOAL && work->done > 0 && !work->declined && !work_escalates(work) &&
           !recruit_has_role_for(work) && recruit_is_possible(work);
}

static void fall_short(struct work *work)
{
    bool fresh = !work->started && !work->instructions.root && work->done == 0;

    if (fresh && coalition_replace(work))
        return;
    if (work->kind == WORK_QUOTE) {
        pricing_answer(work, NULL);
    } else if (fresh && work_is_owned(work) && owner_will_wait(work)) {
        regards_forget(work, FORGET_QUOTES);
        wait_in_line(work);
    } else if (work_strength(work) >= work->team.min && work_active(work) > 0) {
        wait_in_line(work); /* one that is at work can fill the vacancy afterwards */
    } else if (work->kind == WORK_DESIRED && !work->started && work->instructions.root) {
        release_all(work, NULL); /* it then starts afresh, and can still be passed up */
    } else if (can_be_resumed(work) && work->instructions.root) {
        release_all(work, "its team fell below its minimum");
    } else if (can_be_resumed(work)) {
        owner_suspend(work);
        wait_in_line(work);
    } else {
        outcome_fall_short(work, fresh);
    }
}

/* Returns whether the work now has its minimum. */
static bool fill(struct work *work)
{
    /* Those who are stopping must not run beside their replacements, and can be asked again after.
     */
    if (work->count[INSTRUCTION_STOPPING] > 0 || work->pricing) {
        ticket_leave_line(&work->ticket);
        return false;
    }
    if (work->owner)
        owner_resume(work);

    struct ticket *ticket = &work->ticket;
    bool has_turn_to_escalate = ticket->woken && ticket->line.kind == LINE_ESCALATED;
    enum recruiting result = hold_enter(work) ? recruit_minimum(work) : RECRUIT_BLOCKED;
    if (result == RECRUIT_SHORT)
        fall_short(work);
    else if (result == RECRUIT_BLOCKED && has_turn_to_escalate)
        ticket_wait(ticket, ticket->line, is_peculiar(work));
    else if (result == RECRUIT_BLOCKED)
        wait_in_line(work);
    else if (has_turn_to_escalate && awaits_superior(work) && !is_peculiar(work))
        ticket_scout(ticket);
    else
        ticket_leave_line(ticket);
    if (work->owner && (result == RECRUITED || result == RECRUIT_PRICING))
        work->owner->between_tries = false;
    return result == RECRUITED && !work->ending;
}

/* ---- Committing ---- */

/* Releases any reservation of a member that its team can no longer spare. */
static bool spares_are_sure(struct work *work)
{
    bool sure = true;

    TREE_EACH (reservation, &work->instructions, struct instruction, in_work) {
        const struct instruction *spared = team_promise(reservation);
        if (spared && !team_lend(spared->work) &&
            spared->work->charge.priority >= work->charge.priority) {
            instruction_stop(reservation, (struct ending){.outcome = CKIT_CANCELLED});
            sure = false;
        }
    }
    teams_recall_loans(work->arbitrator);
    return sure;
}

static void commit(struct work *work)
{
    TREE_EACH (reservation, &work->instructions, struct instruction, in_work) {
        if (reservation->state != INSTRUCTION_RESERVED)
            continue;

        struct instruction *spared = team_promise(reservation);
        if (spared && spared->work->surplus > 0)
            instruction_stop(spared,
                             ending_displaced_by(store_of(work->arbitrator), &work->charge));
        instruction_commit(reservation);
    }
}

/* A goal that is moving has its preferred constituent reserved. One of the others must stop before
 * that starts, unless the team has room for both. Returns whether the way is clear. */
static bool make_room(struct work *work)
{
    const struct link *link = NULL;

    TREE_EACH (reservation, &work->instructions, struct instruction, in_work)
        if (reservation->issue.moving && reservation->state == INSTRUCTION_RESERVED)
            link = reservation->link;
    if (!link)
        return true;

    uint32_t most = work->alone || link->side == LINK_TO_ROLE ? 1 : work->team.max;
    if (tree_count(&work->instructions) <= most) {
        owner_arrive(work, link);
        return true;
    }
    for (struct tree_node *node = tree_last(&work->instructions);
         node && work->count[INSTRUCTION_STOPPING] == 0; node = tree_previous(node)) {
        struct instruction *other = OWNER(node, struct instruction, in_work);
        if (instruction_is_active(other))
            instruction_stop(other, owner_moving_away(work));
    }
    return false;
}

static void settle_reservations(struct work *work)
{
    if (work->count[INSTRUCTION_RESERVING] > 0 || work->count[INSTRUCTION_RESERVED] == 0)
        return;
    if (!work->reserving && spares_are_sure(work) && make_room(work))
        commit(work);
}

/* ---- Running ---- */

static bool is_running(const struct work *work)
{
    return !work->ending && !work->reserving && work->done == 0 && work_active(work) > 0 &&
           work_active(work) >= work->team.min && work_active(work) == work_strength(work);
}

static bool could_grow(const struct work *work)
{
    return is_running(work) && work_active(work) < work->team.max &&
           !(work->charge.hold && work->started);
}

static bool could_move(const struct work *work)
{
    if (work->kind != WORK_GOAL || !work->owner->prefer || !is_running(work) ||
        work->count[INSTRUCTION_SENT] > 0 || work->count[INSTRUCTION_STOPPING] > 0)
        return false;

    TREE_EACH_EQUAL (link, &work->arbitrator->constituents, work->owner->prefer, link_name_order,
                     struct link, node)
        if (instruction_on(work, link))
            return false;
    return true;
}

static void review_tickets(struct work *work)
{
    /* A change in the team can make room for somebody who was idle all along. */
    if (could_grow(work) && work->growing)
        ticket_ready(work->growing);
    else if (could_grow(work))
        ticket_open(&work->growing, work, (struct line){.kind = LINE_GROWING});
    else
        ticket_close(&work->growing);

    if (could_move(work))
        ticket_open(&work->moving, work,
                    (struct line){.only = work->owner->prefer, .kind = LINE_MOVING});
    else
        ticket_close(&work->moving);
}

static bool some_member_is_idle(const struct work *work)
{
    for (const struct listing *listing = NULL;
         (listing = listing_covering(work->trade, listing, work->charge.task));)
        if (pool_count_below(&listing->pools[TIER_MEMBERS], CKIT_SPARE) > 0)
            return true;
    return false;
}

/* Waiting work has its turn first, and so does work that is asking the idle members' prices. */
static void grow(struct work *work)
{
    struct ticket *ticket = work->growing;
    bool allowed = execution_of(work->arbitrator)->pricing == 0;

    if (allowed && could_grow(work) && recruit_idle(work) == RECRUITED && !could_grow(work))
        ticket_close(&work->growing);
    else
        ticket_wait(ticket, ticket->line, allowed && some_member_is_idle(work));
}

static void move(struct work *work)
{
    struct ticket *ticket = work->moving;

    if (could_move(work) && recruit_preferred(work) == RECRUITED) {

        review_tickets(work);
    } else {
        ticket_wait(ticket, ticket->line, is_peculiar(work) || work->team.max > 1 || work->alone);
    }
}

static void advance(struct work *work)
{
    if (work_is_fulfilled(work) && work_active(work) + work->count[INSTRUCTION_STOPPING] == 0)
        work_end(work, (struct ending){.outcome = CKIT_DONE}, true);
    if (work->ending || work->resting) {
        ticket_leave_line(&work->ticket);
        return;
    }

    bool short_handed =
        work_strength(work) == 0 || work_strength(work) < work->team.min || work_has_vacancy(work);
    if (short_handed && !execution_of(work->arbitrator)->open && work->kind != WORK_HELD &&
        work->kind != WORK_QUOTE) {
        owner_explain(work, WAITING_FOR_WORD);
        ticket_wait(&work->ticket, line_for(work), false);
    } else if (coalition_is_awaited(work)) {
        ticket_leave_line(&work->ticket);
    } else if (work->kind == WORK_SURVEY || work->kind == WORK_ROSTER) {
        ticket_leave_line(&work->ticket);
        if (!work->pricing)
            survey_advance(work);
    } else if (!short_handed || fill(work)) {
        ticket_leave_line(&work->ticket);
        settle_reservations(work);
        outcome_note_progress(work);
    }
}

void placement_try(struct ticket *ticket)
{
    struct work *work = ticket->work;

    if (ticket == work->growing) {
        grow(work);
    } else if (ticket == work->moving) {
        move(work);
    } else {
        advance(work);
        if (work->ending || !awaits_superior(work))
            ticket_recall(ticket);
        review_tickets(work);
        if (work->ending) {
            outcome_wind_up(work);
        } else {
            outcome_tell_issuer(work);
            journal_flush(work);
        }
    }
}
