/* Describes a failure, and finds the goal that handles it. */
#include "mind/failure.h"

#include "mind/library.h"
#include "syntax/format.h"
#include "terms/annotations.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

static term *describe(const struct frame *frame, const char *code, const char *message)
{
    struct mind *mind = frame->intention->mind;
    struct heap *heap = &mind->heap;
    const struct frame *doer = frame_is_event(frame) ? frame->below : frame;
    const term *written = doer && doer->step ? doer->step : frame->trigger;
    term *step = frame->trigger ? frame->trigger->args[0] : heap->constants.end;
    if (!frame_is_event(frame) && frame->step)
        step = thaw(heap, frame->step->args[0], frame->environment);
    struct position position = source_locate(mind->program->sources, written ? written->place : 0);

    size_t base = list_to_scratch(heap, mind->excuses);
    scratch_push(heap, STRUCTURE(heap, "error", atom_term(heap, code)));
    scratch_push(heap, STRUCTURE(heap, "error_msg", text_term(heap, message)));
    /* As text, since the step may be what was too large to be a term. */
    bool is_limit = strcmp(code, "limit") == 0;
    step = is_limit ? text_term(heap, format_briefly(heap, step)) : rename_apart(heap, step);
    scratch_push(heap, STRUCTURE(heap, "code", step));
    scratch_push(heap, STRUCTURE(heap, "code_src", text_term(heap, position.path)));
    scratch_push(heap, STRUCTURE(heap, "code_line", number_term(heap, position.line)));
    return list_from_scratch(heap, base);
}

static term *detail_of(term *failure, const char *name)
{
    return annotation_find(&(term){.kind = TERM_LITERAL, .annotations = failure}, name, 1)->args[0];
}

static void give_up(struct intention *intention, term *failure)
{
    struct mind *mind = intention->mind;
    struct heap *heap = &mind->heap;
    const struct frame *foot = intention->top;
    assert(foot);
    while (foot->below)
        foot = foot->below;
    const char *reason = as_string(heap, detail_of(failure, "error_msg"))->name->text;
    const char *path = as_string(heap, detail_of(failure, "code_src"))->name->text;
    const term *line = as_string(heap, detail_of(failure, "code_line"));
    term *trigger =
        MAKE(heap, foot->trigger->kind, with_annotations(heap, foot->trigger->args[0], NULL));
    char warning[1024];
    bool has_line = strcmp(line->name->text, "0") != 0; /* a goal from outside has none */
    format_into(warning, sizeof warning, "%s%s%s: %s failed: %s", path, has_line ? ":" : "",
                has_line ? line->name->text : "", format_briefly(heap, trigger), reason);
    mind_note(mind, "warning", warning);
    intention_end(intention, CKIT_FAILED, reason);
}

static bool begin_handling(struct frame *frame, term *failure)
{
    struct intention *intention = frame->intention;
    struct heap *heap = &intention->mind->heap;
    if (!frame_is_goal(frame) && !(frame->trigger && frame->trigger->kind == TERM_ON_TEST))
        return false;
    enum term_kind kind = frame_is_goal(frame) ? TERM_ON_GOAL_FAILED : TERM_ON_TEST_FAILED;
    term *goal = frame->trigger->args[0];
    frame_announce(frame, "failed");
    mind_cancel_timer(intention->mind, &frame->deadline);
    if (!library_has(&intention->mind->plans, kind, goal))
        return false;
    term *annotations =
        chain_from_scratch(heap, list_to_scratch(heap, failure), TERM_LIST,
                           goal->annotations ? goal->annotations : heap->constants.nil);
    struct frame *handler =
        intention_push(intention, MAKE(heap, kind, with_annotations(heap, goal, annotations)));
    handler->failed = frame;
    handler->owed = failure; /* for fail_further(), until a plan is chosen */
    intention_schedule(intention);
    return true;
}

static void pass_down(struct intention *intention, struct frame *frame, term *failure)
{
    for (;;) {
        for (; frame; frame = frame_below(frame))
            if (begin_handling(frame, failure))
                return;
        struct intention *parent = intention->parent;
        if (!parent)
            break;
        intention_end(intention, CKIT_FAILED, NULL);
        intention_stop_waiting(parent);
        intention = parent;
        frame = parent->top;
    }
    give_up(intention, failure);
}

void fail_goal(struct frame *frame, const char *code, const char *message)
{
    term *failure = describe(frame, code, message);
    intention_unwind(frame->intention, frame, "dropped");
    pass_down(frame->intention, frame, failure);
}

void fail_further(struct frame *event)
{
    struct intention *intention = event->intention;
    struct frame *below = event->failed->below;
    term *failure = event->owed;
    intention_unwind(intention, event->below, NULL);
    pass_down(intention, below, failure);
}
