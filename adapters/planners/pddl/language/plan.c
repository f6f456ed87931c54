/* Makes plans, and reads plan files. */
#include "language/plan.h"

#include "language/syntax.h"

#include <stdlib.h>
#include <string.h>

typedef struct filling {
    ckit_pddl_plan *plan;
    void (*fill)(ckit_pddl_plan *plan, const void *context);
    const void *context;
} filling;

static void fill_plan(void *context)
{
    const filling *call = context;
    call->fill(call->plan, call->context);
}

ckit_pddl_plan *plan_create(void (*fill)(ckit_pddl_plan *plan, const void *context),
                            const void *context, ckit_pddl_error *error)
{
    filling call = {calloc(1, sizeof *call.plan), fill, context};
    if (!call.plan)
        error_no_memory(error);
    else if (pool_attempt(&call.plan->memory, error, fill_plan, &call))
        return call.plan;
    ckit_pddl_plan_free(call.plan);
    return NULL;
}

void plan_add(ckit_pddl_plan *plan, const ckit_pddl_step *step, position at)
{
    pool *memory = &plan->memory;
    const char **arguments = pool_allocate(memory, step->argument_count, sizeof *arguments);
    for (size_t i = 0; i < step->argument_count; i++)
        arguments[i] = pool_copy(memory, step->arguments[i]);
    ckit_pddl_step copy = {pool_copy(memory, step->action), arguments, step->argument_count};
    APPEND(memory, &plan->steps, (plan_step){copy, at});
}

void ckit_pddl_plan_free(ckit_pddl_plan *plan)
{
    if (plan)
        pool_free(&plan->memory);
    free(plan);
}

size_t ckit_pddl_plan_length(const ckit_pddl_plan *plan)
{
    return plan->steps.count;
}

const ckit_pddl_step *ckit_pddl_plan_step(const ckit_pddl_plan *plan, size_t index)
{
    return index < plan->steps.count ? &plan->steps.items[index].words : NULL;
}

/* ---- Reading ---- */

/* A step's number or time, such as `3:`, or its duration, such as `[1.0]`. */
static bool is_timing(const node *item)
{
    return item->word && item->word[strspn(item->word, "0123456789.:[]")] == '\0';
}

static void read_step(ckit_pddl_plan *plan, const node *list)
{
    pool *memory = &plan->memory;
    const char *arguments[MAX_ARITY];
    expect_list(memory, list, list, "a step in brackets, such as (stack a b)");
    const node *name = expect_name(memory, list->first, list, "the name of an action");
    ckit_pddl_step step = {name->word, arguments, 0};
    for (const node *word = name->next; word; word = word->next) {
        if (step.argument_count == MAX_ARITY)
            pool_fail(memory, CKIT_PDDL_INVALID, word->at, "a step has at most %d arguments",
                      MAX_ARITY);
        arguments[step.argument_count++] = expect_name(memory, word, list, "an object")->word;
    }
    plan_add(plan, &step, list->at);
}

static void read_steps(ckit_pddl_plan *plan, const void *context)
{
    const ckit_pddl_source *source = context;
    for (const node *item = syntax_read(&plan->memory, *source); item; item = item->next)
        if (!is_timing(item))
            read_step(plan, item);
}

ckit_pddl_plan *ckit_pddl_plan_read(ckit_pddl_source source, ckit_pddl_error *error)
{
    return plan_create(read_steps, &source, error);
}
