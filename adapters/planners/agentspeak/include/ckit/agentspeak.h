/* A planner that runs AgentSpeak, as Jason writes it. See docs/agentspeak.md.
 *
 *     ckit_agentspeak_program *program = ckit_agentspeak_load("leader.asl", NULL, NULL);
 *     ckit_agentspeak_create(group, program, NULL);
 *     ckit_run(kit, CKIT_FOREVER);
 *     ckit_destroy(kit);
 *     ckit_agentspeak_free(program);
 */
#ifndef CKIT_AGENTSPEAK_H
#define CKIT_AGENTSPEAK_H

#include <ckit/mission.h>

/* `planner: {agentspeak: FILE}` in a mission. */
CKIT_API const ckit_adapter *ckit_agentspeak_adapter(void);

/* ---- Programs ---- */

#define CKIT_MAX_AGENTSPEAK_BYTES (16 << 20) /* in all the files of a program */
#define CKIT_AGENTSPEAK_TEXT "(text)"        /* the file that diagnostics name for `text` */

/* It never changes, so any number of agents can share one, in any threads. */
typedef struct ckit_agentspeak_program ckit_agentspeak_program;

typedef struct ckit_agentspeak_load_options {
    const char *text;        /* more AgentSpeak, read after the file */
    const char *const *path; /* a NULL-terminated list of more folders for `include` */
    /* Gets each mistake, and a warning for each call of what is not supported. */
    ckit_diagnostic_fn report;
    void *context;
    uint64_t reserved[4];
} ckit_agentspeak_load_options;

/* Reads a file, unless `path` is NULL, and all that it includes. Returns NULL after an error, and
 * then stores CKIT_INVALID or CKIT_NO_MEMORY in `status`, which may be NULL. */
CKIT_API ckit_agentspeak_program *ckit_agentspeak_load(const char *path,
                                                       const ckit_agentspeak_load_options *options,
                                                       ckit_status *status);

/* Frees a program, after the kits whose agents run it. Accepts NULL. */
CKIT_API void ckit_agentspeak_free(ckit_agentspeak_program *program);

/* ---- The parts of the reasoning cycle that can be replaced ---- */

/* An event, an applicable plan, an intention or a message. It lasts until the callback returns. */
typedef struct ckit_agentspeak_item {
    /* For a message its performative, such as "tell". Otherwise the signs of the trigger, such as
     * "+!" or "-"; an intention is shown by the trigger that began it. */
    const char *kind;
    /* The literal, with `_` for a variable and `~` in the name if it is negated. */
    const ckit_term *content;
    const ckit_term *annotations; /* a list: those of a plan's label, or else of the content */
    const char *name;             /* a plan's label or a message's sender; else NULL */
    uint64_t reserved[2];
} ckit_agentspeak_item;

/* Returns the index of the item to take; one past the end means the first. There are at least two,
 * and the first is what the default takes. */
typedef size_t (*ckit_agentspeak_select_fn)(ckit *kit, const ckit_agentspeak_item *items,
                                            size_t count, void *context);

/* Any function may be NULL. Each may call only the functions of term.h, and ckit_now(). */
typedef struct ckit_agentspeak_selectors {
    size_t size;                         /* sizeof(ckit_agentspeak_selectors) */
    ckit_agentspeak_select_fn message;   /* default: the oldest */
    ckit_agentspeak_select_fn event;     /* default: the oldest */
    ckit_agentspeak_select_fn option;    /* default: the first in the program */
    ckit_agentspeak_select_fn intention; /* default: each in its turn */
    /* Whether to heed a message; default: yes. */
    bool (*accept)(ckit *kit, const ckit_agentspeak_item *message, void *context);
} ckit_agentspeak_selectors;

/* ---- Agents ---- */

/* What ends an intention before its plan does. */
typedef enum ckit_agentspeak_commitment {
    CKIT_AGENTSPEAK_BLIND,         /* nothing, as in Jason */
    CKIT_AGENTSPEAK_SINGLE_MINDED, /* believing its goal `g`, or `impossible(g)` */
    CKIT_AGENTSPEAK_OPEN_MINDED,   /* those, or losing the belief that began it; and a plan whose
                                  context   is lost gives way to another */
} ckit_agentspeak_commitment;

typedef struct ckit_agentspeak_options {
    const char *name; /* of the role; default "planner" */
    uint32_t slots;   /* how many instructions it holds at once; default 1 */
    ckit_agentspeak_commitment commitment;
    ckit_time reconsider; /* the least time between two reconsiderations; default: none */
    uint64_t seed;        /* for random numbers, together with the agent's name */

    /* NULL-terminated lists. Like `selectors`, they must outlive the role. */
    const char *const
        *offers; /* names or patterns of what others may ask for; default: all goals */
    const char *const *agents; /* whom `.broadcast` and `.all_names` mean; default: this agent */

    const ckit_agentspeak_selectors *selectors;
    void *context; /* passed to the selectors */

    /* An intention that passes one of these fails. */
    uint32_t max_depth;      /* goals, or rules, inside one another; default 100,000 */
    uint32_t max_intentions; /* that the program and messages begin; default 100,000 */
    uint32_t max_effort;     /* terms made or visited in one cycle; default 10,000,000 */
    uint64_t reserved[4];
} ckit_agentspeak_options;

/* Plugs a role that runs the program into the agent. What the program prints is a CKIT_EVENT_NOTE
 * named "print"; a failure that no plan handles is one named "warning". Returns NULL if there is no
 * memory, or if ckit_role_create() fails. */
CKIT_API ckit_role *ckit_agentspeak_create(ckit_agent *agent,
                                           const ckit_agentspeak_program *program,
                                           const ckit_agentspeak_options *options);

#endif
