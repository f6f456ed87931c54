/* What a watch has added and removed since its reader last looked. */
#ifndef SESSION_DIFFERENCE_H
#define SESSION_DIFFERENCE_H

#include "chain.h"

#include <ckit/ckit.h>

/* Its zero value is empty. */
typedef struct difference {
    chain solutions; /* in the order of their coming */
    void *index;
    size_t count;
} difference;

/* Folds a later change in. False if memory ran out. */
bool difference_fold(ckit *kit, difference *sum, const ckit_answer *change);

/* Points the solutions of `change` into an array, which it returns for the caller to free. NULL if
 * memory ran out. */
ckit_solution *difference_list(const difference *sum, ckit_answer *change);

void difference_clear(ckit *kit, difference *sum);

#endif
