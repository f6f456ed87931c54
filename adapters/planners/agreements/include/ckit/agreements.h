/* Agreements between two peers. Each has a private space of tasks, and they share one that only an
 * accepted proposal changes. The role is driven by tasks and read through facts, so every kind of
 * planner can use it; docs/agreements.md lists them, and has the recipe language. */
#ifndef CKIT_AGREEMENTS_H
#define CKIT_AGREEMENTS_H

#include <ckit/mission.h>

#define CKIT_MAX_AGREEMENTS_SPACE_TASKS 256 /* in the private space, and in the shared one */
#define CKIT_MAX_AGREEMENTS_TASK_DEPTH 64   /* of tasks that are steps of one another */
#define CKIT_MAX_AGREEMENTS_PROPOSALS 64    /* and requests, from each side */
#define CKIT_MAX_AGREEMENTS_ACT_BYTES 4096  /* in the text of a task or a proposal */
#define CKIT_MAX_AGREEMENTS_ACT_DEPTH 16

typedef struct ckit_agreements_options {
    const char *recipes;      /* the path of a library; default none */
    const char *recipes_text; /* or its text */
    const char *via; /* the superior whose beliefs recipes test; default: the agent's own */
    bool follows;    /* it proposes how to do a shared task only when it is asked to */
    bool manual;     /* proposals and requests wait for the task `accept` or `reject` */
    uint64_t reserved[4];
} ckit_agreements_options;

/* Gives an agent the role "agreements", with the agent named `peer`, which needs one in return.
 * ckit_role_destroy() removes it. On failure returns NULL and fills `error`, unless that is NULL:
 * for a malformed library, with the file, line and cause. */
CKIT_API ckit_role *ckit_agreements_create(ckit_agent *agent, const char *peer,
                                           const ckit_agreements_options *options,
                                           ckit_error *error);

/* The descriptor of the mission key `agreements`, for ckit_mission_options.adapters. */
CKIT_API const ckit_adapter *ckit_agreements_adapter(void);

#endif
