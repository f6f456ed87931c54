/* An allocator that counts, and can fail. */
#ifndef TESTS_ENDURANCE_METER_H
#define TESTS_ENDURANCE_METER_H

#include <ckit/kit.h>

struct meter {
    size_t failing; /* the allocation that fails, counted from 1; or 0 */
    size_t allocations, live_bytes;
};

ckit_allocator meter_allocator(struct meter *meter);

static inline bool meter_has_failed(const struct meter *meter)
{
    return meter->failing && meter->allocations >= meter->failing;
}

#endif
