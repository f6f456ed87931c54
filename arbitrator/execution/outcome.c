/* A group hides what it can mend: a member that refuses, is displaced or is lost only leaves the
 * work short, and placement looks for another. A failure ends the work. */
#include "execution/outcome.h"

#include "base/error.h"
#include "execution/allowance.h"
#include "execution/coalition.h"
#include "execution/hold.h"
#include "execution/intention.h"
#include "execution/outbox.h"
#include "execution/owner.h"
#include "execution/pricing.h"
#include "execution/recruit.h"

static void mark_started(struct work *work)
{
    if (work->started)
        return;
    work->started = true;
    intentions_update(work, true);
    if (!work->owner)
        journal_start(work, work->id, work->charge.share);
}

void outcome_note_start(const struct instruction *instruction)
{
    struct work *work = instruction->work;

    if (work->owner && instruction->link->side == LINK_TO_ROLE)
        journal_start(work, instruction->id, instruction->share);
    if (work->ending) /* a cancel crossed the start */
        mark_started(work);
}

void outcome_note_progress(struct work *work)
{
    uint32_t running = work->count[INSTRUCTION_STARTED] + work->done;
    uint32_t accepted = work->count[INSTRUCTION_ACCEPTED] + running;
    enum progress progress = PROGRESS_NONE;

    if (accepted > 0 && accepted >= work->team.min)
        progress = running > 0 ? PROGRESS_STARTED : PROGRESS_ACCEPTED;
    else if (work->reserving && work->count[INSTRUCTION_RESERVED] >= work->team.min)
        progress = PROGRESS_RESERVED;
    if (progress <= work->progress || work->ending)
        return;
    work->progress = progress;
    if (progress >= PROGRESS_ACCEPTED) {
        work->charge.idle_only = false; /* these two were the terms of this placing alone */
        work->charge.yields = 0;
    }
    if (progress == PROGRESS_STARTED)
        mark_started(work);
}

void outcome_tell_issuer(struct work *work)
{
    if (work->link && work->told < work->progress)
        outbox_stage(work->link,
                     work->progress == PROGRESS_RESERVED ? MESSAGE_RESERVED : MESSAGE_ACCEPT,
                     work->id)
            ->reply.started = work->progress == PROGRESS_STARTED;
    work->told = work->progress;
}

/* ---- Reports from below ---- */

static void note_refusal(const struct instruction *instruction, const struct ending *report)
{
    struct work *work = instruction->work;
    const struct link *link = instruction->link;

    if (report->refusal == REFUSAL_CONTENDED)
        return;

    struct regard *regard = regard_for(work, link);
    regard->version = link->version;
    regard->general = report->general;
    regard->unoffered = report->refusal == REFUSAL_UNOFFERED;
    if (report->refusal == REFUSAL_DECLINED)
        regard->refused = REFUSED_FOR_GOOD;
    else if (report->refusal == REFUSAL_BUSY && instruction->issue.idle_only)
        regard->refused = REFUSED_AS_IDLE;
    else
        regard->refused = REFUSED_OUTRIGHT;
    if (work->refusals++ == 0)
        work->refused_epoch = execution_of(work->arbitrator)->epoch;
    work->refused_below |= link->side != LINK_TO_SUPERIOR;
    work->declined |= report->refusal == REFUSAL_DECLINED;
    work->unoffered |= report->refusal == REFUSAL_UNOFFERED;
    work->offered_above |= link->side == LINK_TO_SUPERIOR && report->refusal != REFUSAL_UNOFFERED;
}

static void note_setback(const struct instruction *instruction, const struct ending *report)
{
    struct work *work = instruction->work;
    struct store *store = store_of(work->arbitrator);

    if (report->outcome == CKIT_REFUSED)
        note_refusal(instruction, report);
    if (instruction->has_started || !work->started || report->outcome == CKIT_LOST)
        ending_assign(store, &work->setback, report);
    if (work->reserving &&
        work->told == PROGRESS_RESERVED) /* what the issuer was told is untrue now */
        work_end(work, (struct ending){.outcome = CKIT_REFUSED, .refusal = REFUSAL_CONTENDED},
                 true);
}

/* A report that crosses a cancel can change how the work ends, but not whether. */
static void override_end(struct work *work, const struct ending *report)
{
    bool final = work->final;

    work->ending = false;
    work_end(work, *report, final);
}

void outcome_note_report(const struct instruction *instruction, const struct ending *report,
                         bool was_stopping)
{
    struct work *work = instruction->work;
    struct store *store = store_of(work->arbitrator);
    ckit_outcome outcome = report->outcome;
    bool lost = outcome == CKIT_LOST && instruction->committed;
    bool fatal = outcome == CKIT_FAILED || (lost && work->charge.once);

    if (work->owner)
        work->owner->reason = WAITING_UNSAID;
    if (work->owner && work->journal.id == instruction->id)
        journal_end(work, report);
    if (outcome == CKIT_DONE || fatal || lost) /* what is lost may have begun */
        mark_started(work);
    if (report->by && (outcome == CKIT_DONE || fatal || work->ending))
        terms_push(store, &work->by, report->by);

    if (outcome == CKIT_DONE) {
        regard_for(work, instruction->link)->done = true;
        if (report->result)
            term_assign(store, &work->end.result, report->result);
    } else if (fatal || work->ending) {
        work->interrupted |= instruction->committed;
        bool settled =
            work->ending && (work->end.outcome == CKIT_FAILED || work->end.outcome == CKIT_DONE);
        if ((fatal || lost) && !settled)
            override_end(work, report);
    } else if (!was_stopping || instruction->has_started || lost) {
        note_setback(instruction, report);
    }
}

/* ---- Reports upward ---- */

void outcome_fall_short(struct work *work, bool fresh)
{
    struct store *store = store_of(work->arbitrator);
    struct ending ending = work->setback;
    bool declined = work->declined && (!work->started || ending.outcome == CKIT_REFUSED);

    if (declined) {
        ending.outcome = CKIT_REFUSED;
        ending.refusal = REFUSAL_DECLINED;
    } else if (!work->started && allowance_is_short(&work->charge, work->link)) {
        ending = (struct ending){.outcome = CKIT_REFUSED, .refusal = REFUSAL_CONTENDED};
    } else if (!work->started) {
        bool possible = recruit_is_possible(work);
        char reason[sizeof(struct brief) + 64] = "busy";
        if (!possible)
            owner_describe_unoffered(work, reason, sizeof reason);
        ending = ending_of(store, CKIT_REFUSED, reason);
        ending.refusal = possible ? REFUSAL_BUSY : REFUSAL_UNOFFERED;
        ending.general = work->kind == WORK_DESIRED && recruit_is_shut_out_above(work) &&
                         recruit_is_shut_out_below(work);
    } else if (ending.outcome != CKIT_LOST) {
        ending.outcome = CKIT_PREEMPTED;
    }
    if (ending.by)
        terms_push(store, &work->by, ending.by);
    work_end(work, ending, work->kind == WORK_ACTION && (fresh || declined));
    work->fell_short = true;
}

/* What the members that are left are told. */
static struct ending order_to_stop(const struct work *work)
{
    struct store *store = store_of(work->arbitrator);
    struct ending ending = {.outcome = work->end.outcome, .cause = work->end.cause};

    if (work->fell_short)
        return ending_of(store, CKIT_CANCELLED, "its team fell below its minimum");
    if (work->interrupted && (ending.outcome == CKIT_FAILED || ending.outcome == CKIT_LOST))
        return ending_of(store, CKIT_CANCELLED,
                         ending.outcome == CKIT_FAILED ? "a teammate failed"
                                                       : "a teammate was lost");
    if (ending.outcome != CKIT_PREEMPTED)
        ending.outcome = CKIT_CANCELLED;
    ending.reason = work->end.reason;
    return ending;
}

static void report_to_issuer(struct work *work)
{
    journal_end(work, &work->end);
    journal_flush(work);
    if (!work->link)
        return;

    struct reply *reply = &outbox_stage(work->link, MESSAGE_REPORT, work->id)->reply;
    reply->started = work->started && work->told < PROGRESS_STARTED;
    ending_assign(store_of(work->arbitrator), &reply->ending, &work->end);
    if (work->end.outcome == CKIT_REFUSED && work->end.refusal != REFUSAL_CONTENDED)
        outbox_owe_wake(work->link);
}

static void conclude(struct work *work)
{
    struct store *store = store_of(work->arbitrator);

    if (work_is_fulfilled(work) && !work->interrupted) {
        struct ending done = {
            .outcome = CKIT_DONE, .result = work->end.result, .share = work->divided};
        ending_assign(store, &work->end, &done); /* a cancel came too late */
        work->final = true;
    }
    coalition_log(work);
    term_assign(store, &work->end.by, terms_union(store, &work->by));
    if (work->kind == WORK_HELD || work->kind == WORK_DESIRED)
        report_to_issuer(work);
    if (work->owner && owner_tries_again(work))
        return;
    hold_leave(work);
    if (work->owner)
        owner_conclude(work);
    work_destroy(work);
}

void outcome_wind_up(struct work *work)
{
    pricing_abandon(work);
    if (work->count[INSTRUCTION_STOPPING] < tree_count(&work->instructions)) {
        struct ending ending = order_to_stop(work);
        TREE_EACH (instruction, &work->instructions, struct instruction, in_work)
            instruction_stop(instruction, ending);
    }
    if (work->instructions.root)
        outcome_tell_issuer(work);
    else
        conclude(work);
}

void outcome_send_back(struct link *link, ckit_id id)
{
    outbox_stage(link, MESSAGE_REPORT, id)->reply.ending =
        (struct ending){.outcome = CKIT_REFUSED, .refusal = REFUSAL_CONTENDED};
}

void outcome_refuse(struct link *link, ckit_id id, enum refusal refusal, const char *reason)
{
    struct store *store = store_of(link->arbitrator);
    struct ending ending = ending_of(store, CKIT_REFUSED, reason);

    ending.refusal = refusal;
    ending_assign(store, &outbox_stage(link, MESSAGE_REPORT, id)->reply.ending, &ending);
    outbox_owe_wake(link);
}
