/* An intention is a stack of frames, each a trigger and the plan that handles it. A frame is pushed
 * when its event happens, so an event is just an intention whose top frame has no plan yet.
 *
 * Nothing here walks a term, so no limit can leave an intention half changed. */
#ifndef AGENTSPEAK_INTENTION_H
#define AGENTSPEAK_INTENTION_H

#include "mind/mind.h"

struct frame {
    struct intention *intention;
    struct frame *below;
    struct frame *failed; /* for a failure plan: the goal that it handles, which is further down */
    term *trigger;        /* NULL at the foot of a fork's branch */
    struct stencil plan;

    /* A plan works on a copy of the trigger's literal, so its caller sees no binding until it has
     * succeeded. Then the two terms in `owed`, if there is one, are unified. */
    term *goal, *owed;

    term *environment;
    term *step, *body; /* the links of the body for the last step begun, and for the next */
    term *outer;       /* what follows the block that it is in: see step.c */
    ckit_id deadline;
    uint32_t depth;
    bool atomic;
    bool believed; /* the trigger is a belief that was held when the plan began */
};

struct wait {
    enum {
        WAIT_NONE,
        WAIT_TIME,
        WAIT_START, /* its first event is still to happen */
        WAIT_NEWS,  /* for an event or a belief */
        WAIT_REPLY,
        WAIT_REPORT,
        WAIT_BRANCHES,
    } kind;
    term *subject; /* the trigger or formula, the replies so far, or the action */
    term *result;  /* what the time taken, or the reply, is unified with; or NULL */
    ckit_time since;
    ckit_id timer, request;
    size_t replies_due;
    bool several; /* the replies are given as a list; or, all branches must finish */
};

struct intention {
    struct mind *mind;
    struct ring in_mind, in_queue;
    UT_hash_handle hh;
    uint64_t id;
    struct frame *top; /* NULL once it has ended */
    struct wait wait;
    bool suspended, atomic;

    struct intention *parent, *branches[2]; /* of a fork */
    uint32_t fork_depth;

    ckit_id instruction; /* that it carries out */
    term *question;      /* the message that it answers, or NULL */
};

/* It has no frame, and must be given one at once. */
struct intention *intention_create(struct mind *mind);
/* Raises if the program may not begin another intention, or push another frame. */
void require_room(struct mind *mind);
void require_depth(const struct intention *intention);

struct frame *intention_push(struct intention *intention, term *trigger);
/* Puts it in the queue that its state calls for. Call it after every change. */
void intention_schedule(struct intention *intention);
/* Cancels whatever it waits for. */
void intention_stop_waiting(struct intention *intention);

/* Takes a frame out from anywhere. `state` is for the plans `^!g[state(S)]`. */
void frame_remove(struct frame *frame, struct frame **link, const char *state);
/* Stops the waiting, and pops all that is above `frame`, or everything if that is NULL. */
void intention_unwind(struct intention *intention, const struct frame *frame, const char *state);
/* Pops the frame and those above it. What is below goes on as if its plan had finished. */
void intention_succeed(struct frame *frame);
/* Ends it, and tells whoever asked for it. `reason` may be NULL. */
void intention_end(struct intention *intention, ckit_outcome outcome, const char *reason);
/* Ends it with no failure plan, together with the whole of a fork that it is in. */
void intention_drop(struct intention *intention);

/* Makes the event `^!g[state(S)]` for a frame that is a goal, if a plan wants it. */
void frame_announce(const struct frame *frame, const char *state);

static inline bool frame_is_event(const struct frame *frame)
{
    return !frame->plan.term;
}

static inline bool frame_is_goal(const struct frame *frame)
{
    return frame->trigger && frame->trigger->kind == TERM_ON_GOAL;
}

/* The next frame down that is still pursued: it passes over those that a failure plan lies on. */
static inline struct frame *frame_below(const struct frame *frame)
{
    return frame->failed ? frame->failed->below : frame->below;
}

/* The intention that the forks around this one began in. */
struct intention *intention_root(struct intention *intention);
/* Goes through those that have not ended, from NULL to NULL. Any may end on the way. */
struct intention *intention_after(struct mind *mind, const struct intention *intention);

void intentions_mark(struct mind *mind);
void intentions_tidy(struct mind *mind);
void intentions_destroy(struct mind *mind);

#endif
