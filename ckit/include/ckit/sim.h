/* The simulator: a kit in virtual time, on a modelled network. The same calls and seed give the
 * same events. A callback takes no virtual time, but a long unbroken chain of them is charged 0.1
 * ms a round, so that a planner that never waits cannot stop the clock. */
#ifndef CKIT_SIM_H
#define CKIT_SIM_H

#include <ckit/kit.h>

typedef struct ckit_sim_options {
    ckit_options kit;
    uint64_t seed;
    bool check; /* check the invariants as it runs; slow, and meant for tests */
    /* Called after every turn, for a program that must attend to the real world during a long run.
     * Unlike a timer it leaves the run as it would have been. Of the kit's functions, it may call
     * ckit_stop() and those that only read. */
    ckit_timer_fn after_turn;
    void *context;
} ckit_sim_options;

/* Returns NULL if there is no memory. Free it with ckit_destroy(). */
CKIT_API ckit *ckit_sim_create(const ckit_sim_options *options);

/* Sets the one-way delay between hosts; it starts as 1 ms. Each pair of hosts gets a fixed extra of
 * up to `spread`, drawn from the seed. Messages on a link never overtake one another. */
CKIT_API ckit_status ckit_sim_set_latency(ckit *kit, ckit_time latency, ckit_time spread);

/* Sets the delay between two hosts, both ways. An agent's own host has the agent's name. */
CKIT_API ckit_status ckit_sim_set_link(ckit *kit, const char *a, const char *b, ckit_time latency);

/* Checks what must hold once changes have stopped: no work waits that could be placed, teams are as
 * large as they should be, nothing runs that nobody wants, and every watcher and hook agrees with
 * the sources. Call it after a calm phase, on a simulator made with `check`. Fails with
 * CKIT_BROKEN_RULE and a message that says what is wrong. */
CKIT_API ckit_status ckit_sim_check_calm(ckit *kit);

#endif
