/* Puts one event into words. */
#include "deed.h"

#include <inttypes.h>
#include <string.h>

enum { FACTS_SHOWN = 8 };

static void add_membership(struct draft *draft, const char *verb, const ckit_event *event)
{
    ckit_draft_add(draft, "%s ", verb);
    ckit_draft_add_plain(draft, event->peer);
    ckit_draft_add_reason(draft, event->reason);
}

static void add_contact(struct draft *draft, const ckit_event *event)
{
    if (strcmp(event->name, "gone") == 0)
        ckit_draft_add(draft, "stopped waiting for ");
    else
        ckit_draft_add(draft, "%s contact with ", event->name);
    ckit_draft_add_plain(draft, event->peer);
}

static void add_fault(struct draft *draft, const ckit_event *event)
{
    static const char *const words[][2] = {
        {"crash", "crashed"},  {"restart", "restarted"}, {"pause", "paused"},
        {"resume", "resumed"}, {"cut", "was cut"},       {"heal", "was healed"},
    };

    ckit_draft_add(draft, event->peer_host ? "the link from " : "the host ");
    ckit_draft_add_plain(draft, event->host);
    if (event->peer_host) {
        ckit_draft_add(draft, " to ");
        ckit_draft_add_plain(draft, event->peer_host);
    }
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (strcmp(event->name, words[i][0]) == 0)
            ckit_draft_add(draft, " %s", words[i][1]);
}

static void add_facts(struct draft *draft, struct output *output, const ckit_solution *solution)
{
    for (size_t i = 0; i < solution->fact_count; i++) {
        const ckit_fact *fact = &solution->facts[i];

        ckit_draft_add(draft, "%s%s", i > 0 ? " and " : "", ckit_output_term(output, fact->key));
        if (ckit_kind_of(fact->value) != CKIT_BOOL || !ckit_as_bool(fact->value))
            ckit_draft_add(draft, " = %s", ckit_output_term(output, fact->value));
        if (fact->sources)
            ckit_draft_add(draft, " from %s", ckit_output_term(output, fact->sources));
    }
}

static void add_answer(struct draft *draft, struct output *output, const ckit_answer *answer)
{
    static const char *const truths[] = {
        [CKIT_FALSE] = "no", [CKIT_TRUE] = "yes", [CKIT_UNKNOWN] = "unknown"};

    if (answer->count == 0 || answer->solutions[0].fact_count == 0)
        ckit_draft_add(draft, "%s", truths[answer->truth]);
    for (size_t i = 0; i < answer->count && i < FACTS_SHOWN; i++) {
        ckit_draft_add(draft, "%s", i > 0 ? ", " : "");
        add_facts(draft, output, &answer->solutions[i]);
    }
    if (answer->count > FACTS_SHOWN)
        ckit_draft_add(draft, " and %zu more", answer->count - FACTS_SHOWN);
    if (answer->missing)
        ckit_draft_add(draft, ", with no word from %s", ckit_output_term(output, answer->missing));
}

/* "G1 captured t1" or, where no agent did it, "t1 appeared". */
static void add_note(struct draft *draft, struct output *output, const ckit_event *event)
{
    if (event->term && !event->agent)
        ckit_draft_add(draft, "%s ", ckit_output_term(output, event->term));
    ckit_draft_add_plain(draft, event->name);
    if (event->term && event->agent)
        ckit_draft_add(draft, " %s", ckit_output_term(output, event->term));
}

/* Names the dearest that was taken, and the cheapest that was not. */
static void add_choice(struct draft *draft, const char *task, const ckit_event *event)
{
    const ckit_candidate *beaten = &event->candidates[event->number], *dearest = beaten - 1;

    ckit_draft_add(draft, "chose ");
    ckit_draft_add_plain(draft, dearest->name);
    if (event->number > 1)
        ckit_draft_add(draft, " and %" PRId64 " more", event->number - 1);
    ckit_draft_add(draft, " for %s at price %.4g", task, dearest->price);
    if (!beaten->priced)
        return;
    ckit_draft_add(draft, ", against %.4g from ", beaten->price);
    ckit_draft_add_plain(draft, beaten->name);
}

static void add_why_stopped(struct draft *draft, struct output *output, const struct ledger *ledger,
                            const ckit_event *event)
{
    const struct wanted *rival = ckit_ledger_find(ledger, event->cause);

    if (!rival) {
        ckit_draft_add_reason(draft,
                              event->reason ? event->reason : ckit_outcome_name(event->outcome));
        return;
    }
    ckit_draft_add(draft, ": displaced by %s", ckit_output_term(output, rival->task));
    if (rival->priority > event->priority)
        ckit_draft_add(draft, ", priority %" PRId32 " over %" PRId32, rival->priority,
                       event->priority);
    else
        ckit_draft_add(draft, ", as the team could spare a member");
}

static void add_work(struct draft *draft, struct output *output, const struct ledger *ledger,
                     const ckit_event *event)
{
    const char *task = ckit_output_term(output, event->term);
    const char *outcome = ckit_outcome_name(event->outcome);

    switch (event->kind) {
    case CKIT_EVENT_WANTED:
        ckit_draft_add(draft, "wanted %s because %s", task, ckit_output_term(output, event->value));
        return;
    case CKIT_EVENT_CHOICE:
        add_choice(draft, task, event);
        return;
    case CKIT_EVENT_FORMED:
        ckit_draft_add(draft, "formed a coalition of %s for %s",
                       ckit_output_term(output, event->by), task);
        return;
    case CKIT_EVENT_DISSOLVED:
        ckit_draft_add(draft, "dissolved its coalition for %s", task);
        return;
    case CKIT_EVENT_ACTION:
        ckit_draft_add(draft, "started %s", task);
        return;
    case CKIT_EVENT_STOPPING:
        ckit_draft_add(draft, "stopped %s", task);
        add_why_stopped(draft, output, ledger, event);
        return;
    case CKIT_EVENT_REPORTED:
        ckit_draft_add(draft, "%s %s", event->outcome == CKIT_DONE ? "finished" : outcome, task);
        break;
    default:
        ckit_draft_add(draft, "gave up %s, %s", task, outcome);
        break;
    }
    ckit_draft_add_reason(draft, event->reason);
}

char *ckit_deed(struct output *output, const struct ledger *ledger, const ckit_event *event)
{
    struct draft draft;

    ckit_draft_open(&draft);
    switch (event->kind) {
    case CKIT_EVENT_JOINED:
        add_membership(&draft, "joined", event);
        break;
    case CKIT_EVENT_JOIN_REFUSED:
        add_membership(&draft, "could not join", event);
        break;
    case CKIT_EVENT_LEFT:
        add_membership(&draft, "left", event);
        break;
    case CKIT_EVENT_ANSWER:
        ckit_draft_add(&draft, "asked %s: ", ckit_output_term(output, event->term));
        add_answer(&draft, output, event->answer);
        break;
    case CKIT_EVENT_NOTE:
        add_note(&draft, output, event);
        break;
    case CKIT_EVENT_CONTACT:
        add_contact(&draft, event);
        break;
    case CKIT_EVENT_FAULT:
        add_fault(&draft, event);
        break;
    default:
        add_work(&draft, output, ledger, event);
        break;
    }
    return ckit_draft_close(&draft);
}
