/* The simulator behind a kit's handle. */
#ifndef CKIT_SIM_SIM_H
#define CKIT_SIM_SIM_H

#include "sim/flights.h"
#include "sim/radio.h"
#include "state.h"

struct sim {
    ckit kit;
    struct network network;
    struct flights flights; /* where the kit has no lease */
    struct radio radio;     /* where it has */
    struct checker *checker;
    uint64_t rounds,
        turns; /* of callbacks, and of any kind, since the clock last moved by itself */
    ckit_timer_fn after_turn;
    void *context;

    uint32_t cuts;
    struct deadline aftermath; /* keeps the run going while hosts notice a fault */
};

static inline struct sim *sim_of(ckit *kit)
{
    return OWNER(kit, struct sim, kit);
}

/* Keeps the run going for long enough that hosts notice a change in the network. */
void sim_await_aftermath(ckit *kit);

/* Each sets the kit's error if it is not so. */
bool require_hosts(ckit *kit, const char *a, const char *b, const ckit_term *hosts[2]);
bool require_sim(ckit *kit);
bool require_fallible_sim(ckit *kit);

#endif
