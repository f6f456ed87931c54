/* Puts the events that explain some work into words. */
#include "remark.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CANDIDATES_SHOWN = 6 };

/* An individual's choice of its only role says nothing, nor does what that role reports. */
static bool explains(const ckit_event *event)
{
    switch (event->kind) {
    case CKIT_EVENT_CHOICE:
        return event->candidate_count > 1 ||
               (event->candidate_count == 1 && strcmp(event->candidates->name, event->agent) != 0);
    case CKIT_EVENT_ISSUED:
        return event->flags & CKIT_FLAG_DESIRE;
    case CKIT_EVENT_REPORTED:
        return event->outcome == CKIT_REFUSED || event->outcome == CKIT_LOST;
    case CKIT_EVENT_ENDED:
        return event->flags & CKIT_FLAG_OWNED;
    default:
        return true;
    }
}

static void put_wanted(FILE *text, ckit *kit, const ckit_event *event)
{
    fprintf(text, "wanted it at priority %" PRId32, event->priority);
    if (event->value)
        fprintf(text, ", because %s", ckit_text(kit, event->value));
    else if (event->flags & CKIT_FLAG_GOAL)
        fputs(", as a goal", text);
    else if (event->role)
        fprintf(text, ", for its role %s", event->role);
    if (event->parent)
        fputs(", to serve an instruction", text);
}

static void put_candidate(FILE *text, const ckit_candidate *candidate)
{
    fprintf(text, "%s (", candidate->name);
    if (candidate->displaces == CKIT_IDLE)
        fputs("idle", text);
    else if (candidate->displaces == CKIT_SPARE)
        fputs("can be spared", text);
    else
        fprintf(text, "busy at priority %" PRId32, candidate->displaces);
    if (candidate->priced)
        fprintf(text, ", price %.4g", candidate->price);
    fputc(')', text);
}

static void put_candidates(FILE *text, const ckit_candidate *candidates, size_t count)
{
    for (size_t i = 0; i < count && i < CANDIDATES_SHOWN; i++) {
        fputs(i > 0 ? ", " : "", text);
        put_candidate(text, &candidates[i]);
    }
    if (count > CANDIDATES_SHOWN)
        fprintf(text, " and %zu more", count - CANDIDATES_SHOWN);
}

static void put_choice(FILE *text, const ckit_event *event)
{
    static const char *const rules[] = {
        [CKIT_RULE_ONLY] = "there was no other",     [CKIT_RULE_PREFERRED] = "it is preferred",
        [CKIT_RULE_IDLE] = "idle goes first",        [CKIT_RULE_PRICE] = "the price is lower",
        [CKIT_RULE_DISPLACES] = "it displaces less", [CKIT_RULE_NAME] = "a tie goes by name",
    };
    size_t taken = (size_t)event->number;

    fputs(taken > 0 ? "chose " : "chose nobody", text);
    put_candidates(text, event->candidates, taken);
    if (taken >= event->candidate_count)
        return;
    fputs(" over ", text);
    put_candidates(text, event->candidates + taken, event->candidate_count - taken);
    if (taken > 0 && event->rule < sizeof rules / sizeof *rules)
        fprintf(text, ": %s", rules[event->rule]);
}

static void put_event(FILE *text, ckit *kit, const ckit_event *event, const ckit_term *cause)
{
    const char *outcome = ckit_outcome_name(event->outcome);

    switch (event->kind) {
    case CKIT_EVENT_WANTED:
        put_wanted(text, kit, event);
        return;
    case CKIT_EVENT_CHOICE:
        put_choice(text, event);
        return;
    case CKIT_EVENT_ISSUED:
        fprintf(text, "passed it up to %s", event->peer);
        return;
    case CKIT_EVENT_FORMED:
        fprintf(text, "formed a coalition of %s", ckit_text(kit, event->by));
        return;
    case CKIT_EVENT_DISSOLVED:
        fputs("dissolved the coalition", text);
        return;
    case CKIT_EVENT_ACTION:
        fputs("started it", text);
        return;
    case CKIT_EVENT_WAITING:
        fputs("had to wait", text);
        break;
    case CKIT_EVENT_REPORTED:
        fprintf(text, "heard %s from %s", outcome, event->peer);
        break;
    case CKIT_EVENT_STOPPING:
        fputs("was told to stop", text);
        break;
    case CKIT_EVENT_ACTION_ENDED:
        fprintf(text, "ended its part, %s", outcome);
        break;
    default:
        fprintf(text, "had its report, %s", outcome);
        break;
    }
    if (cause)
        fprintf(text, ": displaced by %s", ckit_text(kit, cause));
    else if (event->reason)
        fprintf(text, ": %s", event->reason);
}

char *remark_on(ckit *kit, const ckit_event *event, const ckit_term *cause)
{
    char *remark = NULL;
    size_t size;
    FILE *text = explains(event) ? open_memstream(&remark, &size) : NULL;

    if (!text)
        return NULL;
    put_event(text, kit, event, cause);
    fclose(text);
    return remark;
}
