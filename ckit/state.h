/* The kit behind the public handles, and the guard that every API call runs under. */
#ifndef CKIT_STATE_H
#define CKIT_STATE_H

#include <ckit/ckit.h>

#include "base/error.h"
#include "hosts/station.h"
#include "step/role.h"

/* What makes a kit a simulator or a loop. Functions marked so may be NULL. */
struct driver {
    transmit_fn *transmit;
    /* Where the kit has a lease, all that goes between hosts goes by this instead. */
    void (*send)(ckit *kit, const ckit_term *from, const ckit_term *to, struct span packet);
    ckit_status (*run)(ckit *kit, ckit_time until);
    /* Called before the kit's memory is freed. */
    void (*destroy)(ckit *kit);
    /* Optional: the time, if it passes by itself. */
    ckit_time (*clock)(const ckit *kit);
    /* Optional: a call from outside a turn may have made work, or asked the run to stop. */
    void (*rouse)(ckit *kit);
    /* Optional. */
    void (*merge_declared)(ckit *kit, const ckit_term *name, ckit_merge_fn fn, void *context);
    /* Optional: a message, or with NULL a heartbeat, is setting out. Only if that is observed. */
    void (*crossed)(ckit *kit, const ckit_term *from, const ckit_term *to,
                    const struct message *message, size_t bytes);
    /* Optional: one host has forgotten another. */
    void (*parted)(ckit *kit, const ckit_term *here, const ckit_term *there);
    /* Optional: how far apart two hosts are. */
    ckit_time (*distance)(ckit *kit, const ckit_term *a, const ckit_term *b);
};

struct observer {
    uint64_t kinds;
    ckit_observer_fn fn;
    void *context;
};

/* The first member of each driver's own struct. */
struct ckit {
    struct context context;
    const struct driver *driver;
    ckit_error error;
    struct message_queue arrived; /* to be delivered in the next turn */
    struct list agents;           /* the oldest first */
    struct tree requests, errands;
    struct list roles; /* all whose `destroy` is still to be called */
    ARRAY(struct observer) observers;
    struct hosts hosts;

    bool stepping; /* an arbitrator is at work, so observers and merges must not disturb it */
    bool turning, running;
    bool stopped;
    bool term_failed; /* and the caller may be about to pass its NULL on; see require_intended() */
    bool doomed;      /* destroyed from a callback, and to be freed when that has returned */
};

struct ckit_agent {
    struct arbitrator arbitrator;
    struct list_node node;
    struct tree roles;
    enum { AGENT_HERE, AGENT_ELSEWHERE, AGENT_VISITING } presence; /* see directory.h */
};

struct ckit_role {
    struct role role;
    ckit *kit;
    struct tree_node in_agent;
    struct list_node in_kit;
    struct list requests;
    const ckit_role_table *table;
    void *context;
    const ckit_term *claims; /* the name of the messages that it keeps from other roles, or NULL */
    bool delayed;            /* it says itself when it has started */
};

/* An entry of a role's table, or NULL if the table is from before that entry was added. */
#define ROLE_FUNCTION(role, entry)                                           \
    ((role)->table && (role)->table->size > offsetof(ckit_role_table, entry) \
         ? (role)->table->entry                                              \
         : NULL)

static inline struct store *kit_store(ckit *kit)
{
    return &kit->context.store;
}

/* The agent's role with this name, and the first whose name comes after it. `agent` may be NULL,
 * and so may `after`. */
ckit_role *kit_find_role(const ckit_agent *agent, const ckit_term *name);
ckit_role *kit_role_after(const ckit_agent *agent, const ckit_term *after);

/* As ckit_role_destroy(). */
void kit_close_role(ckit_role *role);

/* `size` is that of the driver's struct. NULL with no memory, or a lease out of range. */
ckit *kit_create(size_t size, const ckit_options *options, const struct driver *driver);
void kit_free(ckit *kit);

/* What an API call restores when it returns. */
struct call {
    jmp_buf *guard;
    bool stepping;
};

/* A call that only makes terms is allowed in the middle of a step. One that QUEUES changes the kit,
 * but reads the clock itself if it needs to. */
enum access { MAKES_TERMS, QUEUES, CHANGES_KIT };

bool kit_admits(ckit *kit, enum access access);
struct call kit_enter(ckit *kit, enum access access, jmp_buf *guard);
void kit_leave(ckit *kit, enum access access, struct call outer);

/* The whole body of an API function: returns `value`, or `failure` if the call is not allowed or
 * memory runs out while `value` is being worked out. */
#define RETURN_GUARDED(kit, access, type, value, failure)             \
    do {                                                              \
        ckit *const guarded = (kit);                                  \
        jmp_buf guard;                                                \
        if (!kit_admits(guarded, access))                             \
            return failure;                                           \
        const struct call outer = kit_enter(guarded, access, &guard); \
        if (setjmp(guard)) {                                          \
            kit_leave(guarded, access, outer);                        \
            return failure;                                           \
        }                                                             \
        type returned = (value); /* NOLINT */                         \
        kit_leave(guarded, access, outer);                            \
        return returned;                                              \
    } while (0)

/* `succeeds` is false if it has set the kit's error. */
#define RETURN_STATUS(kit, succeeds)                                                            \
    RETURN_GUARDED(kit, CHANGES_KIT, ckit_status, (succeeds) ? CKIT_OK : guarded->error.status, \
                   guarded->error.status)
#define RETURN_ID(kit, id) RETURN_GUARDED(kit, CHANGES_KIT, ckit_id, id, 0)
#define RETURN_TERM(kit, term) \
    RETURN_GUARDED(kit, MAKES_TERMS, const ckit_term *, kit_note_term(guarded, term), NULL)

static inline const ckit_term *kit_note_term(ckit *kit, const ckit_term *term)
{
    kit->term_failed |= !term && !kit->stepping;
    return term;
}

#define FAIL(kit, ...) error_set(&(kit)->error, __VA_ARGS__)

#endif
