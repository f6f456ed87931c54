/* Has actions done, and carries out instructions. */
#include "kit/work.h"

#include "kit/convert.h"
#include "mind/cycle.h"
#include "mind/event.h"
#include "mind/waiting.h"
#include "syntax/format.h"
#include "terms/annotations.h"
#include "terms/unify.h"

#include <math.h>

const ckit_term *require_kit_term(struct mind *mind, term *given)
{
    const ckit_term *converted = term_to_kit(mind->kit, given);
    if (!converted)
        heap_raise(&mind->heap, "wrong_arguments",
                   "%s cannot leave the program: it has a variable or code in it, or is too large",
                   format_briefly(&mind->heap, given));
    return converted;
}

/* ---- Actions ---- */

static bool give_back(struct heap *heap, const term *action, const char *name,
                      const ckit_term *value)
{
    const term *wanted = annotation_find(action, name, 1);
    return !wanted || !value || unify(heap, wanted->args[0], term_from_kit(heap, value));
}

static void take_report(struct mind *mind, void *context)
{
    const ckit_report *report = context;
    struct heap *heap = &mind->heap;
    struct intention *intention;
    HASH_FIND(hh, mind->acting, &report->id, sizeof report->id, intention);
    if (!intention) /* it has been dropped since */
        return;
    mind->current = intention;
    term *action = intention->wait.subject;
    const char *outcome = ckit_outcome_name(report->outcome);
    if (report->outcome == CKIT_DONE && give_back(heap, action, "result", report->result) &&
        give_back(heap, action, "by", report->by)) {
        wait_end(intention, NULL);
        return;
    }
    mind->excuses = list_prepend(heap, STRUCTURE(heap, "outcome", atom_term(heap, outcome)), NULL);
    const char *reason =
        report->outcome == CKIT_DONE ? "its result does not match" : report->reason;
    heap_raise(heap, "action_failed", "%s ended %s%s%s",
               format_briefly(heap, with_annotations(heap, action, NULL)), outcome,
               reason ? ": " : "", reason ? reason : "");
}

static void on_report(ckit_role *role, const ckit_report *report, void *mind)
{
    (void)role;
    cycle_input(mind, take_report, (void *)report);
}

static const char *name_option(struct heap *heap, const term *action, const char *name)
{
    term *option = annotation_find(action, name, 1);
    if (option && !word_of(option->args[0]))
        heap_raise(heap, "wrong_arguments", "%s needs a name", format_briefly(heap, option));
    return option ? word_of(option->args[0]) : NULL;
}

static int32_t priority_option(struct heap *heap, const term *action)
{
    term *option = annotation_find(action, "priority", 1);
    if (!option)
        return 0;
    const term *value = option->args[0];
    if (value->kind != TERM_NUMBER || value->number != trunc(value->number) ||
        fabs(value->number) > CKIT_MAX_PRIORITY)
        heap_raise(heap, "wrong_arguments", "%s needs a whole number, up to %d",
                   format_briefly(heap, option), CKIT_MAX_PRIORITY);
    return (int32_t)value->number;
}

void work_act(struct intention *intention, term *action)
{
    struct mind *mind = intention->mind;
    struct heap *heap = &mind->heap;
    const term *timeout = annotation_find(action, "timeout", 1);
    ckit_act_options options = {
        .priority = priority_option(heap, action),
        .actuator = name_option(heap, action, "actuator"),
        .prefer = name_option(heap, action, "prefer"),
        .serves = intention_root(intention)->instruction,
        .timeout = timeout ? duration_of(heap, timeout->args[0]) : 0,
        .once = annotation_find(action, "once", 0) != NULL,
        .offline = annotation_find(action, "offline", 0) != NULL,
        .escalate = annotation_find(action, "escalate", 0) != NULL,
    };
    ckit_id id = ckit_act(mind->role, require_kit_term(mind, action), &options, on_report, mind);
    mind_require(mind, id != 0);
    wait_begin(intention, (struct wait){.kind = WAIT_REPORT, .subject = action, .request = id},
               CKIT_FOREVER);
    HASH_ADD(hh, mind->acting, wait.request, sizeof id, intention);
    if (!intention->hh.tbl)
        heap_exhausted(heap);
}

/* ---- Instructions ---- */

static void adopt_instruction(struct mind *mind, void *context)
{
    const ckit_instruction *instruction = context;
    struct heap *heap = &mind->heap;
    term *goal = literal_from_kit(heap, instruction->task);
    goal = annotate(heap, goal,
                    STRUCTURE(heap, "share", number_term(heap, instruction->share.k),
                              number_term(heap, instruction->share.n)));
    goal =
        annotate(heap, goal, STRUCTURE(heap, "priority", number_term(heap, instruction->priority)));
    goal =
        annotate(heap, goal, STRUCTURE(heap, "source", word_from_kit(heap, instruction->origin)));
    post_event(mind, TERM_ON_GOAL, goal, NULL)->instruction = instruction->id;
}

void work_instruct(ckit_role *role, const ckit_instruction *instruction, void *context)
{
    struct mind *mind = context;
    if (!cycle_input(mind, adopt_instruction, (void *)instruction) && !mind->dead)
        ckit_finish(role, instruction->id, CKIT_FAILED, NULL, mind->heap.fault.message);
}

static void drop_instruction(struct mind *mind, void *context)
{
    const ckit_id *id = context;
    for (struct intention *each = NULL; (each = intention_after(mind, each));)
        if (each->instruction == *id)
            intention_end(each, CKIT_CANCELLED, NULL);
}

void work_cancel(ckit_role *role, ckit_id instruction, void *context)
{
    (void)role;
    cycle_input(context, drop_instruction, &instruction);
}
