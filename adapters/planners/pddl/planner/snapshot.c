/* Builds a problem from beliefs. Any term can be an object. It takes the narrowest of the types
 * that its type facts, and the places where it stands, give it. */
#include "planner/snapshot.h"

#include "language/problem.h"
#include "language/syntax.h"
#include "planner/vocabulary.h"

#include <stdio.h>
#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

typedef struct builder {
    snapshot *out;
    const beliefs *held;
    const aim *wanted;
    const ckit_actuator *actuators;
    size_t actuator_count;

    pool *memory;
    const ckit_pddl_domain *domain;
    symbols *objects;
    size_t declared;                /* the first objects, which the files name */
    table texts;                    /* of the terms met so far */
    id_array object_of_text;        /* for each of them */
    ARRAY(const ckit_term *) terms; /* for each object; not kept until all is well */
} builder;

/* ---- Objects ---- */

static bool is_plain_word(const ckit_term *term)
{
    const char *text = ckit_name(term);
    return ckit_kind_of(term) == CKIT_STRING && strspn(text, LETTERS) > 0 &&
           text[strspn(text, LETTERS "0123456789-_")] == '\0';
}

/* Whatever the term says, its name is one that any solver can read. */
static uint32_t add_object(builder *b, const ckit_term *term)
{
    char *name = is_plain_word(term) ? fold_case(pool_copy(b->memory, ckit_name(term))) : NULL;
    for (size_t n = b->objects->count; !name || symbols_find(b->objects, name) != NONE; n++) {
        char numbered[32];
        snprintf(numbered, sizeof numbered, "term-%zu", n);
        name = pool_copy(b->memory, numbered);
    }
    APPEND(b->memory, &b->terms, term);
    return symbols_add(b->memory, b->objects, (symbol){.name = name, .type = ANY_TYPE});
}

/* PDDL knows no case, so a word in any case is the declared object, and the first met speaks for
 * it. */
static uint32_t find_declared(builder *b, const ckit_term *term)
{
    if (ckit_kind_of(term) != CKIT_STRING)
        return NONE;
    uint32_t object = symbols_find_any_case(b->objects, ckit_name(term));
    if (object >= b->declared)
        return NONE;
    if (!b->terms.items[object])
        b->terms.items[object] = term;
    return object;
}

static uint32_t meet(builder *b, const ckit_term *term, uint32_t type)
{
    const char *text = ckit_text(b->held->kit, term);
    uint32_t number = table_add(b->memory, &b->texts, text, strlen(text) + 1);
    if (number == b->object_of_text.count) {
        uint32_t known = find_declared(b, term);
        APPEND(b->memory, &b->object_of_text, known != NONE ? known : add_object(b, term));
    }
    uint32_t index = b->object_of_text.items[number];
    symbol *object = &b->objects->items[index];
    bool is_named = b->domain->types.items[type].spelling != NULL;
    if (index >= b->declared && is_named && is_subtype(b->domain, type, object->type))
        object->type = type;
    return index;
}

static void declare_objects(builder *b, const ckit_pddl_problem *file)
{
    for (size_t i = b->objects->count; file && i < file->objects.count; i++)
        symbols_add(b->memory, b->objects, file->objects.items[i]);
    b->declared = b->objects->count;
    while (b->terms.count < b->declared)
        APPEND(b->memory, &b->terms, NULL);
    const term_set *types = &b->held->types;
    for (size_t i = 0; i < types->count; i++)
        meet(b, ckit_arg(types->items[i].term, 0), types->items[i].symbol);
}

static void keep_terms(builder *b)
{
    RESERVE(b->memory, &b->out->terms, b->terms.count);
    for (size_t i = 0; i < b->declared; i++) {
        if (!b->terms.items[i])
            b->terms.items[i] = ckit_string(b->held->kit, b->objects->items[i].spelling);
        if (!b->terms.items[i])
            pool_fail_for_memory(b->memory);
    }
    for (size_t i = 0; i < b->terms.count; i++)
        APPEND(b->memory, &b->out->terms, ckit_keep(b->terms.items[i]));
}

/* ---- The state and the goal ---- */

static literal literal_of(builder *b, uint32_t index, const ckit_term *fact, bool negated)
{
    const symbol *predicate = &b->domain->predicates.items[index];
    argument *arguments = pool_allocate(b->memory, predicate->arity, sizeof *arguments);
    for (uint32_t i = 0; i < predicate->arity; i++)
        arguments[i].index = meet(b, ckit_arg(fact, i), predicate->parameter_types[i]);
    return (literal){index, negated, arguments};
}

static void add_facts(builder *b, const term_set *facts)
{
    for (size_t i = 0; i < facts->count; i++)
        APPEND(b->memory, &b->out->problem->initial,
               literal_of(b, facts->items[i].symbol, facts->items[i].term, false));
}

static bool is_well_typed(const builder *b, const literal *fact)
{
    const symbol *predicate = &b->domain->predicates.items[fact->predicate];
    for (uint32_t i = 0; i < predicate->arity; i++)
        if (!is_subtype(b->domain, b->objects->items[fact->arguments[i].index].type,
                        predicate->parameter_types[i]))
            return false;
    return true;
}

/* Others in the group may use a predicate's name for things of another type. */
static void drop_ill_typed(const builder *b, literals *facts)
{
    size_t kept = 0;
    for (size_t i = 0; i < facts->count; i++)
        if (is_well_typed(b, &facts->items[i]))
            facts->items[kept++] = facts->items[i];
    facts->count = kept;
}

static void add_to_goal(uint32_t predicate, const ckit_term *fact, bool negated, void *context)
{
    builder *b = context;
    APPEND(b->memory, &b->out->problem->goal, literal_of(b, predicate, fact, negated));
}

static void add_goal(builder *b)
{
    ckit_pddl_error error;
    if (!b->wanted->goal)
        b->out->problem->goal = b->held->given->problem->goal;
    else if (!goal_read(&(goal_reader){b->domain, &error, add_to_goal, b}, b->wanted->goal))
        pool_fail(b->memory, error.status, NOWHERE, "%s", error.message);
}

/* ---- What the actuators can do ---- */

/* `task` is an offer or a step; or NULL, for all the steps of the action. */
static void add_pattern(builder *b, step_patterns *into, const symbol *action,
                        const ckit_term *task)
{
    const char **names = pool_allocate(b->memory, action->arity, sizeof *names);
    for (uint32_t i = 0; task && i < ckit_arity(task); i++) {
        if (!ckit_is_ground(ckit_arg(task, i)))
            continue;
        uint32_t object = meet(b, ckit_arg(task, i), action->parameter_types[i]);
        names[i] = b->objects->items[object].name;
    }
    APPEND(b->memory, into, (ckit_pddl_step){action->name, names, action->arity});
}

/* A step is issued as the facts spell it, so an offer in another case would never be given one. */
static void check_spelling(builder *b, const ckit_term *offer)
{
    ckit *kit = b->held->kit;
    for (size_t i = 0; i < ckit_arity(offer); i++) {
        uint32_t object = find_declared(b, ckit_arg(offer, i));
        if (object != NONE && ckit_compare(b->terms.items[object], ckit_arg(offer, i)) != 0)
            pool_fail(b->memory, CKIT_PDDL_INVALID, NOWHERE,
                      "%.100s is offered, but the facts or the goal have %.60s; spell it one way",
                      ckit_text(kit, offer), ckit_text(kit, b->terms.items[object]));
    }
}

static void add_offer(builder *b, const ckit_term *offer)
{
    uint32_t index = symbols_find_any_case(&b->domain->actions, ckit_name(offer));
    const symbol *action = index == NONE ? NULL : &b->domain->actions.items[index];
    if (action && strcmp(kit_name(action), ckit_name(offer)) == 0 &&
        (ckit_arity(offer) == 0 || ckit_arity(offer) == action->arity)) {
        check_spelling(b, offer);
        add_pattern(b, &b->out->offered, action, offer);
    }
}

static void add_patterns(builder *b)
{
    const symbols *actions = &b->domain->actions;
    for (size_t i = 0; i < actions->count; i++)
        if (b->held->given->is_internal[i])
            add_pattern(b, &b->out->offered, &actions->items[i], NULL);
    for (size_t i = 0; i < b->actuator_count; i++)
        for (size_t o = 0; o < ckit_arity(b->actuators[i].offers); o++)
            add_offer(b, ckit_arg(b->actuators[i].offers, o));
    const term_set *barred = &b->wanted->barred;
    for (size_t i = 0; i < barred->count; i++)
        add_pattern(b, &b->out->barred, &actions->items[barred->items[i].symbol],
                    barred->items[i].term);
}

static bool matches(const ckit_pddl_step *pattern, const ckit_pddl_step *step)
{
    bool same = strcmp(pattern->action, step->action) == 0;
    for (size_t i = 0; same && i < step->argument_count; i++)
        same = !pattern->arguments[i] || strcmp(pattern->arguments[i], step->arguments[i]) == 0;
    return same;
}

static bool any_matches(const step_patterns *patterns, const ckit_pddl_step *step)
{
    for (size_t i = 0; i < patterns->count; i++)
        if (matches(&patterns->items[i], step))
            return true;
    return false;
}

bool snapshot_allows(const snapshot *taken, const ckit_pddl_step *step)
{
    return any_matches(&taken->offered, step) && !any_matches(&taken->barred, step);
}

const symbol *snapshot_find_unoffered(const snapshot *taken)
{
    const symbols *actions = &taken->problem->domain->actions;
    for (size_t i = 0; i < actions->count; i++)
        if (!any_matches(&taken->offered, &(ckit_pddl_step){.action = actions->items[i].name}))
            return &actions->items[i];
    return NULL;
}

/* ---- The snapshot ---- */

static void build(ckit_pddl_problem *problem, void *context)
{
    builder *b = context;
    b->out->problem = problem;
    b->memory = &problem->memory;
    b->domain = problem->domain;
    b->objects = &problem->objects;
    declare_objects(b, b->held->given->problem);
    add_facts(b, &b->held->facts);
    add_facts(b, &b->wanted->notes);
    add_goal(b);
    add_patterns(b);
    drop_ill_typed(b, &problem->initial);
    keep_terms(b);
}

bool snapshot_take(snapshot *taken, const beliefs *held, const aim *wanted,
                   const ckit_actuator *actuators, size_t count, ckit_pddl_error *error)
{
    *taken = (snapshot){.version = held->version};
    builder b = {taken, held, wanted, actuators, .actuator_count = count};
    if (problem_create(held->given->domain, build, &b, error))
        return true;
    *taken = (snapshot){0};
    return false;
}

void snapshot_discard(snapshot *taken, ckit *kit)
{
    for (size_t i = 0; i < taken->terms.count; i++)
        ckit_release(kit, taken->terms.items[i]);
    ckit_pddl_problem_free(taken->problem);
    *taken = (snapshot){0};
}
