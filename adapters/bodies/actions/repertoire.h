/* Finds which of a role's actions a task calls for. */
#ifndef ACTIONS_REPERTOIRE_H
#define ACTIONS_REPERTOIRE_H

#include "action.h"

typedef struct repertoire repertoire;

/* The set's patterns, as they are for this part. NULL if memory ran out. */
repertoire *actions_learn(const action_set *set, ckit_part *part);
/* Accepts NULL. */
void actions_forget(repertoire *known);

/* The most specific action that matches, which is the one whose offer the kit goes by; or NULL.
 * `bindings` are NULL where its pattern is a bare name, or has no variable. */
const action *actions_choose(const repertoire *known, const ckit_term *task,
                             const ckit_term **bindings);

#endif
