/* Chooses the cheapest source that is good enough for an ask. */
#include "knowledge/ask.h"

#include "knowledge/answer.h"
#include "knowledge/polling.h"
#include "knowledge/query.h"
#include "step/notice.h"

static void respond(struct arbitrator *arbitrator, const struct ask *ask, struct search *search,
                    const ckit_term *missing, bool stale)
{
    struct answer *answer = answer_solve(search, missing);

    answer->public.id = ask->id;
    answer->public.stale = stale;
    EMIT(arbitrator, CKIT_EVENT_ANSWER, .id = ask->id, .role = term_text(ask->role),
         .term = ask->condition, .peer = term_text(ask->via), .answer = &answer->public,
         .flags = ask->flags);
    notice_post(arbitrator->context, NOTICE_ANSWER, ask->id)->answer = answer;
}

void ask_complete(struct arbitrator *arbitrator, const struct ask *ask,
                  const struct snapshot *snapshot, const ckit_term *missing)
{
    struct condition condition;
    struct search search = {.store = store_of(arbitrator), .condition = &condition};

    condition_read(&condition, ask->condition);
    for (uint32_t i = 0; i < condition.atom_count; i++)
        search.views[i] = (struct view){&snapshot->tree, !missing};
    respond(arbitrator, ask, &search, missing, false);
}

static bool answer_from_hooks(struct arbitrator *arbitrator, const struct ask *ask,
                              const struct condition *condition)
{
    struct search search = {.store = store_of(arbitrator), .condition = condition};
    const struct hook *hooks[CKIT_MAX_PATTERNS];
    term_array silent = {0};

    for (uint32_t i = 0; i < condition->atom_count; i++) {
        const ckit_term *pattern = anonymise(search.store, condition->atoms[i].pattern);
        hooks[i] = hook_covering(arbitrator, pattern, ask->via, ask->max_age == 0);
        if (!hooks[i])
            return false;
    }
    for (uint32_t i = 0; i < condition->atom_count; i++) {
        search.views[i] = (struct view){&hooks[i]->ledger.beliefs, !hooks[i]->missing};
        terms_extend(search.store, &silent, hooks[i]->missing);
    }

    const ckit_term *missing = silent.count ? terms_as_set(search.store, &silent) : NULL;
    terms_free(search.store, &silent);
    respond(arbitrator, ask, &search, missing, missing != NULL);
    return true;
}

static const ckit_term *patterns_of(struct context *context, const struct condition *condition)
{
    struct store *store = &context->store;
    term_array patterns = {0};

    for (uint32_t i = 0; i < condition->atom_count; i++) {
        terms_push(store, &patterns, anonymise(store, condition->atoms[i].pattern));
        merger_of(context, condition->atoms[i].pattern);
    }

    const ckit_term *set = terms_as_set(store, &patterns);
    terms_free(store, &patterns);
    return set;
}

static bool answer_from_cache(struct arbitrator *arbitrator, const struct ask *ask,
                              const struct condition *condition, const struct inquiry *inquiry)
{
    const struct snapshot *earlier = polling_recall(arbitrator, inquiry, ask->max_age);

    hooks_settle(arbitrator);
    if (answer_from_hooks(arbitrator, ask, condition)) {
        polling_count_read(arbitrator, inquiry);
    } else if (earlier) {
        ask_complete(arbitrator, ask, earlier, NULL);
    } else {
        polling_count_query(arbitrator, inquiry);
        return false;
    }
    return true;
}

void ask_start(struct arbitrator *arbitrator, const struct ask *ask)
{
    struct condition condition;

    condition_read(&condition, ask->condition);

    struct inquiry inquiry = {.subject = patterns_of(arbitrator->context, &condition),
                              .via = ask->via,
                              .budget = ask->timeout,
                              .root = next_serial(arbitrator->context),
                              .fresh = ask->fresh || ask->sources,
                              .unfolded = ask->sources};
    if (inquiry.fresh || !answer_from_cache(arbitrator, ask, &condition, &inquiry))
        query_for_ask(arbitrator, &inquiry, ask);
}
