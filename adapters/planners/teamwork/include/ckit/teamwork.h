/* Social plans and collective commitments: a group's leader casts a plan's roles, each teammate
 * gets its own part, and a dial sets what they all know of it. docs/teamwork.md has the plan
 * language, and the facts that say which attitudes hold. */
#ifndef CKIT_TEAMWORK_H
#define CKIT_TEAMWORK_H

#include <ckit/mission.h>

#define CKIT_MAX_PLANS_BYTES (1 << 20)
#define CKIT_MAX_PLAN_ROLES 16
#define CKIT_MAX_PLAN_DEPTH 8         /* blocks inside one another */
#define CKIT_MAX_PLAN_CALLS 64        /* plans that call one another */
#define CKIT_MAX_PLAN_BRANCHES 1000   /* of one `each` */
#define CKIT_MAX_PLANS_UNDER_WAY 2000 /* at one leader */
#define CKIT_MAX_BELIEF_DEPTH 64

/* ---- Plans. A library and a plan's steps are opaque terms, and last as terms do. ---- */

/* Reads a library from `size` bytes; `name` stands for it in errors. Returns NULL after giving
 * `report`, which may be NULL, the first mistake of each definition. */
CKIT_API const ckit_term *ckit_plans_parse(ckit *kit, const char *name, const char *text,
                                           size_t size, ckit_diagnostic_fn report, void *context);
/* The same for a file. */
CKIT_API const ckit_term *ckit_plans_load(ckit *kit, const char *path, ckit_diagnostic_fn report,
                                          void *context);

/* The steps of the first plan of this name, or NULL if there is none. */
CKIT_API const ckit_term *ckit_plan_steps(const ckit_term *plans, const char *name);

/* What is left of `steps` for those who play `roles`, a list of names: one for an agent's view, or
 * several for a group's. NULL if `steps` is, or if memory ran out. */
CKIT_API const ckit_term *ckit_plan_project(ckit *kit, const ckit_term *steps,
                                            const ckit_term *roles);

/* The steps in the plan language, a line each; the empty plan is "skip\n". It lasts as a temporary
 * term does. NULL if `steps` is, or if memory ran out. */
CKIT_API const char *ckit_plan_text(ckit *kit, const ckit_term *steps);

/* ---- Leaders and teammates ---- */

/* What the whole group is made aware of. Each kind includes those before it. */
typedef enum ckit_collective_commitment {
    CKIT_COMMITMENT_TEAM,   /* the goal; a teammate knows no part but its own */
    CKIT_COMMITMENT_WEAK,   /* the teammates' parts, so that one can step in for another */
    CKIT_COMMITMENT_STRONG, /* the whole plan */
} ckit_collective_commitment;

/* What a candidate plan is charged, in seconds, beside the time that it takes. */
typedef struct ckit_plan_fit {
    double role; /* for each role; default 10 */
    double help; /* for each teammate that is borrowed; default 30 */
    double busy; /* for each that has other work; default 60 */
    uint64_t reserved[4];
} ckit_plan_fit;

typedef struct ckit_leader_options {
    ckit_collective_commitment commitment;
    uint32_t depth;           /* k, of "everyone believes that everyone believes"; default 1 */
    const ckit_term *lenders; /* the list of agents to borrow from, in order; default none */
    const ckit_plan_fit *fit;
    ckit_time patience; /* how long a plan waits for a role to be filled; default a minute */
    uint64_t reserved[4];
} ckit_leader_options;

/* Gives a group the role "leader". It offers the task of each plan in `plans`, which may be NULL
 * for a leader that only lends, and the tasks `dial` and `lend`. ckit_role_destroy() removes it.
 * On failure returns NULL and fills `error`, unless that is NULL. */
CKIT_API ckit_role *ckit_leader_create(ckit_agent *group, const ckit_term *plans,
                                       const ckit_leader_options *options, ckit_error *error);

/* Gives an agent the role "teammate", through which it plays one part at a time in the plans of its
 * superiors. Its other roles, or its members, do the actions. Fails as above. */
CKIT_API ckit_role *ckit_teammate_create(ckit_agent *agent, ckit_error *error);

/* The descriptor of the mission key `teamwork`, for ckit_mission_options.adapters. */
CKIT_API const ckit_adapter *ckit_teamwork_adapter(void);

#endif
