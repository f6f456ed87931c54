/* The mission file: load and check it, then start it in a kit. The loader knows no adapter. Each is
 * given to it as a descriptor, which owns one key of the file.
 *
 *     ckit_mission *mission = ckit_mission_load(path, &options, NULL);
 *     ckit *kit = ckit_sim_create(&(ckit_sim_options){.kit = ckit_mission_kit_options(mission)});
 *     ckit_mission_start(mission, kit);
 *     ckit_run(kit, ckit_mission_until(mission));
 *     ckit_destroy(kit);
 *     ckit_mission_free(mission);
 */
#ifndef CKIT_MISSION_H
#define CKIT_MISSION_H

#include <ckit/ckit.h>

#define CKIT_MAX_MISSION_BYTES (64 << 20)
#define CKIT_MAX_MISSION_DEPTH 64        /* lists and maps inside one another */
#define CKIT_MAX_MISSION_VALUES 4000000  /* keys and values, counting each alias as a copy */
#define CKIT_MAX_MISSION_COPIES 40000000 /* the same under `agents`, with ranges written out */
#define CKIT_MAX_MISSION_AGENTS 1000000
#define CKIT_MAX_MISSION_REFERENCES 2000000 /* agents named in `members` and in the script */
#define CKIT_MAX_MISSION_DIAGNOSTICS \
    1000 /* after these, one more says that the rest are left out */

#define CKIT_PRINTF(text, first) __attribute__((format(printf, text, first)))

typedef struct ckit_mission ckit_mission;
typedef struct ckit_adapter ckit_adapter;

/* ---- Running a mission ---- */

typedef enum ckit_severity { CKIT_WARNING, CKIT_ERROR } ckit_severity;

/* Its text has control characters escaped, and lasts until the callback returns. */
typedef struct ckit_diagnostic {
    ckit_severity severity;
    const char *file;
    uint32_t line, column; /* counted from 1; 0 where there is none */
    const char *message;
    uint64_t reserved[2];
} ckit_diagnostic;

typedef void (*ckit_diagnostic_fn)(const ckit_diagnostic *diagnostic, void *context);

typedef struct ckit_mission_options {
    const ckit_adapter *const *adapters; /* the descriptors must outlive the mission */
    size_t adapter_count;
    /* Gets all that loading finds, in order of position; later, what goes wrong in starting or in
     * the script, as it happens. */
    ckit_diagnostic_fn report;
    void *context;
    uint64_t seed; /* for adapters that draw random numbers */
    bool strict;   /* a task that nobody offers, or ever could, is an error and not a warning */
    /* The host that this process is. The mission must then start in a loop with the same `host`,
     * and runs only that host's agents and script entries. */
    const char *host;
    uint64_t reserved[8];
} ckit_mission_options;

/* Reads a mission and reports every mistake that can be found without running it. Returns NULL if
 * any was an error, and then stores in `status`, which may be NULL, CKIT_NO_MEMORY or, for bad or
 * unreadable input, CKIT_INVALID. */
CKIT_API ckit_mission *ckit_mission_load(const char *path, const ckit_mission_options *options,
                                         ckit_status *status);

/* What the file asks of the kit that runs it. */
CKIT_API ckit_options ckit_mission_kit_options(const ckit_mission *mission);
/* The file's `until`, or CKIT_FOREVER. */
CKIT_API ckit_time ckit_mission_until(const ckit_mission *mission);
/* How many agents the file defines. */
CKIT_API size_t ckit_mission_agent_count(const ckit_mission *mission);

/* An agent's name, by its place in the file, and the host that it has or inherits. NULL if there is
 * none. The text lasts as long as the mission. */
CKIT_API const char *ckit_mission_agent_name(const ckit_mission *mission, size_t index);
CKIT_API const char *ckit_mission_agent_host(const ckit_mission *mission, size_t index);

typedef struct ckit_membership {
    size_t group, member; /* their places in the file */
    bool later;           /* it comes of a `join` in the script */
    uint64_t reserved[2];
} ckit_membership;

/* Stores one link of the file's hierarchy, counting from 0. False past the last. */
CKIT_API bool ckit_mission_membership(const ckit_mission *mission, size_t index,
                                      ckit_membership *membership);

/* Creates the mission's agents in `kit` and schedules its script; add observers first. A mission
 * starts once. A failure has been reported, and leaves the kit fit only to be destroyed. */
CKIT_API ckit_status ckit_mission_start(ckit_mission *mission, ckit *kit);

/* What the adapters have to say about the run so far, as a record, while the kit still exists.
 * A record is a list of fields, each a compound with one argument: a number, a boolean, a string,
 * a list or another record. There is one field for each top-level key that has a summary:
 *     [world([vertices(40), captured([t1]), idleness([inner([mean(12.5), worst(40)])])])]
 * The term is temporary. NULL if memory ran out. */
CKIT_API const ckit_term *ckit_mission_summary(ckit_mission *mission);

/* Frees the mission. If it was started, destroy its kit first. Accepts NULL. */
CKIT_API void ckit_mission_free(ckit_mission *mission);

/* Reads `250ms`, `5s`, `2m`, `1h` or plain seconds. False, and nothing stored, for other text. */
CKIT_API bool ckit_parse_duration(const char *text, ckit_time *duration);

/* ---- Reading the file, for adapters ---- */

/* A value in the file, with its position. It lasts as long as the mission. */
typedef struct ckit_config ckit_config;

typedef enum ckit_config_kind {
    CKIT_CONFIG_NULL, /* nothing was written, or `null` or `~` */
    CKIT_CONFIG_BOOL,
    CKIT_CONFIG_INT,
    CKIT_CONFIG_FLOAT,
    CKIT_CONFIG_STRING,
    CKIT_CONFIG_LIST,
    CKIT_CONFIG_MAP,
} ckit_config_kind;

/* These look without reporting, and take NULL, a key that is absent, as CKIT_CONFIG_NULL. */
CKIT_API ckit_config_kind ckit_config_kind_of(const ckit_config *node);
/* A scalar's text as it was written, whatever its kind. NULL for a list, a map or NULL. */
CKIT_API const char *ckit_config_text(const ckit_config *node);
/* The number of a list's items or a map's entries. 0 for other kinds. */
CKIT_API size_t ckit_config_count(const ckit_config *node);
/* A list's item or a map's value, in the order of the file. NULL past the end. */
CKIT_API const ckit_config *ckit_config_item(const ckit_config *node, size_t index);
/* A map's key, which is a scalar. NULL past the end. */
CKIT_API const ckit_config *ckit_config_key(const ckit_config *map, size_t index);
/* The value of a key, or NULL. It searches from the start, so walk a large map by index. */
CKIT_API const ckit_config *ckit_config_get(const ckit_config *map, const char *key);

/* Each reader below reports an error at `node` if it is not what is wanted, and returns false or
 * NULL. Given NULL it does the same but reports nothing. Either way `value` keeps its default. */
CKIT_API bool ckit_config_bool(ckit_mission *mission, const ckit_config *node, bool *value);
/* An integer from `min` to `max`. */
CKIT_API bool ckit_config_int(ckit_mission *mission, const ckit_config *node, int64_t min,
                              int64_t max, int64_t *value);
/* A finite integer or float, at least `min`. */
CKIT_API bool ckit_config_number(ckit_mission *mission, const ckit_config *node, double min,
                                 double *value);
CKIT_API bool ckit_config_duration(ckit_mission *mission, const ckit_config *node,
                                   ckit_time *value);
/* The text of a scalar that is not empty. */
CKIT_API const char *ckit_config_name(ckit_mission *mission, const ckit_config *node);
/* The name of one of the mission's agents. Not for a key at the top of the file. */
CKIT_API const char *ckit_config_agent(ckit_mission *mission, const ckit_config *node);
/* A path, made relative to the mission file's folder. It lasts as long as the mission. */
CKIT_API const char *ckit_config_path(ckit_mission *mission, const ckit_config *node);
/* A term, a pattern or a condition, made in ckit_mission_kit(). It is temporary. */
CKIT_API const ckit_term *ckit_config_term(ckit_mission *mission, const ckit_config *node);
/* Whether the node is a list. Nothing at all counts as an empty one. */
CKIT_API bool ckit_config_list(ckit_mission *mission, const ckit_config *node);
/* Whether the node is a map. Nothing at all counts as an empty one. Unless `keys` is NULL, it also
 * reports each key that is not in that NULL-terminated list, and suggests the nearest. */
CKIT_API bool ckit_config_map(ckit_mission *mission, const ckit_config *node,
                              const char *const *keys);
/* ckit_config_get(), but it reports a key that is absent. */
CKIT_API const ckit_config *ckit_config_require(ckit_mission *mission, const ckit_config *map,
                                                const char *key);
/* Checks the keys `tell`, `add` and `forget` of a map, for ckit_part_update(). They may use `?self`
 * and the variables of `pattern`, which may be NULL. */
CKIT_API void ckit_config_changes(ckit_mission *mission, const ckit_config *map,
                                  const ckit_term *pattern);

/* Each reports at `node`, or on the whole file if that is NULL. Say what is wrong, and what would
 * be right. An error makes the load, or the start, fail. */
CKIT_API void ckit_mission_error(ckit_mission *mission, const ckit_config *node, const char *format,
                                 ...) CKIT_PRINTF(3, 4);
CKIT_API void ckit_mission_warning(ckit_mission *mission, const ckit_config *node,
                                   const char *format, ...) CKIT_PRINTF(3, 4);
/* Reports the error `unknown WHAT "NAME"`, and suggests the nearest of the `known` names. */
CKIT_API void ckit_mission_unknown(ckit_mission *mission, const ckit_config *node, const char *what,
                                   const char *name, const char *const *known, size_t count);
/* Reports a fault in another file, such as a map. */
CKIT_API void ckit_mission_report(ckit_mission *mission, const ckit_diagnostic *diagnostic);
/* Reports that memory ran out. */
CKIT_API void ckit_mission_no_memory(ckit_mission *mission);

/* Zeroed memory that lasts as long as the mission. NULL, already reported, if there is none. */
CKIT_API void *ckit_mission_allocate(ckit_mission *mission, size_t count, size_t size);
/* The kit that the mission was started in. While it loads, a scratch kit that is only for making
 * terms, none of which outlasts the call of the adapter. */
CKIT_API ckit *ckit_mission_kit(const ckit_mission *mission);
/* The folder of the mission file, with a final slash. */
CKIT_API const char *ckit_mission_folder(const ckit_mission *mission);
/* The host that the mission was loaded for, or NULL. */
CKIT_API const char *ckit_mission_host(const ckit_mission *mission);
/* The seed that the mission was loaded with. */
CKIT_API uint64_t ckit_mission_seed(const ckit_mission *mission);

/* ---- Writing an adapter ---- */

/* An adapter's share of one role. An agent's `actions` and `vehicle` are two parts of one role. */
typedef struct ckit_part ckit_part;

typedef enum ckit_key_level {
    CKIT_KEY_OF_ROLE,    /* on an agent, or on one of its `roles` */
    CKIT_KEY_OF_MISSION, /* at the top; checked and created before any agent */
    CKIT_KEY_OF_PLANNER, /* in a role's `planner`, a map that `check` is given whole */
} ckit_key_level;

/* Only `check` is required. */
struct ckit_adapter {
    size_t size; /* sizeof(ckit_adapter) */
    const char *key;
    ckit_key_level level;

    /* Reads the key's value, reports its mistakes, and returns settings for the functions below,
     * or NULL after an error. It runs once for a range such as R1..R8, whose agents then share the
     * settings. */
    void *(*check)(ckit_mission *mission, const ckit_config *value);

    /* Reports at `node` what is wrong with the arguments of a task that a goal or the script names
     * and that `check` declared. An argument may be a variable. */
    void (*check_task)(ckit_mission *mission, const ckit_term *task, const ckit_config *node);

    /* Sets the key to work in ckit_mission_kit(): once for each role that has it, or once, with no
     * part, for a key of the mission. On failure the loader reports the kit's last error, unless
     * the adapter has reported one of its own. */
    ckit_status (*create)(ckit_mission *mission, void *settings, ckit_part *part);

    /* For a key of the mission: its record in ckit_mission_summary(). NULL if memory ran out. */
    const ckit_term *(*summary)(ckit_mission *mission, void *settings);

    /* Frees settings that are not NULL, the last made first, when the kit is already gone. */
    void (*destroy)(void *settings);

    /* For a key of the mission: reports the mistakes that show only when all agents have been read.
     */
    void (*check_agents)(ckit_mission *mission, void *settings);

    /* More methods for the mission's planners in other processes, as ckit_protocol_extend() takes
     * them. Their context is the mission. They are there whether or not the file has the key. */
    const struct ckit_method *methods;
};

/* In `check`: the role will offer the tasks that match `pattern`, as in ckit_offer(). */
CKIT_API void ckit_mission_declare(ckit_mission *mission, const ckit_term *pattern);
/* In `check`: the role could offer anything, as a planner can. */
CKIT_API void ckit_mission_declare_anything(ckit_mission *mission);
/* In `check`, for a planner's key `offers`: declares each pattern of that list or, given NULL,
 * anything. */
CKIT_API void ckit_mission_declare_list(ckit_mission *mission, const ckit_config *list);

/* In `check`: the role may want tasks that match `pattern` done. If nobody else in the mission
 * could offer one, a `strict` load warns at `node`. */
CKIT_API void ckit_mission_declare_use(ckit_mission *mission, const ckit_config *node,
                                       const ckit_term *pattern);

/* The value of a top-level key, or NULL if the file has none. */
CKIT_API const ckit_config *ckit_mission_config(const ckit_mission *mission, const char *key);
/* What `check` returned for a top-level key: the state that its agents' keys share. NULL if the key
 * is absent or had an error. */
CKIT_API void *ckit_mission_settings(const ckit_mission *mission, const char *key);

/* In `create`: has the kit's calls on the role passed to `table`, with `context`. Each part gets
 * `start`, `message`, `undelivered` and `destroy`, and the other calls only for tasks that it
 * offered. Once plugged, `destroy` is called even if `create` goes on to fail. The table must
 * outlive the role. */
CKIT_API void ckit_part_plug(ckit_part *part, const ckit_role_table *table, void *context);
/* ckit_offer() for a part, now or later. Where two parts offer one task, the first gets it. */
CKIT_API ckit_status ckit_part_offer(ckit_part *part, const ckit_term *pattern,
                                     const ckit_offer_options *options);
/* The role, for every other call: ckit_tell(), ckit_finish() and so on. */
CKIT_API ckit_role *ckit_part_role(const ckit_part *part);
/* `term` with the agent's name for `?self`. The result is temporary. */
CKIT_API const ckit_term *ckit_part_bind(const ckit_part *part, const ckit_term *term);
/* Makes, as one step, the changes that ckit_config_changes() checked. `bindings` may be NULL. */
CKIT_API ckit_status ckit_part_update(const ckit_part *part, const ckit_config *map,
                                      const ckit_term *bindings);

#endif
