/* Links: every message crosses one, between an arbitrator and a constituent.
 *
 * A link has two ends, which know each other only by port. A port is never valid again once its
 * end has closed, so a message to an earlier incarnation is dropped, and whoever stores a port in
 * place of a pointer has nothing to clean up. For links between hosts, see contact.h. */
#ifndef EDGES_LINK_H
#define EDGES_LINK_H

#include "step/context.h"

/* Who is at the other end. */
enum link_side { LINK_TO_MEMBER, LINK_TO_ROLE, LINK_TO_SUPERIOR, LINK_TO_ARBITRATOR };

enum link_state {
    LINK_JOINING, /* only the search for a cycle uses it */
    LINK_ACTIVE,
    LINK_LEAVING, /* only work that is stopping uses it */
    LINK_CLOSED,  /* but reports wait for the actions that served them, or for a lease */
};

/* Only a link to another host is ever out of contact. */
enum link_contact {
    CONTACT_MADE,
    CONTACT_AWAITED, /* for the first time, and worth waiting for */
    CONTACT_LOST,    /* the peer's facts are stale */
    CONTACT_GONE,    /* and have been withdrawn */
};

struct link {
    struct tree_node node;
    struct arbitrator *arbitrator;
    const ckit_term *peer, *peer_host;
    uint64_t port, peer_port;
    struct tether *tether; /* NULL within a host */
    uint8_t side, state, contact;
    bool formed;      /* the peer is a coalition that this agent formed */
    uint16_t updated; /* the arbitrator's `settlings` when the last UPDATE came */

    /* Execution */
    bool unheard;        /* a constituent whose offers are awaited */
    bool greeted;        /* a superior that has had ours */
    uint32_t version;    /* counts changes in the peer's offers, and its wakes */
    uint32_t refused;    /* the epoch at which it was last refused, while a wake is owed */
    struct list works;   /* those held for the peer */
    ckit_time wind_down; /* the allowance that the peer needs */
    struct list_node owed_wake;
    struct tree offers, unanswered;
    struct list instructions;

    /* Knowledge */
    struct tree subscribers;
    struct message *update; /* being gathered in this step */

    union {
        struct slots *slots; /* at a role's end */
        struct join *join;   /* at a member's end, until it is welcomed or refused */
    };
};

/* Makes a link, and returns the constituent's end. The other is link_at(its `peer_port`). For a
 * role, `constituent` is `superior`, and `role` is the role's name; else that is NULL. */
struct link *link_open(struct arbitrator *superior, struct arbitrator *constituent,
                       const ckit_term *role);
/* Makes one end alone. */
struct link *link_open_end(struct arbitrator *arbitrator, enum link_side side,
                           const ckit_term *peer, const ckit_term *peer_host);
void link_close(struct link *link);

/* The end with this port, or NULL if it has closed. */
static inline struct link *link_at(const struct context *context, uint64_t port)
{
    struct link *link = context->ports.items[(uint32_t)port];
    return link && link->port == port ? link : NULL;
}

/* Orders a name among links. */
int link_name_order(const void *name, const struct tree_node *node);
/* The active link with this peer, or NULL. */
struct link *link_find(const struct tree *links, const ckit_term *peer);

static inline bool link_is_active_member(const struct link *link)
{
    return link->side == LINK_TO_MEMBER && link->state == LINK_ACTIVE;
}

/* Whether work can be given to the peer. */
static inline bool link_is_usable(const struct link *link)
{
    return link->state == LINK_ACTIVE && link->contact == CONTACT_MADE;
}

/* Both take the message. */
void link_send(struct link *link, struct message *message);
void link_deliver(struct context *context, struct message *message);

/* Has the processor fetch what delivering the message will need. */
void link_prefetch(const struct context *context, const struct message *message);

/* Sends a message that has no body. */
void link_signal(struct link *link, enum message_kind kind, uint64_t id);

/* How long the receiver of a request can wait, if its reply is to be back within `budget`. */
ckit_time link_budget_left(const struct message *request, ckit_time budget);

#endif
