/* The facts by which a role shows its state. It lists them all afresh, and only the differences
 * are told, as one step. */
#ifndef PLANNING_BULLETIN_H
#define PLANNING_BULLETIN_H

#include "terms.h"

void bulletin_add(builder *facts, const ckit_term *key, const ckit_term *value);
/* Frees `facts`. `told` keeps the last list, and starts as NULL. */
void bulletin_post(builder *facts, ckit_role *role, const ckit_term **told);

#endif
