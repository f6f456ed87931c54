/* Loads a program, and checks what it calls. */
#include "actions/action.h"
#include "mind/arithmetic.h"
#include "syntax/parser.h"
#include "syntax/program.h"
#include "syntax/survey.h"

#include <stdlib.h>
#include <string.h>

struct loading {
    struct loader loader;
    const char *path;
    const struct clause *clause; /* that is being checked */
};

static void check_function(struct loader *loader, const term *call)
{
    const char *name = call->name->text;
    if (call->kind != TERM_FUNCTION)
        loader_report(loader, CKIT_WARNING, call->place,
                      "the function `%s` is a Java class, which is not supported; it will fail",
                      name);
    else if (!function_exists(call) && !rule_for_function(loader->program->functions, call))
        loader_report(loader, CKIT_ERROR, call->place, "there is no function `%s` of %u argument%s",
                      name, call->arity, call->arity == 1 ? "" : "s");
}

static void check_call(struct loader *loader, const term *call, bool is_step)
{
    const struct action *action = call->name->action;
    const char *name = call->name->text;
    char arguments[ARGUMENTS_TEXT];
    if (!action && (name[0] == '.' || strncmp(name, "ckit.", strlen("ckit.")) == 0))
        loader_report(loader, CKIT_ERROR, call->place, "there is no internal action `%s`", name);
    else if (!action)
        loader_report(loader, CKIT_WARNING, call->place,
                      "`%s` is a Java class, which is not supported; the call will fail", name);
    else if (!action->run)
        loader_report(loader, CKIT_WARNING, call->place,
                      "the internal action `%s` is not supported; the call will fail", name);
    else if (call->arity < action->least || call->arity > action->most)
        loader_report(loader, CKIT_ERROR, call->place, "`%s` takes %s, and not %u", name,
                      action_arguments(action, arguments), call->arity);
    else if (action->step_only && !is_step)
        loader_report(loader, CKIT_ERROR, call->place,
                      "`%s` cannot be part of a condition; make it a step of a plan", name);
}

static void check_use(void *loader, enum use use, const term *used)
{
    if (use == USE_FUNCTION)
        check_function(loader, used);
    else if (use == USE_STEP || use == USE_CONDITION)
        check_call(loader, used, use == USE_STEP);
}

static void check_clause(void *context)
{
    struct loading *loading = context;
    survey_clause(&(struct survey){&loading->loader.program->heap, check_use, &loading->loader},
                  loading->clause->stencil.term);
}

static void load(void *context)
{
    struct loading *loading = context;
    struct heap *heap = &loading->loader.program->heap;
    heap->effort_left = INT64_MAX;
    heap_found(heap, action_find);
    loader_read(&loading->loader, loading->path);
    for (const struct clause *each = loading->loader.program->clauses; each; each = each->next) {
        loading->clause = each;
        if (heap_try(heap, check_clause, loading))
            continue;
        if (!heap->fault.code)
            heap_exhausted(heap);
        loader_report(&loading->loader, CKIT_ERROR, each->stencil.term->place, "%s",
                      heap->fault.message);
    }
    heap_freeze(heap);
}

ckit_agentspeak_program *ckit_agentspeak_load(const char *path,
                                              const ckit_agentspeak_load_options *options,
                                              ckit_status *status)
{
    static const ckit_agentspeak_load_options defaults;
    ckit_agentspeak_program *program = calloc(1, sizeof *program);
    ckit_status outcome = CKIT_NO_MEMORY;
    if (program) {
        struct loading loading = {{.program = program,
                                   .options = options ? options : &defaults,
                                   .last_link = &program->clauses},
                                  .path = path};
        if (heap_try(&program->heap, load, &loading))
            outcome = loading.loader.errors ? CKIT_INVALID : CKIT_OK;
    }
    if (status)
        *status = outcome;
    if (outcome == CKIT_OK)
        return program;
    ckit_agentspeak_free(program);
    return NULL;
}

void ckit_agentspeak_free(ckit_agentspeak_program *program)
{
    if (program)
        heap_destroy(&program->heap);
    free(program);
}
