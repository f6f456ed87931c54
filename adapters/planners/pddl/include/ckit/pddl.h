/* PDDL: the planner `pddl` for missions, and the STRIPS reader, solver and validator behind it.
 * The language is STRIPS with types, constants, equality and negative preconditions.
 *
 * A domain, a problem and a plan never change once they are made, and need no kit, so any number of
 * threads can use them at once. A function that fails returns NULL or false and fills in `error`,
 * which may be NULL. The names that it gives out are in lower case. */
#ifndef CKIT_PDDL_H
#define CKIT_PDDL_H

#include <ckit/mission.h>

#define CKIT_MAX_PDDL_BYTES (16 << 20)
#define CKIT_MAX_PDDL_DEPTH 64      /* brackets inside one another */
#define CKIT_MAX_PDDL_PARAMETERS 32 /* of a predicate or an action */
#define CKIT_MAX_PDDL_TYPES 1024    /* counting each different `either` */

/* The descriptor of `planner: {pddl: ...}`, for ckit_mission_options.adapters. */
CKIT_API const ckit_adapter *ckit_pddl_adapter(void);

typedef struct ckit_pddl_domain ckit_pddl_domain;
typedef struct ckit_pddl_problem ckit_pddl_problem;
typedef struct ckit_pddl_plan ckit_pddl_plan;

typedef enum ckit_pddl_status {
    CKIT_PDDL_OK,
    CKIT_PDDL_INVALID,     /* the text is unreadable, wrong or past a limit, or the plan is wrong */
    CKIT_PDDL_UNSUPPORTED, /* it needs a requirement beyond the language above */
    CKIT_PDDL_NO_PLAN,     /* it is proved that none exists */
    CKIT_PDDL_GAVE_UP,     /* at a limit, or when interrupted; a plan may exist */
    CKIT_PDDL_NO_MEMORY,
} ckit_pddl_status;

typedef struct ckit_pddl_error {
    ckit_pddl_status status;
    uint32_t line, column; /* in the text at fault, counted from 1; 0 where there is none */
    char message[256];     /* UTF-8, with no control characters */
} ckit_pddl_error;

/* ---- Reading ---- */

/* `size` bytes of `text` or, if that is NULL, the file at `path`. Neither need outlive the call. */
typedef struct ckit_pddl_source {
    const char *path;
    const char *text;
    size_t size;
} ckit_pddl_source;

/* The caller frees what these return. A domain must outlive its problems. */
CKIT_API ckit_pddl_domain *ckit_pddl_domain_read(ckit_pddl_source source, ckit_pddl_error *error);
CKIT_API ckit_pddl_problem *ckit_pddl_problem_read(const ckit_pddl_domain *domain,
                                                   ckit_pddl_source source, ckit_pddl_error *error);
/* Reads steps such as `(stack a b)`, and passes over the `0:` and `[1]` that some planners put
 * round them. Only ckit_pddl_validate() checks what they say. */
CKIT_API ckit_pddl_plan *ckit_pddl_plan_read(ckit_pddl_source source, ckit_pddl_error *error);

typedef struct ckit_pddl_object {
    const char *name;
    const char *type; /* default `object` */
} ckit_pddl_object;

typedef struct ckit_pddl_fact {
    const char *predicate;
    const char *const *arguments;
    size_t argument_count;
    bool negated;
} ckit_pddl_fact;

/* What a problem file says, as data. All that `state` does not list is false. */
typedef struct ckit_pddl_situation {
    const ckit_pddl_object *objects; /* beside the domain's constants */
    size_t object_count;
    const ckit_pddl_fact *state;
    size_t state_count;
    const ckit_pddl_fact *goal;
    size_t goal_count;
    uint64_t reserved[4];
} ckit_pddl_situation;

/* Makes a problem with no text, under the same checks. Each name is copied and never parsed. */
CKIT_API ckit_pddl_problem *ckit_pddl_problem_create(const ckit_pddl_domain *domain,
                                                     const ckit_pddl_situation *situation,
                                                     ckit_pddl_error *error);

/* Each accepts NULL. */
CKIT_API void ckit_pddl_domain_free(ckit_pddl_domain *domain);
CKIT_API void ckit_pddl_problem_free(ckit_pddl_problem *problem);
CKIT_API void ckit_pddl_plan_free(ckit_pddl_plan *plan);

/* How many parameters the domain gives the predicate or the action of this name, in any case; or
 * -1 if it has none. */
CKIT_API int ckit_pddl_predicate_arity(const ckit_pddl_domain *domain, const char *name);
CKIT_API int ckit_pddl_action_arity(const ckit_pddl_domain *domain, const char *name);

/* ---- Plans ---- */

typedef struct ckit_pddl_step {
    const char *action;
    const char *const *arguments;
    size_t argument_count;
} ckit_pddl_step;

/* The number of steps, which is 0 if the goal holds from the start. */
CKIT_API size_t ckit_pddl_plan_length(const ckit_pddl_plan *plan);
/* The step at `index`, counted from 0, or NULL past the end. It lasts as long as the plan. */
CKIT_API const ckit_pddl_step *ckit_pddl_plan_step(const ckit_pddl_plan *plan, size_t index);

/* Whether each step can be taken in turn, and the goal holds after the last. If not, the error
 * names the first fault, with its place if the plan was read from text. */
CKIT_API bool ckit_pddl_validate(const ckit_pddl_problem *problem, const ckit_pddl_plan *plan,
                                 ckit_pddl_error *error);

/* ---- Solving ---- */

typedef struct ckit_pddl_effort {
    uint64_t actions; /* ground ones that can bear on the goal */
    uint64_t states;  /* that the search reached */
    ckit_time time;   /* as `time_limit` counts it */
    uint64_t reserved[4];
} ckit_pddl_effort;

typedef struct ckit_pddl_options {
    bool optimal;         /* find a shortest plan, which can take far longer */
    bool repeatable;      /* reckon time from the work done, and not by the clock */
    ckit_time time_limit; /* default none */
    size_t memory_limit;  /* in bytes; default 1 GiB */
    /* Says whether a plan may use this step; default: any. */
    bool (*allows)(const ckit_pddl_step *step, void *context);
    /* Polled about every millisecond; true ends the search. */
    bool (*interrupted)(void *context);
    void *context;
    ckit_pddl_effort *effort; /* filled in, with or without a plan, unless NULL */
    uint64_t reserved[4];
} ckit_pddl_options;

/* Searches, and blocks meanwhile, so call it on another thread than a live kit's. The same problem
 * always gives the same plan, which the caller frees. `options` may be NULL. */
CKIT_API ckit_pddl_plan *ckit_pddl_solve(const ckit_pddl_problem *problem,
                                         const ckit_pddl_options *options, ckit_pddl_error *error);

#endif
