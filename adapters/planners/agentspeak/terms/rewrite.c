/* One walk that rebuilds a term from its leaves up, and the uses of it. */
#include "terms/rewrite.h"

#include "terms/annotations.h"
#include "terms/unify.h"

#include <assert.h>

/* `~X[a]`, once X is a literal, is that literal with the sign and the annotations. */
static term *undecorate(struct heap *heap, term *decorated)
{
    term *inner = decorated->args[0];
    if (inner->kind != TERM_LITERAL && inner->kind != TERM_DECORATED)
        return decorated;
    term *made = term_clone(heap, inner);
    made->negated ^= decorated->negated;
    made->annotations = annotations_union(heap, decorated->annotations, inner->annotations);
    return term_seal(made);
}

static term *rebuild(struct rewriting *rewriting, const term *original, term *last_argument)
{
    term *made = term_clone(rewriting->heap, original);
    for (uint32_t i = 0; i + 1 < made->arity; i++)
        made->args[i] = rewrite(rewriting, made->args[i]);
    if (made->arity)
        made->args[made->arity - 1] = last_argument;
    if (made->annotations)
        made->annotations = rewrite(rewriting, made->annotations);
    if (made->annotations && made->annotations->kind == TERM_NIL)
        made->annotations = NULL;
    term_seal(made);
    if (made->kind == TERM_DECORATED)
        return undecorate(rewriting->heap, made);
    return rewriting->expression && is_expression(made) ? rewriting->expression(rewriting, made)
                                                        : made;
}

/* The new form of a term that is not to be entered; NULL for one that is. */
static term *rewrite_at_once(struct rewriting *rewriting, term *found)
{
    if (!(found->contents & rewriting->wanted))
        return found;
    if (found->kind == TERM_VARIABLE || found->kind == TERM_SLOT)
        return rewriting->leaf ? rewriting->leaf(rewriting, found) : found;
    if (rewriting->expression && found->kind >= TERM_NOT)
        return resolve(rewriting->heap, found);
    return found->arity ? NULL : rebuild(rewriting, found, NULL);
}

static void check_size(struct heap *heap, size_t parts)
{
    if (parts > MAX_PARTS)
        heap_raise(heap, "limit", "a term has more than %d parts, or contains itself", MAX_PARTS);
}

/* It goes down last arguments in a loop, so that a long list or body takes no stack. */
term *rewrite(struct rewriting *rewriting, term *original)
{
    struct heap *heap = rewriting->heap;
    size_t base = heap->scratch.count;
    term *found = deref(original), *made;
    heap_descend(heap);
    while (!(made = rewrite_at_once(rewriting, found))) {
        heap_spend(heap);
        check_size(heap, heap->scratch.count - base);
        scratch_push(heap, found);
        found = deref(found->args[found->arity - 1]);
    }
    while (heap->scratch.count > base)
        made = rebuild(rewriting, scratch_pop(heap), made);
    heap_ascend(heap);
    check_size(heap, made->parts);
    return made;
}

term *resolve(struct heap *heap, term *original)
{
    return rewrite(&(struct rewriting){.heap = heap, .wanted = HAS_VARIABLE}, original);
}

/* The variable is bound to its slot for the length of the walk, so that it gets only one. */
static term *number_variable(struct rewriting *rewriting, term *variable)
{
    uint32_t *slots = rewriting->context;
    term *slot = term_create(rewriting->heap, TERM_SLOT, 0);
    slot->contents = HAS_SLOT;
    slot->hash = (*slots)++;
    slot->name = variable->name;
    slot->place = variable->place;
    bind_variable(rewriting->heap, variable, slot);
    return slot;
}

struct stencil freeze(struct heap *heap, term *original)
{
    struct stencil stencil = {0};
    struct rewriting rewriting = {heap, HAS_VARIABLE, number_variable, NULL, &stencil.slots};
    size_t height = heap->trail.count;
    stencil.term = rewrite(&rewriting, original);
    heap_undo(heap, height);
    return stencil;
}

term *environment_create(struct heap *heap, uint32_t slots)
{
    return slots ? term_create(heap, TERM_TUPLE, slots) : NULL;
}

term *environment_as_term(struct heap *heap, term *environment)
{
    if (!environment)
        return term_seal(term_create(heap, TERM_TUPLE, 0));
    for (uint32_t i = 0; i < environment->arity; i++)
        if (!environment->args[i])
            environment->args[i] = variable_term(heap, NULL);
    return resolve(heap, term_seal(term_clone(heap, environment)));
}

static term *fill_slot(struct rewriting *rewriting, term *slot)
{
    term *environment = rewriting->context;
    assert(environment);
    term **variable = &environment->args[slot->hash];
    if (!*variable)
        *variable = variable_term(rewriting->heap, slot->name);
    return deref(*variable);
}

term *thaw(struct heap *heap, term *part, term *environment)
{
    if (!(part->contents & HAS_SLOT))
        return part;
    return rewrite(&(struct rewriting){heap, HAS_SLOT, fill_slot, NULL, environment}, part);
}

term *instance_of(struct heap *heap, struct stencil stencil)
{
    return thaw(heap, stencil.term, environment_create(heap, stencil.slots));
}

term *rename_apart(struct heap *heap, term *original)
{
    return original->contents & HAS_VARIABLE ? instance_of(heap, freeze(heap, original)) : original;
}
