/* An agent that is asked to join a coalition. It speaks for the best of its own constituents. */
#include "agent.h"
#include "coalitions/errand.h"
#include "edges/membership.h"
#include "execution/survey.h"

struct enquiry {
    struct errand errand;
    struct address former;
    ckit_id formation;
};

static void reply(const struct arbitrator *from, struct address to, ckit_id id,
                  const ckit_candidate *best)
{
    struct store *store = store_of(from);

    errand_write(from, to, "reply", id, 2,
                 (const ckit_term *[]){term_int(store, best->displaces),
                                       best->priced ? term_float(store, best->price)
                                                    : term_bool(store, false)});
}

static void on_survey(struct errand *errand, const struct notice *notice)
{
    struct enquiry *enquiry = OWNER(errand, struct enquiry, errand);
    const ckit_agent *agent = errand_agent(errand);
    const ckit_term *list = notice ? notice->ending.result : NULL;
    ckit_candidate best = {.displaces = LEVEL_UNABLE};

    for (uint32_t i = 0; list && i < list->count; i++) {
        ckit_candidate candidate = survey_candidate(list->args[i]);
        if (i == 0 || ckit_rank(&candidate, &best, NULL) < 0)
            best = candidate;
    }
    if (best.name && best.displaces == LEVEL_UNABLE) /* it offers the task, though it cannot now */
        best.displaces = CKIT_MAX_PRIORITY;
    if (agent)
        reply(&agent->arbitrator, enquiry->former, enquiry->formation, &best);
    errand_end(errand);
    term_release(kit_store(errand->kit), enquiry->former.name);
    term_release(kit_store(errand->kit), enquiry->former.host);
    DELETE(kit_store(errand->kit), enquiry);
}

void candidate_on_enquiry(const struct form_letter *letter)
{
    if (!letter->agent)
        return;

    struct arbitrator *arbitrator = &letter->agent->arbitrator;
    struct store *store = store_of(arbitrator);
    if (!ckit_as_bool(letter->arguments[1]) && membership_has_members(arbitrator)) {
        reply(arbitrator, letter->from, letter->id, &(ckit_candidate){.displaces = LEVEL_UNABLE});
        return;
    }

    struct enquiry *enquiry = NEW(store, struct enquiry);
    enquiry->former = (struct address){term_keep(letter->from.name), term_keep(letter->from.host)};
    enquiry->formation = letter->id;
    errand_begin(&enquiry->errand, arbitrator, on_survey);
    errand_set_deadline(&enquiry->errand, arbitrator->context->patience);
    survey_start(arbitrator, enquiry->errand.id, term_string(store, ""), letter->arguments[0],
                 NULL);
}

void candidate_on_invitation(const struct form_letter *letter)
{
    bool as_former = ckit_as_bool(letter->arguments[0]);

    if (letter->agent && (!as_former || former_awaits(letter)))
        agent_join_briskly(letter->agent, letter->from.name, letter->from.host,
                           as_former ? letter->id : next_id(&letter->kit->context));
}
