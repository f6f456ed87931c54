/* The Knowledge interface: a role's own facts, and the merged beliefs of everyone below it. */
#ifndef CKIT_KNOWLEDGE_H
#define CKIT_KNOWLEDGE_H

#include <ckit/answer.h>

/* Sets how facts named `name` merge, in every agent of the kit; without this, by
 * CKIT_MERGE_LATEST. Fails once such a fact has been told, asked or watched, unless nothing would
 * change. `fn` and `context` are for CKIT_MERGE_CUSTOM, and otherwise NULL. */
CKIT_API ckit_status ckit_set_merge(ckit *kit, const char *name, ckit_merge merge, ckit_merge_fn fn,
                                    void *context);

typedef struct ckit_change {
    const ckit_term *key;   /* a ground string or compound; to forget, also a pattern */
    const ckit_term *value; /* ground, and of a kind that the fact's merge takes; NULL forgets */
    ckit_time ttl;          /* forget it after this long unless told again; default never */
    uint64_t reserved[2];
} ckit_change;

/* Applies the changes in order, as one step: no watcher anywhere sees a part of it. If one change
 * is wrong, none is made. Forgetting what the role does not hold is no error. The names `desires`
 * and `intends`, with two arguments, are the kit's own. */
CKIT_API ckit_status ckit_update(ckit_role *role, size_t count, const ckit_change *changes);

/* A step of one change. Here `value` is required: use ckit_bool() for a plain fact. */
CKIT_API ckit_status ckit_tell(ckit_role *role, const ckit_term *key, const ckit_term *value);
CKIT_API ckit_status ckit_forget(ckit_role *role, const ckit_term *pattern);

/* The value that the role itself holds for a ground key, as a temporary term. NULL, with no error,
 * if it holds none. */
CKIT_API const ckit_term *ckit_recall(ckit_role *role, const ckit_term *key);

/* The answer lasts until the callback returns. */
typedef void (*ckit_answer_fn)(ckit_role *role, const ckit_answer *answer, void *context);

typedef struct ckit_ask_options {
    const char *via;   /* see the beliefs of this superior, or of an instruction's origin */
    ckit_time timeout; /* then answer with what has come; default: the kit's patience */
    ckit_time max_age; /* an earlier answer no older than this will do; default: none will */
    bool fresh;        /* ask the sources, whatever hooks and earlier answers say */
    bool sources;      /* say who holds each fact; implies `fresh` */
    uint64_t reserved[4];
} ckit_ask_options;

/* Asks how the condition holds over the merged facts of the role's agent and all below it. Asking
 * the same again and again is cheap: the kit then installs a hook and answers locally. `fn` may be
 * NULL if only observers want the answer. */
CKIT_API ckit_id ckit_ask(ckit_role *role, const ckit_term *condition,
                          const ckit_ask_options *options, ckit_answer_fn fn, void *context);

typedef struct ckit_watch_options {
    const char *via; /* as for an ask */
    uint64_t reserved[4];
} ckit_watch_options;

/* Calls `fn` with the present solutions, even if there are none, and then with each change, until
 * ckit_cancel(). A new value is one solution removed and one added, except under a comparison with
 * a constant: there only crossing it is a change, and a value may be as old as the last crossing.
 * A solution that becomes unknown, because somebody is silent, stays. */
CKIT_API ckit_id ckit_watch(ckit_role *role, const ckit_term *condition,
                            const ckit_watch_options *options, ckit_answer_fn fn, void *context);

/* Fails, as ckit_ask() and ckit_watch() would, if `condition` is not one. Otherwise returns the
 * list of the variables that each of its solutions binds. */
CKIT_API const ckit_term *ckit_condition_variables(ckit *kit, const ckit_term *condition);

#endif
