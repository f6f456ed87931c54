/* Keeps one cell for each key, and merges again only the cells that changed. */
#include "knowledge/ledger.h"

#include "knowledge/fold.h"
#include "step/deadline.h"
#include "terms/condition.h"
#include "terms/order.h"

struct cell {
    struct belief belief;
    struct list_node changed;
    struct fold folded, stranded;
    struct tree strands;
    uint32_t contributions;
    struct partial published; /* the folded part, as last passed on */
    uint64_t version;         /* of that */
};

struct strand {
    struct tree_node node;
    struct list_node changed, removed;
    struct cell *cell;
    const ckit_term *origin;
    uint64_t version; /* 0 once every link has withdrawn it */
    ckit_time removed_at;
    uint32_t slot, carriers;
};

struct contribution_key {
    uint64_t source;
    const ckit_term *key, *origin;
};

struct contribution {
    struct tree_node node;
    uint64_t source;
    struct cell *cell;
    struct strand *strand; /* or NULL, if it is folded in at `slot` */
    uint32_t slot;
};

static struct store *store_of(const struct ledger *ledger)
{
    return &ledger->merger.context->store;
}

static int source_order(const void *source, const struct tree_node *node)
{
    return COMPARE(*(const uint64_t *)source, OWNER(node, struct contribution, node)->source);
}

static int contribution_order(const void *key, const struct tree_node *node)
{
    const struct contribution_key *a = key;
    const struct contribution *b = OWNER(node, struct contribution, node);
    int order = COMPARE(a->source, b->source);

    if (order == 0)
        order = term_compare(a->key, b->cell->belief.key);
    return order ? order : term_order(a->origin, b->strand ? b->strand->origin : NULL);
}

static int strand_order(const void *origin, const struct tree_node *node)
{
    return term_compare(origin, OWNER(node, struct strand, node)->origin);
}

struct entry merged_entry(const ckit_term *key, const ckit_term *value)
{
    return (struct entry){.key = key, .partial = {.value = value, .count = value != NULL}};
}

/* ---- Taking contributions ---- */

static struct cell *changing_cell(struct ledger *ledger, const ckit_term *key)
{
    struct cell *cell = TREE_FIND(&ledger->beliefs, key, belief_order, struct cell, belief.node);

    if (!cell) {
        cell = NEW(store_of(ledger), struct cell);
        cell->belief.key = term_keep(key);
        tree_insert(&ledger->beliefs, &cell->belief.node, key, belief_order);
    }
    list_add(&ledger->changed_cells, &cell->changed);
    return cell;
}

static struct strand *strand_of(struct ledger *ledger, struct cell *cell, const ckit_term *origin)
{
    struct strand *strand = TREE_FIND(&cell->strands, origin, strand_order, struct strand, node);

    if (!strand) {
        strand = NEW(store_of(ledger), struct strand);
        strand->cell = cell;
        strand->origin = term_keep(origin);
        strand->slot = fold_open(&ledger->merger, &cell->stranded);
        tree_insert(&cell->strands, &strand->node, origin, strand_order);
    }
    return strand;
}

static void strand_set(struct ledger *ledger, struct strand *strand, uint64_t version,
                       const struct partial *partial)
{
    strand->version = version;
    fold_set(&ledger->merger, &strand->cell->stranded, strand->slot, partial);
    list_add(&ledger->changed_strands, &strand->changed);
}

/* A strand that no link carries is withdrawn, unless its origin has removed it. Either way it is
 * freed later. */
static void strand_orphan(struct ledger *ledger, struct strand *strand)
{
    if (fold_get(&strand->cell->stranded, strand->slot).count > 0)
        strand_set(ledger, strand, 0, &(struct partial){0});
    strand->removed_at = ledger->merger.context->now;
    list_remove(&ledger->removed_strands, &strand->removed);
    list_add(&ledger->removed_strands, &strand->removed);
}

static struct contribution *contribute(struct ledger *ledger, const struct contribution_key *key,
                                       struct cell *cell, struct strand *strand)
{
    struct contribution *contribution = NEW(store_of(ledger), struct contribution);

    contribution->source = key->source;
    contribution->cell = cell;
    contribution->strand = strand;
    if (strand) {
        strand->carriers++;
        list_remove(&ledger->removed_strands, &strand->removed);
    } else {
        contribution->slot = fold_open(&ledger->merger, &cell->folded);
    }
    cell->contributions++;
    tree_insert(&ledger->contributions, &contribution->node, key, contribution_order);
    return contribution;
}

static void take_back(struct ledger *ledger, struct contribution *contribution)
{
    struct cell *cell = contribution->cell;

    if (!contribution->strand)
        fold_close(&ledger->merger, &cell->folded, contribution->slot);
    else if (--contribution->strand->carriers == 0)
        strand_orphan(ledger, contribution->strand);
    cell->contributions--;
    list_add(&ledger->changed_cells, &cell->changed);
    tree_remove(&ledger->contributions, &contribution->node);
    DELETE(store_of(ledger), contribution);
}

void ledger_apply(struct ledger *ledger, uint64_t source, const struct entry *entry)
{
    struct contribution_key key = {source, entry->key, entry->origin};
    struct contribution *contribution =
        TREE_FIND(&ledger->contributions, &key, contribution_order, struct contribution, node);
    bool present = entry->partial.count > 0;

    if (!present && !contribution && entry->version == 0)
        return;

    struct cell *cell = changing_cell(ledger, entry->key);
    struct strand *strand = entry->origin ? strand_of(ledger, cell, entry->origin) : NULL;

    if (!contribution)
        contribution = contribute(ledger, &key, cell, strand);
    if (!strand)
        fold_set(&ledger->merger, &cell->folded, contribution->slot, &entry->partial);
    else if (entry->version > strand->version)
        strand_set(ledger, strand, entry->version, &entry->partial);
    if (!present)
        take_back(ledger, contribution);
}

void ledger_withdraw(struct ledger *ledger, uint64_t source)
{
    TREE_EACH_EQUAL (contribution, &ledger->contributions, &source, source_order,
                     struct contribution, node)
        take_back(ledger, contribution);
}

void ledger_unfold(struct ledger *ledger, const ckit_term *origin)
{
    ledger->origin = origin;
    ledger->unfolding = true;
    TREE_EACH (cell, &ledger->beliefs, struct cell, belief.node)
        list_add(&ledger->changed_cells, &cell->changed);
}

/* ---- Passing them on ---- */

static void push_folded(const struct ledger *ledger, const struct cell *cell, entry_array *entries)
{
    entries_push(store_of(ledger), entries,
                 &(struct entry){cell->belief.key, ledger->origin,
                                 ledger->origin ? cell->version : 0, cell->published});
}

static void push_strand(const struct ledger *ledger, const struct strand *strand,
                        entry_array *entries)
{
    entries_push(store_of(ledger), entries,
                 &(struct entry){strand->cell->belief.key, strand->origin, strand->version,
                                 fold_get(&strand->cell->stranded, strand->slot)});
}

static bool is_news(const struct ledger *ledger, const struct partial *old,
                    const struct partial *new)
{
    const ckit_term *test = ledger->test;

    if (!test || old->count == 0 || new->count == 0)
        return !partial_equal(old, new);
    return comparison_holds(test, old->value, test->args[1]) !=
           comparison_holds(test, new->value, test->args[1]);
}

static void publish_folded(struct ledger *ledger, struct cell *cell, entry_array *upward)
{
    struct partial folded = fold_total(&ledger->merger, &cell->folded);
    bool renamed = ledger->unfolding && cell->published.count > 0;

    if (renamed && upward)
        entries_push(store_of(ledger), upward, &(struct entry){.key = cell->belief.key});
    if (!renamed && !is_news(ledger, &cell->published, &folded))
        return;
    partial_assign(store_of(ledger), &cell->published, &folded);
    cell->version = next_version(ledger->merger.context);
    if (upward)
        push_folded(ledger, cell, upward);
}

static void publish_merged(struct ledger *ledger, struct cell *cell, entry_array *merged)
{
    struct partial stranded = fold_total(&ledger->merger, &cell->stranded);
    struct partial all = merge_join(&ledger->merger, &cell->published, &stranded);
    const ckit_term *value = merge_finish(&ledger->merger, &all);

    if (term_equal(value, cell->belief.value))
        return;
    term_assign(store_of(ledger), &cell->belief.value, value);
    if (merged) {
        struct entry entry = merged_entry(cell->belief.key, value);
        entries_push(store_of(ledger), merged, &entry);
    }
}

static void strand_destroy(struct ledger *ledger, struct strand *strand)
{
    struct cell *cell = strand->cell;

    list_remove(&ledger->removed_strands, &strand->removed);
    tree_remove(&cell->strands, &strand->node);
    fold_close(&ledger->merger, &cell->stranded, strand->slot);
    list_add(&ledger->changed_cells, &cell->changed);
    term_release(store_of(ledger), strand->origin);
    DELETE(store_of(ledger), strand);
}

static void cell_destroy(struct ledger *ledger, struct cell *cell)
{
    struct store *store = store_of(ledger);

    TREE_EACH (strand, &cell->strands, struct strand, node) {
        tree_remove(&cell->strands, &strand->node);
        term_release(store, strand->origin);
        DELETE(store, strand);
    }
    tree_remove(&ledger->beliefs, &cell->belief.node);
    fold_free(store, &cell->folded);
    fold_free(store, &cell->stranded);
    partial_assign(store, &cell->published, &(struct partial){0});
    term_release(store, cell->belief.key);
    term_release(store, cell->belief.value);
    DELETE(store, cell);
}

void ledger_settle(struct ledger *ledger, entry_array *upward, entry_array *merged)
{
    const struct context *context = ledger->merger.context;
    struct strand *strand;
    struct cell *cell;

    while ((strand = LIST_POP(&ledger->changed_strands, struct strand, changed)))
        if (upward)
            push_strand(ledger, strand, upward);
    while ((strand = LIST_FIRST(&ledger->removed_strands, struct strand, removed)) &&
           time_after(strand->removed_at, context->patience) < context->now)
        strand_destroy(ledger, strand);
    while ((cell = LIST_POP(&ledger->changed_cells, struct cell, changed))) {
        publish_folded(ledger, cell, upward);
        publish_merged(ledger, cell, merged);
        if (cell->contributions == 0 && !cell->strands.root)
            cell_destroy(ledger, cell);
    }
    ledger->unfolding = false;
}

void ledger_read(const struct ledger *ledger, const ckit_term *pattern, bool merged,
                 entry_array *entries)
{
    TREE_EACH_EQUAL (cell, &ledger->beliefs, pattern, belief_order, struct cell, belief.node) {
        if (!cell->belief.value || !matches(pattern, cell->belief.key))
            continue;
        if (merged) {
            struct entry entry = merged_entry(cell->belief.key, cell->belief.value);
            entries_push(store_of(ledger), entries, &entry);
            continue;
        }
        if (cell->published.count > 0)
            push_folded(ledger, cell, entries);
        TREE_EACH (strand, &cell->strands, struct strand, node)
            if (fold_get(&cell->stranded, strand->slot).count > 0)
                push_strand(ledger, strand, entries);
    }
}

void ledger_free(struct ledger *ledger)
{
    TREE_EACH (contribution, &ledger->contributions, struct contribution, node) {
        tree_remove(&ledger->contributions, &contribution->node);
        DELETE(store_of(ledger), contribution);
    }
    TREE_EACH (cell, &ledger->beliefs, struct cell, belief.node)
        cell_destroy(ledger, cell);
}
