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
    uint64_t reserved[8];
} ckit_sim_options;

/* Returns NULL if there is no memory, or the lease is out of range. Free it with ckit_destroy(). */
CKIT_API ckit *ckit_sim_create(const ckit_sim_options *options);

/* Sets the one-way delay between hosts; it starts as 1 ms. Each pair of hosts gets a fixed extra of
 * up to `spread`, drawn from the seed. With CKIT_FOREVER only the links that are set exist, and
 * other hosts relay along the quickest route. */
CKIT_API ckit_status ckit_sim_set_latency(ckit *kit, ckit_time latency, ckit_time spread);

/* Sets the delay between two hosts, both ways. An agent's own host has the agent's name. */
CKIT_API ckit_status ckit_sim_set_link(ckit *kit, const char *a, const char *b, ckit_time latency);

/* ---- Faults. These need `kit.lease`, with which hosts exchange packets as real ones do. ---- */

typedef struct ckit_link_quality {
    double loss, repeat; /* the chances that a packet is lost, or arrives twice, on each link */
    ckit_time jitter;    /* each packet takes up to this much longer, so they overtake */
    double bandwidth;    /* bytes a second, each way; default no limit */
    uint64_t reserved[4];
} ckit_link_quality;

/* Sets the quality of the link between two hosts or, if both are NULL, of all other links. */
CKIT_API ckit_status ckit_sim_set_quality(ckit *kit, const char *a, const char *b,
                                          const ckit_link_quality *quality);

/* Drops the packets from one host to another, in that direction alone; and stops doing so. */
CKIT_API ckit_status ckit_sim_cut(ckit *kit, const char *from, const char *to);
CKIT_API ckit_status ckit_sim_heal(ckit *kit, const char *from, const char *to);

/* Destroys the host's agents, with no word to other hosts. Their handles are void, but
 * ckit_agent_find() still knows them, as agents that are not here. */
CKIT_API ckit_status ckit_sim_crash(ckit *kit, const char *host);

/* Starts a host afresh, after crashing it if it is up. It calls `set_up` before it returns, to do
 * what the host does when it starts: within that, the kit acts as that host alone, so
 * ckit_add_member() makes only its ends of a membership. */
CKIT_API ckit_status ckit_sim_restart(ckit *kit, const char *host, ckit_timer_fn set_up,
                                      void *context);

/* Freezes a host, as SIGSTOP does: it sends nothing, and its roles are not called, nor their
 * timers. When it resumes it first stops the work whose lease has run out. */
CKIT_API ckit_status ckit_sim_pause(ckit *kit, const char *host);
CKIT_API ckit_status ckit_sim_resume(ckit *kit, const char *host);

/* ---- Checking ---- */

/* Checks what must hold once changes have stopped: no work waits that could be placed, teams are as
 * large as they should be, nothing runs that nobody wants, and every watcher and hook agrees with
 * the sources. Call it after a calm phase, on a simulator made with `check`. Fails with
 * CKIT_BROKEN_RULE and a message that says what is wrong. */
CKIT_API ckit_status ckit_sim_check_calm(ckit *kit);

#endif
