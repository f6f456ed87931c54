/* Merging. Each source's value becomes a partial result. Partial results join in any order and
 * grouping, so the outcome does not depend on the shape of the hierarchy. */
#ifndef KNOWLEDGE_MERGE_H
#define KNOWLEDGE_MERGE_H

#include "step/context.h"

/* How the facts of one name merge. */
struct merger {
    struct context *context;
    const ckit_term *name;
    ckit_merge merge;
};

/* For a key or a pattern. From then on, the merge for its name cannot change. */
struct merger merger_of(struct context *context, const ckit_term *key);
bool merge_declare(struct context *context, const ckit_term *name, ckit_merge merge,
                   ckit_merge_fn fn, void *fn_context, ckit_error *error);
/* Whether the key's merge can take this value. */
bool merge_check(const ckit_term *key, const ckit_term *value, ckit_error *error);

/* The partial results that these return borrow their terms. */
struct partial merge_one(const struct merger *merger, const ckit_term *value, int64_t stamp,
                         const ckit_term *agent);
struct partial merge_join(const struct merger *merger, const struct partial *a,
                          const struct partial *b);
/* The merged value, or NULL if there is no source. */
const ckit_term *merge_finish(const struct merger *merger, const struct partial *partial);
/* Whether an entry from another host, which may merge that name otherwise, can be used here. It is
 * a partial result unless it is `merged`. */
bool entry_is_sound(const struct entry *entry, bool merged);
bool partial_equal(const struct partial *a, const struct partial *b);

/* Whether the merged value passes `comparison` just when it would if no source reported anything
 * but its crossings of the threshold. */
bool merge_tests_low(const struct merger *merger, const ckit_term *comparison);
/* Whether, beyond that, a source that fails the comparison can be left out altogether. */
bool merge_drops_failures(const struct merger *merger, const ckit_term *comparison);

#endif
