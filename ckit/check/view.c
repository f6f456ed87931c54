/* Each role's facts, and an agent's view merged straight from them, with no partial results. */
#include "model.h"

#include <ckit/kit.h>
#include <stdlib.h>
#include <string.h>

/* The facts that several roles hold for one key, in the order of their values. */
struct holders {
    void *const *facts;
    size_t count;
};

static const struct model_fact *held(struct holders holders, size_t index)
{
    return holders.facts[index];
}

static struct model_merge *find_merge(const struct checker *checker, const char *name)
{
    for (size_t i = 0; i < checker->merges.count; i++) {
        struct model_merge *merge = checker->merges.items[i];

        if (strcmp(merge->name, name) == 0)
            return merge;
    }
    return NULL;
}

static struct model_merge *ensure_merge(struct checker *checker, const ckit_term *name)
{
    struct model_merge *merge;

    if (checker_fault(checker))
        return NULL;
    merge = find_merge(checker, ckit_name(name));
    if (merge)
        return merge;
    merge = model_new(checker, &checker->merges, sizeof *merge);
    if (merge)
        merge->name = model_copy(checker, ckit_name(name));
    return merge;
}

void checker_set_custom_merge(struct checker *checker, const ckit_term *name, ckit_merge_fn fn,
                              void *context)
{
    struct model_merge *merge = ensure_merge(checker, name);

    if (merge) {
        merge->fn = fn;
        merge->context = context;
    }
}

void model_free_merges(struct checker *checker)
{
    for (size_t i = 0; i < checker->merges.count; i++)
        free(((struct model_merge *)checker->merges.items[i])->name);
    model_free_all(&checker->merges);
}

static void forget(struct checker *checker, struct model_role *role, struct model_fact *fact)
{
    model_remove(&role->facts, fact);
    ckit_release(checker->kit, fact->key);
    ckit_release(checker->kit, fact->value);
    free(fact);
}

void model_forget_facts(struct checker *checker, struct model_role *role)
{
    for (size_t i = role->facts.count; i-- > 0;)
        forget(checker, role, role->facts.items[i]);
    model_free_all(&role->facts);
}

static void change_fact(struct checker *checker, const ckit_event *event)
{
    struct model_role *role = model_role(checker, event->agent, event->role);
    struct model_fact *fact;

    if (!role)
        return;
    for (size_t i = role->facts.count; i-- > 0;) {
        fact = role->facts.items[i];
        if (ckit_compare(fact->key, event->term) == 0)
            forget(checker, role, fact);
    }
    fact = event->value ? model_new(checker, &role->facts, sizeof *fact) : NULL;
    if (fact)
        *fact = (struct model_fact){ckit_keep(event->term), ckit_keep(event->value), event->number,
                                    role->agent->name};
}

void model_follow_facts(struct checker *checker, const ckit_event *event)
{
    if (event->kind == CKIT_EVENT_FACT) {
        change_fact(checker, event);
    } else if (event->kind == CKIT_EVENT_MERGE) {
        struct model_merge *merge = ensure_merge(checker, event->term);

        if (merge)
            merge->merge = (ckit_merge)event->number;
    }
}

/* The value with the greatest stamp if that counts, then the greatest source, then the greatest. */
static const ckit_term *greatest_source(struct holders holders, bool by_stamp)
{
    const struct model_fact *best = held(holders, 0);

    for (size_t i = 1; i < holders.count; i++) {
        const struct model_fact *fact = held(holders, i);

        if (by_stamp && fact->stamp != best->stamp ? fact->stamp > best->stamp
                                                   : strcmp(fact->source, best->source) >= 0)
            best = fact;
    }
    return best->value;
}

static const ckit_term *commonest(struct holders holders)
{
    const ckit_term *best = held(holders, 0)->value;
    size_t votes = 1, most = 1;

    for (size_t i = 1; i < holders.count; i++) {
        const ckit_term *value = held(holders, i)->value;

        votes = ckit_compare(value, held(holders, i - 1)->value) == 0 ? votes + 1 : 1;
        if (votes > most) {
            most = votes;
            best = value;
        }
    }
    return best;
}

static const ckit_term *total(ckit *kit, struct holders holders, bool averaged)
{
    long double sum = 0;
    bool integers = true;

    for (size_t i = 0; i < holders.count; i++) {
        const ckit_term *value = held(holders, i)->value;
        bool integer = ckit_kind_of(value) == CKIT_INT;

        sum += integer ? (long double)ckit_as_int(value) : (long double)ckit_as_float(value);
        integers = integers && integer;
    }
    if (averaged)
        return ckit_float(kit, (double)(sum / (long double)holders.count));
    if (integers && sum >= (long double)INT64_MIN && sum <= (long double)INT64_MAX)
        return ckit_int(kit, (int64_t)sum);
    return ckit_float(kit, (double)sum);
}

static const ckit_term *fold(ckit *kit, struct holders holders, const struct model_merge *merge)
{
    const ckit_term *result = held(holders, 0)->value;

    for (size_t i = 1; merge->fn && i < holders.count; i++) {
        const ckit_term *value = held(holders, i)->value;
        const ckit_term *joined = merge->fn(kit, result, value, merge->context);

        if (joined)
            result = joined;
        else if (ckit_compare(value, result) < 0)
            result = value;
    }
    return result;
}

static const ckit_term *merged_value(const struct checker *checker, struct holders holders)
{
    const struct model_merge *merge = find_merge(checker, ckit_name(held(holders, 0)->key));

    switch (merge ? merge->merge : CKIT_MERGE_LATEST) {
    case CKIT_MERGE_LATEST:
        return greatest_source(holders, true);
    case CKIT_MERGE_OWN:
        return greatest_source(holders, false);
    case CKIT_MERGE_VOTE:
        return commonest(holders);
    case CKIT_MERGE_SUM:
        return total(checker->kit, holders, false);
    case CKIT_MERGE_MEAN:
        return total(checker->kit, holders, true);
    case CKIT_MERGE_MIN:
    case CKIT_MERGE_ALL:
        return held(holders, 0)->value;
    case CKIT_MERGE_MAX:
    case CKIT_MERGE_ANY:
        return held(holders, holders.count - 1)->value;
    case CKIT_MERGE_COUNT:
        return ckit_int(checker->kit, (int64_t)holders.count);
    case CKIT_MERGE_CUSTOM:
        return fold(checker->kit, holders, merge);
    }
    return NULL;
}

static void add_fact(struct checker *checker, struct model_set *facts, struct model_fact fact)
{
    struct model_fact *copy = NULL;

    if (fact.key && fact.value)
        copy = model_new(checker, facts, sizeof *copy);
    else
        model_fail(checker, "the checker cannot make a term: no memory, or a number too large");
    if (copy)
        *copy = fact;
}

/* Visits each agent once, however many paths lead to it. */
static void gather(struct checker *checker, struct model_agent *agent, struct model_set *facts)
{
    if (agent->visit == checker->visits)
        return;
    agent->visit = checker->visits;
    for (size_t i = 0; i < agent->roles.count; i++) {
        const struct model_role *role = agent->roles.items[i];

        for (size_t j = 0; j < role->facts.count; j++)
            add_fact(checker, facts, *(struct model_fact *)role->facts.items[j]);
    }
    for (size_t i = 0; i < agent->members.count; i++)
        gather(checker, agent->members.items[i], facts);
}

static void add_attitude(struct checker *checker, struct model_set *facts, const char *name,
                         const struct model_job *job)
{
    const ckit_term *args[] = {ckit_string(checker->kit, job->holder->name), job->task};
    const ckit_term *key = ckit_compound(checker->kit, name, 2, args);

    if (!key && ckit_last_error(checker->kit)->status == CKIT_LIMIT)
        return; /* the task is as large as a term can be */
    add_fact(checker, facts,
             (struct model_fact){
                 .key = key, .value = ckit_bool(checker->kit, true), .source = job->holder->name});
}

/* The kit's own facts about the agents that gather() has just visited. */
static void gather_attitudes(struct checker *checker, struct model_set *facts)
{
    for (size_t i = 0; i < checker->jobs.count; i++) {
        const struct model_job *job = checker->jobs.items[i];

        if (job->holder->visit != checker->visits)
            continue;
        if (!job->id)
            add_attitude(checker, facts, "desires", job);
        if (model_is_running(job))
            add_attitude(checker, facts, "intends", job);
    }
}

static int by_key_then_value(const void *left, const void *right)
{
    const struct model_fact *a = *(void *const *)left, *b = *(void *const *)right;
    int order = ckit_compare(a->key, b->key);

    return order ? order : ckit_compare(a->value, b->value);
}

void model_view(struct checker *checker, struct model_agent *agent, struct model_set *view)
{
    struct model_set all = {0};

    checker->visits++;
    gather(checker, agent, &all);
    gather_attitudes(checker, &all);
    if (all.count)
        qsort(all.items, all.count, sizeof *all.items, by_key_then_value);
    for (size_t first = 0; first < all.count;) {
        struct holders holders = {all.items + first, 1};
        const ckit_term *key = held(holders, 0)->key;

        while (first + holders.count < all.count &&
               ckit_compare(held(holders, holders.count)->key, key) == 0)
            holders.count++;
        add_fact(checker, view,
                 (struct model_fact){.key = key, .value = merged_value(checker, holders)});
        first += holders.count;
    }
    model_free_all(&all);
}
