/* Internal actions on desires and intentions. A goal is desired from when it is posted, and
 * intended from when it has a plan. */
#include "actions/action.h"

#include "mind/failure.h"
#include "terms/unify.h"

#include <string.h>

enum stage { POSTED = 1, INTENDED = 2, DESIRED = POSTED | INTENDED };

static bool is_at_stage(const struct frame *frame, enum stage stages)
{
    return frame->intention->wait.kind != WAIT_START &&
           stages & (frame_is_event(frame) ? POSTED : INTENDED);
}

static term *goal_of(struct heap *heap, const struct frame *frame)
{
    return frame->goal ? frame->goal : rename_apart(heap, frame->trigger->args[0]);
}

static bool pursues(const struct call *call, const struct frame *frame, enum stage stages)
{
    heap_spend(call->heap);
    return frame_is_goal(frame) && is_at_stage(frame, stages) &&
           (!call->count || unifiable(call->heap, call->args[0], goal_of(call->heap, frame)));
}

/* The outermost frame that pursues the goal in the first argument, or NULL. */
static struct frame *find_goal(const struct call *call, const struct intention *intention,
                               enum stage stages)
{
    struct frame *found = NULL;
    for (struct frame *frame = intention->top; frame; frame = frame_below(frame))
        if (pursues(call, frame, stages))
            found = frame;
    return found;
}

/* Applies `change` to that frame in each intention. One that `change` begins is left alone. */
static term *change_each(const struct call *call, enum stage stages,
                         void (*change)(const struct call *call, struct frame *frame))
{
    uint64_t newest = call->mind->intentions_made;
    struct intention *each = NULL;
    while ((each = intention_after(call->mind, each)) && each->id <= newest) {
        struct frame *frame = find_goal(call, each, stages);
        if (frame)
            change(call, frame);
    }
    return call_truth(call, true);
}

/* ---- Asking ---- */

static term *state_of(struct heap *heap, const struct intention *intention)
{
    if (intention == intention->mind->current)
        return atom_term(heap, "running");
    if (intention->suspended)
        return atom_term(heap, "suspended");
    return atom_term(heap, intention->wait.kind ? "waiting" : "running");
}

static term *trigger_as_term(struct heap *heap, const struct frame *frame)
{
    term *trigger = MAKE(heap, frame->trigger->kind, frame->goal);
    return MAKE(heap, TERM_BODY, trigger, heap->constants.end);
}

/* A list of [Name, Value]. */
static term *bindings_of(struct heap *heap, const struct frame *frame)
{
    size_t base = heap->scratch.count;
    for (uint32_t i = 0; frame->environment && i < frame->environment->arity; i++) {
        term *variable = frame->environment->args[i];
        if (variable && variable->kind == TERM_VARIABLE && variable->name && variable->value)
            scratch_push(heap, list_prepend(heap, text_term(heap, variable->name->text),
                                            list_prepend(heap, variable, NULL)));
    }
    return list_from_scratch(heap, base);
}

/* A list of im(Label, Trigger, Body, Bindings), from the top down. */
static term *means_of(struct heap *heap, const struct intention *intention)
{
    size_t base = heap->scratch.count;
    for (; intention; intention = intention->parent) {
        for (struct frame *frame = intention->top; frame; frame = frame->below) {
            if (frame_is_event(frame) || !frame->trigger)
                continue;
            term *label = instance_of(
                heap, (struct stencil){frame->plan.term->args[PLAN_LABEL], frame->plan.slots});
            term *body = thaw(heap, frame->step ? frame->step : frame->body, frame->environment);
            term *means = STRUCTURE(heap, "im", label, trigger_as_term(heap, frame), body,
                                    bindings_of(heap, frame));
            scratch_push(heap, rename_apart(heap, means));
        }
    }
    return list_from_scratch(heap, base);
}

static term *as_term(struct heap *heap, const struct intention *intention)
{
    return STRUCTURE(heap, "intention", number_term(heap, (double)intention->id),
                     means_of(heap, intention));
}

static term *goals_at(const struct call *call, enum stage stages)
{
    struct heap *heap = call->heap;
    size_t base = heap->scratch.count;
    for (struct intention *each = NULL; (each = intention_after(call->mind, each));) {
        if (each->suspended && stages == INTENDED) /* as in Jason, it is only desired */
            continue;
        for (struct frame *frame = each->top; frame; frame = frame_below(frame)) {
            if (!pursues(call, frame, stages))
                continue;
            term *goal = rename_apart(heap, goal_of(heap, frame));
            scratch_push(heap, call->count == 2 ? MAKE(heap, TERM_TUPLE, goal, as_term(heap, each))
                                                : goal);
        }
    }
    term *wanted = call->count ? call->args[0] : variable_term(heap, NULL);
    return call_among(
        call, call->count == 2 ? MAKE(heap, TERM_TUPLE, wanted, call->args[1]) : wanted, base);
}

static term *desire(const struct call *call)
{
    return goals_at(call, DESIRED);
}

static term *intend(const struct call *call)
{
    return goals_at(call, INTENDED);
}

static term *current_intention(const struct call *call)
{
    const struct intention *current = call->mind->current;
    return current ? call_gives(call, 0, as_term(call->heap, current)) : call_truth(call, false);
}

/* .intention(Id, State [, Means [, current]]) */
static term *each_intention(const struct call *call)
{
    struct heap *heap = call->heap;
    bool only_current = call->count == 4 && is_named(call->args[3], "current", 0);
    size_t base = heap->scratch.count;
    for (struct intention *each = NULL; (each = intention_after(call->mind, each));) {
        bool is_current = each == call->mind->current;
        heap_spend(heap);
        if ((only_current && !is_current) || (frame_is_event(each->top) && !each->top->below))
            continue;
        term *parts[] = {number_term(heap, (double)each->id), state_of(heap, each),
                         call->count > 2 ? means_of(heap, each) : NULL,
                         atom_term(heap, is_current ? "current" : "other")};
        scratch_push(heap, compound_term(heap, TERM_TUPLE, NULL, call->count, parts));
    }
    return call_among(call, compound_term(heap, TERM_TUPLE, NULL, call->count, call->args), base);
}

static term *suspended(const struct call *call)
{
    struct heap *heap = call->heap;
    size_t base = heap->scratch.count;
    for (struct intention *each = NULL; (each = intention_after(call->mind, each));) {
        const struct frame *frame = find_goal(call, each, DESIRED);
        if (!frame || (!each->suspended && !each->wait.kind))
            continue;
        const char *reason = each->wait.kind == WAIT_REPORT ? "act" : "wait";
        scratch_push(heap, MAKE(heap, TERM_TUPLE, rename_apart(heap, goal_of(heap, frame)),
                                atom_term(heap, each->suspended ? "suspended" : reason)));
    }
    return call_among(call, MAKE(heap, TERM_TUPLE, call->args[0], call->args[1]), base);
}

/* ---- Dropping ---- */

static void drop(const struct call *call, struct frame *frame)
{
    (void)call;
    intention_drop(frame->intention);
}

static term *drop_desire(const struct call *call)
{
    return change_each(call, DESIRED, drop);
}

static term *drop_event(const struct call *call)
{
    return change_each(call, POSTED, drop);
}

static term *drop_intention(const struct call *call)
{
    if (call->count)
        return change_each(call, INTENDED, drop);
    intention_drop(call->mind->current);
    return call_truth(call, true);
}

/* As in Jason, the intention that calls it goes on. */
static term *drop_all(const struct call *call)
{
    bool events = strcmp(call->name, ".drop_all_intentions") != 0;
    bool intentions = strcmp(call->name, ".drop_all_events") != 0;
    const struct intention *own = intention_root(call->mind->current);
    uint64_t newest = call->mind->intentions_made;
    struct intention *each = NULL;
    while ((each = intention_after(call->mind, each)) && each->id <= newest) {
        bool is_event = frame_is_event(each->top), is_intention = !is_event || each->top->below;
        if (intention_root(each) != own && ((events && is_event) || (intentions && is_intention)))
            intention_drop(each);
    }
    return call_truth(call, true);
}

static void succeed(const struct call *call, struct frame *frame)
{
    (void)call;
    intention_succeed(frame);
}

static term *succeed_goal(const struct call *call)
{
    return change_each(call, DESIRED, succeed);
}

static term *arguments_from(const struct call *call, uint32_t first)
{
    size_t base = call->heap->scratch.count;
    for (uint32_t i = first; i < call->count; i++)
        scratch_push(call->heap, call->args[i]);
    return list_from_scratch(call->heap, base);
}

static void make_fail(const struct call *call, struct frame *frame)
{
    call->mind->excuses = arguments_from(call, 1);
    fail_goal(frame, "fail_goal", "the program failed the goal");
    call->mind->excuses = NULL;
}

static term *fail_goals(const struct call *call)
{
    return change_each(call, DESIRED, make_fail);
}

/* Its arguments become annotations of the failure. */
static term *fail(const struct call *call)
{
    call->mind->excuses = arguments_from(call, 0);
    return call_truth(call, false);
}

/* ---- Suspending ---- */

static void set_suspended(struct intention *intention, bool is_suspended)
{
    if (intention->suspended != is_suspended)
        for (const struct frame *frame = intention->top; frame; frame = frame_below(frame))
            frame_announce(frame, is_suspended ? "suspended" : "resumed");
    intention->suspended = is_suspended;
    intention_schedule(intention);
    for (size_t i = 0; i < 2; i++)
        if (intention->branches[i])
            set_suspended(intention->branches[i], is_suspended);
}

/* As in Jason, the first goal that it changes binds the argument's variables. Programs rely on that
 * to let waiting goals go on one at a time. */
static void suspend_or_resume(const struct call *call, struct frame *frame)
{
    bool suspends = strcmp(call->name, ".suspend") == 0;
    if (frame->intention->suspended == suspends)
        return;
    unify(call->heap, call->args[0], rename_apart(call->heap, goal_of(call->heap, frame)));
    set_suspended(frame->intention, suspends);
}

static term *suspend(const struct call *call)
{
    if (call->count)
        return change_each(call, DESIRED, suspend_or_resume);
    set_suspended(call->mind->current, true);
    return call_truth(call, true);
}

const struct action goal_actions[] = {
    {".current_intention", 1, 1, .run = current_intention},
    {".desire", 0, 2, .run = desire},
    {".drop_all_desires", 0, 0, .run = drop_all, .step_only = true},
    {".drop_all_events", 0, 0, .run = drop_all, .step_only = true},
    {".drop_all_intentions", 0, 0, .run = drop_all, .step_only = true},
    {".drop_desire", 1, 1, .run = drop_desire, .step_only = true},
    {".drop_event", 1, 1, .run = drop_event, .step_only = true},
    {".drop_intention", 0, 1, .run = drop_intention, .step_only = true},
    {".fail", 0, ANY_NUMBER, .run = fail},
    {".fail_goal", 1, ANY_NUMBER, .run = fail_goals, .step_only = true},
    {".intend", 0, 2, .run = intend},
    {".intention", 2, 4, .run = each_intention},
    {".resume", 1, 1, .run = suspend, .step_only = true},
    {".succeed_goal", 1, 1, .run = succeed_goal, .step_only = true},
    {".suspend", 0, 1, .run = suspend, .step_only = true},
    {".suspended", 2, 2, .run = suspended},
    {0},
};
