/* Organisation: agents, the groups that they form, and the roles plugged into them. */
#ifndef CKIT_AGENT_H
#define CKIT_AGENT_H

#include <ckit/work.h>

typedef struct ckit_agent_options {
    /* Agents on one host talk without delay. Default: the loop's `host`, or else one of its own,
     * which has the agent's name. */
    const char *host;
    uint64_t reserved[4];
} ckit_agent_options;

/* Creates an agent. `name` is any UTF-8 text but the empty one, and unique in the kit. An
 * agent on another host than the loop's is only made known: it can be a member or a group, be
 * joined and be sent to, but it takes no role here. So every host can run the same set-up. */
CKIT_API ckit_agent *ckit_agent_create(ckit *kit, const char *name,
                                       const ckit_agent_options *options);

/* Destroys the agent's roles, leaves its groups and dissolves it: its members stop their work for
 * it, and its superiors place that work again. The handle is void and the name is free at once. */
CKIT_API void ckit_agent_destroy(ckit_agent *agent);

/* The agent with this name, or NULL with no error. */
CKIT_API ckit_agent *ckit_agent_find(ckit *kit, const char *name);
/* The name lasts as long as the agent. */
CKIT_API const char *ckit_agent_name(const ckit_agent *agent);
CKIT_API const char *ckit_agent_host(const ckit_agent *agent);
CKIT_API ckit *ckit_agent_kit(const ckit_agent *agent);
/* False for an agent on another host, or on a simulated one that has crashed. */
CKIT_API bool ckit_agent_is_here(const ckit_agent *agent);

/* Makes `member` a member of `group` at once, with no message: for building the first hierarchy.
 * Fails with CKIT_CYCLE and the path, or with CKIT_EXISTS. Between hosts, each host makes the call,
 * and the two ends find each other when contact is made. */
CKIT_API ckit_status ckit_add_member(ckit_agent *group, ckit_agent *member);

/* `error` is NULL if the agent is now a member. */
typedef void (*ckit_join_fn)(ckit *kit, const ckit_error *error, void *context);

typedef struct ckit_join_options {
    ckit_role *role; /* if this role is destroyed, the join goes on but does not call back */
    uint64_t reserved[4];
} ckit_join_options;

/* Asks to join the group of that name. A join that would close a cycle completes with CKIT_CYCLE
 * and the path; of two that would do so together, one succeeds. It completes with
 * CKIT_UNREACHABLE if the group's host is out of contact for a lease. `fn` may be NULL. */
CKIT_API ckit_status ckit_join(ckit_agent *agent, const char *group,
                               const ckit_join_options *options, ckit_join_fn fn, void *context);

/* Leaves a group, or gives up joining it. The agent's facts and offers are withdrawn from it, and
 * its work for it ends `preempted` and is placed again once it has stopped. */
CKIT_API ckit_status ckit_leave(ckit_agent *agent, const char *group);

/* Sets how many members the group uses for tasks named `task`; without this, one. It applies to
 * work that is placed afterwards. */
CKIT_API ckit_status ckit_set_team(ckit_agent *group, const char *task, ckit_team team);

/* `group` is the coalition's name, or NULL with an error: CKIT_NOT_FOUND if too few agents can do
 * the task, or CKIT_UNREACHABLE if they did not come together in time. */
typedef void (*ckit_form_fn)(ckit_role *role, const char *group, const ckit_error *error,
                             void *context);

typedef struct ckit_form_options {
    const char *name; /* default: one made of the agent's and the task's */
    const char *host; /* default: the member's host with the least total distance to the others */
    /* The candidates. Default: the agent's members or, if it has none, every individual that the
     * kit knows, itself included. */
    const char *const *among;
    size_t among_count;
    uint64_t reserved[4];
} ckit_form_options;

/* Forms a coalition for a ground task: a new group of the `team.max` best candidates that offer it,
 * by the choice rule, with `team` as its rule for that task. The group becomes a member of the
 * role's agent, to be named as an actuator. If that agent is itself one of the chosen, the group is
 * its superior instead, and takes its desires. `fn` may be NULL. */
CKIT_API ckit_id ckit_form(ckit_role *role, const ckit_term *task, ckit_team team,
                           const ckit_form_options *options, ckit_form_fn fn, void *context);

/* Dissolves a coalition that the agent formed, and so stops its work. A coalition also dissolves
 * when it loses contact with that agent. */
CKIT_API ckit_status ckit_dissolve(ckit_agent *agent, const char *group);

/* What the kit calls on a role. Any function may be NULL. */
typedef struct ckit_role_table {
    size_t size; /* sizeof(ckit_role_table) */

    /* Once, when the kit next runs. The agent places no work until its roles have started. */
    void (*start)(ckit_role *role, void *context);

    /* Begin the task, and call ckit_finish() now or later. Required by ckit_offer(). */
    void (*instruct)(ckit_role *role, const ckit_instruction *instruction, void *context);

    /* Stop, then call ckit_finish(); the slot is held until then. If NULL, work stops at once. */
    void (*cancel)(ckit_role *role, ckit_id instruction, void *context);

    /* The stop limit has passed. End the action by force and call ckit_finish() before returning;
     * otherwise the work is `lost`, and the slot is out of use until ckit_finish(). */
    void (*kill)(ckit_role *role, ckit_id instruction, void *context);

    /* The team has changed, and this instruction now has another share. */
    void (*share)(ckit_role *role, ckit_id instruction, ckit_share share, void *context);

    /* Name a price with ckit_quote(), now or later. Required by CKIT_PRICE_ASK. */
    void (*price)(ckit_role *role, const ckit_instruction *instruction, void *context);

    /* The last call, after the role, its agent or its kit was destroyed: free `context`. It may
     * call ckit_release() and ckit_cancel(), and nothing that takes the role. */
    void (*destroy)(void *context);

    /* A term has come from ckit_send(), for every role of the agent. If none of them returns true,
     * the sender is told that it was not delivered. */
    bool (*message)(ckit_role *role, const char *from, const ckit_term *content, void *context);

    /* What this role sent did not arrive or, if contact was lost, may not have. */
    void (*undelivered)(ckit_role *role, const char *to, const ckit_term *content,
                        const char *reason, void *context);
} ckit_role_table;

typedef struct ckit_role_options {
    const char *name;             /* unique in the agent; default: the agent's own name */
    const ckit_role_table *table; /* must outlive the role */
    void *context;                /* passed to the table's functions */
    uint32_t slots;               /* how many instructions it holds at once; default 1 */
    /* A message of this name goes only to the roles that claim it, if the agent has any. So what an
     * adapter says to its own kind does not reach the planner beside it. */
    const char *claims;
    uint64_t reserved[4];
} ckit_role_options;

/* Plugs a role into an agent. If it fails, `destroy` is not called. */
CKIT_API ckit_role *ckit_role_create(ckit_agent *agent, const ckit_role_options *options);

/* Withdraws the role's facts and offers, and cancels its requests, which do not call back. The
 * instructions that it holds are `lost`. Until its `destroy` is called, the handle is good only for
 * ckit_role_agent(), which then gives NULL. */
CKIT_API void ckit_role_destroy(ckit_role *role);

/* For a role that is not ready when `start` returns, such as another process. Call the first at any
 * time until then. Until the second, the agent places no work and answers no ask or watch, not even
 * the role's own. */
CKIT_API void ckit_role_delay_start(ckit_role *role);
CKIT_API ckit_status ckit_role_started(ckit_role *role);

/* Changes how many instructions the role holds at once. What it holds already goes on. */
CKIT_API ckit_status ckit_role_set_slots(ckit_role *role, uint32_t slots);

/* The name lasts as long as the role. */
CKIT_API const char *ckit_role_name(const ckit_role *role);
CKIT_API ckit_agent *ckit_role_agent(const ckit_role *role);
CKIT_API ckit *ckit_role_kit(const ckit_role *role);

#endif
