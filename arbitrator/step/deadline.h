/* Deadlines as data: the driver asks when the next one is, and fires it when its time has come. */
#ifndef STEP_DEADLINE_H
#define STEP_DEADLINE_H

#include "step/context.h"

/* Embedded in whatever waits. Zeroed memory is a deadline that is not set. */
struct deadline {
    struct tree_node node;
    ckit_time at;
    void (*fire)(struct deadline *deadline);
    bool background; /* housekeeping, which does not keep a run going */
};

/* `time + delay`, which stops at CKIT_FOREVER. */
static inline ckit_time time_after(ckit_time time, ckit_time delay)
{
    return delay >= CKIT_FOREVER - time ? CKIT_FOREVER : time + delay;
}

static inline ckit_time time_earlier(ckit_time a, ckit_time b)
{
    return a < b ? a : b;
}

/* 0 if it has passed. */
static inline ckit_time time_until(const struct context *context, ckit_time time)
{
    return time > context->now ? time - context->now : 0;
}

/* Sets or moves the deadline. Equal ones fire in the order in which they were set. */
void deadline_set(struct context *context, struct deadline *deadline, ckit_time delay,
                  void (*fire)(struct deadline *));
void deadline_clear(struct context *context, struct deadline *deadline);
void deadline_set_background(struct context *context, struct deadline *deadline, bool background);

static inline bool deadline_is_set(const struct deadline *deadline)
{
    return tree_is_linked(&deadline->node);
}

/* CKIT_FOREVER if there is none. */
ckit_time deadline_next(const struct context *context);
/* Fires the earliest. */
void deadline_fire(struct context *context);

#endif
