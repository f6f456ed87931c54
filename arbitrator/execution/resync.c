/* Instructions in doubt, and the work that stops with its lease. */
#include "execution/resync.h"

#include <stdio.h>

#include "base/error.h"
#include "edges/lease.h"
#include "execution/execution.h"
#include "execution/outbox.h"
#include "execution/owner.h"

struct doubt {
    struct deadline deadline; /* not set for offline work */
    struct instruction *instruction;
};

static struct ending lost_contact_with(const struct link *link)
{
    char reason[sizeof(struct brief) + 32];

    snprintf(reason, sizeof reason, "contact with %s was lost", brief(link->peer).text);
    return ending_of(store_of(link->arbitrator), CKIT_LOST,
                     link->arbitrator->crashed ? "its host crashed" : reason);
}

/* ---- At the issuer ---- */

void resync_forget(struct instruction *instruction)
{
    struct context *context = instruction->link->arbitrator->context;

    if (!instruction->doubt)
        return;
    deadline_clear(context, &instruction->doubt->deadline);
    DELETE(&context->store, instruction->doubt);
    instruction->doubt = NULL;
}

static void declare_lost(struct deadline *deadline)
{
    struct instruction *instruction = OWNER(deadline, struct doubt, deadline)->instruction;
    struct ending ending = lost_contact_with(instruction->link);

    arbitrator_unsettle(instruction->link->arbitrator);
    instruction_on_report(instruction, &ending);
}

static void lose_after(struct instruction *instruction, ckit_time wait)
{
    deadline_set(instruction->link->arbitrator->context, &instruction->doubt->deadline, wait,
                 declare_lost);
}

static bool is_offline(const struct instruction *instruction)
{
    return instruction->doubt && !deadline_is_set(&instruction->doubt->deadline);
}

static ckit_time time_to_stop(const struct instruction *instruction)
{
    const struct lease *lease = instruction->link->tether->lease;
    ckit_time stopped =
        time_after(time_after(lease->heard, lease_hop(lease->context)), instruction->allowance);

    return stopped > lease->context->now ? stopped - lease->context->now : 0;
}

static void doubt(struct instruction *instruction)
{
    if (!instruction->committed || instruction->unsent) { /* it cannot have begun */
        instruction_on_report(
            instruction, &(struct ending){.outcome = CKIT_REFUSED, .refusal = REFUSAL_CONTENDED});
        return;
    }
    instruction->doubt = NEW(store_of(instruction->link->arbitrator), struct doubt);
    instruction->doubt->instruction = instruction;
    if (instruction->work->charge.offline)
        return;
    instruction_presume_stopping(instruction);
    lose_after(instruction, time_to_stop(instruction));
}

void resync_on_mention(struct instruction *instruction)
{
    if (!is_offline(instruction))
        return;
    resync_forget(instruction);
    if (instruction->state == INSTRUCTION_STOPPING)
        resync_disown(instruction->link, instruction->id);
    else
        instruction_send(instruction, MESSAGE_SHARE);
}

void resync_disown(struct link *link, ckit_id id)
{
    struct store *store = store_of(link->arbitrator);
    struct ending ending = ending_of(store, CKIT_CANCELLED, "it is no longer wanted");

    ending_assign(store, &outbox_stage(link, MESSAGE_CANCEL, id)->reply.ending, &ending);
}

void resync_conclude(struct link *link)
{
    LIST_EACH (instruction, &link->instructions, struct instruction, in_link)
        if (is_offline(instruction))
            lose_after(instruction, 0);
}

void resync_note_stop(struct instruction *instruction)
{
    if (is_offline(instruction) && instruction->link->contact == CONTACT_GONE)
        lose_after(instruction, 0);
}

bool resync_give_up(struct link *link)
{
    bool wanted = false;

    LIST_EACH (instruction, &link->instructions, struct instruction, in_link) {
        if (instruction->state == INSTRUCTION_STOPPING)
            resync_note_stop(instruction);
        wanted |= is_offline(instruction);
    }
    return wanted;
}

void resync_abandon(struct link *link)
{
    LIST_EACH (instruction, &link->instructions, struct instruction, in_link)
        if (instruction->doubt)
            lose_after(instruction, 0);
}

/* ---- At the holder ---- */

static bool goes_on(const struct work *work)
{
    return work->charge.offline && work->progress >= PROGRESS_ACCEPTED;
}

ckit_time resync_lease_end(const struct instruction *instruction)
{
    while (instruction) {
        const struct work *work = instruction->work;
        const struct link *link = work->link;

        if (work->charge.offline || (work->owner && !work->owner->serves))
            return CKIT_FOREVER;
        if (link && link->tether)
            return link->contact == CONTACT_MADE ? link->tether->lease->ends : 0;
        link = link ? link_at(work->arbitrator->context, link->peer_port) : NULL;
        instruction = work->owner ? work->owner->serves
                      : link      ? instruction_find(link->arbitrator, work->id)
                                  : NULL;
    }
    return 0;
}

void resync_mention_works(struct link *link)
{
    LIST_EACH (work, &link->works, struct work, in_link)
        if (goes_on(work)) {
            struct message *message =
                message_create(store_of(link->arbitrator), MESSAGE_ACCEPT, work->id);
            message->reply.started = work->progress == PROGRESS_STARTED;
            link_send(link, message);
        }
}

/* ---- At both ---- */

void resync_suspend(struct link *link)
{
    execution_withdraw(link);
    LIST_EACH (work, &link->works, struct work, in_link)
        if (!goes_on(work))
            work_end(work, lost_contact_with(link), true);
    LIST_EACH (instruction, &link->instructions, struct instruction, in_link)
        if (!instruction->doubt)
            doubt(instruction);
    if (link->state != LINK_ACTIVE)
        resync_conclude(link);
}

void resync_resume(struct link *link)
{
    link->greeted = false;
    if (link->side == LINK_TO_SUPERIOR)
        execution_attach(link);
}
