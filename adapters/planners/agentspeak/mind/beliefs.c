/* Adds, finds and removes beliefs. */
#include "mind/beliefs.h"

#include "terms/annotations.h"
#include "terms/order.h"
#include "terms/unify.h"

#define INDEXED_ARGUMENTS 4
#define MAX_KEYS (INDEXED_ARGUMENTS + 2)

static bool is_fixed(const term *part)
{
    return !(part->contents & (HAS_VARIABLE | HAS_SLOT));
}

/* The first is for the name. Then comes one for each argument that is ground, and one for all. */
static uint32_t keys_of(const term *literal, uint64_t *keys)
{
    uint32_t count = 0;
    bool all_fixed = true;
    keys[count++] = index_key(literal, 0, 0);
    for (uint32_t i = 0; i < literal->arity; i++) {
        all_fixed &= is_fixed(literal->args[i]);
        if (i < INDEXED_ARGUMENTS && is_fixed(literal->args[i]))
            keys[count++] = index_key(literal, 2 + i, literal->args[i]->hash);
    }
    if (all_fixed && literal->arity > 1)
        keys[count++] = index_key(literal, 1, literal->hash);
    return count;
}

static const term *head_of(const term *clause)
{
    return clause->kind == TERM_RULE ? clause->args[0] : clause;
}

struct filing *beliefs_like(const struct index *beliefs, const term *pattern)
{
    uint64_t keys[MAX_KEYS];
    if (head_of(pattern)->kind != TERM_LITERAL)
        return index_first(beliefs, KEY_OF_ALL);
    uint32_t count = keys_of(head_of(pattern), keys);
    const struct bucket *least = index_find(beliefs, keys[0]);
    if (least && least->general_count)
        return least->first;
    for (uint32_t i = count - 1; i > 0 && least && least->count > 1; i--) {
        const struct bucket *bucket = index_find(beliefs, keys[i]);
        if (!bucket || bucket->count < least->count)
            least = bucket;
    }
    return least ? least->first : NULL;
}

bool beliefs_hold(struct heap *heap, const struct index *beliefs, term *pattern)
{
    struct filing *cursor = beliefs_like(beliefs, pattern);
    const struct entry *entry;
    while ((entry = index_next(&cursor)) &&
           !unifiable(heap, pattern, instance_of(heap, entry->stencil)))
        continue;
    return entry != NULL;
}

static bool is_same_but_for_annotations(struct heap *heap, term *one, term *other)
{
    heap_spend(heap);
    return one->hash == other->hash && compare_terms(heap, with_annotations(heap, one, NULL),
                                                     with_annotations(heap, other, NULL)) == 0;
}

static bool add_annotations(struct heap *heap, struct entry *entry, const term *belief)
{
    if (!annotations_difference(heap, belief->annotations, entry->stencil.term->annotations))
        return false;
    term *known = instance_of(heap, entry->stencil);
    term *both = annotations_union(heap, belief->annotations, known->annotations);
    index_replace(heap, entry, freeze(heap, with_annotations(heap, known, both)));
    return true;
}

bool beliefs_add(struct heap *heap, struct index *beliefs, term *belief, bool last)
{
    struct stencil stencil = freeze(heap, belief);
    uint64_t keys[MAX_KEYS];
    uint32_t count = keys_of(head_of(belief), keys);
    struct filing *cursor = index_first(beliefs, keys[count - 1]);
    for (struct entry *entry; (entry = index_next(&cursor));)
        if (is_same_but_for_annotations(heap, entry->stencil.term, stencil.term))
            return add_annotations(heap, entry, belief);
    index_add(heap, beliefs, stencil, last, keys, count);
    return true;
}

static term *annotations_unlike(struct heap *heap, term *annotations, term *unwanted)
{
    size_t base = heap->scratch.count;
    for (term *annotation; (annotation = list_next(&annotations));) {
        term *rest = unwanted, *pattern;
        while ((pattern = list_next(&rest)) && !unifiable(heap, pattern, annotation))
            continue;
        if (!pattern)
            scratch_push(heap, annotation);
    }
    return list_from_scratch(heap, base);
}

term *beliefs_remove(struct heap *heap, struct index *beliefs, term *pattern)
{
    struct filing *cursor = beliefs_like(beliefs, pattern);
    for (struct entry *entry; (entry = index_next(&cursor));) {
        term *belief = instance_of(heap, entry->stencil);
        if (!unify(heap, pattern, belief))
            continue;
        term *taken = resolve(heap, pattern);
        term *left = with_annotations(
            heap, belief, annotations_unlike(heap, belief->annotations, taken->annotations));
        if (annotation_find(left, "source", 1))
            index_replace(heap, entry, freeze(heap, left));
        else
            index_remove(beliefs, entry);
        return taken;
    }
    return NULL;
}
