/* What the arbitrators of one kit share, and all that passes between them and their driver.
 *
 * The driver sets `now` and gives inputs: link_deliver(), deadline_fire() and local calls. Then it
 * calls arbitrators_settle(). Outputs are messages (through `transmit`), notices, deadlines and
 * events. Nothing here reads a clock, does I/O or calls a role. */
#ifndef STEP_CONTEXT_H
#define STEP_CONTEXT_H

#include <ckit/event.h>

#include "base/tree.h"
#include "step/message.h"

struct context;
struct lease;
struct link;

/* Takes the message, and delivers it later, in order for each pair of hosts. */
typedef void transmit_fn(struct context *context, const ckit_term *from_host,
                         const ckit_term *to_host, struct message *message);

struct context {
    struct store store;
    ckit *kit; /* only to hand to custom merges */
    ckit_time now, patience;
    ckit_time lease, gone_after; /* 0 where links never leave the kit */
    int64_t epoch;               /* added to `now`, it gives a time that other hosts can compare */
    bool always_query;
    bool paths_meet; /* a query has reached a group with several superiors */

    ckit_id last_id;      /* ids that users and traces see */
    uint64_t last_serial; /* those that they do not */
    uint64_t last_version;
    struct list unsettled;
    ARRAY(struct link *) ports;
    ARRAY(uint64_t) closed_ports; /* whose places can be used again */
    struct tree custom_merges;

    transmit_fn *transmit;
    /* The same for a link to another host, whose end here has the port `from`. It delivers in order
     * for as long as the lease lasts. */
    void (*dispatch)(struct lease *lease, uint64_t from, struct message *message);
    uint64_t sent[MESSAGE_KINDS]; /* between agents */
    struct list notices;
    struct tree deadlines;
    uint32_t pressing_deadlines; /* those that are not in the background */
    uint64_t observed;
    void (*observe)(struct context *context, const ckit_event *event);
};

static inline ckit_id next_id(struct context *context)
{
    return ++context->last_id;
}

static inline uint64_t next_serial(struct context *context)
{
    return ++context->last_serial;
}

/* Unlike a serial, it is also greater than those from before the host last started. */
static inline uint64_t next_version(struct context *context)
{
    uint64_t now = (uint64_t)(context->epoch + context->now);

    return context->last_version = now > context->last_version ? now : context->last_version + 1;
}

static inline bool is_observed(const struct context *context, ckit_event_kind kind)
{
    return context->observed & CKIT_EVENT_BIT(kind);
}

/* Builds the event from the given fields only if somebody observes its kind. */
#define EMIT_FROM(context, agent_name, event_kind, ...)                      \
    (is_observed(context, event_kind)                                        \
         ? (context)->observe(context, &(ckit_event){.kind = (event_kind),   \
                                                     .time = (context)->now, \
                                                     .agent = (agent_name),  \
                                                     __VA_ARGS__})           \
         : (void)0)

#endif
