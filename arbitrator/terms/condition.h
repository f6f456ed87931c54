/* Conditions: checking their form, and solving them over a set of beliefs in three-valued logic. */
#ifndef TERMS_CONDITION_H
#define TERMS_CONDITION_H

#include <ckit/answer.h>

#include "base/tree.h"
#include "terms/match.h"

/* A merged fact, in a tree ordered by key. */
struct belief {
    struct tree_node node;
    const ckit_term *key;
    const ckit_term *value; /* NULL while there is no such fact */
    const ckit_term *sources;
};

/* Orders a key or a pattern among beliefs, as term_order_prefix() does. */
int belief_order(const void *pattern, const struct tree_node *node);

/* A part of a condition that reads facts: a pattern, or a comparison with one on its left. */
struct atom {
    const ckit_term *term, *pattern;
    bool negated;
};

/* Atoms that are not negated come first, in the order of the text. It borrows its terms. */
struct condition {
    const ckit_term *term;
    uint32_t atom_count, positive_count;
    struct atom atoms[CKIT_MAX_PATTERNS];
};

/* Checks the form of a condition, and adds the variables that it binds to `bound`. */
bool condition_check(const ckit_term *term, struct bindings *bound, ckit_error *error);
/* Finds the atoms of a condition that passed the check. */
void condition_read(struct condition *condition, const ckit_term *term);

/* Whether the atom is a comparison with a constant. */
bool atom_has_threshold(const struct atom *atom);
/* Whether `value` stands in the comparison's relation to `operand`. Numbers compare by value and
 * strings by their bytes; other pairs are only equal or unequal. */
bool comparison_holds(const ckit_term *comparison, const ckit_term *value,
                      const ckit_term *operand);

/* As substitute(), but a comparison whose left side gets a value keeps its meaning: it is turned
 * round, or becomes `true` or `false`. */
const ckit_term *condition_substitute(struct store *store, const ckit_term *term,
                                      const struct bindings *bindings);

/* What is known about one atom. */
struct view {
    const struct tree *beliefs;
    bool whole; /* false if somebody has not been heard from */
};

struct search {
    struct store *store;
    const struct condition *condition;
    struct view views[CKIT_MAX_PATTERNS];
    struct bindings bindings;
    const ckit_term *narrowed; /* if set, the first atom looks only at keys that match this */
    bool lists_false;          /* a lone pattern also yields its false facts, as CKIT_FALSE */

    /* Gets each solution that is true or unknown, with `bindings` and `support` set. */
    void (*found)(struct search *search, ckit_truth truth);
    void *context;
    const struct belief *support[CKIT_MAX_PATTERNS];
};

/* Finds every solution, and returns the truth of the whole condition. */
ckit_truth condition_solve(struct search *search);

#endif
