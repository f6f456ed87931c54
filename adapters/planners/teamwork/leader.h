/* The leader's side. Each task that it takes on is an undertaking, which goes through these phases:
 *
 *     casting.c      SURVEYING   asks which plans apply, and who could play their roles
 *                    WAITING     no plan can be cast now
 *     lending.c      BORROWING   has lenders fill the roles that its own members cannot
 *     commitment.c   PROPOSING   the group takes on the goal, and each gets its projection
 *                    COMMITTING  those who were cast take their roles
 *                    CONFIRMING  k rounds of "everyone believes that"
 *     conducting.c   PERFORMING  cues each stretch, and lets teammates step in
 *                    VERIFYING   asks whether the plan has achieved what it says
 *
 * From BORROWING on it is an attempt, with a serial and with seats. Trouble before PERFORMING ends
 * only the attempt. All terms here are kept. */
#ifndef TEAMWORK_LEADER_H
#define TEAMWORK_LEADER_H

#include "letters.h"
#include "performance.h"

/* How long a round of letters may take. */
#define REPLY_PATIENCE CKIT_SECONDS(10)

#define DEFAULT_FIT ((ckit_plan_fit){.role = 10, .help = 30, .busy = 60})

enum phase {
    SURVEYING,
    WAITING,
    BORROWING,
    PROPOSING,
    COMMITTING,
    CONFIRMING,
    PERFORMING,
    VERIFYING
};

typedef struct dial {
    ckit_collective_commitment commitment;
    uint32_t depth;
} dial;

/* A role of the chosen plan. */
typedef struct seat {
    const ckit_term *holder;   /* or NULL */
    const ckit_term *bindings; /* under which the holder meets the requirement */
    const ckit_term *reason;   /* why the last holder dropped it */
    ckit_id request;           /* the instruction, or the watch on one who stepped in */
    bool borrowed, ordered, ready;
} seat;

/* One of the group that shares the goal. */
typedef struct fellow {
    const ckit_term *name;
    bool agreed; /* to this round */
} fellow;

typedef struct undertaking {
    struct undertaking *next; /* of no higher priority */
    struct leader *leader;
    const ckit_term *task;
    ckit_id instruction; /* or else: */
    strand *caller;
    enum phase phase;
    ckit_id awaited, timer, deadline;

    struct survey *survey;
    ckit_time waiting_since, rest;

    const ckit_term *plan;
    const ckit_term *bindings; /* of the head and of `when` */
    double cost;
    int64_t serial;
    dial dial;
    seat seats[CKIT_MAX_PLAN_ROLES];
    size_t seat_count, lender;
    fellow *fellows;
    size_t fellow_count;
    uint32_t level; /* of this round */
    performance show;
} undertaking;

typedef struct leader {
    stage stage;
    const ckit_term *name, *library, *lenders;
    dial dial;
    ckit_plan_fit fit;
    ckit_time patience;
    int64_t last_serial; /* which numbers cues too */
    undertaking *undertakings;
    struct favour *favours;
    struct listing *listings;
} leader;

static inline ckit *kit_of(const undertaking *work)
{
    return work->leader->stage.kit;
}

static inline ckit_role *sender_of(const undertaking *work)
{
    return work->leader->stage.role;
}

/* ---- leader.c ---- */

/* The list of the patterns that a leader of this name offers. */
const ckit_term *leader_offers(ckit *kit, const ckit_term *library, const ckit_term *name);

/* NULL past the last. */
const char *commitment_name(size_t commitment);
bool commitment_parse(const char *name, ckit_collective_commitment *commitment);

typedef void (*listing_fn)(leader *self, ckit_id request, const ckit_actuator *actuators,
                           size_t count);
/* ckit_actuators(), but the callback is told which request it answers. */
ckit_id leader_list_actuators(leader *self, const ckit_term *task, listing_fn fn);

/* ---- undertaking.c ---- */

/* False if there is no memory. */
bool undertaking_begin(leader *self, const ckit_term *task, const ckit_instruction *instruction,
                       strand *caller);
/* Frees it, and tells whoever wanted it. */
void undertaking_end(undertaking *work, ckit_outcome outcome, const char *reason);
/* Frees it, and the plans that it has called. */
void undertaking_discard(undertaking *work);

/* Begins an attempt at `plan`, whose seats are filled in. */
void undertaking_attempt(undertaking *work);
/* Ends the attempt, if there is one. */
void undertaking_disband(undertaking *work);
/* Ends the attempt, and waits to make another. */
void undertaking_regroup(undertaking *work, const char *reason);

/* Replaces its one timer; `fn` may be NULL. */
void undertaking_set_timer(undertaking *work, ckit_time delay, ckit_timer_fn fn);
/* Notes a request, or fails if the kit refused it. */
void undertaking_await(undertaking *work, ckit_id request);
/* The undertaking that awaits this request, and now awaits nothing; or NULL. */
undertaking *undertaking_claim(const leader *self, ckit_id request);
undertaking *undertaking_numbered(const leader *self, int64_t serial);
undertaking *undertaking_caller(const undertaking *work);

const ckit_term *seat_role(const undertaking *work, const seat *place);
seat *seat_named(undertaking *work, const ckit_term *role);
seat *seat_held_by(undertaking *work, const ckit_term *agent);
/* The seat that has this request, and its undertaking; or NULL. */
seat *seat_requested(const leader *self, ckit_id request, undertaking **work);
const ckit_term *seat_task(const undertaking *work, const seat *place);
void seat_fill(undertaking *work, seat *place, const ckit_term *holder, const ckit_term *bindings);
void seat_clear(undertaking *work, seat *place);
/* The highest priority at which the leader has seated `agent`, or CKIT_IDLE. */
int32_t seated_priority(const leader *self, const ckit_term *agent);
/* Those of the actuators that have a teammate's role. */
const ckit_term *teammates_among(ckit *kit, const ckit_actuator *actuators, size_t count);

/* ---- casting.c ---- */

void casting_survey(ckit *kit, void *work);
/* The help that the chosen plan counted on is not to be had. */
void casting_go_without_help(undertaking *work);
/* The members that the survey found. */
const ckit_term *casting_members(const undertaking *work);
void casting_free(undertaking *work);

/* ---- lending.c ---- */

/* Fills the seats that are empty, and goes on. */
void lending_borrow(undertaking *work);
bool lending_take_letter(leader *self, const letter *said);
void lending_obey(leader *self, const ckit_instruction *order);
void lending_revoke(leader *self, ckit_id order);
void lending_free(leader *self);

/* ---- commitment.c ---- */

void commitment_form(undertaking *work);
void commitment_take_agreement(undertaking *work, const letter *said);
void commitment_take_readiness(undertaking *work, const letter *said);
/* Tells the facts that say which attitudes now hold. */
void commitment_publish(undertaking *work);
void commitment_dissolve(undertaking *work);

/* ---- conducting.c ---- */

void conducting_begin(undertaking *work);
/* Gives a holder that has stepped in the cues that its role was left with. */
void conducting_resume(undertaking *work, seat *place);
void conducting_take_performed(undertaking *work, const letter *said);
void conducting_take_drop(undertaking *work, const letter *said);
void conducting_take_volunteer(undertaking *work, const letter *said);
void conducting_vacate(undertaking *work, seat *place, const char *reason);
/* The roles that have work and no holder. */
const ckit_term *conducting_vacancies(undertaking *work);

#endif
