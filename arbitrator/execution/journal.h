/* The STARTED and ENDED events of a piece of work.
 *
 * Both are held back a little. A start waits for the end of the pass, so that an agent logs the end
 * of what was displaced before the start of what displaced it. The end of what an agent's own role
 * did for the agent's own work waits to see whether the work ends too, and is then one event. */
#ifndef EXECUTION_JOURNAL_H
#define EXECUTION_JOURNAL_H

#include "step/arbitrator.h"

struct work;

struct journal {
    struct list_node starting;
    ckit_id id; /* the instruction whose start is logged or about to be, and whose end is not */
    ckit_share share;
    bool ended;
    struct ending ending;
};

void journal_start(struct work *work, ckit_id instruction, ckit_share share);
void journal_end(struct work *work, const struct ending *ending);
/* Logs an end that has been held back: the work goes on, or is not the agent's own. */
void journal_flush(struct work *work);
/* Logs the end of the agent's own work. */
void journal_close(struct work *work, uint32_t flags);
/* At the end of a pass. */
void journals_log_starts(struct arbitrator *arbitrator);

#endif
