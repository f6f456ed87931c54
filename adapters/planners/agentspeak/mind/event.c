/* From a change of beliefs or goals to the plan that handles it. */
#include "mind/event.h"

#include "kit/percepts.h"
#include "mind/beliefs.h"
#include "mind/commitment.h"
#include "mind/failure.h"
#include "mind/library.h"
#include "mind/query.h"
#include "mind/selection.h"
#include "mind/waiting.h"
#include "syntax/format.h"
#include "terms/annotations.h"
#include "terms/unify.h"

/* An applicable plan, with the bindings that make it so. */
struct option {
    struct stencil plan;
    term *goal, *environment;
    struct option *next;
};

static bool is_about_belief(enum term_kind kind)
{
    return kind == TERM_ADD || kind == TERM_REMOVE;
}

struct intention *post_event(struct mind *mind, enum term_kind kind, term *literal,
                             struct intention *focus)
{
    struct heap *heap = &mind->heap;
    bool is_wanted = !is_about_belief(kind) || library_has(&mind->plans, kind, literal);
    if (!is_wanted && ring_is_empty(&mind->listening))
        return NULL;
    if (!focus || is_about_belief(kind))
        literal = rename_apart(heap, literal);
    term *trigger = MAKE(heap, kind, literal);
    trigger->place = literal->place;
    if (!ring_is_empty(&mind->listening))
        stack_push(heap, &mind->happened, trigger);
    if (!is_wanted)
        return NULL;
    if (focus)
        require_depth(focus);
    struct intention *intention = focus ? focus : intention_create(mind);
    struct frame *frame = intention_push(intention, trigger);
    intention_schedule(intention);
    frame_announce(frame, "pending");
    if (kind == TERM_ON_GOAL)
        set_deadline(frame);
    return intention;
}

static void announce_change(struct mind *mind, enum term_kind kind, term *belief,
                            struct intention *focus)
{
    mind->beliefs_are_news = mind->beliefs_cast_doubt = true;
    if (belief->kind == TERM_LITERAL)
        post_event(mind, kind, belief, focus);
}

static term *with_source_if_literal(struct heap *heap, term *belief)
{
    return belief->kind == TERM_RULE ? belief : with_some_source(heap, belief);
}

void believe(struct mind *mind, term *belief, bool last, struct intention *focus)
{
    struct heap *heap = &mind->heap;
    if ((belief->kind == TERM_RULE ? belief->args[0] : belief)->kind != TERM_LITERAL)
        heap_raise(heap, "wrong_arguments", "%s cannot be a belief", format_briefly(heap, belief));
    belief = with_source_if_literal(heap, belief);
    if (belief->kind == TERM_RULE)
        perceive_for_clause(mind, belief);
    if (beliefs_add(heap, &mind->beliefs, belief, last))
        announce_change(mind, TERM_ADD, belief, focus);
}

void disbelieve(struct mind *mind, term *pattern, struct intention *focus)
{
    struct heap *heap = &mind->heap;
    if (pattern->kind != TERM_LITERAL && pattern->kind != TERM_RULE)
        heap_raise(heap, "wrong_arguments", "%s cannot be a belief", format_briefly(heap, pattern));
    term *removed = beliefs_remove(heap, &mind->beliefs, with_source_if_literal(heap, pattern));
    if (removed)
        announce_change(mind, TERM_REMOVE, removed, focus);
}

void abolish(struct mind *mind, term *pattern)
{
    struct heap *heap = &mind->heap;
    struct filing *cursor = beliefs_like(&mind->beliefs, pattern);
    for (struct entry *entry; (entry = index_next(&cursor));) {
        term *belief = instance_of(heap, entry->stencil);
        bool by_head = belief->kind == TERM_RULE && pattern->kind != TERM_RULE;
        if (unifiable(heap, pattern, by_head ? belief->args[0] : belief)) {
            index_remove(&mind->beliefs, entry);
            announce_change(mind, TERM_REMOVE, belief, NULL);
        }
    }
}

void learn_plan(struct mind *mind, struct stencil plan, term *source, bool last)
{
    perceive_for_clause(mind, plan.term);
    library_add(&mind->heap, &mind->plans, plan, source, last);
    mind->watches_goals |= plan.term->args[PLAN_TRIGGER]->kind == TERM_ON_GOAL_STATE;
}

/* ---- Choosing a plan ---- */

/* Leaves the bindings on the trail if the plan is applicable. */
static bool try_option(struct mind *mind, struct option *option, bool *is_relevant)
{
    struct heap *heap = &mind->heap;
    term *const *parts = option->plan.term->args;
    size_t height = heap->trail.count;
    option->environment = environment_create(heap, option->plan.slots);
    if (!unify(heap, thaw(heap, parts[PLAN_TRIGGER]->args[0], option->environment), option->goal))
        return false;
    *is_relevant = true;
    if (holds(mind, thaw(heap, parts[PLAN_CONTEXT], option->environment)))
        return true;
    heap_undo(heap, height);
    return false;
}

bool plan_applies(struct mind *mind, struct stencil plan, term *literal)
{
    size_t height = mind->heap.trail.count;
    bool is_relevant,
        applies = try_option(mind, &(struct option){plan, literal, NULL, NULL}, &is_relevant);
    heap_undo(&mind->heap, height);
    return applies;
}

static struct option select_option(struct mind *mind, struct option *options, size_t count)
{
    struct heap *heap = &mind->heap;
    ckit_agentspeak_item *items = heap_borrow(heap, count * sizeof *items), *item = items;
    for (const struct option *option = options; item < items + count; option = option->next) {
        term *const *parts = option->plan.term->args;
        *item++ = item_for_plan(mind, thaw(heap, parts[PLAN_LABEL], option->environment),
                                thaw(heap, parts[PLAN_TRIGGER], option->environment));
    }
    for (size_t i = select_item(mind, mind->selectors.option, items, count); i && options->next;
         i--)
        options = options->next;
    return *options;
}

/* With no selector, the first applicable plan is the only one that needs to be found. */
static struct option find_option(struct mind *mind, const term *trigger, bool *is_relevant)
{
    struct heap *heap = &mind->heap;
    struct candidates candidates =
        library_candidates(&mind->plans, trigger->kind, trigger->args[0]);
    struct option option = {.goal = rename_apart(heap, trigger->args[0])};
    struct option *options = NULL, **last = &options;
    size_t count = 0;
    for (const struct entry *entry; (entry = library_next(&candidates));) {
        option.plan = entry->stencil;
        if (!try_option(mind, &option, is_relevant))
            continue;
        if (!mind->selectors.option)
            return option;
        *last = heap_borrow(heap, sizeof option);
        **last = option;
        last = &(*last)->next;
        count++;
        option.goal = rename_apart(heap, trigger->args[0]);
    }
    return options ? select_option(mind, options, count) : (struct option){0};
}

/* A goal that ends a plan for a goal of the same name takes its place, so a loop needs no stack. */
static bool is_tail_call(const struct frame *frame)
{
    const struct frame *caller = frame->below;
    if (!caller || !frame_is_goal(frame) || !frame_is_goal(caller) || caller->deadline ||
        caller->outer || caller->body->kind != TERM_END)
        return false;
    const term *goal = frame->trigger->args[0], *before = caller->trigger->args[0];
    return goal->name == before->name && goal->arity == before->arity &&
           goal->negated == before->negated;
}

static void replace_caller(struct frame *frame, term *goal)
{
    struct heap *heap = &frame->intention->mind->heap;
    struct frame *caller = frame->below;
    term *call = frame->trigger;
    frame->trigger = rename_apart(heap, call);
    unify(heap, call->args[0], goal);
    frame->owed = caller->owed;
    frame->depth = caller->depth;
    frame_remove(caller, &frame->below, "achieved");
    frame->atomic = frame->below ? frame->below->atomic : false;
}

static void adopt(struct frame *frame, const struct option *option)
{
    struct mind *mind = frame->intention->mind;
    term *literal = frame->trigger->args[0];
    frame->believed = rests_on_belief(frame);
    if (is_tail_call(frame))
        replace_caller(frame, option->goal);
    else
        frame->owed =
            option->goal == literal ? NULL : MAKE(&mind->heap, TERM_TUPLE, literal, option->goal);
    frame->plan = option->plan;
    frame->goal = option->goal;
    frame->environment = option->environment;
    frame->body = option->plan.term->args[PLAN_BODY];
    frame->atomic |= annotation_find(option->plan.term->args[PLAN_LABEL], "atomic", 0) != NULL;
    intention_schedule(frame->intention);
    frame_announce(frame, "executing");
}

void deliberate(struct intention *intention)
{
    struct heap *heap = &intention->mind->heap;
    struct frame *frame = intention->top;
    term *trigger = frame->trigger;
    bool is_relevant = false;
    if (settle_goal(frame))
        return;
    struct option option = find_option(intention->mind, trigger, &is_relevant);
    if (option.plan.term)
        adopt(frame, &option);
    else if (frame->failed)
        fail_further(frame);
    else if (trigger->kind != TERM_ON_GOAL && trigger->kind != TERM_ON_TEST)
        intention_succeed(frame);
    else
        heap_raise(heap, is_relevant ? "no_applicable" : "no_relevant", "no plan %s %s",
                   is_relevant ? "has a context that holds for" : "matches",
                   format_briefly(
                       heap, MAKE(heap, trigger->kind, without_sources(heap, trigger->args[0]))));
}
