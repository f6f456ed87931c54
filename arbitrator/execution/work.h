/* A piece of work at one arbitrator: what is wanted, for whom, and the instructions that place it.
 *
 * There is one placement path, since a single assignment is a team of 1..1. Handlers only change
 * counts and flags here, and touch the work. placement_advance() then does the next thing. */
#ifndef EXECUTION_WORK_H
#define EXECUTION_WORK_H

#include "edges/roll.h"
#include "execution/instruction.h"
#include "execution/journal.h"
#include "execution/waiting.h"

enum work_kind {
    WORK_HELD,    /* an instruction or a reservation from a superior */
    WORK_DESIRED, /* a member's desire */
    WORK_QUOTE,   /* a superior's question: what would this cost? */
    WORK_ACTION,  /* these two are the agent's own, and have an `owner` */
    WORK_GOAL,
    WORK_SURVEY, /* a role's question: who could do this? */
    WORK_ROSTER, /* or: who is there? */
};

/* How far the work has come. */
enum progress { PROGRESS_NONE, PROGRESS_RESERVED, PROGRESS_ACCEPTED, PROGRESS_STARTED };

/* What the work has learnt about one constituent or superior. */
struct regard {
    struct tree_node node;
    uint64_t port;
    enum { REFUSED_NOTHING, REFUSED_AS_IDLE, REFUSED_OUTRIGHT, REFUSED_FOR_GOOD } refused;
    uint32_t version; /* of the link then; a refusal counts until that changes */
    bool unoffered;   /* the refusal says that it is none of those who could do this work */
    bool general;     /* the refusal is: see struct ending */
    bool done;
    bool quoted, priced;
    double price;
    const ckit_term *quotes;
};

struct work {
    struct tree_node node, by_placement, by_task;
    struct arbitrator *arbitrator;
    struct trade *trade;
    enum work_kind kind;
    ckit_id id; /* the instruction's or the question's; for the agent's own work, `charge.work` */
    struct charge charge;

    /* For whom */
    struct link *link; /* NULL for the agent's own work, and once the issuer has gone */
    struct list_node in_link;
    struct owner *owner;
    ckit_id parent;
    enum progress progress, told; /* the issuer is told once in a pass */
    bool reserving;               /* it must not commit until the issuer does */
    struct {
        ckit_id asker;
        ckit_time budget;
        uint32_t slot;
    } quote;

    /* By whom */
    ckit_team team;
    bool alone;  /* one role, one named actuator or one superior has it, whatever the team rule */
    bool pinned; /* only those that its hold is bound to can take it */
    bool started;
    struct tree instructions; /* by the constituent's name */
    uint32_t count[INSTRUCTION_STATES], done;
    ckit_share divided;        /* what the members' shares were last cut from */
    ARRAY(ckit_share) vacated; /* those of the members that it has lost since */
    uint32_t surplus, lent;
    struct list_node with_surplus, reshared;

    /* Trying */
    struct ticket ticket, *growing, *moving;
    struct tree regards;
    uint32_t refusals, refused_epoch;
    bool offered_above; /* a superior refused it only for being busy */
    bool refused_below; /* by a constituent */
    bool unoffered;     /* a constituent refused it as something that it does not do */
    bool declined;      /* a role said no */
    bool resting;
    struct pricing_round *pricing;

    /* Ending */
    bool ending;
    bool final;       /* its owner will not try it again */
    bool fell_short;  /* of members */
    bool interrupted; /* a member ended without having done it */
    struct ending end, setback;
    term_array by; /* a list of names from each report */

    struct journal journal;
};

struct work *work_create(struct arbitrator *arbitrator, enum work_kind kind, ckit_id id,
                         const struct charge *charge, struct link *link);
/* It must have no instructions left. */
void work_destroy(struct work *work);
struct work *work_find(const struct arbitrator *arbitrator, ckit_id id);
/* The trade's next work whose task `pattern` covers, or NULL. Start with `after` NULL. */
struct work *work_covered(const struct trade *trade, const struct work *after,
                          const ckit_term *pattern);
/* The part that the agent holds in this placement already, or NULL. */
const struct work *work_holding(const struct arbitrator *arbitrator, ckit_id placement);

static inline void work_touch(struct work *work)
{
    ticket_ready(&work->ticket);
}

/* Members that have been told to do it and not to stop. */
static inline uint32_t work_active(const struct work *work)
{
    return work->count[INSTRUCTION_SENT] + work->count[INSTRUCTION_ACCEPTED] +
           work->count[INSTRUCTION_STARTED];
}

/* All that count towards its minimum. */
static inline uint32_t work_strength(const struct work *work)
{
    return work->count[INSTRUCTION_RESERVING] + work->count[INSTRUCTION_RESERVED] +
           work_active(work) + work->done;
}

/* Whether a share needs a member: once one is done, the others cannot take it up between them. */
static inline bool work_has_vacancy(const struct work *work)
{
    return work->done > 0 && work->vacated.count > 0 && !work->count[INSTRUCTION_RESERVING] &&
           !work->count[INSTRUCTION_RESERVED];
}

/* Whether it is done, unless members are still at work. */
static inline bool work_is_fulfilled(const struct work *work)
{
    return work->done > 0 && work->done >= work->team.min && work->vacated.count == 0;
}

/* Begins to stop the work. The first ending stands, except that a final one replaces one that is
 * not. */
void work_end(struct work *work, struct ending ending, bool final);

struct regard *regard_find(const struct work *work, const struct link *link);
struct regard *regard_for(struct work *work, const struct link *link);
/* Whether, and how, the link's peer has refused the work since its offers last changed. */
int regard_refusal(const struct work *work, const struct link *link);
enum { FORGET_QUOTES = 1, FORGET_REFUSALS = 2, FORGET_DONE = 4, FORGET_ALL = 7 };
void regards_forget(struct work *work, unsigned what);

#define EMIT_WORK(arbitrator, kind, charge, ...)                           \
    EMIT(arbitrator, kind, .work = (charge)->work, .term = (charge)->task, \
         .priority = (charge)->priority, __VA_ARGS__)

#define ENDING_FIELDS(ending)                                                                      \
    .outcome = (ending)->outcome, .reason = term_text((ending)->reason), .cause = (ending)->cause, \
    .value = (ending)->result, .by = (ending)->by

#endif
