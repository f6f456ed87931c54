/* Each block carries its size in front of it. */
#include "meter.h"

#include <stdlib.h>

union header {
    size_t size;
    max_align_t alignment;
};

static void *allocate(size_t size, void *context)
{
    struct meter *meter = context;
    union header *header =
        ++meter->allocations == meter->failing ? NULL : malloc(sizeof *header + size);

    if (!header)
        return NULL;
    header->size = size;
    meter->live_bytes += size;
    return header + 1;
}

static void release(void *block, void *context)
{
    union header *header = (union header *)block - 1;

    ((struct meter *)context)->live_bytes -= header->size;
    free(header);
}

ckit_allocator meter_allocator(struct meter *meter)
{
    return (ckit_allocator){allocate, release, meter};
}
