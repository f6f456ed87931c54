/* Logs each start once, and an end for each. */
#include "execution/journal.h"

#include "execution/work.h"

static const char *issuer_of(const struct work *work)
{
    return term_text(work->link ? work->link->peer : work->owner ? work->arbitrator->name : NULL);
}

static void log_start(struct work *work)
{
    struct list *starting = &execution_of(work->arbitrator)->starting_works;
    struct journal *journal = &work->journal;

    if (!list_holds(starting, &journal->starting))
        return;
    list_remove(starting, &journal->starting);
    EMIT_WORK(work->arbitrator, CKIT_EVENT_STARTED, &work->charge, .id = journal->id,
              .parent = work->parent, .peer = issuer_of(work), .share = journal->share);
}

void journals_log_starts(struct arbitrator *arbitrator)
{
    LIST_EACH (work, &execution_of(arbitrator)->starting_works, struct work, journal.starting)
        log_start(work);
}

static void log_end(struct work *work, const struct ending *ending, uint32_t flags)
{
    struct journal *journal = &work->journal;

    log_start(work);
    EMIT_WORK(work->arbitrator, CKIT_EVENT_ENDED, &work->charge, .id = journal->id,
              .parent = work->parent, .peer = journal->id ? issuer_of(work) : NULL, .flags = flags,
              ENDING_FIELDS(ending));
    ending_release(store_of(work->arbitrator), &journal->ending);
    *journal = (struct journal){0};
}

void journal_start(struct work *work, ckit_id instruction, ckit_share share)
{
    journal_flush(work);
    work->journal.id = instruction;
    work->journal.share = share;
    list_add(&execution_of(work->arbitrator)->starting_works, &work->journal.starting);
}

void journal_end(struct work *work, const struct ending *ending)
{
    work->journal.ended = work->journal.id != 0;
    if (work->journal.ended)
        ending_assign(store_of(work->arbitrator), &work->journal.ending, ending);
}

void journal_flush(struct work *work)
{
    if (work->journal.ended)
        log_end(work, &work->journal.ending, 0);
}

void journal_close(struct work *work, uint32_t flags)
{
    log_end(work, &work->end, flags);
}
