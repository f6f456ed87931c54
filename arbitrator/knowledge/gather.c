/* A query's entries are a plain array: they are merged once, and then never change. */
#include "knowledge/gather.h"

#include <stdlib.h>

#include "knowledge/hook.h"
#include "terms/order.h"

static int entry_order(const void *first, const void *second)
{
    const struct entry *a = first, *b = second;
    int order = term_compare(a->key, b->key);

    return order ? order : term_order(a->origin, b->origin);
}

/* Two entries with one key and origin become one. */
static void absorb(struct context *context, struct entry *entry, const struct entry *other)
{
    if (!entry->origin) {
        struct merger merger = merger_of(context, entry->key);
        struct partial joined = merge_join(&merger, &entry->partial, &other->partial);
        partial_assign(&context->store, &entry->partial, &joined);
    } else if (other->version > entry->version) {
        entry->version = other->version;
        partial_assign(&context->store, &entry->partial, &other->partial);
    }
}

void gather_entry(struct context *context, entry_array *entries, const struct entry *entry)
{
    struct entry *last = entries->count ? &entries->items[entries->count - 1] : NULL;

    /* Joining a tally costs its length, so votes are left for gather_fold() to join in pairs. */
    if (last && entry_order(last, entry) == 0 && term_name(entry->key)->merge != CKIT_MERGE_VOTE)
        absorb(context, last, entry);
    else
        entries_push(&context->store, entries, entry);
}

/* Patterns can overlap, and a fact must count once: under the first that matches it. */
static bool is_first_match(const ckit_term *patterns, uint32_t index, const ckit_term *key)
{
    for (uint32_t i = 0; i < index; i++)
        if (matches(patterns->args[i], key))
            return false;
    return matches(patterns->args[index], key);
}

void gather_own_facts(struct arbitrator *arbitrator, const ckit_term *patterns,
                      entry_array *entries)
{
    for (uint32_t i = 0; i < patterns->count; i++) {
        struct merger merger = merger_of(arbitrator->context, patterns->args[i]);

        arbitrator_reveal(arbitrator, patterns->args[i]);
        TREE_EACH_EQUAL (fact, &arbitrator->knowledge.facts, patterns->args[i], fact_pattern_order,
                         struct fact, node) {
            if (!is_first_match(patterns, i, fact->key))
                continue;
            struct entry entry = {
                .key = fact->key,
                .partial = merge_one(&merger, fact->value, fact->stamp, arbitrator->name)};
            gather_entry(arbitrator->context, entries, &entry);
        }
    }
}

bool gather_from_hooks(struct arbitrator *arbitrator, const ckit_term *patterns,
                       const ckit_term *via, bool merged, entry_array *entries)
{
    const struct hook *hooks[CKIT_MAX_PATTERNS];

    for (uint32_t i = 0; i < patterns->count; i++) {
        hooks[i] = hook_covering(arbitrator, patterns->args[i], via, false);
        if (!hooks[i])
            return false;
    }
    for (uint32_t i = 0; i < patterns->count; i++) {
        entry_array read = {0};
        ledger_read(&hooks[i]->ledger, patterns->args[i], merged, &read);
        for (uint32_t j = 0; j < read.count; j++)
            if (is_first_match(patterns, i, read.items[j].key))
                entries_push(store_of(arbitrator), entries, &read.items[j]);
        entries_free(store_of(arbitrator), &read);
    }
    return true;
}

static void sort(entry_array *entries)
{
    for (uint32_t i = 1; i < entries->count; i++)
        if (entry_order(&entries->items[i - 1], &entries->items[i]) > 0) {
            qsort(entries->items, entries->count, sizeof *entries->items, entry_order);
            return;
        }
}

/* Leaves the join of `count` equal entries in the first, and releases the others. */
static void absorb_run(struct context *context, struct entry *run, uint32_t count)
{
    if (count == 1)
        return;

    struct entry *half = run + count / 2;
    absorb_run(context, run, count / 2);
    absorb_run(context, half, count - count / 2);
    absorb(context, run, half);
    entry_release(&context->store, half);
}

void gather_fold(struct context *context, entry_array *entries, const ckit_term *origin)
{
    struct entry *items = entries->items;
    uint32_t kept = 0;

    if (entries->count < 2 && !origin)
        return;
    sort(entries);
    for (uint32_t start = 0, end; start < entries->count; start = end) {
        for (end = start + 1; end < entries->count && entry_order(&items[start], &items[end]) == 0;)
            end++;
        absorb_run(context, &items[start], end - start);
        if (origin && !items[start].origin) {
            items[start].origin = term_keep(origin);
            items[start].version = next_version(context);
        }
        items[kept++] = items[start];
    }
    entries->count = kept;
}

static struct entry finish_key(struct context *context, struct entry *run, uint32_t count,
                               bool sources)
{
    struct store *store = &context->store;
    struct merger merger = merger_of(context, run->key);
    term_array origins = {0};

    for (uint32_t i = 0; i < count; i++) {
        if (sources && run[i].origin)
            terms_push(store, &origins, run[i].origin);
        term_assign(store, &run[i].origin, NULL);
    }
    absorb_run(context, run, count);

    struct entry entry = merged_entry(run->key, merge_finish(&merger, &run->partial));
    entry.partial.source = sources ? terms_as_set(store, &origins) : NULL;
    terms_free(store, &origins);
    return entry;
}

void gather_finish(struct context *context, entry_array *entries, bool sources)
{
    struct entry *items = entries->items;
    entry_array finished = {0};

    for (uint32_t start = 0, end; start < entries->count; start = end) {
        for (end = start + 1; end < entries->count && term_equal(items[start].key, items[end].key);)
            end++;
        struct entry entry = finish_key(context, &items[start], end - start, sources);
        entries_push(&context->store, &finished, &entry);
        entry_release(&context->store, &items[start]);
    }
    ARRAY_FREE(&context->store, entries);
    *entries = finished;
}

void snapshot_take(struct store *store, struct snapshot *snapshot, const entry_array *entries)
{
    *snapshot = (struct snapshot){0};
    for (uint32_t i = 0; i < entries->count; i++) {
        const struct entry *entry = &entries->items[i];
        *ARRAY_PUSH(store, &snapshot->beliefs) =
            (struct belief){.key = term_keep(entry->key),
                            .value = term_keep(entry->partial.value),
                            .sources = term_keep(entry->partial.source)};
    }
    for (uint32_t i = 0; i < entries->count; i++) {
        struct belief *belief = &snapshot->beliefs.items[i];
        tree_insert(&snapshot->tree, &belief->node, belief->key, belief_order);
    }
}

void snapshot_free(struct store *store, struct snapshot *snapshot)
{
    for (uint32_t i = 0; i < snapshot->beliefs.count; i++) {
        term_release(store, snapshot->beliefs.items[i].key);
        term_release(store, snapshot->beliefs.items[i].value);
        term_release(store, snapshot->beliefs.items[i].sources);
    }
    ARRAY_FREE(store, &snapshot->beliefs);
    snapshot->tree = (struct tree){0};
}
