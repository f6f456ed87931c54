/* What the kit tells an observer. Traces, stories and the invariant checkers read nothing else. */
#ifndef CKIT_EVENT_H
#define CKIT_EVENT_H

#include <ckit/answer.h>
#include <ckit/work.h>

/* Each kind lists the fields that it sets, beside `time` and `agent`. Later releases add kinds at
 * the end, so an observer must ignore those that it does not know. */
typedef enum ckit_event_kind {
    /* Organisation */
    CKIT_EVENT_AGENT,        /* name: its host, or NULL for one of its own */
    CKIT_EVENT_AGENT_GONE,   /* it was destroyed; it still reports the work that it winds up */
    CKIT_EVENT_ROLE,         /* role, number: its slots; again when that changes */
    CKIT_EVENT_ROLE_GONE,    /* role; its facts, offers and watches have gone with it */
    CKIT_EVENT_JOINED,       /* peer: the group */
    CKIT_EVENT_JOIN_REFUSED, /* peer: the group, reason */
    CKIT_EVENT_LEFT,         /* peer: the group; its work for that group is stopping */
    CKIT_EVENT_TEAM,         /* term: the task's name, team */
    CKIT_EVENT_MERGE,        /* no agent; term: the fact's name, number: the ckit_merge */
    CKIT_EVENT_OFFER,        /* role, term: the pattern, value: the price if it is fixed */
    CKIT_EVENT_WITHDRAWN,    /* role, term: the pattern */

    /* Knowledge */
    CKIT_EVENT_FACT,    /* role, term: the key, value: NULL if forgotten, number: its stamp */
    CKIT_EVENT_HOOK,    /* id, term: the pattern, value: the comparison tested below, peer: via */
    CKIT_EVENT_UNHOOK,  /* id, term: the pattern */
    CKIT_EVENT_BELIEF,  /* id: the hook, term: the key, value: the merged value, or NULL */
    CKIT_EVENT_WATCH,   /* id, role, term: the condition, peer: via */
    CKIT_EVENT_UNWATCH, /* id, role */
    CKIT_EVENT_CHANGE,  /* id, role, term: the condition, answer */
    CKIT_EVENT_ANSWER,  /* id, role, term: the condition, peer: via, answer, flags */

    /* Work. All set `work`, `term` (the task) and `priority`. */
    CKIT_EVENT_WANTED,  /* a goal, action or desire begins: role, flags, name: the actuator that it
                           names or prefers, parent: the instruction that it serves, cause: the goal
                           that made it, value: the goal's `when`, bound, team: its `form` */
    CKIT_EVENT_WAITING, /* it cannot be placed now: reason */
    CKIT_EVENT_CHOICE,  /* candidates, best first, number: how many of them were taken, rule */
    CKIT_EVENT_ISSUED,  /* an instruction or a reservation is sent: id, parent: the instruction held
                           for the same work, placement, peer, flags */
    CKIT_EVENT_REPORTED, /* its final report is back: id, peer, flags, outcome, reason */
    CKIT_EVENT_STARTED,  /* id, parent: the instruction above it, peer: its issuer, share */
    CKIT_EVENT_ENDED,    /* id, parent, peer, flags, outcome, reason, value: the result, by, cause:
                            the work that displaced it. With CKIT_FLAG_OWNED, the end of what was
                            WANTED;    then `id` is 0 unless this also ends what one of its roles
                            STARTED.
                          */
    CKIT_EVENT_SHARE,    /* id, share */
    CKIT_EVENT_PROGRESS, /* id, role, value */
    CKIT_EVENT_ACTION,   /* a role begins an instruction: id, role, placement, share */
    CKIT_EVENT_STOPPING, /* and is asked to stop: id, role, outcome, reason, cause */
    CKIT_EVENT_ACTION_ENDED, /* and its slot is free again: id, role, outcome */

    CKIT_EVENT_MESSAGE, /* peer: the receiving agent, name: its kind, term: what ckit_send() sent */
    CKIT_EVENT_NOTE,    /* from ckit_note(): name, term */

    /* Hosts */
    CKIT_EVENT_CONTACT,  /* on a link to another host. peer, flags, name: "made", "lost" or, when a
                            silent member's facts are withdrawn, "gone" */
    CKIT_EVENT_FAULT,    /* in the simulator; no agent. name: "crash", "restart", "pause", "resume",
                            "cut" or "heal"; host, and for the last two peer_host, one way */
    CKIT_EVENT_CROSSING, /* a message crosses one link of the simulated network; no agent. host,
                            peer_host, name: its kind, number: its bytes, flags, term: what was sent
                          */

    /* Work again: a goal's coalition of the agent's own members */
    CKIT_EVENT_FORMED,    /* by: the members; again when it has taken in others */
    CKIT_EVENT_DISSOLVED, /* none of them holds the work any longer */
} ckit_event_kind;

/* Bits of an event's `flags`. */
enum {
    CKIT_FLAG_OWNED = 1 << 0,  /* the agent is the work's owner */
    CKIT_FLAG_GOAL = 1 << 1,   /* a goal, which is placed again */
    CKIT_FLAG_DESIRE = 1 << 2, /* passed up: always for WANTED, this time for ISSUED and REPORTED */
    CKIT_FLAG_ESCALATE = 1 << 3, /* passed up when it cannot be placed here */
    CKIT_FLAG_ONCE = 1 << 4,
    CKIT_FLAG_PREFER = 1 << 5,   /* `name` is preferred rather than required */
    CKIT_FLAG_TOGETHER = 1 << 6, /* bound to the holders of the actions before it */
    CKIT_FLAG_TO_ROLE = 1 << 7,  /* `peer` is one of the agent's own roles */
    CKIT_FLAG_RESERVE =
        1 << 8, /* a reservation. If it is committed, it is ISSUED again without this */
    CKIT_FLAG_FOR_OBSERVERS = 1 << 9, /* an ANSWER to an ask that has no callback */
    CKIT_FLAG_OFFLINE = 1 << 10,
    CKIT_FLAG_ABOVE = 1 << 11,   /* `peer` is the agent's superior */
    CKIT_FLAG_AWAITED = 1 << 12, /* JOINED on this host's word alone; CONTACT confirms it */
    CKIT_FLAG_RELAYED = 1 << 13, /* the message began at another host than `host` */
    CKIT_FLAG_FORM = 1 << 14,    /* a coalition is formed for it; for JOINED, the agent is one */
};

/* Everything that an event points to lasts until the observer returns. */
typedef struct ckit_event {
    ckit_event_kind kind;
    ckit_time time;
    const char *agent, *role, *peer, *name, *reason;
    const ckit_term *term, *value, *by;
    ckit_id id, work, parent, cause;
    ckit_id placement; /* the same for all that run together; new when the owner starts afresh */
    int64_t number;
    int32_t priority;
    uint32_t flags;
    ckit_outcome outcome;
    ckit_share share;
    ckit_team team;
    const ckit_answer *answer;
    const ckit_candidate *candidates;
    size_t candidate_count;
    ckit_rule rule;
    const char *host, *peer_host;
    uint64_t reserved[8];
} ckit_event;

/* Runs in the middle of a step, so it may call only the functions of term.h, ckit_now() and
 * ckit_stop(). Others fail with CKIT_INVALID. */
typedef void (*ckit_observer_fn)(const ckit_event *event, void *context);

/* A set of kinds, for ckit_observe(). */
#define CKIT_EVENT_BIT(kind) (UINT64_C(1) << (kind))
#define CKIT_EVERY_EVENT UINT64_MAX

/* The word for a kind in a trace, such as "started". NULL past the last. */
CKIT_API const char *ckit_event_name(ckit_event_kind kind);

#endif
