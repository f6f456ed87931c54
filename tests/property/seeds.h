/* Runs a property over a range of seeds, and says how to replay one that fails.
 *
 *     CKIT_SEEDS=1..100000    the range, in place of each test's own; or one seed
 *     CKIT_DUMP=1             print every event */
#ifndef TESTS_PROPERTY_SEEDS_H
#define TESTS_PROPERTY_SEEDS_H

#include "scenario.h"

/* Calls `property` with a new scenario for each seed from 1 to `last`, and fails the test for each
 * that it fails. Returns false if the environment chose other seeds. */
bool for_each_seed(uint64_t last, void (*property)(struct scenario *scenario, uint64_t seed));
/* The same on a network that fails. */
bool for_each_fallible_seed(uint64_t last,
                            void (*property)(struct scenario *scenario, uint64_t seed));

#endif
