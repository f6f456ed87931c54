/* What every kit does, whether the simulator (sim.h) or a libuv loop (loop.h) drives it.
 *
 * These rules hold for the whole API:
 *  - A function that fails returns NULL, 0 or a status other than CKIT_OK, changes nothing, and
 *    never calls back. ckit_last_error() says why.
 *  - A request that was accepted completes exactly once, never from inside the call, unless its
 *    role or its kit is destroyed first.
 *  - A callback may call any function but ckit_run().
 *  - An options pointer may be NULL, and a field left zero takes its default.
 *  - Strings and terms are copied or kept as needed; none has to outlive the call. */
#ifndef CKIT_KIT_H
#define CKIT_KIT_H

#include <ckit/event.h>

/* Where the kit's memory comes from. `allocate` returns memory aligned as by malloc(), or NULL. */
typedef struct ckit_allocator {
    void *(*allocate)(size_t size, void *context);
    void (*release)(void *block, void *context);
    void *context;
} ckit_allocator;

#define CKIT_DEFAULT_LEASE CKIT_SECONDS(3)
#define CKIT_MIN_LEASE CKIT_MILLISECONDS(1)
#define CKIT_MAX_LEASE CKIT_SECONDS(365 * 86400)

typedef struct ckit_options {
    const ckit_allocator *allocator; /* default: malloc() and free() */
    ckit_time patience; /* how long an agent waits for an answer, a price or its members' first
                           word, and a sixth of how long a reservation lasts; default 5 s */
    bool always_query;  /* never turn polling into watching */

    /* How long work from another host may go on with no word from it. Every host must have the
     * same. A loop with a `host` has 3 s unless this is set. A simulator has none unless it is set,
     * and its network is then perfect. From CKIT_MIN_LEASE to CKIT_MAX_LEASE. */
    ckit_time lease;
    ckit_time gone_after; /* the silence after which a member's facts are withdrawn; default 30 s */
    uint64_t reserved[8];
} ckit_options;

/* Runs until the clock reaches `until` or ckit_stop() is called. With CKIT_FOREVER it also returns
 * when nothing is left to happen. It can be called again to go on. Fails with CKIT_NO_MEMORY, or
 * with CKIT_BROKEN_RULE in a simulator that checks. */
CKIT_API ckit_status ckit_run(ckit *kit, ckit_time until);

/* Makes ckit_run() return after the present turn. Outside a run it does nothing. */
CKIT_API void ckit_stop(ckit *kit);

/* Calls every role's `destroy`, then frees the kit with its agents and terms. Running work gets no
 * report. From a callback it takes effect when that returns. Accepts NULL. */
CKIT_API void ckit_destroy(ckit *kit);

/* The time since the kit was created: virtual in the simulator, monotonic on a loop. */
CKIT_API ckit_time ckit_now(const ckit *kit);

/* Why the last call that failed did so. Never NULL; lasts as long as the kit. Calling it also
 * says that a term which could not be made has been noticed, so a NULL after it means "none". */
CKIT_API const ckit_error *ckit_last_error(ckit *kit);

typedef void (*ckit_timer_fn)(ckit *kit, void *context);

typedef struct ckit_timer_options {
    ckit_role *role; /* the timer is cancelled when this role is destroyed */
    bool background; /* it does not by itself keep ckit_run() going */
    uint64_t reserved[4];
} ckit_timer_options;

/* Calls `fn` once, `delay` from now. Timers that are due together run in the order of their making.
 * A delay of CKIT_FOREVER never comes. */
CKIT_API ckit_id ckit_after(ckit *kit, ckit_time delay, const ckit_timer_options *options,
                            ckit_timer_fn fn, void *context);

/* Ends a timer, a watch, an action, a desire or a goal. A timer or a watch never calls back again.
 * Work is stopped and then reports as usual: `cancelled`, unless it had just ended another way.
 * CKIT_NOT_FOUND, which is harmless, if it is over. An ask cannot be cancelled. */
CKIT_API ckit_status ckit_cancel(ckit *kit, ckit_id id);

/* Passes each event whose CKIT_EVENT_BIT is in `kinds` to `observer`, for the life of the kit.
 * Events that nobody observes cost next to nothing. */
CKIT_API ckit_status ckit_observe(ckit *kit, uint64_t kinds, ckit_observer_fn observer,
                                  void *context);

/* Gives observers a CKIT_EVENT_NOTE of the caller's own, such as a vehicle's movement. `agent` and
 * `detail` may be NULL. */
CKIT_API ckit_status ckit_note(ckit *kit, const ckit_agent *agent, const char *name,
                               const ckit_term *detail);

/* How many messages of one kind agents have sent to one another; kinds are numbered from 0. Stores
 * the kind's name in `name`, or NULL past the last kind. */
CKIT_API uint64_t ckit_messages(const ckit *kit, size_t kind, const char **name);
/* The sum over all kinds. */
CKIT_API uint64_t ckit_messages_total(const ckit *kit);

/* The bytes that the kit's agents, terms and messages take now. */
CKIT_API size_t ckit_memory_used(const ckit *kit);

#endif
