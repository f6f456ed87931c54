/* A plan's steps, as a ground term. Its constructors apply the laws of the empty plan, so `skip`
 * stands only alone, or as a branch of an `if` that later branches must not overtake.
 *
 *     skip
 *     step(LINE, ROLE, VERB, "text")
 *     sequence(STEPS, STEPS, ...)    parallel(STEPS, STEPS, ...)
 *     if(LINE, "header", STEPS, "header", STEPS, ...)    and with one branch, while and each
 */
#ifndef TEAMWORK_STEPS_H
#define TEAMWORK_STEPS_H

#include "planning/terms.h"

#include <ckit/teamwork.h>

/* The role that the group's leader plays. */
#define LEADER "leader"
/* The header of an `else`, and of a loop without end. */
#define ALWAYS "true"

enum step_field { STEP_LINE, STEP_ROLE, STEP_VERB, STEP_TEXT };
enum block_field { BLOCK_LINE, BLOCK_HEADER, BLOCK_BODY, BRANCH_FIELDS = 2 };

bool steps_are_block(const ckit_term *steps);

/* Each finishes a builder: of the parts of a sequence or a parallel, or of a block's fields. */
const ckit_term *steps_compose(ckit *kit, const char *kind, builder *parts);
const ckit_term *steps_block(ckit *kit, const char *kind, builder *fields);

/* The one role that has all the steps, or NULL. */
const ckit_term *steps_sole_role(const ckit_term *steps);

typedef struct line_range {
    int64_t first, last;
} line_range;

line_range steps_lines(const ckit_term *steps);
/* The steps on these lines, without the blocks that begin before them. */
const ckit_term *steps_excerpt(ckit *kit, const ckit_term *steps, line_range lines);

/* The tasks of the steps that act, each with as many of its variables bound as can be. */
const ckit_term *steps_tasks(ckit *kit, const ckit_term *steps, const ckit_term *bindings);

#endif
