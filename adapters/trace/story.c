/* Chooses what the story tells. It follows those who do the work, and leaves out the groups that
 * only pass it on. */
#include "story.h"

#include "deed.h"

#include <string.h>

enum { LONG_QUEUE = 3 }; /* so many waits behind the first share its line */

/* An end that the role chose itself; one that it was asked for has been told at STOPPING. */
static bool is_own_end(const ckit_event *event)
{
    return (event->flags & (CKIT_FLAG_TO_ROLE | CKIT_FLAG_RESERVE)) == CKIT_FLAG_TO_ROLE &&
           event->outcome != CKIT_CANCELLED && event->outcome != CKIT_PREEMPTED;
}

static bool is_worth_a_line(const ckit_event *event)
{
    switch (event->kind) {
    case CKIT_EVENT_WANTED:
        return event->value != NULL;
    case CKIT_EVENT_CONTACT: /* a member's loss matters too, since it stops its work */
        return !(event->flags & CKIT_FLAG_ABOVE) || strcmp(event->name, "made") != 0;
    case CKIT_EVENT_WAITING:
    case CKIT_EVENT_ISSUED:
        return false;
    case CKIT_EVENT_CHOICE:
        return event->rule == CKIT_RULE_PRICE && event->candidate_count > (size_t)event->number;
    case CKIT_EVENT_REPORTED:
        return is_own_end(event);
    case CKIT_EVENT_ENDED:
        return event->flags & CKIT_FLAG_OWNED && event->outcome != CKIT_DONE;
    default:
        return true;
    }
}

/* A wait is told only once it has outlasted its moment: most are over within a few messages. */
/* How many of the ledger's next news are of the same queue as `first`. */
static size_t count_alike(const struct ledger *ledger, const struct wanted *first, ckit_time time)
{
    size_t count = 0;

    for (const struct wanted *next = ledger->news;
         next && next->reason_time <= time && strcmp(next->owner, first->owner) == 0 &&
         strcmp(next->reason, first->reason) == 0 &&
         strcmp(ckit_name(next->task), ckit_name(first->task)) == 0;
         next = next->next)
        count++;
    return count;
}

static void tell_waits(struct moment *moment, struct output *output, struct ledger *ledger,
                       ckit_time now)
{
    for (const struct wanted *wanted; (wanted = ledger_take_news(ledger, now - MOMENT_LENGTH));) {
        size_t alike = count_alike(ledger, wanted, now - MOMENT_LENGTH);
        struct draft draft = {0};

        draft_add(&draft, "had to wait for %s", output_term(output, wanted->task));
        if (alike >= LONG_QUEUE) {
            draft_add(&draft, " and %zu more", alike);
            while (alike-- > 0)
                ledger_take_news(ledger, now);
        }
        draft_add_reason(&draft, wanted->reason);
        moment_add(moment, output, wanted->reason_time, wanted->owner, draft_finish(&draft));
    }
}

void story_pass(struct moment *moment, struct output *output, struct ledger *ledger, ckit_time now)
{
    tell_waits(moment, output, ledger, now);
    moment_pass(moment, output, now);
}

void story_event(struct moment *moment, struct output *output, struct ledger *ledger,
                 const ckit_event *event)
{
    story_pass(moment, output, ledger, event->time);
    if (is_worth_a_line(event))
        moment_add(moment, output, event->time, event->agent, deed_of(output, ledger, event));
}
