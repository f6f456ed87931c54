/* Compares terms, takes them apart and puts them together. */
#include "mind/relation.h"

#include "mind/arithmetic.h"
#include "syntax/format.h"
#include "terms/annotations.h"
#include "terms/order.h"
#include "terms/unify.h"

static term *list_of(struct heap *heap, uint32_t count, term *const *items)
{
    term *list = heap->constants.nil;
    while (count)
        list = list_prepend(heap, items[--count], list);
    return list;
}

static term *take_plan_apart(struct heap *heap, const term *plan)
{
    term *trigger = MAKE(heap, TERM_BODY, plan->args[PLAN_TRIGGER], heap->constants.end);
    return list_of(heap, ARGUMENTS(plan->args[PLAN_LABEL], trigger, plan->args[PLAN_CONTEXT],
                                   plan->args[PLAN_BODY]));
}

/* Jason gives a namespace first, unless the list has room for only three items. */
static term *take_literal_apart(struct heap *heap, const term *literal, term *wanted)
{
    term *name = atom_term(heap, literal->name->text);
    name->negated = literal->negated;
    term *annotations = literal->annotations ? literal->annotations : heap->constants.nil;
    term *parts =
        list_of(heap, ARGUMENTS(term_seal(name), list_of(heap, literal->arity, literal->args),
                                annotations));
    return list_length(wanted) == 3 && list_is_proper(wanted)
               ? parts
               : list_prepend(heap, atom_term(heap, "default"), parts);
}

static term *put_together(struct heap *heap, term *list)
{
    size_t count = list_length(list);
    term *parts[4] = {0}, *rest = list;
    for (size_t i = count == 3; i < 4 && count <= 4; i++)
        parts[i] = list_next(&rest);
    if (parts[3] && trigger_in(parts[1]) && parts[0])
        return MAKE(heap, TERM_PLAN, parts[0], trigger_in(parts[1]), parts[2], parts[3]);
    if (!parts[3] || !word_of(parts[1]) || !list_is_proper(parts[2]) || !is_list(parts[3]))
        heap_raise(heap, "wrong_arguments", "=.. takes [Name, Arguments, Annotations], and not %s",
                   format_briefly(heap, list));
    term *made = term_create(heap, TERM_LITERAL, (uint32_t)list_length(parts[2]));
    made->name = parts[1]->name;
    made->negated = parts[1]->negated;
    for (uint32_t i = 0; i < made->arity; i++)
        made->args[i] = list_next(&parts[2]);
    return with_annotations(heap, term_seal(made), parts[3]);
}

static bool decomposes(struct heap *heap, term *whole, term *parts)
{
    if (whole->kind == TERM_LITERAL)
        return unify(heap, parts, take_literal_apart(heap, whole, parts));
    if (whole->kind == TERM_PLAN)
        return unify(heap, parts, take_plan_apart(heap, whole));
    return unify(heap, whole, put_together(heap, parts));
}

static bool has_value(const term *operand)
{
    return operand->kind != TERM_VARIABLE && !is_expression(operand);
}

bool relation_holds(struct mind *mind, const term *relation)
{
    struct heap *heap = &mind->heap;
    term *left = evaluate(mind, relation->args[0]), *right = evaluate(mind, relation->args[1]);
    if (relation->kind == TERM_UNIFY)
        return unify(heap, left, right);
    if (relation->kind == TERM_DECOMPOSE)
        return decomposes(heap, left, right);
    int order = compare_terms(heap, left, right);
    if (relation->kind == TERM_EQUAL || relation->kind == TERM_UNEQUAL)
        return (order == 0) == (relation->kind == TERM_EQUAL);
    if (!has_value(left) || !has_value(right))
        return false;
    if (order == 0)
        return relation->kind == TERM_AT_MOST || relation->kind == TERM_AT_LEAST;
    return (order < 0) == (relation->kind == TERM_LESS || relation->kind == TERM_AT_MOST);
}
