/* One CLIPS environment with a rulebook loaded, kept from harming its host. */
#ifndef CLIPS_ENGINE_H
#define CLIPS_ENGINE_H

#include "rulebook.h"

#include <ckit/blocking.h>
#include <clips/clips.h>
#include <setjmp.h>

typedef struct engine engine;

typedef struct text_buffer {
    char text[1024];
    size_t length;
} text_buffer;

struct engine {
    /* The user sets these. */
    const rulebook *book;
    ckit_client *client; /* NULL while the rulebook is only checked */
    size_t stack_limit;  /* in bytes */
    void (*report)(engine *rules, const ckit_diagnostic *diagnostic, const ckit_config *node);
    void (*print)(engine *rules, const char *line); /* or NULL */
    /* Does the action that a rule has called. Without it, every action gives FALSE. */
    void (*act)(engine *rules, const mapping *action, DATA_OBJECT *result);

    void *env;
    jmp_buf escape;
    const source *loading;
    bool flawed;              /* an error has been reported */
    text_buffer output;       /* the line that rules are printing */
    text_buffer complaint;    /* what CLIPS has said of errors */
    const ckit_term *binding; /* the list of values for the fact that is being asserted */

    /* The guard's */
    struct original *originals;
    intBool (*evaluators[2])(void *, void *, DATA_OBJECT *);
    uintptr_t stack_base;
    int64_t steps; /* since the last call of the kit */
    bool stopped;
    ckit_severity severity;
    char reason[512], rule[256]; /* why and where it was stopped */
};

static inline engine *engine_of(void *env)
{
    return GetEnvironmentContext(env);
}

/* ---- engine.c ---- */

/* Loads the rulebook and, if that is sound, calls `use`, which may be NULL. Then reports why the
 * engine was stopped, if it was, and frees it. False if an error was reported. */
bool engine_run(engine *rules, void (*use)(engine *rules));
/* What CLIPS has said of errors since the last call, on one line. It lasts until it says more. */
const char *engine_take_complaint(engine *rules);
/* After a call into CLIPS: stops the engine if that ended in an error. False once it is stopped. */
bool engine_is_sound(engine *rules);

/* ---- guard.c ---- */

/* Puts a check before every call that rules can make. False if there is no memory. */
bool guard_install(engine *rules);
/* Makes whatever is running return, and nothing run again. The first reason stands. */
void guard_stop(engine *rules, const char *format, ...) CKIT_PRINTF(2, 3);
/* The name of the rule that is firing, or "". */
const char *guard_firing(const engine *rules);

/* ---- glue.c ---- */

/* Before the files are loaded: defines the functions that they may call. */
void glue_define_functions(engine *rules);
/* After: builds what asserts and notices the mapped facts, and reports the mappings' mistakes. */
void glue_build(engine *rules);
/* Runs the commands of the files, in order. False once the engine is stopped. */
bool glue_run_commands(engine *rules);
/* Asserts a mapping's fact, given the list of its variables' values. Returns the fact, with its
 * count raised, or NULL. If the rules have asserted the same, it is theirs that is returned. */
void *glue_assert(engine *rules, const mapping *entry, const ckit_term *values);
/* Retracts such a fact, unless the rules have, and lets go of it. Accepts NULL. */
void glue_retract(engine *rules, void *fact);

/* ---- value.c ---- */

void value_set_truth(void *env, bool truth, DATA_OBJECT *result);
/* One field, whatever the term. */
void value_from_term(engine *rules, const ckit_term *term, DATA_OBJECT *result);
/* A multifield of a list's items. */
void value_from_list(engine *rules, const ckit_term *list, DATA_OBJECT *result);
/* NULL if it is no term, as the address of a fact is not. */
const ckit_term *value_to_term(ckit *terms, const DATA_OBJECT *value);

#endif
