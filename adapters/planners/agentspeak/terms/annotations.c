/* Works with the annotations of literals, and with their sources. */
#include "terms/annotations.h"

#include "terms/order.h"

term *annotations_difference(struct heap *heap, term *some, term *unwanted)
{
    size_t base = heap->scratch.count;
    for (term *item; (item = list_next(&some));) {
        heap_spend(heap);
        if (!list_contains(heap, unwanted, item))
            scratch_push(heap, item);
    }
    return heap->scratch.count > base ? list_from_scratch(heap, base) : NULL;
}

term *annotations_union(struct heap *heap, term *some, term *others)
{
    if (!some || !others)
        return some ? some : others;
    size_t base = list_to_scratch(heap, annotations_difference(heap, some, others));
    return chain_from_scratch(heap, base, TERM_LIST, others);
}

term *annotation_find(const term *literal, const char *name, uint32_t arity)
{
    term *rest = literal->kind == TERM_VARIABLE ? NULL : literal->annotations, *item;
    while ((item = list_next(&rest)) && !is_named(item, name, arity))
        continue;
    return item;
}

term *with_annotations(struct heap *heap, term *literal, term *annotations)
{
    if (annotations && annotations->kind == TERM_NIL)
        annotations = NULL;
    if (literal->annotations == annotations)
        return literal;
    term *made = term_clone(heap, literal);
    made->annotations = annotations;
    return term_seal(made);
}

term *annotate(struct heap *heap, term *literal, term *annotation)
{
    return with_annotations(heap, literal, list_prepend(heap, annotation, literal->annotations));
}

term *without_sources(struct heap *heap, term *literal)
{
    size_t base = heap->scratch.count;
    for (term *rest = literal->annotations, *item; (item = list_next(&rest));)
        if (!is_named(item, "source", 1))
            scratch_push(heap, item);
    return with_annotations(heap, literal, list_from_scratch(heap, base));
}

term *with_some_source(struct heap *heap, term *literal)
{
    term *own = heap->constants.from_self;
    if (!literal->annotations)
        return with_annotations(heap, literal, own);
    return annotation_find(literal, "source", 1) ? literal : annotate(heap, literal, own->args[0]);
}

term *with_nested_source(struct heap *heap, term *literal, term *source)
{
    term *plain = without_sources(heap, literal);
    term *earlier = annotations_difference(heap, literal->annotations, plain->annotations);
    earlier = annotations_difference(heap, earlier, heap->constants.from_self);
    return annotate(heap, plain,
                    with_annotations(heap, STRUCTURE(heap, "source", source), earlier));
}
