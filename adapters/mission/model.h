/* A mission as the loader holds it, and what the loader's files share.
 *
 * Loading builds a tree of the file's values, then checks it and keeps what it resolves: names,
 * numbers and adapters' settings. Terms belong to a kit, so they stay in the tree as text, and are
 * parsed once in a scratch kit to check them and again in the kit that runs the mission. */
#ifndef MISSION_MODEL_H
#define MISSION_MODEL_H

#include "arena.h"
#include "plumbing/array.h"
#include "plumbing/text.h"

#include <ckit/mission.h>
#include <ckit/private/mission.h>

#define ORDER_OF(a, b) (((a) > (b)) - ((a) < (b)))

struct ckit_config {
    union {
        const char *text;
        const ckit_config *items; /* a map's are key, value, key, value */
    };
    uint32_t count;
    uint32_t line, column;
    uint8_t kind;
    bool quoted;
    bool verbatim; /* the text stands in the file as it is, so an offset in it is a column */
    bool faulty;   /* its mistake has been reported, so readers fail without a word */
};

/* One use of an adapter's key. */
typedef struct mission_plug {
    const ckit_adapter *adapter;
    const ckit_config *node;
    void *settings;
    struct mission_plug *next;    /* in its role, or among the keys of the mission */
    struct mission_plug *earlier; /* among all, for destroying them */
} mission_plug;

typedef struct mission_goal {
    const ckit_config *task, *when, *until;
    const char *actuator, *prefer;
    ckit_time retry, timeout;
    int32_t priority;
    ckit_team form;
    bool once, offline, escalate;
} mission_goal;

typedef struct mission_role {
    const char *name; /* NULL for the agent's own */
    const ckit_config *facts;
    mission_goal *goals;
    mission_plug *plugs;
    struct mission_role *planner; /* its `planner`, where that is a role beside this one */
    uint32_t goal_count, slots;
} mission_role;

typedef struct mission_team {
    const char *task;
    const ckit_config *node;
    ckit_team size;
} mission_team;

/* One entry under `agents`, which all the agents of a range share. */
typedef struct mission_definition {
    const ckit_config *key, *node;
    mission_role own, *roles;
    mission_team *teams;
    uint32_t role_count, team_count;
    uint32_t first_agent, agent_count;
} mission_definition;

typedef struct mission_agent {
    const char *name, *host;
    const mission_definition *definition;
    ckit_agent *handle; /* only while the mission, or a host of it, starts; NULL if it is gone */
    ckit_role *role;    /* its own, while that exists */
    uint32_t first_membership, superior_count; /* its part of the mission's memberships */
    uint32_t member_count;                     /* with those that the script has join it */
    bool scripted;                             /* the script needs its own role */
} mission_agent;

typedef struct mission_membership {
    uint32_t member, group;
    const ckit_config *node;
    bool later; /* it comes of a `join` in the script */
} mission_membership;

struct ckit_mission {
    ckit_mission_options options;
    ckit_variation variation;
    const char *path, *folder;
    mission_arena arena;
    ckit *kit;
    enum { MISSION_LOADING, MISSION_LOADED, MISSION_STARTED } stage;

    struct array diagnostics; /* held back while loading, to be sorted */
    size_t reported[2];       /* by severity */
    size_t names_compared;    /* in search of suggestions */
    bool out_of_memory;

    ckit_config root;
    ckit_time until, patience, lease, gone_after;
    const ckit_config *fallible; /* the first key that only a simulated lease can give effect to */
    mission_plug *plugs, *last_plug;
    const char **role_keys, **agent_keys; /* with those of the adapters; NULL-terminated */
    struct array merges;                  /* see facts.c */
    struct array script;                  /* see script.c */
    struct array faults;                  /* see faults.c */
    struct array hosts;                   /* see hosts.c */
    struct mission_network *network;

    mission_definition *definitions;
    size_t definition_count;
    struct array agents;      /* mission_agent, in the order of the file */
    struct array names;       /* see roster.c */
    struct array memberships; /* mission_membership, by member and then by group */
    uint32_t *top_down;       /* every agent, each after its superiors */
    uint64_t references;

    /* What supply.c gathers while loading. */
    const mission_definition *checked_definition;
    const char *checked_role; /* NULL for the agent's own */
    const ckit_adapter *checked_adapter;
    struct array offers, demands;
    bool has_planner;

    void *routes; /* see role.c */
    bool routing;
};

static inline mission_agent *mission_agent_at(const ckit_mission *mission, size_t index)
{
    return (mission_agent *)mission->agents.items + index;
}

static inline const mission_membership *mission_superior(const ckit_mission *mission,
                                                         const mission_agent *agent, size_t index)
{
    return (mission_membership *)mission->memberships.items + agent->first_membership + index;
}

/* mission.c */
/* Like array_add() and strndup(), but they report a failure. */
void *mission_add(ckit_mission *mission, struct array *array, size_t item_size);
char *mission_copy_text(ckit_mission *mission, const char *text, size_t length);
/* Frees the scratch kit's temporary terms. */
void mission_drop_terms(ckit_mission *mission);

/* diagnostics.c */
void mission_error_at(ckit_mission *mission, size_t line, size_t column, const char *format, ...)
    CKIT_PRINTF(4, 5);
void mission_deliver_diagnostics(ckit_mission *mission);
/* Passes `status` on. If it is a failure, reports the kit's last error at `node`. */
ckit_status mission_blame(ckit_mission *mission, const ckit_config *node, ckit_status status);

/* suggest.c */
/* May return NULL, for a gap in the list. */
typedef const char *(*mission_name_fn)(const void *names, size_t index);
/* The name most like `name`, or NULL if none is close. */
const char *mission_nearest(ckit_mission *mission, const char *name, mission_name_fn name_at,
                            const void *names, size_t count);

/* source.c */
/* The file's bytes, to be freed, with a terminator after them. NULL after an error. */
char *mission_read_source(ckit_mission *mission, size_t *length);

/* tree.c */
/* Sets the mission's root. False if the file is too broken for checking to go on. */
bool mission_build_tree(ckit_mission *mission, const char *text, size_t length);

/* mapping.c */
/* Makes a map of its keys and values as written: applies `<<`, and reports repeated keys. */
bool mission_make_map(ckit_mission *mission, ckit_config *map, const ckit_config *items,
                      size_t count);

/* scalar.c */
ckit_config_kind mission_scalar_kind(const char *text);
/* Each takes text of a kind that mission_scalar_kind() has confirmed. */
bool mission_scalar_int(const char *text, int64_t *value);
double mission_scalar_number(const char *text);
/* How many values a scalar of that length counts as, since each copy of a long one is read anew. */
size_t mission_scalar_weight(size_t length);

/* config.c */
/* Reports that `node` is not `wanted`, and returns false. */
bool mission_expected(ckit_mission *mission, const ckit_config *node, const char *wanted);
/* A duration that is more than nothing. */
bool mission_read_period(ckit_mission *mission, const ckit_config *node, ckit_time *value);
bool mission_is_listed(const char *const *names, const char *name);

/* plug.c */
/* `keys`, and then those of the adapters of that level. NULL if memory ran out. */
const char **mission_list_keys(ckit_mission *mission, const char *const *keys,
                               ckit_key_level level);
/* Has the adapters of that level check their keys in `map`, and lists those in `plugs`. */
void mission_check_plugs(ckit_mission *mission, const ckit_config *map, ckit_key_level level,
                         mission_plug **plugs);
/* Has the adapter for its kind check a `planner`. NULL after an error. */
mission_plug *mission_check_planner(ckit_mission *mission, const ckit_config *map);
ckit_status mission_create_plug(ckit_mission *mission, const mission_plug *plug, ckit_part *part);
void mission_destroy_plugs(ckit_mission *mission);

/* variables.c */
/* The bindings `[?self, NAME]`. */
const ckit_term *mission_self(ckit *kit, const char *name);
/* The first variable of `term` that is neither `?self` nor in `binder`, which may be NULL. */
const ckit_term *mission_unbound(const ckit_term *term, const ckit_term *binder);
/* Checks a condition in which `?self` and the variables of `binder` are already bound. Returns the
 * list of those that it binds, or NULL after an error. */
const ckit_term *mission_check_condition(ckit_mission *mission, const ckit_config *node,
                                         const ckit_term *binder);
/* A name, or a name with arguments: the shape of a task and of a fact's key. */
const ckit_term *mission_read_named(ckit_mission *mission, const ckit_config *node,
                                    const char *what);
/* The same with no arguments. The name lasts as long as the mission. */
const char *mission_read_bare_name(ckit_mission *mission, const ckit_config *node,
                                   const char *what);
/* The term at a node that has been checked, with `bindings` applied. NULL for no node. */
const ckit_term *mission_bound_term(ckit_mission *mission, const ckit_config *node,
                                    const ckit_term *bindings);

/* facts.c */
void mission_check_merges(ckit_mission *mission, const ckit_config *node);
ckit_status mission_set_merges(ckit_mission *mission);
/* Either node may be NULL, and so may `binder` and `bindings`. */
void mission_check_changes(ckit_mission *mission, const ckit_config *forget,
                           const ckit_config *tell, const ckit_config *add,
                           const ckit_term *binder);
ckit_status mission_update(ckit_mission *mission, ckit_role *role, const ckit_config *forget,
                           const ckit_config *tell, const ckit_config *add,
                           const ckit_term *bindings);

/* roster.c */
/* Makes the definitions and the agents, with their names. False if checking cannot go on. */
bool mission_read_roster(ckit_mission *mission, const ckit_config *node);
mission_agent *mission_find_agent(const ckit_mission *mission, const char *name);
/* The one agent that `node` names. NULL after an error. */
mission_agent *mission_read_agent(ckit_mission *mission, const ckit_config *node);
/* Adds to `indices`, as uint32_t, the agent or the range of agents that `node` names. */
void mission_read_agents(ckit_mission *mission, const ckit_config *node, struct array *indices);
/* Counts agents that are named, and is false once they are too many. */
bool mission_count_references(ckit_mission *mission, const ckit_config *node, uint64_t count);

/* hierarchy.c */
void mission_add_membership(ckit_mission *mission, mission_membership membership);
/* Reads every `members`, adds the joins given so far, finds cycles and passes hosts down. */
void mission_check_hierarchy(ckit_mission *mission);
/* Whether it is a member from the start, or joins in the script. */
bool mission_is_member(const ckit_mission *mission, const mission_agent *member, size_t group);
/* Here and below, `host` is NULL at the start, and else the one host that is starting again. */
ckit_status mission_start_hierarchy(ckit_mission *mission, const char *host);

/* agent.c */
bool mission_read_team_size(ckit_mission *mission, const ckit_config *node, ckit_team *size);
void mission_check_definitions(ckit_mission *mission);
ckit_status mission_start_agents(ckit_mission *mission, const char *host);

/* role.c */
ckit_status mission_start_role(ckit_mission *mission, mission_agent *agent,
                               const mission_role *role);
void mission_free_routes(ckit_mission *mission);

/* goal.c */
#define MISSION_GOAL_OPTIONS                                                                   \
    "when", "until", "priority", "prefer", "actuator", "once", "offline", "escalate", "retry", \
        "timeout", "form"
/* Reads a goal's keys from a map, for the agent with that index. */
void mission_check_goal(ckit_mission *mission, const ckit_config *map, uint32_t owner,
                        mission_goal *goal);
ckit_status mission_start_goal(ckit_mission *mission, ckit_role *role, const mission_goal *goal);

/* supply.c */
typedef enum mission_demand_kind {
    DEMAND_BELOW,    /* a task that the agent or somebody below it must offer */
    DEMAND_ANYWHERE, /* a task that can be passed up */
    DEMAND_PATTERN,  /* any task that matches, as a bare name does, wherever it is offered */
} mission_demand_kind;
/* Notes that the agent with that index names a task. */
void mission_demand(ckit_mission *mission, const ckit_config *node, const ckit_term *task,
                    uint32_t owner, mission_demand_kind kind);
/* The same for a task that only one of the agent's roles or members may do... */
void mission_demand_of(ckit_mission *mission, const ckit_config *node, const ckit_term *task,
                       uint32_t owner, const char *actuator);
/* ...and for the name of one that so many of its members must offer. */
void mission_demand_team(ckit_mission *mission, const ckit_config *node, const ckit_term *name,
                         uint32_t group, uint32_t needed);
void mission_check_supply(ckit_mission *mission);

/* script.c */
/* Reads who does what, and adds the joins to the memberships. */
void mission_read_script(ckit_mission *mission, const ckit_config *node);
/* Checks the rest, once the hierarchy is known. */
void mission_check_script(ckit_mission *mission);
ckit_status mission_start_script(ckit_mission *mission);

/* hosts.c */
/* An agent with no `host` has one of its own. */
static inline const char *mission_host_of(const mission_agent *agent)
{
    return agent->host ? agent->host : agent->name;
}
/* Whether the agent is on `host` or, if that is NULL, runs in this process at all. */
bool mission_is_on(const ckit_mission *mission, const mission_agent *agent, const char *host);
/* The host that `node` names or, if `by_agent`, that of the agent which it names. NULL after an
 * error. */
const char *mission_read_host(ckit_mission *mission, const ckit_config *node, bool by_agent);
/* The same for a list of two different hosts. */
bool mission_read_ends(ckit_mission *mission, const ckit_config *node, bool by_agent,
                       const char *ends[2]);
void mission_check_own_host(ckit_mission *mission);

/* faults.c */
#define MISSION_FAULTS "crash", "restart", "pause", "resume", "cut", "heal"
/* Notes a script entry that has one of those keys. */
void mission_add_fault(ckit_mission *mission, const ckit_config *node);
void mission_check_faults(ckit_mission *mission);
/* Schedules the fault that was added with that index. */
ckit_status mission_start_fault(ckit_mission *mission, size_t index);

/* network.c */
void mission_check_network(ckit_mission *mission, const ckit_config *node);
ckit_status mission_start_network(ckit_mission *mission);

#endif
