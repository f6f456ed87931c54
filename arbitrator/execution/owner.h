/* The owner's side of work: what a role asked for, and whether to wait, try again or report. */
#ifndef EXECUTION_OWNER_H
#define EXECUTION_OWNER_H

#include "execution/work.h"
#include "step/role.h"

/* What a role asks for. It borrows its terms. */
struct wish {
    const ckit_term *actor, *actuator, *prefer;
    int32_t priority;
    ckit_time timeout, retry; /* 0 for never */
    ckit_team form;
    bool once, offline, escalate;
    bool upward; /* a desire: it is not placed here */
};

enum waiting_reason {
    WAITING_UNSAID,
    WAITING_FOR_WORD, /* from roles and members, at the start */
    WAITING_FOR_OFFERS,
    WAITING_FOR_CAPACITY,
    WAITING_TO_RETRY,
    WAITING_AFTER_REFUSAL,
    WAITING_FOR_COALITION,
    WAITING_FOR_VOLUNTEERS, /* too few could join one */
};

struct owner {
    struct work *work;
    ckit_id request;
    const ckit_term *actor, *actuator, *prefer;
    ckit_time retry;
    bool escalate, upward;
    ckit_team form;         /* the size of its coalition */
    bool forming;           /* the driver is founding a group, to be its `actuator`... */
    struct deadline pause;  /* ...and is not asked for a better one until this has passed */
    uint8_t replacements;   /* founded since the work last ran */
    bool recruited, formed; /* what observers have yet to hear of it, and have heard */
    struct deadline timeout, rest;
    enum waiting_reason reason;
    bool between_tries; /* nobody has been asked since it last came to nothing */

    struct instruction *serves;
    struct list_node serving;
    void (*concluded)(void *context); /* for the goal that made it */
    void *context;
};

static inline bool work_is_owned(const struct work *work)
{
    return work->kind == WORK_ACTION || work->kind == WORK_GOAL;
}

static inline bool work_escalates(const struct work *work)
{
    return work->kind == WORK_DESIRED || (work->owner && work->owner->escalate);
}

struct owner *owner_create(struct work *work, ckit_id request, const ckit_term *actor);
/* Both complete with NOTICE_REPORT. `serves` is an instruction that the role holds, or NULL. */
void owner_act(struct role *role, ckit_id request, const ckit_term *task, const struct wish *wish,
               struct instruction *serves);
struct work *owner_want(struct arbitrator *arbitrator, ckit_id goal, const ckit_term *task,
                        const struct wish *wish, const ckit_term *because);
/* Returns whether there was any such work. */
bool owners_cancel(struct arbitrator *arbitrator, const ckit_term *pattern);

/* Nobody can take the work now. Returns whether it should wait in line, and if so says why. */
bool owner_will_wait(struct work *work);
void owner_explain(struct work *work, enum waiting_reason reason);
/* Says why nobody can take the work. */
void owner_describe_unoffered(const struct work *work, char *text, size_t size);
/* Leaves it untried for a while. */
void owner_rest(struct work *work, ckit_time time, enum waiting_reason reason);
/* It has shares that are done and nobody at the others, and is to wait in line. */
void owner_suspend(struct work *work);
/* It is about to be tried. */
void owner_resume(struct work *work);

struct ending owner_moving_away(const struct work *work);
void owner_arrive(struct work *work, const struct link *preferred);

/* The work has ended. Returns true if it has been made ready for another try. */
bool owner_tries_again(struct work *work);
/* Reports, and frees the owner's side. */
void owner_conclude(struct work *work);

#endif
