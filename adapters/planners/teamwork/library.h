/* A library, as a ground term: library(FILE, [action(...), ...], [plan(...), ...]). Patterns and
 * conditions are quoted, and one that was left out is "". Times are in nanoseconds. */
#ifndef TEAMWORK_LIBRARY_H
#define TEAMWORK_LIBRARY_H

#include "steps.h"

enum library_field { LIBRARY_FILE, LIBRARY_ACTIONS, LIBRARY_PLANS, LIBRARY_FIELDS };
enum action_field { ACTION_HEAD, ACTION_NEEDS, ACTION_ADDS, ACTION_DELETES, ACTION_FIELDS };
enum plan_field {
    PLAN_NAME,
    PLAN_HEAD,
    PLAN_WHEN,
    PLAN_ACHIEVES,
    PLAN_TAKES,
    PLAN_WITHIN,
    PLAN_ROLES,
    PLAN_STEPS,
    PLAN_FIELDS
};
enum role_field { ROLE_NAME, ROLE_NEEDS, ROLE_PRICED };

/* The header of a block, taken apart. Each field is quoted, or NULL.
 *     true | CONDITION | CONDITION taking LIMIT as ?list, ?count | ?element in LIST */
typedef struct header {
    const ckit_term *condition, *limit, *batch, *element, *list;
} header;

header header_split(ckit *kit, const char *text);

/* The first `wanted` in `text` that is outside quotes, or NULL. */
const char *find_unquoted(const char *text, const char *wanted);

/* The bindings under which the head of an action or a plan matches `task`, or NULL. */
const ckit_term *head_match(ckit *kit, const ckit_term *head, const ckit_term *task);

bool library_has_plan_for(ckit *kit, const ckit_term *library, const ckit_term *task);
/* The definitions of those actions that `steps` may take. */
const ckit_term *library_actions_in(ckit *kit, const ckit_term *library, const ckit_term *steps);

#endif
