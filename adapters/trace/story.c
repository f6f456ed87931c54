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

/* A vehicle tells `seen(target)` again as the target moves; only the first time is news. */
static bool is_first_sighting(struct story *story, struct output *output, const ckit_event *event)
{
    if (ckit_arity(event->term) != 1 || strcmp(ckit_name(event->term), "seen") != 0 ||
        (event->value && ckit_kind_of(event->value) != CKIT_INT))
        return false;

    const char *target = ckit_output_term(output, ckit_arg(event->term, 0));
    json_t *targets = json_object_get(story->seen, event->agent);

    if (!event->value) {
        json_object_del(targets, target);
        return false;
    }
    if (json_object_get(targets, target))
        return false;
    if (!story->seen)
        story->seen = json_object();
    if (!targets && json_object_set_new(story->seen, event->agent, json_object()) == 0)
        targets = json_object_get(story->seen, event->agent);
    if (json_object_set_new(targets, target, json_true()) != 0)
        output->incomplete = true;
    return true;
}

void ckit_story_event(struct story *story, struct output *output, const struct ledger *ledger,
                      const ckit_event *event)
{
    if (event->kind == CKIT_EVENT_FACT ? is_first_sighting(story, output, event)
                                       : is_worth_a_line(ledger, event))
        ckit_moment_add(&story->moment, output, event, ckit_deed(output, ledger, event));
}

void ckit_story_free(struct story *story)
{
    ckit_moment_clear(&story->moment);
    json_decref(story->seen);
}
