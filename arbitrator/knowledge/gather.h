/* Gathering the entries of a query's answer, and turning them into beliefs. */
#ifndef KNOWLEDGE_GATHER_H
#define KNOWLEDGE_GATHER_H

#include "step/arbitrator.h"
#include "terms/condition.h"

/* Merged facts that a condition can be solved over. */
struct snapshot {
    ARRAY(struct belief) beliefs;
    struct tree tree;
};

void gather_entry(struct context *context, entry_array *entries, const struct entry *entry);
/* Adds the agent's own facts that match any of `patterns`. */
void gather_own_facts(struct arbitrator *arbitrator, const ckit_term *patterns,
                      entry_array *entries);
/* Adds what hooks hold for `patterns`, if they hold all of it. Returns whether they do. */
bool gather_from_hooks(struct arbitrator *arbitrator, const ckit_term *patterns,
                       const ckit_term *via, bool merged, entry_array *entries);

/* Puts the entries in order, and leaves one for each key and origin. If `origin` is set, those that
 * have none get that one. */
void gather_fold(struct context *context, entry_array *entries, const ckit_term *origin);
/* Replaces folded entries by one merged value for each key. With `sources`, the partial result's
 * `source` becomes the list of origins. */
void gather_finish(struct context *context, entry_array *entries, bool sources);

/* From finished entries. */
void snapshot_take(struct store *store, struct snapshot *snapshot, const entry_array *entries);
void snapshot_free(struct store *store, struct snapshot *snapshot);

#endif
