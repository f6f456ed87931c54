/* Dispatches execution's messages, and runs its settling pass. */
#include "execution/execution.h"

#include "execution/allowance.h"
#include "execution/hold.h"
#include "execution/outbox.h"
#include "execution/outcome.h"
#include "execution/owner.h"
#include "execution/placement.h"
#include "execution/pricing.h"
#include "execution/resync.h"
#include "execution/slots.h"
#include "execution/team.h"
#include "step/notice.h"

/* ---- Start-up ---- */

void execution_expect_offers(struct link *link)
{
    execution_of(link->arbitrator)->unheard += !link->unheard;
    link->unheard = true;
    arbitrator_unsettle(link->arbitrator);
}

static void mark_heard(struct link *link)
{
    execution_of(link->arbitrator)->unheard -= link->unheard;
    link->unheard = false;
}

struct patience {
    struct deadline deadline;
    struct arbitrator *arbitrator;
};

static void lose_patience(struct deadline *deadline)
{
    struct arbitrator *arbitrator = OWNER(deadline, struct patience, deadline)->arbitrator;

    TREE_EACH (link, &arbitrator->constituents, struct link, node)
        mark_heard(link);
    arbitrator_unsettle(arbitrator);
}

static void review_patience(struct arbitrator *arbitrator, bool waiting)
{
    struct patience **patience = &execution_of(arbitrator)->patience;

    if (waiting && !*patience) {
        *patience = NEW(store_of(arbitrator), struct patience);
        (*patience)->arbitrator = arbitrator;
    }
    if (waiting && !deadline_is_set(&(*patience)->deadline))
        deadline_set(arbitrator->context, &(*patience)->deadline, arbitrator->context->patience,
                     lose_patience);
    if (!waiting && *patience) {
        deadline_clear(arbitrator->context, &(*patience)->deadline);
        DELETE(store_of(arbitrator), *patience);
        *patience = NULL;
    }
}

static void review_opening(struct arbitrator *arbitrator)
{
    struct execution *execution = execution_of(arbitrator);
    bool open = execution->unheard == 0 && arbitrator->unstarted_roles == 0;

    if (execution->unheard > 0 || execution->patience)
        review_patience(arbitrator, execution->unheard > 0);
    if (open && !execution->open)
        waiting_wake_all(arbitrator);
    execution->open = open;
    arbitrator->announced |= open;
}

/* Its superiors are waiting to hear that it offers nothing. */
static void settle_unequipped(struct arbitrator *arbitrator)
{
    arbitrator->announced |= arbitrator->unstarted_roles == 0;
    TREE_EACH (link, &arbitrator->superiors, struct link, node)
        if (arbitrator->announced && link_is_usable(link) && !link->greeted) {
            link_signal(link, MESSAGE_OFFERS, 0);
            link->greeted = true;
        }
}

void execution_settle(struct arbitrator *arbitrator)
{
    const struct execution *execution = arbitrator->execution;

    if (!execution) {
        settle_unequipped(arbitrator);
        return;
    }
    if (execution->unsettled_slots.first)
        slots_settle_all(arbitrator);
    review_opening(arbitrator);
    while (execution->agenda.root)
        placement_try(agenda_next(arbitrator));
    if (execution->starting_works.first)
        journals_log_starts(arbitrator);
    if (execution->reshared_works.first)
        teams_announce(arbitrator);
    outbox_flush(arbitrator);
}

/* ---- Orders, from the issuer of work ---- */

static void take_order(struct link *link, const struct message *message)
{
    struct arbitrator *arbitrator = link->arbitrator;
    bool desire = link->side == LINK_TO_MEMBER;
    struct charge charge = message->order.charge;

    if (link->state != LINK_ACTIVE || arbitrator->retiring) {
        outcome_refuse(link, message->id, REFUSAL_BUSY, "it is leaving");
        return;
    }

    const struct work *part = desire ? NULL : work_holding(arbitrator, charge.placement);
    if (part) {
        outcome_refuse(link, message->id, part->ending ? REFUSAL_BUSY : REFUSAL_UNOFFERED,
                       "it has a part in this work already");
        return;
    }
    if (allowance_is_short(&charge, link)) {
        outcome_send_back(link, message->id);
        return;
    }
    if (desire)
        charge.origin = arbitrator->name; /* those who do it can look up to here, and not down */

    struct work *work =
        work_create(arbitrator, desire ? WORK_DESIRED : WORK_HELD, message->id, &charge, link);
    work->parent = message->order.parent;
    work->reserving = message->kind == MESSAGE_RESERVE;
    pricing_adopt(work, message->order.quotes);
}

static void amend_order(struct work *work, const struct message *message)
{
    if (message->kind == MESSAGE_CANCEL) {
        work_end(work, message->reply.ending, true);
        return;
    }
    allowance_extend(work, message->order.charge.allowance);
    if (message->kind == MESSAGE_ALLOW)
        return;
    work->charge.share = message->order.charge.share;
    team_reshare(work);
    if (message->kind == MESSAGE_COMMIT) {
        work->reserving = false;
        work_touch(work);
    } else if (work->started) {
        EMIT_WORK(work->arbitrator, CKIT_EVENT_SHARE, &work->charge, .id = work->id,
                  .share = work->charge.share);
    }
}

/* ---- Replies, from the holder of work ---- */

static void pass_progress(struct work *work, const ckit_term *value)
{
    struct ending *carrier = NULL;

    outcome_tell_issuer(work);
    if (work->owner)
        carrier =
            &notice_post(work->arbitrator->context, NOTICE_PROGRESS, work->owner->request)->ending;
    else if (work->link)
        carrier = &outbox_stage(work->link, MESSAGE_PROGRESS, work->id)->reply.ending;
    if (carrier)
        carrier->result = term_keep(value);
}

static void take_reply(struct link *link, const struct message *message)
{
    struct instruction *instruction = instruction_find(link->arbitrator, message->id);

    if (!instruction || instruction->link != link) {
        if (message->kind == MESSAGE_ACCEPT && link->tether)
            resync_disown(link, message->id);
        return;
    }
    if (message->kind == MESSAGE_ACCEPT)
        resync_on_mention(instruction);
    if (message->kind == MESSAGE_ACCEPT || message->reply.started)
        instruction_on_accept(instruction, message->reply.started);
    if (message->kind == MESSAGE_RESERVED)
        instruction_on_reserved(instruction);
    else if (message->kind == MESSAGE_PROGRESS)
        pass_progress(instruction->work, message->reply.ending.result);
    else if (message->kind == MESSAGE_REPORT)
        instruction_on_report(instruction, &message->reply.ending);
}

/* A wake from below is a change here, and can wake anybody. One from above goes only downward, so
 * wakes cannot go round in a circle. */
static void take_wake(struct link *link)
{
    link->version++;
    if (link->side == LINK_TO_SUPERIOR)
        outbox_wake_members(link->arbitrator);
    else
        execution_of(link->arbitrator)->epoch++;
    waiting_wake_all(link->arbitrator);
}

static void take_news(struct link *link, const struct reply *reply)
{
    if (link->side != LINK_TO_SUPERIOR)
        offers_apply(link, &reply->adverts);
    if (reply->wind_down)
        allowance_note_need(link, reply->wind_down);
}

void execution_receive(struct link *link, const struct message *message)
{
    struct arbitrator *arbitrator = link->arbitrator;
    struct work *work;

    arbitrator_unsettle(arbitrator);
    if (message_has_reply(message) && link->state == LINK_ACTIVE)
        take_news(link, &message->reply);

    switch (message->kind) {
    case MESSAGE_OFFERS:
        mark_heard(link);
        break;
    case MESSAGE_WAKE:
        take_wake(link);
        break;
    case MESSAGE_QUOTE:
        if (link->state == LINK_ACTIVE)
            pricing_on_quote(link, message);
        break;
    case MESSAGE_PRICE:
        pricing_on_price(link, message);
        break;
    case MESSAGE_RESERVE:
    case MESSAGE_INSTRUCT:
        take_order(link, message);
        break;
    case MESSAGE_RELEASE:
        hold_release(arbitrator, message->id);
        break;
    case MESSAGE_COMMIT:
    case MESSAGE_SHARE:
    case MESSAGE_ALLOW:
    case MESSAGE_CANCEL:
        work = work_find(arbitrator, message->id);
        if (work && work->link == link)
            amend_order(work, message);
        break;
    default:
        take_reply(link, message);
    }
}

/* ---- Links coming and going ---- */

void execution_attach(struct link *link)
{
    struct arbitrator *arbitrator = link->arbitrator;

    if (link->side != LINK_TO_SUPERIOR) {
        execution_expect_offers(link);
        return;
    }
    if (!arbitrator->execution)
        return;
    TREE_EACH (trade, &execution_of(arbitrator)->trades, struct trade, node)
        trade_change(trade);
    take_wake(link);
}

void execution_withdraw(struct link *link)
{
    mark_heard(link);
    offers_withdraw(link);
    allowance_note_need(link, 0);
    holds_detach(link);
    list_remove(&execution_of(link->arbitrator)->owed_wakes, &link->owed_wake);
    if (link->side == LINK_TO_SUPERIOR)
        waiting_wake_all(link->arbitrator);
    else
        pricing_detach(link);
}

void execution_detach(struct link *link, const char *reason)
{
    struct arbitrator *arbitrator = link->arbitrator;
    struct ending ending = ending_of(store_of(arbitrator), CKIT_PREEMPTED, reason);

    execution_withdraw(link);
    LIST_EACH (work, &link->works, struct work, in_link)
        work_end(work, ending, true);
    LIST_EACH (instruction, &link->instructions, struct instruction, in_link)
        instruction_stop(instruction, ending);
    if (link->side == LINK_TO_SUPERIOR)
        resync_conclude(link); /* a link that is left never resynchronises */
}

void execution_close(struct link *link)
{
    struct ending refusal = {.outcome = CKIT_REFUSED, .refusal = REFUSAL_CONTENDED};

    resync_conclude(link);
    LIST_EACH (instruction, &link->instructions, struct instruction, in_link)
        if (!instruction->doubt)
            instruction_on_report(instruction, &refusal);
    LIST_EACH (work, &link->works, struct work, in_link) {
        list_remove(&link->works, &work->in_link);
        work->link = NULL;
    }
}

void execution_dissolve(struct arbitrator *arbitrator)
{
    TREE_EACH (work, &execution_of(arbitrator)->works, struct work, node)
        work_end(work, ending_of(store_of(arbitrator), CKIT_PREEMPTED, "its holder was destroyed"),
                 true);
}

void execution_free(struct arbitrator *arbitrator)
{
    struct execution *execution = execution_of(arbitrator);

    review_patience(arbitrator, false);
    while (execution->holds.root)
        hold_release(arbitrator, TREE_FIRST(&execution->holds, struct hold, node)->id);
    LIST_EACH (listing, &execution->changed_listings, struct listing, changed)
        listing_destroy(listing);
    TREE_EACH (trade, &execution->trades, struct trade, node)
        trade_release(trade); /* its team rule is all that is left */
}

struct link *execution_link_to_origin(const struct arbitrator *arbitrator, const ckit_term *origin)
{
    TREE_EACH (work, &execution_of(arbitrator)->works, struct work, node)
        if (work->charge.origin == origin && work->link && work->link->side == LINK_TO_SUPERIOR &&
            work->link->state == LINK_ACTIVE)
            return work->link;
    return NULL;
}
