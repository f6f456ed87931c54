/* A rule base at work in a role. All of it runs on the planner's own thread. */
#ifndef CLIPS_PLANNER_H
#define CLIPS_PLANNER_H

#include "engine.h"

/* The instruction that the rules are working on. */
typedef struct held_task {
    ckit_id id; /* 0 if there is none */
    void *fact;
    bool cancelled;    /* it ends once the rule that is firing has */
    ckit_outcome last; /* of the actions that serve it */
    ckit_id *running;  /* those of them that no rule waits for */
    size_t running_count;
} held_task;

/* The facts that stand for one entry of `facts`. */
typedef struct mirror {
    struct mirror *next;
    const mapping *entry;
    ckit_id watch;
    bool heard;
    void *images;         /* a tree of them */
    struct image *newest; /* and a ring, by age */
} mirror;

typedef struct planner {
    engine rules; /* first, so that the engine's callbacks find the planner */
    rulebook *book;
    ckit *terms; /* a kit that only makes this thread's terms */
    mirror *mirrors;
    held_task task;
    unsigned calls_open; /* of mapped functions, one in the arguments of another */
    bool taking_in;      /* an event, whose facts can make conditions call those functions */
    bool halted;         /* the rules rest until the next event */
    bool acted;          /* time may have passed since events were last read */
    char self[];         /* the agent's name */
} planner;

static inline planner *planner_of(engine *rules)
{
    return (planner *)rules;
}

/* ---- planner.c ---- */

/* The adapter's `create`. */
ckit_status planner_create(ckit_mission *mission, void *settings, ckit_part *part);
/* Reads the events that have come, and asserts again the beliefs that the rules have retracted. */
bool planner_sense(planner *mind);
/* A mapping's term, with values for `?self` and for the variables of `bindings`, which may be
 * NULL. It lasts until the event or the call in hand is over. */
const ckit_term *planner_term(planner *mind, const char *text, const ckit_term *bindings);
const ckit_term *planner_bind(planner *mind, const ckit_term *term, const ckit_term *bindings);
/* A copy in `terms` of one from a result. */
const ckit_term *planner_adopt(planner *mind, const ckit_term *term);

/* ---- mirror.c ---- */

void mirror_watch_all(planner *mind);
/* Whether every watch has given its first state. */
bool mirror_is_whole(const planner *mind);
void mirror_change(planner *mind, const ckit_session_event *event);
/* Asserts again the facts that the rules have retracted. */
void mirror_restore(planner *mind);
void mirror_free_all(planner *mind);

/* ---- task.c ---- */

void task_offer_all(planner *mind);
void task_begin(planner *mind, const ckit_instruction *instruction);
/* Finishes the task that is held, if there is one, and takes its fact away. */
bool task_finish(planner *mind, ckit_outcome outcome, const char *reason);
/* While a rule fires: whether the task that is held has been cancelled. */
bool task_is_cancelled(planner *mind);
/* When no rule can fire: finishes the task if the rules have retracted its fact. */
void task_settle(planner *mind);
/* An action that serves the task has begun, or has ended. */
void task_note_action(planner *mind, ckit_id action);
void task_note_report(planner *mind, const ckit_report *report);
void message_receive(planner *mind, const char *from, const ckit_term *content);

/* ---- action.c ---- */

/* The engine's `act`. */
void action_perform(engine *rules, const mapping *action, DATA_OBJECT *result);

#endif
