/* Matching patterns against terms, and the bindings that this gives. */
#ifndef TERMS_MATCH_H
#define TERMS_MATCH_H

#include "terms/term.h"

/* A stack: to undo bindings, put `count` back. It borrows its terms. Only `count` needs a value at
 * first. */
struct bindings {
    uint32_t count;
    const ckit_term *variables[CKIT_MAX_VARIABLES], *values[CKIT_MAX_VARIABLES];
};

static inline bool is_wildcard(const ckit_term *variable)
{
    return variable->name->count == 0;
}

/* The variable's value, or NULL. */
const ckit_term *bindings_get(const struct bindings *bindings, const ckit_term *variable);
/* To and from the public form, a list of variables and values. `list` may be NULL. */
const ckit_term *bindings_as_list(struct store *store, const struct bindings *bindings);
void bindings_from_list(struct bindings *bindings, const ckit_term *list);

/* Binds each variable of `pattern` that is not bound yet to itself, and so collects them. False if
 * there are too many. */
bool bind_variables(struct bindings *bindings, const ckit_term *pattern);
/* The first variable of `pattern` that has no value, a wildcard included; or NULL. */
const ckit_term *first_unbound(const struct bindings *bindings, const ckit_term *pattern);

/* Extends the bindings so that `pattern` equals `term`. On failure it may have added some. */
bool match(struct bindings *bindings, const ckit_term *pattern, const ckit_term *term);
bool matches(const ckit_term *pattern, const ckit_term *term);
/* As matches(), but a bare name covers every task of that name. */
bool covers(const ckit_term *offered, const ckit_term *task);

const ckit_term *substitute(struct store *store, const ckit_term *pattern,
                            const struct bindings *bindings);
/* The pattern with every variable made a wildcard: one form for patterns that are alike. */
const ckit_term *anonymise(struct store *store, const ckit_term *pattern);
/* The pattern that matches every key with this one's name and arity. */
const ckit_term *generalise(struct store *store, const ckit_term *pattern);

#endif
