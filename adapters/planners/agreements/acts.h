/* The problem-solving acts that can be proposed, and what each does to a space. A function that
 * gives a reason returns NULL if all is well. */
#ifndef AGREEMENTS_ACTS_H
#define AGREEMENTS_ACTS_H

#include "space.h"

/* An act is about one revision of its task. So of two that cross, only the first takes effect. */
typedef struct act {
    const ckit_term *words;
    int64_t target, revision; /* 0 if it names no task */
} act;

bool is_form(const ckit_term *term, const char *name, size_t arity);
/* Whether a term is within the limits on a task or an act. */
bool act_fits(const ckit_term *term);
#define TOO_LARGE "it is too long, or nested too deeply"

/* Reads the task and the doers of a step, and sets its stage: one more, after `then`. */
const char *step_read(const space *tasks, const ckit_term *step, task *read);
/* Adds a list of steps under a task. On failure some may have been added. */
const char *steps_add(space *tasks, int64_t parent, const ckit_term *steps, doers by_default);

/* Finds the task that the words name. */
const char *act_aim(space *shared, const ckit_term *words, act *aimed);
/* Makes `next`, which must then be cleared, what `shared` would be after the act. Stores the id of
 * the task that it was about. An act that has just been done is done again with no change. */
const char *act_try(const space *shared, act tried, space *next, int64_t *id);

const ckit_term *act_encode(ckit *kit, act encoded);
act act_decode(const ckit_term *encoded);

#endif
