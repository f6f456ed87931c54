/* The Execution interface: offering to do tasks, and having tasks done. */
#ifndef CKIT_EXECUTION_H
#define CKIT_EXECUTION_H

#include <ckit/kit.h>
#include <ckit/work.h>

/* ---- Doing what others ask ---- */

typedef struct ckit_offer_options {
    ckit_pricing pricing;
    double price;         /* for CKIT_PRICE_FIXED; lower wins */
    ckit_time stop_limit; /* how long stopping may take; default 5 s */
    bool together;        /* the actions that serve one instruction go, one at a time, to the same
                             individual or team, which is held between them */
    uint64_t reserved[4];
} ckit_offer_options;

/* Says that the role can do the tasks that match `pattern`; a bare name matches every task of that
 * name. Offering the same pattern again replaces the options. */
CKIT_API ckit_status ckit_offer(ckit_role *role, const ckit_term *pattern,
                                const ckit_offer_options *options);

/* Takes an offer back. Work that the role already holds goes on. */
CKIT_API ckit_status ckit_withdraw(ckit_role *role, const ckit_term *pattern);

/* Answers the role's `price` function. A price that is not finite is no price. A quote that comes
 * after the asker's deadline is ignored. */
CKIT_API ckit_status ckit_quote(ckit_role *role, ckit_id instruction, double price);

/* Passes a ground value up to the work's owner. */
CKIT_API ckit_status ckit_progress(ckit_role *role, ckit_id instruction, const ckit_term *value);

/* Ends an instruction that the role holds, frees its slot, and cancels the actions that serve it.
 * After `cancel`, give CKIT_CANCELLED; the kit reports `preempted` if that was the cause. With
 * CKIT_REFUSED the work goes to somebody else. `result` and `reason` may be NULL. CKIT_NOT_FOUND,
 * which is harmless, if the instruction is over. */
CKIT_API ckit_status ckit_finish(ckit_role *role, ckit_id instruction, ckit_outcome outcome,
                                 const ckit_term *result, const char *reason);

/* How long the role may go on with an instruction if the kit hears nothing more from other hosts.
 * The kit then cancels it; a driver that keeps this time itself can stop even if the kit hangs.
 * CKIT_FOREVER if the work is not on a lease, and 0 if the role does not hold it. */
CKIT_API ckit_time ckit_lease_left(const ckit_role *role, ckit_id instruction);

/* ---- Having things done ---- */

/* The arguments last until the callback returns. */
typedef void (*ckit_report_fn)(ckit_role *role, const ckit_report *report, void *context);
typedef void (*ckit_progress_fn)(ckit_role *role, ckit_id id, const ckit_term *value,
                                 void *context);

typedef struct ckit_act_options {
    int32_t priority;     /* higher wins */
    const char *actuator; /* this role or member and no other */
    const char *prefer;   /* this one, whenever it could take the task */
    ckit_id serves;       /* an instruction that the role holds: inherit its priority and share, and
                             be cancelled with it */
    ckit_time timeout;    /* then stop it, and report `failed`; default never */
    bool once;            /* never place it again after `lost` */
    bool offline;         /* it goes on when its holder is out of contact; implies `once` */
    bool escalate;        /* pass it up as a desire when it cannot be placed here */
    ckit_progress_fn progress;
    uint64_t reserved[8];
} ckit_act_options;

/* About `serves`: when the instruction is to stop, the kit cancels the actions that serve it, and
 * each still gets its report. A role with no `cancel` function hears nothing else. Its instruction
 * is over at once, so ckit_finish() and further actions for it give CKIT_NOT_FOUND, and the issuer
 * gets its report when the last of those actions has stopped. */

/* Has a ground task done by another role of the agent or by its members. It is `refused` if nobody
 * offers it, and waits while those that do are busy. If it is displaced and nobody else can take it
 * at once, it is `preempted`. `fn` gets the one final report, and may be NULL. Fails with CKIT_BUSY
 * while too much is waiting to be sent to a host that the agent has a link with. */
CKIT_API ckit_id ckit_act(ckit_role *role, const ckit_term *task, const ckit_act_options *options,
                          ckit_report_fn fn, void *context);

/* The same, but the task goes up, to one superior at a time, and the nearest that can place it does
 * so. `actuator` and `prefer` are not allowed. */
CKIT_API ckit_id ckit_desire(ckit_role *role, const ckit_term *task,
                             const ckit_act_options *options, ckit_report_fn fn, void *context);

/* Makes an action one part of a larger task, for a planner that divides the work itself. Call it
 * after ckit_act(), and whenever the part changes: its holders learn of it without a restart.
 * CKIT_NOT_FOUND, which is harmless, if the role has no such action. */
CKIT_API ckit_status ckit_set_share(ckit_role *role, ckit_id action, ckit_share share);

typedef struct ckit_goal_options {
    const ckit_term *when; /* want the task each time that this becomes true, once for each binding;
                              default: want it once, now */
    const ckit_term *until; /* stop wanting it when this is true; it then ends `cancelled` */
    ckit_time retry;        /* try failed work again after this long; default never */
    ckit_team form; /* each time, form a coalition of this size for it, which the agent leads itself
                       if it has members, and dissolve that afterwards; not with `actuator`,
                       `prefer`, `escalate` or `offline` */
    ckit_act_options act; /* all but `serves` */
    uint64_t reserved[4];
} ckit_goal_options;

/* Sets a goal: the built-in planner. Unlike an action it may go to the role itself, waits even if
 * nobody offers the task, is placed again when it is displaced, refused or lost, and moves back to
 * the constituent that it prefers. `when` must bind every variable of `task`. `fn`, which may be
 * NULL, gets one report each time that the task was wanted. */
CKIT_API ckit_id ckit_goal(ckit_role *role, const ckit_term *task, const ckit_goal_options *options,
                           ckit_report_fn fn, void *context);

/* Cancels the work that the agent's roles want and that matches `pattern`, as in ckit_offer(). A
 * goal with `when` can still fire again. CKIT_NOT_FOUND if there is no such work. */
CKIT_API ckit_status ckit_cancel_task(ckit_agent *agent, const ckit_term *pattern);

/* Another role of the agent, or a member: to a planner they are alike. */
typedef struct ckit_actuator {
    ckit_candidate candidate; /* without a task, only `name` is set */
    const ckit_term *offers;  /* the list of its patterns */
    uint64_t reserved[2];
} ckit_actuator;

typedef void (*ckit_actuators_fn)(ckit_role *role, const ckit_actuator *actuators, size_t count,
                                  void *context);

typedef struct ckit_actuators_options {
    /* An instruction that the role holds, or is asked to price. The prices are then for its origin
     * and its share, as those of an action that serves it would be. */
    ckit_id serves;
    uint64_t reserved[4];
} ckit_actuators_options;

/* Lists the role's actuators, in order of name, once the agent has heard from them. With a `task`,
 * lists only those that offer it, each with its price and with what it would displace. */
CKIT_API ckit_id ckit_actuators(ckit_role *role, const ckit_term *task,
                                const ckit_actuators_options *options, ckit_actuators_fn fn,
                                void *context);

typedef void (*ckit_offers_fn)(ckit_role *role, void *context);

/* Calls `fn` whenever a role or a member of the agent offers what it did not before, as on joining
 * or on making contact again, until ckit_cancel(). Offers that come together share one call. */
CKIT_API ckit_id ckit_watch_offers(ckit_role *role, ckit_offers_fn fn, void *context);

#endif
