/* Chooses what the story tells. It follows those who do the work, and leaves out the groups that
 * only pass it on. */
#include "story.h"

#include "deed.h"

#include <string.h>

static bool is_new_reason(const struct ledger *ledger, const ckit_event *event)
{
    const struct wanted *wanted = ckit_ledger_find(ledger, event->work);

    return wanted && event->reason && strcmp(event->reason, ckit_ledger_reason(wanted)) != 0;
}

/* An end that the role chose itself; one that it was asked for has been told at STOPPING. */
static bool is_own_end(const ckit_event *event)
{
    return (event->flags & (CKIT_TO_ROLE | CKIT_RESERVE)) == CKIT_TO_ROLE &&
           event->outcome != CKIT_CANCELLED && event->outcome != CKIT_PREEMPTED;
}

static bool is_worth_a_line(const struct ledger *ledger, const ckit_event *event)
{
    switch (event->kind) {
    case CKIT_EVENT_WANTED:
        return event->value != NULL;
    case CKIT_EVENT_WAITING:
        return is_new_reason(ledger, event);
    case CKIT_EVENT_ISSUED:
        return false;
    case CKIT_EVENT_REPORTED:
        return is_own_end(event);
    case CKIT_EVENT_ENDED:
        return event->flags & CKIT_OWNED && event->outcome != CKIT_DONE;
    default:
        return true;
    }
}

void ckit_story_event(struct moment *moment, struct output *output, const struct ledger *ledger,
                      const ckit_event *event)
{
    if (is_worth_a_line(ledger, event))
        ckit_moment_add(moment, output, event, ckit_deed(output, ledger, event));
}
