/* Unifies terms, with their annotations and strong negation. */
#include "terms/unify.h"

#include "terms/annotations.h"
#include "terms/rewrite.h"

/* These bind as they go, and leave the undoing to their callers. */
static bool unify_terms(struct heap *heap, term *left, term *right, bool annotated);

void bind_variable(struct heap *heap, term *variable, term *value)
{
    stack_push(heap, &heap->trail, variable);
    variable->value = value;
}

/* The younger points to the older, so that a goal passed down again and again makes no chain. */
static bool unify_variable(struct heap *heap, term *variable, term *other)
{
    if (other->kind == TERM_VARIABLE && other->hash > variable->hash)
        bind_variable(heap, other, variable);
    else
        bind_variable(heap, variable, other);
    return true;
}

static bool unify_decorated(struct heap *heap, term *decorated, term *other, bool annotated)
{
    if (other->kind != TERM_LITERAL && other->kind != TERM_DECORATED)
        return false;
    if (decorated->negated && !other->negated)
        return false;
    term *plain = term_clone(heap, other);
    plain->annotations = NULL;
    plain->negated ^= decorated->negated;
    term_seal(plain);
    if (plain->kind == TERM_DECORATED && !plain->negated)
        plain = plain->args[0];
    return unify(heap, decorated->args[0], plain) &&
           (!annotated || unify_annotations(heap, decorated->annotations, other->annotations));
}

static bool have_one_shape(const term *left, const term *right)
{
    if (left->kind != right->kind)
        return false;
    if (left->kind == TERM_NUMBER)
        return left->number == right->number;
    return left->name == right->name && left->arity == right->arity &&
           left->negated == right->negated && left->kind != TERM_COLLECTION;
}

static term *settle(struct heap *heap, term *given)
{
    given = deref(given);
    bool is_stale = given->kind == TERM_DECORATED && deref(given->args[0]) != given->args[0];
    return is_stale ? resolve(heap, given) : given;
}

static bool unify_all_but_last(struct heap *heap, const term *left, const term *right)
{
    bool unified = true;
    heap_descend(heap);
    for (uint32_t i = 0; unified && i + 1 < left->arity; i++)
        unified = unify_terms(heap, left->args[i], right->args[i], true);
    heap_ascend(heap);
    return unified;
}

static bool unify_terms(struct heap *heap, term *left, term *right, bool annotated)
{
    for (;; annotated = true) {
        heap_spend(heap);
        left = settle(heap, left);
        right = settle(heap, right);
        if (left == right)
            return true;
        if (left->kind == TERM_VARIABLE)
            return unify_variable(heap, left, right);
        if (right->kind == TERM_VARIABLE)
            return unify_variable(heap, right, left);
        if (left->kind == TERM_DECORATED)
            return unify_decorated(heap, left, right, annotated);
        if (right->kind == TERM_DECORATED)
            return unify_decorated(heap, right, left, annotated);
        if (!have_one_shape(left, right) || !unify_all_but_last(heap, left, right))
            return false;
        if (annotated && !unify_annotations(heap, left->annotations, right->annotations))
            return false;
        if (!left->arity)
            return true;
        left = left->args[left->arity - 1];
        right = right->args[right->arity - 1];
    }
}

static bool attempt(struct heap *heap, term *left, term *right, bool annotated)
{
    size_t height = heap->trail.count;
    heap_descend(heap);
    bool unified = unify_terms(heap, left, right, annotated);
    heap_ascend(heap);
    if (!unified)
        heap_undo(heap, height);
    return unified;
}

bool unify(struct heap *heap, term *left, term *right)
{
    return attempt(heap, left, right, true);
}

bool unify_bare(struct heap *heap, term *left, term *right)
{
    return attempt(heap, left, right, false);
}

bool unifiable(struct heap *heap, term *left, term *right)
{
    size_t height = heap->trail.count;
    bool unified = unify(heap, left, right);
    heap_undo(heap, height);
    return unified;
}

bool unify_annotations(struct heap *heap, term *wanted, term *present)
{
    size_t height = heap->trail.count;
    term *matched = NULL;
    bool unified = true;
    for (term *item; unified && (item = list_next(&wanted));) {
        term *rest = present, *match;
        while ((match = list_next(&rest)) && !unify(heap, item, match))
            continue;
        unified = match != NULL;
        if (unified)
            matched = list_prepend(heap, match, matched);
    }
    if (unified && wanted && wanted->kind == TERM_VARIABLE) {
        term *others = annotations_difference(heap, present, matched);
        unified = unify(heap, wanted, others ? others : heap->constants.nil);
    }
    if (!unified)
        heap_undo(heap, height);
    return unified;
}
