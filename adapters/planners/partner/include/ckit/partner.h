/* An agent that shares a task with a person. It recognises the person's strategy, stays passive
 * while they do well, and plans its own steps when they do not. The role is driven by a task and by
 * the person's messages, and read through facts; docs/partner.md lists them, and has the language
 * of the library. */
#ifndef CKIT_PARTNER_H
#define CKIT_PARTNER_H

#include <ckit/mission.h>

typedef struct ckit_partner_options {
    /* Each of the two is required, as the path of a file or as its text. */
    const char *strategies, *strategies_text;
    const char *domain, *domain_text; /* in PDDL */

    const char *via;    /* the superior through which it perceives; default: the agent itself */
    ckit_time patience; /* the wait before it helps, and again before it takes over; default 10 s */
    ckit_time time_limit; /* for each search, during which the kit waits; default 250 ms */
    uint64_t reserved[4];
} ckit_partner_options;

/* Gives an agent the role "partner", beside the agent named `person`. ckit_role_destroy() removes
 * it. On failure returns NULL and fills `error`, unless that is NULL: for a malformed library or
 * domain, with the file, line and cause. */
CKIT_API ckit_role *ckit_partner_create(ckit_agent *agent, const char *person,
                                        const ckit_partner_options *options, ckit_error *error);

/* The descriptor of the mission key `partner`, for ckit_mission_options.adapters. */
CKIT_API const ckit_adapter *ckit_partner_adapter(void);

#endif
