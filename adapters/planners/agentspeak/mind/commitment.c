/* Single-minded and open-minded commitment. */
#include "mind/commitment.h"

#include "mind/cycle.h"
#include "mind/event.h"
#include "mind/failure.h"
#include "mind/query.h"
#include "terms/annotations.h"

enum verdict { KEEP, ACHIEVED, IMPOSSIBLE, UNWANTED, UNSOUND };

static term *bare_literal(const struct frame *frame)
{
    return with_annotations(&frame->intention->mind->heap, frame->trigger->args[0], NULL);
}

static enum verdict judge_goal(const struct frame *frame)
{
    struct mind *mind = frame->intention->mind;
    if (mind->options.commitment == CKIT_AGENTSPEAK_BLIND || !frame_is_goal(frame))
        return KEEP;
    term *goal = bare_literal(frame);
    if (is_provable(mind, goal))
        return ACHIEVED;
    return is_provable(mind, STRUCTURE(&mind->heap, "impossible", goal)) ? IMPOSSIBLE : KEEP;
}

static enum verdict judge(const struct frame *frame)
{
    struct mind *mind = frame->intention->mind;
    enum verdict verdict = judge_goal(frame);
    if (verdict != KEEP || mind->options.commitment != CKIT_AGENTSPEAK_OPEN_MINDED ||
        frame_is_event(frame))
        return verdict;
    if (frame->believed && !is_provable(mind, bare_literal(frame)))
        return UNWANTED;
    bool is_sound =
        !frame_is_goal(frame) || plan_applies(mind, frame->plan, frame->trigger->args[0]);
    return is_sound ? KEEP : UNSOUND;
}

/* The frame becomes an event again. */
static void plan_afresh(struct frame *frame)
{
    intention_unwind(frame->intention, frame, "dropped");
    frame->plan = (struct stencil){0};
    frame->goal = frame->environment = frame->step = frame->body = frame->outer = NULL;
    intention_schedule(frame->intention);
}

static void carry_out(struct frame *frame, enum verdict verdict)
{
    if (verdict == ACHIEVED) /* the belief gives the goal's variables their values */
        holds(frame->intention->mind, bare_literal(frame));
    heap_commit(&frame->intention->mind->heap);
    if (verdict == ACHIEVED || verdict == UNWANTED)
        intention_succeed(frame);
    else if (verdict == IMPOSSIBLE)
        fail_goal(frame, "impossible", "the goal is believed to be impossible");
    else if (verdict == UNSOUND)
        plan_afresh(frame);
}

bool settle_goal(struct frame *frame)
{
    enum verdict verdict = judge_goal(frame);
    if (verdict != KEEP)
        carry_out(frame, verdict);
    return verdict != KEEP;
}

bool rests_on_belief(const struct frame *frame)
{
    struct mind *mind = frame->intention->mind;
    return mind->options.commitment == CKIT_AGENTSPEAK_OPEN_MINDED &&
           frame->trigger->kind == TERM_ADD && is_provable(mind, bare_literal(frame));
}

/* The outermost frame that is in doubt decides, as it takes the others with it. */
static void reconsider_one(struct intention *intention)
{
    struct frame *outermost = NULL;
    enum verdict decision = KEEP;
    for (struct frame *frame = intention->top; frame; frame = frame_below(frame)) {
        enum verdict verdict = judge(frame);
        if (verdict != KEEP) {
            outermost = frame;
            decision = verdict;
        }
    }
    if (outermost)
        carry_out(outermost, decision);
}

static void doubt_again(struct mind *mind, void *unused)
{
    (void)unused;
    mind->doubt_timer = 0;
    mind->beliefs_cast_doubt = true;
}

static void on_doubt_timer(ckit *kit, void *mind)
{
    (void)kit;
    cycle_input(mind, doubt_again, NULL);
}

void reconsider(struct mind *mind)
{
    ckit_time now = ckit_now(mind->kit),
              early = mind->options.reconsider - (now - mind->last_doubt);
    if (mind->options.commitment == CKIT_AGENTSPEAK_BLIND || mind->doubt_timer) {
        mind->beliefs_cast_doubt = false;
        return;
    }
    if (early > 0) {
        mind->doubt_timer = mind_after(mind, early, on_doubt_timer, mind);
    } else {
        for (struct intention *each = NULL; (each = intention_after(mind, each));) {
            mind_renew_effort(mind);
            mind->current = each;
            if (each->wait.kind != WAIT_START)
                reconsider_one(each);
        }
        mind->last_doubt = now;
    }
    mind->beliefs_cast_doubt = false;
}
