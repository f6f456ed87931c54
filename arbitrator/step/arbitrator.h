/* The arbitrator: the one type behind individuals and groups. Its constituents are roles or agents.
 *
 * Handlers record what an input changed, and mark the arbitrator unsettled. One settling pass then
 * brings hooks and watchers up to date, places work, and sends the differences. */
#ifndef STEP_ARBITRATOR_H
#define STEP_ARBITRATOR_H

#include "edges/link.h"
#include "step/deadline.h"

struct knowledge {
    struct tree facts; /* of its own roles */
    struct tree hooks, hooks_by_id, hooks_by_pattern;
    struct tree queries, queries_by_id;
    struct tree polls;
    struct list polls_by_use;
    struct list unsettled_hooks, unsettled_watchers;
    uint16_t settlings;     /* of its hooks; it may wrap round */
    bool shared;            /* it has had several superiors, so its facts travel under its name */
    uint32_t reports_heard; /* a query is joined only if no report has come since it began */
};

struct execution {
    struct tree trades; /* what is offered and what waits, by the task's name */
    struct tree works, placements, instructions, goals, holds;
    struct tree agenda; /* the tickets to try in this pass */
    struct list changed_listings, reshared_works, starting_works, surplus_teams, unsettled_slots,
        owed_wakes, pricing_rounds, offer_waits;
    struct message_queue outbox;
    struct patience *patience; /* while it waits for constituents to speak */
    uint32_t unheard;          /* those constituents */
    uint32_t pricing;          /* works that wait for prices */
    uint32_t slowest;          /* the constituents that need all of `wind_down` */
    ckit_time wind_down;
    uint32_t epoch; /* counts changes in what its constituents could take */
    bool open;      /* it is placing work */
    bool revealed;  /* its desires and intentions are kept as facts */
};

struct arbitrator {
    struct context *context;
    const ckit_term *name, *host;
    uint64_t incarnation;
    int64_t stamp; /* a hybrid clock: at least the time, and past every stamp that it has seen */
    struct list_node unsettled;

    struct tree constituents, superiors; /* links, by the peer's name */
    struct tree probes;
    uint32_t unstarted_roles;
    uint32_t leaving;  /* links to superiors that are in LINK_LEAVING */
    uint32_t draining; /* links in LINK_CLOSED */
    bool announced;    /* it has told its superiors what it offers */
    bool retiring;
    bool crashed;    /* in the simulator: it is retiring with its host */
    ckit_id steward; /* for a coalition: who in the driver follows its membership */

    struct knowledge knowledge;
    struct execution *execution; /* NULL in an agent that has only ever held facts */
};

#define EMIT(arbitrator, ...) \
    EMIT_FROM((arbitrator)->context, term_text((arbitrator)->name), __VA_ARGS__)

static inline struct store *store_of(const struct arbitrator *arbitrator)
{
    return &arbitrator->context->store;
}

/* The slow half of execution_of(). */
struct execution *arbitrator_equip(struct arbitrator *arbitrator);

static inline struct execution *execution_of(const struct arbitrator *arbitrator)
{
    return arbitrator->execution ? arbitrator->execution
                                 : arbitrator_equip((struct arbitrator *)arbitrator);
}

static inline void arbitrator_unsettle(struct arbitrator *arbitrator)
{
    list_add(&arbitrator->context->unsettled, &arbitrator->unsettled);
}

/* `arbitrator` is zeroed memory of the driver's. `host` may be NULL. */
void arbitrator_init(struct arbitrator *arbitrator, struct context *context, const ckit_term *name,
                     const ckit_term *host);
/* Winds the agent up, once its roles are closed. NOTICE_RETIRED says when it is done. */
void arbitrator_retire(struct arbitrator *arbitrator);

/* Posts NOTICE_MEMBERSHIP, if the agent has a steward. */
void arbitrator_alert_steward(struct arbitrator *arbitrator);

void arbitrator_receive(struct arbitrator *arbitrator, struct link *link, struct message *message);
/* Settles each unsettled arbitrator once, or the first few hundred of them. */
void arbitrators_settle(struct context *context);

/* Knowledge knows nothing of execution, so it has these two done on its behalf. */

/* Called before facts that match `pattern` are read: starts keeping `desires` and `intends`. */
void arbitrator_reveal(struct arbitrator *arbitrator, const ckit_term *pattern);
/* The link by which to look up to the agent `name`, or NULL. */
struct link *arbitrator_route_up(const struct arbitrator *arbitrator, const ckit_term *name);
/* If the reply on `route` says that `name` is `missing`, the next superior to try, in a ring; else
 * NULL. */
struct link *arbitrator_detour(const struct link *route, const ckit_term *name,
                               const ckit_term *missing);

#endif
