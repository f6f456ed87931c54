/* The CLIPS code that the mapping block stands for. The engine parses the patterns itself:
 *
 *     fire(?place): (fire ?place)
 *         (deffunction ckit-mapping-1 () (bind ?place (ckit-value 0 FALSE)) (assert (fire ?place)))
 *     (assert (go ?to)): goto(?to)
 *         (defrule ckit-mapping-2 ?ckit-fact <- (go ?to)
 *           => (retract ?ckit-fact) (ckit-mapping-2 ?to))
 */
#include "engine.h"

#include <stdlib.h>
#include <string.h>

/* ---- Functions ---- */

static void call_action(void *env, DATA_OBJECT *result)
{
    engine *rules = engine_of(env);
    value_set_truth(env, false, result);
    if (rules->act && !rules->stopped)
        rules->act(rules, GetEnvironmentFunctionContext(env), result);
}

/* (ckit-value INDEX SPREAD) */
static void give_value(void *env, DATA_OBJECT *result)
{
    engine *rules = engine_of(env);
    DATA_OBJECT spread;
    EnvRtnUnknown(env, 2, &spread);
    const ckit_term *value =
        rules->binding ? ckit_arg(rules->binding, (size_t)EnvRtnLong(env, 1)) : NULL;
    if (!value)
        value_set_truth(env, false, result);
    else if (ckit_kind_of(value) == CKIT_LIST && spread.value == EnvTrueSymbol(env))
        value_from_list(rules, value, result);
    else
        value_from_term(rules, value, result);
}

/* The kit's clock, so that simulated runs repeat. */
static void give_time(void *env, DATA_OBJECT *result)
{
    engine *rules = engine_of(env);
    ckit_time now = rules->client ? ckit_client_now(rules->client) : 0;
    rules->steps = rules->client ? 0 : rules->steps;
    result->type = FLOAT;
    result->value = EnvAddDouble(env, (double)now / 1e9);
}

static void define(engine *rules, const char *name, void (*function)(void *, DATA_OBJECT *),
                   const char *arity, const void *context)
{
    EnvDefineFunction2WithContext(rules->env, name, 'u', (int (*)(void *))(void (*)(void))function,
                                  name, arity, (void *)context);
}

void glue_define_functions(engine *rules)
{
    define(rules, "ckit-value", give_value, "22", NULL);
    define(rules, "time", give_time, "00", NULL);
    for (const mapping *each = rules->book->mappings; each; each = each->next)
        if (each->kind == MAP_ACTION)
            define(rules, each->called ? each->called : each->function, call_action,
                   each->called ? each->arity : NULL, each);
}

/* ---- Constructs ---- */

/* Makes current the first module that knows the pattern's template, or else MAIN. */
static bool enter_module(engine *rules, const mapping *entry)
{
    void *env = rules->env;
    const char *at = entry->clips + 1;
    lexeme head = scan_next(&at);
    char name[256];
    snprintf(name, sizeof name, "%.*s", head.length, head.text);
    for (void *module = NULL; (module = EnvGetNextDefmodule(env, module));) {
        EnvSetCurrentModule(env, module);
        if (EnvFindDeftemplate(env, name))
            return true;
    }
    EnvSetCurrentModule(env, EnvGetNextDefmodule(env, NULL));
    return false;
}

static bool is_spread(const char *pattern, lexeme variable)
{
    for (lexeme token; (token = scan_next(&pattern)).length > 0;)
        if (*token.text == '$' && token.length == variable.length + 1 &&
            strncmp(token.text + 1, variable.text, (size_t)variable.length) == 0)
            return true;
    return false;
}

/* The next of a mapping's `variables`, with its `?`. */
static bool next_variable(const char **at, lexeme *variable)
{
    *at += strspn(*at, "[, ");
    *variable = (lexeme){*at, (int)strcspn(*at, ",]")};
    *at += variable->length;
    return variable->length > 0;
}

static void write_asserter(FILE *code, const mapping *entry)
{
    const char *at = entry->variables;
    fprintf(code, "(deffunction %s ()", entry->function);
    lexeme variable;
    for (int i = 0; next_variable(&at, &variable); i++)
        fprintf(code, " (bind %.*s (ckit-value %d %s))", variable.length, variable.text, i,
                is_spread(entry->clips, variable) ? "TRUE" : "FALSE");
    fprintf(code, " (assert %s))", entry->clips);
}

static void write_noticer(FILE *code, const mapping *entry)
{
    const char *at = entry->variables;
    fprintf(code,
            "(defrule %s (declare (salience 10000)) ?ckit-fact <- %s => (retract ?ckit-fact) (%s",
            entry->function, entry->clips, entry->function);
    for (lexeme variable; next_variable(&at, &variable);)
        fprintf(code, " %.*s", variable.length, variable.text);
    fputs("))", code);
}

static void complain(engine *rules, const mapping *entry, ckit_severity severity, const char *why)
{
    char message[sizeof(text_buffer) + 256];
    snprintf(message, sizeof message, "%.200s %s%s", entry->clips,
             severity == CKIT_ERROR ? "does not fit the rules: " : "", why);
    rules->flawed |= severity == CKIT_ERROR;
    rules->report(rules, &(ckit_diagnostic){.severity = severity, .message = message}, entry->node);
}

static void build(engine *rules, const mapping *entry)
{
    char *text = NULL;
    size_t length;
    FILE *code = open_memstream(&text, &length);
    if (code)
        (entry->kind == MAP_ACTION ? write_noticer : write_asserter)(code, entry);
    if (!code || fclose(code) != 0 || !text)
        guard_stop(rules, "ran out of memory");
    else if (!EnvBuild(rules->env, text))
        complain(rules, entry, CKIT_ERROR, engine_take_complaint(rules));
    free(text);
}

void glue_build(engine *rules)
{
    for (const mapping *each = rules->book->mappings; each; each = each->next) {
        if (each->called)
            continue;
        if (!enter_module(rules, each) && !rules->client)
            complain(rules, each, CKIT_WARNING, "is a fact that no rule uses; check its name");
        build(rules, each);
    }
}

/* ---- Commands ---- */

/* Each is in the module that was current where it stood. */
bool glue_run_commands(engine *rules)
{
    void *env = rules->env, *first = EnvGetNextDefmodule(env, NULL);
    for (unsigned i = 1; i <= rules->book->command_count && engine_is_sound(rules); i++) {
        char name[32];
        snprintf(name, sizeof name, COMMAND_NAME, i);
        for (void *module = first; module; module = EnvGetNextDefmodule(env, module)) {
            EnvSetCurrentModule(env, module);
            if (EnvFindDeffunction(env, name))
                break;
        }
        EnvFunctionCall(env, name, NULL, &(DATA_OBJECT){0});
    }
    EnvSetCurrentModule(env, first);
    return engine_is_sound(rules);
}

/* ---- Facts ---- */

static struct fact *call_asserter(engine *rules, const mapping *entry)
{
    DATA_OBJECT result;
    EnvFunctionCall(rules->env, entry->function, NULL, &result);
    return engine_is_sound(rules) && result.type == FACT_ADDRESS ? result.value : NULL;
}

/* CLIPS refuses a duplicate without saying of what. One is forced in, to compare with. */
static struct fact *find_twin(engine *rules, const mapping *entry)
{
    int allowed = EnvSetFactDuplication(rules->env, TRUE);
    struct fact *copy = call_asserter(rules, entry), *twin = NULL;
    EnvSetFactDuplication(rules->env, allowed);
    if (!copy)
        return NULL;
    do
        twin = EnvGetNextFactInTemplate(rules->env, copy->whichDeftemplate, twin);
    while (twin != copy && !MultifieldsEqual(&twin->theProposition, &copy->theProposition));
    if (twin != copy)
        EnvRetract(rules->env, copy);
    return twin;
}

void *glue_assert(engine *rules, const mapping *entry, const ckit_term *values)
{
    void *module = EnvGetCurrentModule(rules->env);
    enter_module(rules, entry);
    rules->binding = values;
    struct fact *fact = call_asserter(rules, entry);
    if (!fact && !rules->stopped)
        fact = find_twin(rules, entry);
    rules->binding = NULL;
    EnvSetCurrentModule(rules->env, module);
    if (fact)
        EnvIncrementFactCount(rules->env, fact);
    return fact;
}

void glue_retract(engine *rules, void *fact)
{
    if (!fact)
        return;
    if (EnvFactExistp(rules->env, fact))
        EnvRetract(rules->env, fact);
    EnvDecrementFactCount(rules->env, fact);
}
