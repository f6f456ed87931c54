/* Puts one event into words. */
#include "deed.h"

#include <inttypes.h>
#include <string.h>

enum { FACTS_SHOWN = 8 };

static void add_membership(struct draft *draft, const char *verb, const ckit_event *event)
{
    draft_add(draft, "%s ", verb);
    draft_add_plain(draft, event->peer);
    draft_add_reason(draft, event->reason);
}

static void add_contact(struct draft *draft, const ckit_event *event)
{
    if (strcmp(event->name, "gone") == 0)
        draft_add(draft, "stopped waiting for ");
    else
        draft_add(draft, "%s contact with ", event->name);
    draft_add_plain(draft, event->peer);
}

static void add_fault(struct draft *draft, const ckit_event *event)
{
    static const char *const words[][2] = {
        {"crash", "crashed"},  {"restart", "restarted"}, {"pause", "paused"},
        {"resume", "resumed"}, {"cut", "was cut"},       {"heal", "was healed"},
    };

    draft_add(draft, event->peer_host ? "the link from " : "the host ");
    draft_add_plain(draft, event->host);
    if (event->peer_host) {
        draft_add(draft, " to ");
        draft_add_plain(draft, event->peer_host);
    }
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (strcmp(event->name, words[i][0]) == 0)
            draft_add(draft, " %s", words[i][1]);
}

static void add_facts(struct draft *draft, struct output *output, const ckit_solution *solution)
{
    for (size_t i = 0; i < solution->fact_count; i++) {
        const ckit_fact *fact = &solution->facts[i];

        draft_add(draft, "%s%s", i > 0 ? " and " : "", output_term(output, fact->key));
        if (ckit_kind_of(fact->value) != CKIT_BOOL || !ckit_as_bool(fact->value))
            draft_add(draft, " = %s", output_term(output, fact->value));
        if (fact->sources)
            draft_add(draft, " from %s", output_term(output, fact->sources));
    }
}

static void add_answer(struct draft *draft, struct output *output, const ckit_answer *answer)
{
    static const char *const truths[] = {
        [CKIT_FALSE] = "no", [CKIT_TRUE] = "yes", [CKIT_UNKNOWN] = "unknown"};

    if (answer->count == 0 || answer->solutions[0].fact_count == 0)
        draft_add(draft, "%s", truths[answer->truth]);
    for (size_t i = 0; i < answer->count && i < FACTS_SHOWN; i++) {
        draft_add(draft, "%s", i > 0 ? ", " : "");
        add_facts(draft, output, &answer->solutions[i]);
    }
    if (answer->count > FACTS_SHOWN)
        draft_add(draft, " and %zu more", answer->count - FACTS_SHOWN);
    if (answer->missing)
        draft_add(draft, ", with no word from %s", output_term(output, answer->missing));
}

/* "G1 captured t1" or, where no agent did it, "t1 appeared". */
static void add_note(struct draft *draft, struct output *output, const ckit_event *event)
{
    if (event->term && !event->agent)
        draft_add(draft, "%s ", output_term(output, event->term));
    draft_add_plain(draft, event->name);
    if (event->term && event->agent)
        draft_add(draft, " %s", output_term(output, event->term));
}

/* Names the dearest that was taken, and the cheapest that was not. */
static void add_choice(struct draft *draft, const char *task, const ckit_event *event)
{
    const ckit_candidate *beaten = &event->candidates[event->number], *dearest = beaten - 1;

    draft_add(draft, "chose ");
    draft_add_plain(draft, dearest->name);
    if (event->number > 1)
        draft_add(draft, " and %" PRId64 " more", event->number - 1);
    draft_add(draft, " for %s at price %.4g", task, dearest->price);
    if (!beaten->priced)
        return;
    draft_add(draft, ", against %.4g from ", beaten->price);
    draft_add_plain(draft, beaten->name);
}

static void add_why_stopped(struct draft *draft, struct output *output, const struct ledger *ledger,
                            const ckit_event *event)
{
    const struct wanted *rival = ledger_find(ledger, event->cause);

    if (!rival) {
        draft_add_reason(draft, event->reason ? event->reason : ckit_outcome_name(event->outcome));
        return;
    }
    draft_add(draft, ": displaced by %s", output_term(output, rival->task));
    if (rival->priority > event->priority)
        draft_add(draft, ", priority %" PRId32 " over %" PRId32, rival->priority, event->priority);
    else
        draft_add(draft, ", as the team could spare a member");
}

static void add_work(struct draft *draft, struct output *output, const struct ledger *ledger,
                     const ckit_event *event)
{
    const char *task = output_term(output, event->term);
    const char *outcome = ckit_outcome_name(event->outcome);

    switch (event->kind) {
    case CKIT_EVENT_WANTED:
        draft_add(draft, "wanted %s because %s", task, output_term(output, event->value));
        return;
    case CKIT_EVENT_CHOICE:
        add_choice(draft, task, event);
        return;
    case CKIT_EVENT_FORMED:
        draft_add(draft, "formed a coalition of %s for %s", output_term(output, event->by), task);
        return;
    case CKIT_EVENT_DISSOLVED:
        draft_add(draft, "dissolved its coalition for %s", task);
        return;
    case CKIT_EVENT_ACTION:
        draft_add(draft, "started %s", task);
        return;
    case CKIT_EVENT_STOPPING:
        draft_add(draft, "stopped %s", task);
        add_why_stopped(draft, output, ledger, event);
        return;
    case CKIT_EVENT_REPORTED:
        draft_add(draft, "%s %s", event->outcome == CKIT_DONE ? "finished" : outcome, task);
        break;
    default:
        draft_add(draft, "gave up %s, %s", task, outcome);
        break;
    }
    draft_add_reason(draft, event->reason);
}

char *deed_of(struct output *output, const struct ledger *ledger, const ckit_event *event)
{
    struct draft draft = {0};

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
        draft_add(&draft, "asked %s: ", output_term(output, event->term));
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
    return draft_finish(&draft);
}
