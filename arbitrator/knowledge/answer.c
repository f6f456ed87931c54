/* A solution is kept as the list [bindings, key, value, sources, key, value, sources, ...], with
 * `false` where no sources were asked for. */
#include "knowledge/answer.h"

enum { FACT_FIELDS = 3 };

const ckit_term *solution_capture(const struct search *search)
{
    const ckit_term *items[1 + FACT_FIELDS * CKIT_MAX_PATTERNS], **item = items;

    *item++ = bindings_as_list(search->store, &search->bindings);
    for (uint32_t i = 0; i < search->condition->positive_count; i++) {
        const struct belief *belief = search->support[i];
        *item++ = belief->key;
        *item++ = belief->value;
        *item++ = belief->sources ? belief->sources : term_bool(search->store, false);
    }
    return term_list(search->store, (size_t)(item - items), items);
}

static void unpack(const ckit_term *list, ckit_solution *solution, ckit_fact *facts)
{
    *solution = (ckit_solution){list->args[0], facts, list->count / FACT_FIELDS};
    for (size_t i = 0; i < solution->fact_count; i++) {
        const ckit_term *const *fields = &list->args[1 + FACT_FIELDS * i];
        facts[i] =
            (ckit_fact){fields[0], fields[1], fields[2]->kind == CKIT_LIST ? fields[2] : NULL};
    }
}

struct answer *answer_create(struct store *store, const ckit_term *condition,
                             const ckit_term *missing, const term_array *added,
                             const term_array *removed)
{
    const ckit_term *lists[] = {term_list(store, added->count, added->items),
                                term_list(store, removed->count, removed->items), condition,
                                missing};
    size_t count = (size_t)added->count + removed->count;
    size_t facts_each = count ? lists[added->count == 0]->args[0]->count / FACT_FIELDS : 0;
    size_t size =
        sizeof(struct answer) + count * (sizeof(ckit_solution) + facts_each * sizeof(ckit_fact));
    struct answer *answer = store_take(store, size);
    ckit_fact *facts = (ckit_fact *)(answer->solutions + count);

    answer->size_bytes = size;
    answer->terms = term_keep(term_list(store, missing ? 4 : 3, lists));
    answer->public = (ckit_answer){.condition = condition,
                                   .solutions = answer->solutions,
                                   .count = added->count,
                                   .removed = answer->solutions + added->count,
                                   .removed_count = removed->count,
                                   .missing = missing};
    for (size_t i = 0; i < count; i++)
        unpack(i < added->count ? added->items[i] : removed->items[i - added->count],
               &answer->solutions[i], facts + i * facts_each);
    return answer;
}

void answer_destroy(struct store *store, struct answer *answer)
{
    if (!answer)
        return;
    term_release(store, answer->terms);
    store_give(store, answer, answer->size_bytes);
}

static void collect(struct search *search, ckit_truth truth)
{
    if (truth != CKIT_UNKNOWN)
        terms_push(search->store, search->context, solution_capture(search));
}

struct answer *answer_solve(struct search *search, const ckit_term *missing)
{
    term_array found = {0}, none = {0};

    search->found = collect;
    search->context = &found;
    search->lists_false = true;

    ckit_truth truth = condition_solve(search);
    struct answer *answer =
        answer_create(search->store, search->condition->term, missing, &found, &none);
    answer->public.truth = truth;
    terms_free(search->store, &found);
    return answer;
}
