/* What the mission says of a CLIPS planner: its rule files, and how they map to the kit.
 *
 * It does not change once it is checked. The agents of a range share it, and their threads may
 * outlast the mission, so it is counted and holds its own copy of every text. */
#ifndef CLIPS_RULEBOOK_H
#define CLIPS_RULEBOOK_H

#include "scan.h"

#include <ckit/clips.h>
#include <stdatomic.h>

typedef enum mapping_kind { MAP_BELIEF, MAP_TASK, MAP_MESSAGE, MAP_ACTION } mapping_kind;

typedef enum verb {
    VERB_DO,
    VERB_DESIRE,
    VERB_CANCEL,
    VERB_ACTUATORS,
    VERB_SENSE,
    VERB_ASK,
    VERB_TELL,
    VERB_FORGET,
    VERB_SEND,
    VERB_SLEEP,
    VERB_PROGRESS,
    VERB_FINISH,
    VERB_JOIN,
    VERB_LEAVE,
    VERBS
} verb;

/* One entry of `facts`, `tasks`, `messages` or `actions`. Its terms are kept as text. */
typedef struct mapping {
    struct mapping *next;
    mapping_kind kind;
    const ckit_config *node; /* only for reports, which are made on the kit's thread */
    const char *term;        /* a condition, a pattern, or the object of the verb */
    const char *clips;       /* the pattern of a fact or a call */
    const char *variables;   /* the list of those in `clips`, in order, such as "[?a, ?b]" */
    char function[32];       /* the name of what is generated for it */

    bool skips_false;         /* a belief that is one pattern, whose watch lists false facts too */
    ckit_offer_options offer; /* a task */

    /* An action */
    const char *called;     /* the function that rules call; NULL if they assert a fact */
    const char *parameters; /* the list that its arguments must match, such as "[water, ?bed]" */
    char arity[3];          /* the least and the most for the function, as CLIPS spells them */
    verb verb;
    const char *priority, *actuator, *to; /* or NULL */
    ckit_act_options act;
    bool waits;
} mapping;

/* A command in a file, such as (set-strategy breadth), becomes a function named by its number. */
#define COMMAND_NAME "ckit-command-%u"

typedef struct source {
    struct source *next;
    const char *path;
    char *text;
} source;

typedef struct rulebook {
    atomic_size_t holders;
    struct scrap *scraps;
    ckit_mission *mission; /* as for a mapping's node */
    const ckit_config *node;
    source *sources;
    mapping *mappings;
    unsigned command_count;
    bool has_run; /* a (run) has been read, and later commands are left out */
    int64_t step_limit;
    ckit_time think_limit;
} rulebook;

/* ---- rulebook.c. Those that allocate report a lack of memory, and return NULL. ---- */

rulebook *rulebook_create(ckit_mission *mission);
void rulebook_release(void *released);
void *rulebook_allocate(rulebook *book, size_t size);
char *rulebook_format(rulebook *book, const char *format, ...) CKIT_PRINTF(2, 3);

/* ---- mapping.c ---- */

/* Reads the mapping block of `planner`. False if it has reported a mistake. */
bool mapping_read_all(rulebook *book, const ckit_config *planner);

/* ---- source.c ---- */

/* Reads the files that `node` names, once the mappings are known. False after a mistake. */
bool source_read_all(rulebook *book, const ckit_config *node);
/* Sets the file and line of the rule with this name, or the first file if there is none. */
void source_locate(const rulebook *book, const char *rule, ckit_diagnostic *place);

#endif
