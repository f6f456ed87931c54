/* Puts intentions to sleep and wakes them. */
#include "mind/waiting.h"

#include "mind/cycle.h"
#include "mind/failure.h"
#include "mind/query.h"
#include "syntax/format.h"
#include "terms/annotations.h"
#include "terms/unify.h"

#include <math.h>

#define LONGEST_MS 3e12 /* about a century */

ckit_time duration_of(struct heap *heap, term *milliseconds)
{
    if (milliseconds->kind != TERM_NUMBER)
        heap_raise(heap, "wrong_arguments", "%s is not a number of milliseconds",
                   format_briefly(heap, milliseconds));
    return CKIT_MILLISECONDS(fmin(fmax(milliseconds->number, 0), LONGEST_MS));
}

void wait_end(struct intention *intention, term *value)
{
    struct heap *heap = &intention->mind->heap;
    term *result = intention->wait.result;
    intention->mind->current = intention;
    if (result && !unify(heap, result, value))
        heap_raise(heap, "ia_failed", "it gave %s, which does not match",
                   format_briefly(heap, value));
    heap_commit(heap);
    intention_stop_waiting(intention);
    intention_schedule(intention);
}

static term *time_taken(const struct intention *intention)
{
    struct mind *mind = intention->mind;
    return number_term(&mind->heap,
                       floor((double)(ckit_now(mind->kit) - intention->wait.since) / 1e6));
}

static void time_out(struct mind *mind, void *context)
{
    struct intention *intention = mind->current = context;
    struct wait *wait = &intention->wait;
    wait->timer = 0;
    if (wait->kind == WAIT_NEWS && !wait->result)
        heap_raise(&mind->heap, "wait_timeout", "the wait for %s timed out",
                   format_briefly(&mind->heap, wait->subject));
    if (wait->kind == WAIT_START && !ring_is_empty(&mind->listening))
        stack_push(&mind->heap, &mind->happened, intention->top->trigger);
    wait_end(intention,
             wait->kind == WAIT_REPLY ? atom_term(&mind->heap, "timeout") : time_taken(intention));
}

static void on_timeout(ckit *kit, void *context)
{
    (void)kit;
    cycle_input(((struct intention *)context)->mind, time_out, context);
}

void wait_begin(struct intention *intention, struct wait wait, ckit_time timeout)
{
    struct mind *mind = intention->mind;
    wait.since = ckit_now(mind->kit);
    if (timeout != CKIT_FOREVER)
        wait.timer = mind_after(mind, timeout, on_timeout, intention);
    intention->wait = wait;
    intention_schedule(intention);
    if (wait.kind != WAIT_START)
        frame_announce(intention->top, "waiting");
}

static bool has_come(struct mind *mind, term *subject)
{
    struct heap *heap = &mind->heap;
    if (!is_trigger(subject))
        return mind->beliefs_are_news && holds(mind, subject);
    for (size_t i = 0; i < mind->happened.count; i++)
        if (unify(heap, subject, rename_apart(heap, mind->happened.items[i])))
            return true;
    return false;
}

/* If one of them raises, it fails and stops listening, and the next cycle begins again. */
void spread_news(struct mind *mind)
{
    for (struct ring *link = mind->listening.next, *next; link != &mind->listening; link = next) {
        struct intention *listener = mind->current = RING_ITEM(link, struct intention, in_queue);
        next = link->next;
        mind_renew_effort(mind);
        if (has_come(mind, listener->wait.subject))
            wait_end(listener, time_taken(listener));
    }
    mind->happened.count = 0;
    mind->beliefs_are_news = false;
}

static void miss_deadline(struct mind *mind, void *context)
{
    struct frame *frame = context;
    frame->deadline = 0;
    mind->current = frame->intention;
    fail_goal(frame, "deadline_reached", "the goal's deadline has passed");
}

static void on_deadline(ckit *kit, void *context)
{
    (void)kit;
    cycle_input(((struct frame *)context)->intention->mind, miss_deadline, context);
}

void set_deadline(struct frame *frame)
{
    struct mind *mind = frame->intention->mind;
    const term *limit = annotation_find(frame->trigger->args[0], "hard_deadline", 1);
    if (limit)
        frame->deadline =
            mind_after(mind, duration_of(&mind->heap, limit->args[0]), on_deadline, frame);
}
