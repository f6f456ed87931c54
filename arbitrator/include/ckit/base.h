/* Handles, time, ids and errors: the types that every other header uses.
 *
 * How types grow. An enum gains values at its end, and a table that begins with its `size` gains
 * entries at its end. A struct that ends with `reserved` takes new fields out of that, and keeps
 * its size: leave it zero, as an initializer that names its fields does. Other structs never
 * change. */
#ifndef CKIT_BASE_H
#define CKIT_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define CKIT_API extern "C" __attribute__((visibility("default")))
#else
#define CKIT_API extern __attribute__((visibility("default")))
#endif

/* A set of agents with one clock. A kit and all that is in it belong to one thread. */
typedef struct ckit ckit;
/* An individual or a group: an arbitrator with its roles and members. */
typedef struct ckit_agent ckit_agent;
/* One planner or body plugged into an agent. */
typedef struct ckit_role ckit_role;

/* A duration, or a time since the kit was created, in nanoseconds. */
typedef int64_t ckit_time;
#define CKIT_FOREVER INT64_MAX
#define CKIT_SECONDS(n) ((ckit_time)((n)*1e9 + 0.5))
#define CKIT_MILLISECONDS(n) ((ckit_time)((n)*1e6 + 0.5))

/* Names a request, a piece of work or an instruction. A kit never reuses one, and 0 is none. */
typedef uint64_t ckit_id;

typedef enum ckit_status {
    CKIT_OK,
    CKIT_INVALID,     /* an argument is wrong, or the call is not allowed here */
    CKIT_SYNTAX,      /* text is not a term or a condition */
    CKIT_LIMIT,       /* input is past a stated limit */
    CKIT_NOT_FOUND,   /* no such agent, request or instruction, or it is over */
    CKIT_EXISTS,      /* the name or the membership exists already */
    CKIT_CYCLE,       /* an agent would be its own superior */
    CKIT_NO_MEMORY,   /* the kit has stopped for good, and can only be destroyed */
    CKIT_SYSTEM,      /* the operating system refused */
    CKIT_BROKEN_RULE, /* the simulator found an invariant broken */
    CKIT_BUSY,        /* a queue is full; try again later */
    CKIT_UNREACHABLE, /* an agent that it needs is out of contact */
} ckit_status;

typedef struct ckit_error {
    ckit_status status;
    size_t offset; /* for a fault in parsed text, the byte at which it was found */
    char message[256];
    uint64_t reserved[2];
} ckit_error;

#endif
