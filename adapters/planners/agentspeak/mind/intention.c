/* The life of an intention: its frames, its place in the queues, and its end. */
#include "mind/intention.h"

#include "kit/mail.h"
#include "mind/library.h"
#include "terms/annotations.h"

#include <stdlib.h>

struct intention *intention_create(struct mind *mind)
{
    struct intention *intention = heap_calloc(&mind->heap, sizeof *intention);
    intention->mind = mind;
    intention->id = ++mind->intentions_made;
    ring_append(&mind->intentions, &intention->in_mind);
    ring_init(&intention->in_queue);
    mind->intention_count++;
    return intention;
}

void require_room(struct mind *mind)
{
    if (mind->intention_count >= mind->options.max_intentions)
        heap_raise(&mind->heap, "limit", "there are %u events and intentions already",
                   mind->options.max_intentions);
}

void require_depth(const struct intention *intention)
{
    struct mind *mind = intention->mind;
    if (intention->top->depth >= mind->options.max_depth)
        heap_raise(&mind->heap, "limit", "goals are nested more than %u deep",
                   mind->options.max_depth);
}

struct frame *intention_push(struct intention *intention, term *trigger)
{
    struct frame *frame = malloc(sizeof *frame), *below = intention->top;
    if (!frame)
        heap_exhausted(&intention->mind->heap);
    *frame = (struct frame){.intention = intention,
                            .below = below,
                            .trigger = trigger,
                            .depth = below ? below->depth + 1 : 1,
                            .atomic = below && below->atomic};
    return intention->top = frame;
}

static struct ring *queue_for(struct intention *intention)
{
    struct mind *mind = intention->mind;
    struct agenda *agenda = intention->atomic ? &mind->atomic : &mind->usual;
    if (!intention->top)
        return &mind->ended;
    if (intention->wait.kind == WAIT_NEWS || intention->wait.kind == WAIT_REPLY)
        return intention->wait.kind == WAIT_NEWS ? &mind->listening : &mind->asking;
    if (intention->wait.kind || intention->suspended)
        return NULL;
    return frame_is_event(intention->top) ? &agenda->events : &agenda->ready;
}

void intention_schedule(struct intention *intention)
{
    intention->mind->atomic_count -= intention->atomic;
    intention->atomic = intention->top && intention->top->atomic;
    intention->mind->atomic_count += intention->atomic;
    struct ring *queue = queue_for(intention);
    ring_remove(&intention->in_queue);
    if (queue)
        ring_append(queue, &intention->in_queue);
}

void intention_stop_waiting(struct intention *intention)
{
    struct mind *mind = intention->mind;
    struct wait wait = intention->wait;
    if (!wait.kind)
        return;
    intention->wait = (struct wait){0};
    mind_cancel_timer(mind, &wait.timer);
    if (wait.kind == WAIT_REPORT) {
        HASH_DEL(mind->acting, intention);
        ckit_cancel(mind->kit, wait.request);
    }
    for (size_t i = 0; i < 2; i++)
        if (intention->branches[i])
            intention_end(intention->branches[i], CKIT_CANCELLED, NULL);
}

void frame_announce(const struct frame *frame, const char *state)
{
    struct mind *mind = frame->intention->mind;
    struct heap *heap = &mind->heap;
    if (!mind->watches_goals || !frame_is_goal(frame) ||
        !library_has(&mind->plans, TERM_ON_GOAL_STATE, frame->trigger->args[0]) ||
        mind->intention_count >= mind->options.max_intentions)
        return;
    term *literal =
        annotate(heap, frame->trigger->args[0], STRUCTURE(heap, "state", atom_term(heap, state)));
    struct intention *intention = intention_create(mind);
    intention_push(intention, MAKE(heap, TERM_ON_GOAL_STATE, literal));
    intention_schedule(intention);
}

void frame_remove(struct frame *frame, struct frame **link, const char *state)
{
    if (state)
        frame_announce(frame, state);
    frame_announce(frame, "finished");
    mind_cancel_timer(frame->intention->mind, &frame->deadline);
    *link = frame->below;
    free(frame);
}

void intention_unwind(struct intention *intention, const struct frame *frame, const char *state)
{
    intention_stop_waiting(intention);
    while (intention->top != frame)
        frame_remove(intention->top, &intention->top, state);
}

static void leave_fork(struct intention *branch, ckit_outcome outcome)
{
    struct intention *parent = branch->parent;
    parent->branches[parent->branches[1] == branch] = NULL;
    branch->parent = NULL;
    if (outcome == CKIT_DONE &&
        (!parent->wait.several || (!parent->branches[0] && !parent->branches[1]))) {
        intention_stop_waiting(parent);
        intention_schedule(parent);
    }
}

/* Its last frame has gone. */
static void conclude(struct intention *intention, ckit_outcome outcome, const char *reason)
{
    struct mind *mind = intention->mind;
    mind->intention_count--;
    intention_schedule(intention);
    if (intention->parent)
        leave_fork(intention, outcome);
    if (intention->instruction)
        ckit_finish(mind->role, intention->instruction, outcome, NULL, reason);
    if (intention->question)
        mail_answer(mind, intention->question, outcome == CKIT_DONE);
}

void intention_succeed(struct frame *frame)
{
    struct intention *intention = frame->intention;
    const struct frame *failed = frame->failed;
    intention_unwind(intention, frame, "dropped");
    frame_remove(frame, &intention->top, "achieved");
    if (failed)
        intention_unwind(intention, failed->below, NULL);
    if (intention->top)
        intention_schedule(intention);
    else
        conclude(intention, CKIT_DONE, NULL);
}

void intention_end(struct intention *intention, ckit_outcome outcome, const char *reason)
{
    if (!intention->top)
        return;
    intention_unwind(intention, NULL, outcome == CKIT_CANCELLED ? "dropped" : NULL);
    conclude(intention, outcome, reason);
}

void intention_drop(struct intention *intention)
{
    struct intention *root = intention_root(intention);
    if (!root->top)
        return;
    intention_unwind(root, NULL, "dropped");
    conclude(root, CKIT_FAILED, "the program dropped the intention");
}

struct intention *intention_root(struct intention *intention)
{
    while (intention->parent)
        intention = intention->parent;
    return intention;
}

struct intention *intention_after(struct mind *mind, const struct intention *intention)
{
    struct ring *link = intention ? intention->in_mind.next : mind->intentions.next;
    for (; link != &mind->intentions; link = link->next)
        if (RING_ITEM(link, struct intention, in_mind)->top)
            return RING_ITEM(link, struct intention, in_mind);
    return NULL;
}

/* ---- Memory ---- */

void intentions_mark(struct mind *mind)
{
    struct heap *heap = &mind->heap;
    for (struct intention *each = NULL; (each = intention_after(mind, each));) {
        heap_mark(heap, each->wait.subject);
        heap_mark(heap, each->wait.result);
        heap_mark(heap, each->question);
        for (const struct frame *frame = each->top; frame; frame = frame->below) {
            term *roots[] = {frame->trigger,     frame->plan.term, frame->goal, frame->owed,
                             frame->environment, frame->step,      frame->body, frame->outer};
            for (size_t i = 0; i < sizeof roots / sizeof *roots; i++)
                heap_mark(heap, roots[i]);
        }
    }
}

void intentions_tidy(struct mind *mind)
{
    for (struct ring *link = mind->ended.next, *next; link != &mind->ended; link = next) {
        struct intention *doomed = RING_ITEM(link, struct intention, in_queue);
        next = link->next;
        ring_remove(&doomed->in_mind);
        free(doomed);
    }
    ring_init(&mind->ended);
}

void intentions_destroy(struct mind *mind)
{
    HASH_CLEAR(hh, mind->acting);
    for (struct ring *link = mind->intentions.next, *next; link != &mind->intentions; link = next) {
        struct intention *doomed = RING_ITEM(link, struct intention, in_mind);
        next = link->next;
        for (struct frame *frame; (frame = doomed->top); free(frame))
            doomed->top = frame->below;
        free(doomed);
    }
}
