/* A kit in real time, on a libuv loop. */
#ifndef CKIT_LOOP_H
#define CKIT_LOOP_H

#include <ckit/kit.h>

struct uv_loop_s;

typedef struct ckit_loop_options {
    ckit_options kit;
    /* A loop that the caller owns, and runs with uv_run() or ckit_run(). The kit keeps it alive
     * only while it has something to do. After ckit_destroy(), run it once more so that the kit's
     * handles close. Default: a loop of the kit's own. */
    struct uv_loop_s *loop;
    /* The host that this kit is. Agents on other hosts are then reached through a transport
     * (comms.h). Default: every agent runs here, whatever its host. */
    const char *host;
    uint64_t reserved[4];
} ckit_loop_options;

/* Returns NULL if there is no memory, libuv cannot start, the lease is out of range, or `host` is
 * empty, not UTF-8 or longer than CKIT_MAX_HOST_NAME. Free it with ckit_destroy(). */
CKIT_API ckit *ckit_loop_create(const ckit_loop_options *options);

/* The loop that drives the kit, or NULL for a simulator. A role can put its own handles on it, and
 * call the kit from their callbacks; it must close them by the time that its `destroy` returns. */
CKIT_API struct uv_loop_s *ckit_loop_of(const ckit *kit);

#endif
