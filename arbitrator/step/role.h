/* A role, as its arbitrator sees it: a source of facts, a maker of requests and, once it offers
 * something, a constituent. */
#ifndef STEP_ROLE_H
#define STEP_ROLE_H

#include "step/arbitrator.h"

struct role {
    struct arbitrator *arbitrator; /* NULL once it is closed */
    const ckit_term *name;
    uint64_t source;     /* what its facts are held under */
    struct slots *slots; /* NULL until its first offer */
    uint32_t slot_count;
    bool started;
};

/* `role` is zeroed memory of the driver's. Posts NOTICE_START. */
void role_open(struct role *role, struct arbitrator *arbitrator, const ckit_term *name,
               uint32_t slot_count);
void role_started(struct role *role);
void role_set_slots(struct role *role, uint32_t slot_count);
/* The driver has cancelled the role's requests. Posts NOTICE_ROLE_GONE. */
void role_close(struct role *role);

#endif
