/* The checker's picture of a kit. It is plain rather than fast: every look-up is a scan. */
#ifndef CKIT_CHECK_MODEL_H
#define CKIT_CHECK_MODEL_H

#include "checker.h"

/* Pointers, in no order. */
struct model_set {
    void **items;
    size_t count, capacity;
};

/* One incarnation. It stays in the model after it has gone, so pointers to it never dangle. */
struct model_agent {
    char *name, *host;
    bool gone;
    bool is_coalition;
    struct model_set silent; /* the owned names of the superiors that it has no contact with */
    struct model_set roles, teams;       /* owned */
    struct model_set members, superiors; /* of agents */
    uint64_t visit;                      /* the last walk that reached it */
};

/* It too stays after it has gone, with no offers and no facts. */
struct model_role {
    char *name;
    struct model_agent *agent;
    bool gone;
    size_t slots;
    struct model_set offers;  /* of kept terms */
    struct model_set facts;   /* owned */
    struct model_set actions; /* owned by the checker */
};

struct model_team {
    char *task;
    ckit_team size;
    uint64_t since; /* the number of the event that set it */
};

struct model_merge {
    char *name;
    ckit_merge merge;
    ckit_merge_fn fn;
    void *context;
};

struct model_fact {
    const ckit_term *key, *value;
    int64_t stamp;
    const char *source; /* the agent's name */
};

/* What one agent or role has to get done. The jobs of one piece of work form a tree: the root is
 * its owner's wish, and each other job is an instruction or a reservation. */
struct model_job {
    ckit_id id;    /* 0 for a wish */
    ckit_id above; /* the instruction that it is a part of */
    ckit_id work;
    const ckit_term *task;
    int32_t priority;
    uint32_t flags;
    uint64_t since;                      /* the number of the event that began it */
    struct model_agent *issuer, *holder; /* a wish has no issuer, and its owner holds it */
    struct model_role *role;             /* that has the wish, or that is instructed */
    struct model_job *parent;            /* NULL for a wish, or once the job above has ended */
    struct model_set children;
    size_t done;                 /* children that have reported `done` */
    struct model_action *action; /* while the instructed role is at it */

    /* For a wish only. */
    char *actuator; /* named or preferred */
    ckit_id serves;
    ckit_team form;
    bool explained, resting; /* by a WAITING event since it was last issued */
    bool declined;           /* a role has refused it, and need not be asked again while it runs */
};

/* A slot in use. */
struct model_action {
    ckit_id id, work, placement;
    const ckit_term *task;
    struct model_role *role;
    struct model_job *job; /* NULL once it has been reported */
    bool stopping;
    bool lost; /* past its stop limit: the kit has given up on it */
    bool offline;
    bool frozen;   /* its host has been paused, so it could not be stopped in time */
    ckit_id above; /* as in its job */
    bool together; /* the actions that serve it hold slots below, which no event shows */
};

/* The facts under which a condition holds, in the order of its patterns. */
struct model_solution {
    size_t count;
    struct {
        const ckit_term *key, *value;
        bool may_lag; /* it is compared with a constant, so a watcher's value may be old */
    } facts[CKIT_MAX_PATTERNS];
};

/* A hook or a watch, with what it has been told. A hook's solutions have one fact each. */
struct model_reader {
    ckit_id id;
    struct model_agent *agent;
    struct model_role *role; /* NULL for a hook */
    const ckit_term *condition;
    const ckit_term *comparison; /* that a hook tests below, or NULL */
    char *via;
    struct model_set solutions; /* owned */
    ckit_truth truth;
};

struct checker {
    ckit *kit;
    struct model_set agents, merges, jobs, actions, hooks, watches; /* owned */
    struct model_set hosts, losses;                                 /* owned; see hosts.c */
    uint64_t events, visits;
    char fault[256], verdict[256];
};

/* ---- model.c ---- */

/* Records the first fault. After one the model may be incomplete, and is only ever freed. */
void model_fail(struct checker *checker, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
/* These three fail the checker if memory runs out. */
bool model_add(struct checker *checker, struct model_set *set, void *item);
void *model_new(struct checker *checker, struct model_set *owner, size_t size);
char *model_copy(struct checker *checker, const char *text);
bool model_has(const struct model_set *set, const void *item);
/* Puts the last item in the place of `item`, if that is there. */
void model_remove(struct model_set *set, const void *item);
/* Frees the items and the set. */
void model_free_all(struct model_set *set);

/* ---- organisation.c ---- */

void model_follow_organisation(struct checker *checker, const ckit_event *event);
void model_free_organisation(struct checker *checker);
/* The latest of that name, which may have gone. Fails the checker if there never was one. */
struct model_agent *model_agent(struct checker *checker, const char *name);
struct model_role *model_role(struct checker *checker, const char *agent, const char *name);
/* Whether `agent` is `group`, or is below it. */
bool model_is_within(const struct model_agent *agent, const struct model_agent *group);
/* The group's rule for a task; 1..1 if it has none. */
struct model_team model_team(const struct model_agent *group, const ckit_term *task);
bool model_role_offers(const struct model_role *role, const ckit_term *task);

/* ---- hosts.c ---- */

void model_follow_hosts(struct checker *checker, const ckit_event *event);
void model_free_hosts(struct checker *checker);
/* Call these when an action has begun, and before an instruction that was reported lost ends. */
void model_check_start(struct checker *checker, struct model_action *action, ckit_time now);
void model_note_loss(struct checker *checker, const struct model_job *job);
bool model_some_host_is_down(const struct checker *checker);
/* Once calm, and with every host up, every link is in contact. */
void model_check_contact(struct checker *checker);

/* ---- work.c ---- */

void model_follow_work(struct checker *checker, const ckit_event *event);
void model_free_work(struct checker *checker);
/* The instruction `id`, or with 0 the wish for `work`. */
struct model_job *model_job(const struct checker *checker, ckit_id id, ckit_id work);
struct model_action *model_action(const struct checker *checker, ckit_id id);
const struct model_job *model_root(const struct model_job *job);
/* Whether some role is at the job, or at a part of it. */
bool model_is_running(const struct model_job *job);
/* Whether it is a wish whose coalition is sure to be one of its owner's members. */
bool model_forms_from_members(const struct model_job *job);
/* How many members the job takes, if it follows a rule. */
ckit_team model_team_size(const struct model_job *job);
/* Whether the job may be shared between members, by a rule that has not changed since it began. */
bool model_follows_team_rule(const struct model_job *job);

/* ---- settled.c, capacity.c ---- */

void model_check_work_settled(struct checker *checker);

/* A question to the model of who could take a task. */
struct model_request {
    const struct checker *checker;
    const ckit_term *task;
    int32_t priority;                 /* CKIT_IDLE asks for idle capacity alone */
    const struct model_agent *top;    /* that places the work */
    const struct model_job *wish;     /* at the root of the work */
    const struct model_job *given_up; /* whose slots count as free, or NULL */
};

/* Each is true only where the choice rule is certain to succeed. */
bool model_role_could_take(const struct model_request *request, const struct model_role *role);
bool model_agent_could_take(const struct model_request *request, const struct model_agent *agent);
bool model_members_could_take(const struct model_request *request, const struct model_agent *group,
                              size_t needed);
/* Whether the placement could reach `agent`, or one below it, along two paths. */
bool model_is_shared(const struct model_request *request, const struct model_agent *agent);

/* ---- view.c ---- */

void model_follow_facts(struct checker *checker, const ckit_event *event);
void model_forget_facts(struct checker *checker, struct model_role *role);
void model_free_merges(struct checker *checker);
/* Adds the merged facts of `agent` and all below it to `view`, which owns them. Their terms last
 * until the next event. */
void model_view(struct checker *checker, struct model_agent *agent, struct model_set *view);

/* ---- solve.c ---- */

bool model_matches(const ckit_term *pattern, const ckit_term *term);
/* Equal, or two floats that differ by no more than a sum's rounding. */
bool model_same_value(const ckit_term *a, const ckit_term *b);
/* Whether `value` passes a comparison with a constant. Unknown where rounding would decide. */
ckit_truth model_passes(const ckit_term *comparison, const ckit_term *value);
/* Adds the solutions of `condition` to `solutions`, which owns them. False if the model cannot be
 * sure of them. */
bool model_solve(struct checker *checker, const struct model_set *view, const ckit_term *condition,
                 struct model_set *solutions);

/* ---- readers.c ---- */

void model_follow_readers(struct checker *checker, const ckit_event *event);
void model_free_readers(struct checker *checker);
void model_check_readers(struct checker *checker);

#endif
