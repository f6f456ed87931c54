/* Unification. It has a direction: the annotations on the left must be among those on the right. */
#ifndef AGENTSPEAK_UNIFY_H
#define AGENTSPEAK_UNIFY_H

#include "terms/term.h"

void bind_variable(struct heap *heap, term *variable, term *value);

/* Each leaves its bindings on the trail if it succeeds, and none if it fails. Where an annotation
 * could match several, it takes the first: only a query tries the others. */
bool unify(struct heap *heap, term *left, term *right);
/* The same, but the outermost annotations of both are left out of account. */
bool unify_bare(struct heap *heap, term *left, term *right);
/* Either list may be NULL. The tail of `wanted` stands for all that its items did not match. */
bool unify_annotations(struct heap *heap, term *wanted, term *present);

/* Whether unify() would succeed. It binds nothing. */
bool unifiable(struct heap *heap, term *left, term *right);

#endif
