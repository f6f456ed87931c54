/* Keeps rules from taking the host down by looping, recursing, filling memory or exiting.
 *
 * CLIPS has no hook at the start of a call, so the guard stands in for each function that can
 * evaluate the user's code. Those are the ones that return any value, a truth or nothing, and the
 * two primitives that call deffunctions and generic functions. */
#include "engine.h"
#include "plumbing/text.h"

#include <clips/engine.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

typedef void any_function(void);

typedef struct original {
    any_function *function;
} original;

const char *guard_firing(const engine *rules)
{
    void *rule = EngineData(rules->env)->ExecutingRule;
    return rule ? EnvGetDefruleName(rules->env, rule) : "";
}

static void halt(engine *rules)
{
    rules->stopped = true;
    SetEvaluationError(rules->env, TRUE); /* which also halts execution */
}

void guard_stop(engine *rules, const char *format, ...)
{
    if (!rules->stopped) {
        va_list values;
        va_start(values, format);
        vformat_into(rules->reason, sizeof rules->reason, format, values);
        va_end(values);
        rules->severity = CKIT_ERROR;
    }
    halt(rules);
}

static size_t stack_used(const engine *rules)
{
    uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    return here < rules->stack_base ? rules->stack_base - here : here - rules->stack_base;
}

static bool may_step(void *env)
{
    engine *rules = engine_of(env);
    if (rules->stopped || (rules->client && !ckit_client_is_open(rules->client)))
        halt(rules);
    else if (stack_used(rules) > rules->stack_limit)
        guard_stop(rules, "recursed too deeply; look for a function that calls itself without end");
    else if (EnvMemUsed(env) > CKIT_MAX_CLIPS_MEMORY)
        guard_stop(rules, "filled the %d MiB that an engine may have", CKIT_MAX_CLIPS_MEMORY >> 20);
    else if (++rules->steps > rules->book->step_limit)
        guard_stop(rules,
                   "went on for %lld steps with no action and no rest; end the loop, or raise "
                   "`step_limit`",
                   (long long)rules->book->step_limit);
    return !rules->stopped;
}

/* ---- Stand-ins ---- */

static any_function *original_of(void *env)
{
    return ((const original *)GetEnvironmentFunctionContext(env))->function;
}

static void call_for_value(void *env, DATA_OBJECT *result)
{
    if (may_step(env))
        ((void (*)(void *, DATA_OBJECT *))original_of(env))(env, result);
    else
        value_set_truth(env, false, result);
}

static int call_for_truth(void *env)
{
    return may_step(env) && ((int (*)(void *))original_of(env))(env);
}

static void call_for_effect(void *env)
{
    if (may_step(env))
        ((void (*)(void *))original_of(env))(env);
}

static intBool call_procedure(void *env, void *procedure, DATA_OBJECT *result)
{
    bool is_generic = EvaluationData(env)->CurrentExpression->type == GCALL;
    if (may_step(env))
        return engine_of(env)->evaluators[is_generic](env, procedure, result);
    value_set_truth(env, false, result);
    return FALSE;
}

/* A loop with an empty body calls nothing, but CLIPS calls this at each round. */
static void on_round(void *env)
{
    may_step(env);
}

static void on_firing(void *env, void *activation)
{
    engine *rules = engine_of(env);
    if (!rules->stopped)
        snprintf(rules->rule, sizeof rules->rule, "%s", EnvGetActivationName(env, activation));
}

/* It is how a rule base that stands alone ends, so only a status other than 0 is an error. */
static void on_exit_call(void *env)
{
    engine *rules = engine_of(env);
    long long status = EnvRtnArgCount(env) > 0 ? EnvRtnLong(env, 1) : 0;
    if (rules->stopped)
        return;
    guard_stop(rules, "called (exit) with status %lld", status);
    if (status == 0 && rules->client)
        rules->severity = CKIT_WARNING;
}

static any_function *stand_in_for(const struct FunctionDefinition *function)
{
    switch (function->returnValueType) {
    case 'u':
        return (any_function *)call_for_value;
    case 'b':
        return (any_function *)call_for_truth;
    case 'v':
        return (any_function *)call_for_effect;
    default:
        return NULL;
    }
}

static bool guard_functions(engine *rules)
{
    size_t count = 1;
    for (struct FunctionDefinition *each = GetFunctionList(rules->env); each; each = each->next)
        count++;
    original *kept = rules->originals = calloc(count, sizeof *kept);
    for (struct FunctionDefinition *each = GetFunctionList(rules->env); each && kept;
         each = each->next) {
        if (!stand_in_for(each))
            continue;
        kept->function = (any_function *)each->functionPointer;
        each->context = kept++;
        each->functionPointer = (int (*)(void))stand_in_for(each);
    }
    return kept;
}

bool guard_install(engine *rules)
{
    static const int procedures[] = {PCALL, GCALL};
    for (size_t i = 0; i < 2; i++) {
        struct entityRecord *record = EvaluationData(rules->env)->PrimitivesArray[procedures[i]];
        rules->evaluators[i] = record->evaluateFunction;
        record->evaluateFunction = call_procedure;
    }
    EnvAddPeriodicFunction(rules->env, "ckit", on_round, 0);
    EnvAddBeforeRunFunction(rules->env, "ckit", on_firing, 0);
    EnvDefineFunction2(rules->env, "exit", 'v', (int (*)(void *))(any_function *)on_exit_call,
                       "exit", "01i");
    return guard_functions(rules);
}
