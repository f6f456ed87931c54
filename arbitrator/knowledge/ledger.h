/* A hook's cache: what each source has contributed under each key, and the merged result.
 *
 * Most contributions are folded together. Those that carry an origin can arrive by several links,
 * so each (key, origin) is one strand, which counts once. A strand takes the newest version that
 * any link has brought, and remembers a removal for a while, so that a slow path cannot bring a
 * fact back or show half of a step. */
#ifndef KNOWLEDGE_LEDGER_H
#define KNOWLEDGE_LEDGER_H

#include "knowledge/merge.h"

struct ledger {
    struct merger merger;
    const ckit_term *test; /* if set, only changes that cross this comparison are passed on */
    struct tree beliefs;   /* of struct belief, as of the last settling */
    struct tree contributions;
    struct list changed_cells, changed_strands, removed_strands;
    const ckit_term *origin; /* if set, the folded part goes up under this name */
    bool unfolding;          /* that has just begun, and the superior has yet to hear */
};

/* An entry with no sources takes a contribution back. `source` is a port or a role's source. */
void ledger_apply(struct ledger *ledger, uint64_t source, const struct entry *entry);
void ledger_withdraw(struct ledger *ledger, uint64_t source);
/* From now on, send the folded part under `origin`. */
void ledger_unfold(struct ledger *ledger, const ckit_term *origin);

/* Merges what has changed. Adds to `upward` what a superior must hear, and to `merged` each key
 * whose merged value is new, with that value. Either may be NULL. */
void ledger_settle(struct ledger *ledger, entry_array *upward, entry_array *merged);

/* Adds the present state of the keys that match `pattern`: as partial results for a superior, or as
 * merged values. */
void ledger_read(const struct ledger *ledger, const ckit_term *pattern, bool merged,
                 entry_array *entries);
void ledger_free(struct ledger *ledger);

/* An entry that carries a merged value, or its absence, in place of a partial result. */
struct entry merged_entry(const ckit_term *key, const ckit_term *value);

#endif
