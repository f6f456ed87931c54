/* One agent's running copy of a program. */
#ifndef AGENTSPEAK_MIND_H
#define AGENTSPEAK_MIND_H

#include "mind/index.h"
#include "mind/ring.h"
#include "syntax/program.h"

/* Intentions that can go on. An event is an intention that needs a plan before it can. */
struct agenda {
    struct ring events, ready;
};

struct mind {
    struct heap heap;
    const ckit_agentspeak_program *program;
    ckit_agentspeak_options options;
    ckit_agentspeak_selectors selectors;
    ckit *kit;
    ckit_role *role;

    struct index beliefs, plans;
    struct index records; /* the interpreter's own, which the program cannot see */

    struct ring intentions; /* all, the oldest first */
    struct agenda usual, atomic;
    struct ring listening, asking; /* they wait for an event or a belief, and for a reply */
    struct ring ended;             /* they are freed after the cycle */
    struct intention *acting;      /* they wait for a report: a table, by the action's id */
    struct intention *current;     /* the one that a fault is blamed on, or NULL */
    uint32_t intention_count, atomic_count;
    uint64_t intentions_made, questions_asked;

    struct ring mailbox;
    uint32_t mail_count;
    struct stack happened; /* triggers that those who listen have yet to hear */
    term *excuses;         /* more annotations for the failure that is being raised, or NULL */

    uint32_t silent_hooks; /* it does not reason until every hook has given its first answer */
    bool beliefs_are_news, beliefs_cast_doubt; /* to those who listen, and on commitments */
    enum { AWAKE, DROWSY, ASLEEP } rest;
    ckit_id turn_timer, doubt_timer;
    ckit_time last_doubt;
    uint64_t random;
    bool watches_goals; /* it has had a plan such as `^!g` */
    bool dead;          /* memory ran out */
};

/* NULL if there is no memory. */
struct mind *mind_create(const ckit_agentspeak_program *program,
                         const ckit_agentspeak_options *options);
void mind_destroy(struct mind *mind);

/* How every call from the kit comes in. It gives `work` a fresh limit of effort, and makes a fault
 * the failure of the current intention, or else a warning. False after a fault. */
bool mind_attempt(struct mind *mind, void (*work)(struct mind *mind, void *context), void *context);
/* Renews that limit, for work that is done on each of many things. */
void mind_renew_effort(struct mind *mind);

/* Raises the kit's last error, unless `succeeded`. */
void mind_require(struct mind *mind, bool succeeded);
ckit_id mind_after(struct mind *mind, ckit_time delay, ckit_timer_fn fn, void *context);
/* Cancels a timer, unless it is 0, and makes it 0. */
void mind_cancel_timer(struct mind *mind, ckit_id *timer);
/* Shows a line to the kit's observers. */
void mind_note(struct mind *mind, const char *name, const char *text);
const char *mind_name(const struct mind *mind);
/* From 0 up to 1. */
double mind_random(struct mind *mind);

#endif
