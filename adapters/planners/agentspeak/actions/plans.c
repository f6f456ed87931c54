/* Internal actions that read and change the plan library. */
#include "actions/action.h"

#include "mind/event.h"
#include "mind/library.h"
#include "syntax/format.h"
#include "syntax/parser.h"
#include "terms/annotations.h"
#include "terms/unify.h"

static struct filing *all_plans(const struct call *call)
{
    return index_first(&call->mind->plans, KEY_OF_ALL);
}

static term *one_or_many(const struct call *call)
{
    return is_list(call->args[0]) ? call_list(call, 0)
                                  : list_prepend(call->heap, call->args[0], NULL);
}

static term *call_source(const struct call *call)
{
    term *source = call->count > 1 ? call->args[1] : atom_term(call->heap, "self");
    if (source->contents & HAS_VARIABLE)
        call_reject(call, 1, "ground");
    return source;
}

static void remove_labelled(const struct call *call, term *label)
{
    struct filing *cursor = all_plans(call);
    for (struct entry *entry; (entry = index_next(&cursor));) {
        term *environment = environment_create(call->heap, entry->stencil.slots);
        term *own = thaw(call->heap, entry->stencil.term->args[PLAN_LABEL], environment);
        if (unifiable(call->heap, label, own))
            index_remove(&call->mind->plans, entry);
    }
}

/* `{+!g}` is a plan with no context and no body. */
static term *as_plan(const struct call *call, term *given)
{
    struct heap *heap = call->heap;
    if (given->kind == TERM_STRING)
        given = parse_plan_text(heap, given->name->text);
    if (trigger_in(given))
        given = MAKE(heap, TERM_PLAN, variable_term(heap, NULL), trigger_in(given),
                     heap->constants.yes, heap->constants.end);
    if (given->kind != TERM_PLAN)
        call_reject(call, 0, "a plan in braces, its text, or a list of those");
    const term *label = given->args[PLAN_LABEL];
    if (label->kind < TERM_LITERAL || label->kind > TERM_DECORATED)
        call_reject(call, 0, "a plan whose label is a literal");
    return given;
}

/* A plan takes the place of one with the same label. */
static term *add_plan(const struct call *call)
{
    struct heap *heap = call->heap;
    bool last = call->count < 3 || !is_named(call->args[2], "begin", 0);
    for (term *plans = one_or_many(call), *given; (given = list_next(&plans));) {
        term *plan = as_plan(call, given), *label = plan->args[PLAN_LABEL];
        if (!is_made_up(label))
            remove_labelled(call, with_annotations(heap, label, NULL));
        learn_plan(call->mind, freeze(heap, plan), call_source(call), last);
    }
    return call_truth(call, true);
}

static term *remove_plan(const struct call *call)
{
    struct heap *heap = call->heap;
    term *source = list_prepend(heap, STRUCTURE(heap, "source", call_source(call)), NULL);
    for (term *labels = one_or_many(call), *label; (label = list_next(&labels));) {
        if (label->kind != TERM_LITERAL)
            call_reject(call, 0, "a label, or a list of them");
        remove_labelled(call, with_annotations(heap, label, source));
    }
    return call_truth(call, true);
}

/* The plans whose triggers match the first argument; all of them, if there is none. */
static term *plans_for(const struct call *call)
{
    struct heap *heap = call->heap;
    term *wanted = call->count ? call->args[0] : NULL;
    if (wanted && wanted->kind == TERM_STRING)
        wanted = as_plan(call, wanted)->args[PLAN_TRIGGER];
    if (wanted && !(wanted = trigger_in(wanted)))
        call_reject(call, 0, "a trigger such as {+!g}");
    struct filing *cursor = all_plans(call);
    size_t base = heap->scratch.count, height = heap->trail.count;
    for (const struct entry *entry; (entry = index_next(&cursor));) {
        term *plan = instance_of(heap, entry->stencil), *trigger = plan->args[PLAN_TRIGGER];
        heap_spend(heap);
        if (!wanted ||
            (wanted->kind == trigger->kind && unify_bare(heap, trigger->args[0], wanted->args[0])))
            scratch_push(heap, plan);
        heap_undo(heap, height);
    }
    return list_from_scratch(heap, base);
}

static term *relevant_plans(const struct call *call)
{
    term *plans = plans_for(call);
    size_t base = call->heap->scratch.count;
    for (term *rest = plans, *plan; (plan = list_next(&rest));)
        scratch_push(call->heap, plan->args[PLAN_LABEL]);
    term *labels = list_from_scratch(call->heap, base);
    return call_truth(call, unify(call->heap, call->args[1], plans) &&
                                (call->count == 2 || unify(call->heap, call->args[2], labels)));
}

static term *relevant_plan(const struct call *call)
{
    return MAKE(call->heap, TERM_AMONG, call->args[1], plans_for(call));
}

static term *list_plans(const struct call *call)
{
    for (term *plans = plans_for(call), *plan; (plan = list_next(&plans));)
        mind_note(call->mind, "print", as_string(call->heap, plan)->name->text);
    return call_truth(call, true);
}

static term *plan_label(const struct call *call)
{
    struct heap *heap = call->heap;
    struct filing *cursor = all_plans(call);
    size_t base = heap->scratch.count;
    for (const struct entry *entry; (entry = index_next(&cursor));) {
        term *plan = instance_of(heap, entry->stencil);
        heap_spend(heap);
        scratch_push(heap, MAKE(heap, TERM_TUPLE, plan, plan->args[PLAN_LABEL]));
    }
    return call_among(call, MAKE(heap, TERM_TUPLE, call->args[0], call->args[1]), base);
}

const struct action plan_actions[] = {
    {".add_plan", 1, 3, .run = add_plan, .step_only = true},
    {".list_plans", 0, 1, .run = list_plans},
    {".plan_label", 2, 2, .run = plan_label},
    {".relevant_plan", 2, 2, .run = relevant_plan},
    {".relevant_plans", 2, 3, .run = relevant_plans},
    {".remove_plan", 1, 2, .run = remove_plan, .step_only = true},
    {0},
};
