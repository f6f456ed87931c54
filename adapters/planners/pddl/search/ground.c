/* Finds the atoms and the instances of actions that could be reached if nothing were deleted.
 *
 * Each atom is taken up once, in the order of finding. It is tried as each precondition that it
 * fits, and the action's other preconditions are joined with the atoms taken up so far. The work
 * thus follows what is reachable, and not the number of ways to choose objects. */
#include "search/ground.h"

#include <string.h>

typedef struct trigger {
    uint32_t action;
    const literal *precondition;
} trigger;

typedef ARRAY(trigger) triggers;

/* An instance in the making: NONE stands for a parameter that is not bound yet. */
typedef struct instance {
    uint32_t action, objects[MAX_ARITY];
} instance;

/* Names the atoms of a predicate that have an object at a place; or, with NONE twice, all. */
typedef struct shelf_key {
    uint32_t predicate, place, object;
} shelf_key;

typedef struct grounder {
    budget *spent;
    const ckit_pddl_domain *domain;
    grounding found;
    uint32_t taken_up;
    triggers *triggers; /* for each predicate */
    table shelf_keys;
    ARRAY(id_array) shelves;
} grounder;

/* ---- Atoms ---- */

static size_t make_key(const grounding *found, const literal *atom, const uint32_t *parameters,
                       uint32_t *key)
{
    uint32_t arity = found->problem->domain->predicates.items[atom->predicate].arity;
    key[0] = atom->predicate;
    for (uint32_t i = 0; i < arity; i++)
        key[1 + i] = object_of(atom->arguments[i], parameters);
    return (1 + arity) * sizeof *key;
}

uint32_t grounding_find(const grounding *found, const literal *atom, const uint32_t *parameters)
{
    uint32_t key[1 + MAX_ARITY];
    return table_find(&found->atoms, key, make_key(found, atom, parameters, key));
}

static void reach(grounder *g, const literal *atom, const uint32_t *parameters)
{
    uint32_t key[1 + MAX_ARITY];
    budget_spend(g->spent, LOOKUP_WORK);
    table_add(&g->spent->memory, &g->found.atoms, key, make_key(&g->found, atom, parameters, key));
}

static void shelve(grounder *g, shelf_key key, uint32_t atom)
{
    pool *memory = &g->spent->memory;
    uint32_t shelf = table_add(memory, &g->shelf_keys, &key, sizeof key);
    if (shelf == g->shelves.count)
        APPEND(memory, &g->shelves, (id_array){0});
    APPEND(memory, &g->shelves.items[shelf], atom);
}

static id_array shelf_of(grounder *g, shelf_key key)
{
    budget_spend(g->spent, LOOKUP_WORK);
    uint32_t shelf = table_find(&g->shelf_keys, &key, sizeof key);
    return shelf < g->shelves.count ? g->shelves.items[shelf] : (id_array){0};
}

/* ---- Instances ---- */

ckit_pddl_step name_instance(const ckit_pddl_problem *problem, const uint32_t *key,
                             const char *names[MAX_ARITY])
{
    const symbol *action = &problem->domain->actions.items[key[0]];
    for (uint32_t i = 0; i < action->arity; i++)
        names[i] = problem->objects.items[key[1 + i]].name;
    return (ckit_pddl_step){action->name, names, action->arity};
}

static void accept(grounder *g, const instance *whole)
{
    uint32_t key[1 + MAX_ARITY] = {whole->action};
    size_t size = g->domain->actions.items[whole->action].arity * sizeof *key;
    memcpy(key + 1, whole->objects, size);

    const ckit_pddl_options *options = &g->spent->options;
    const char *names[MAX_ARITY];
    ckit_pddl_step step = name_instance(g->found.problem, key, names);
    if (options->allows && !options->allows(&step, options->context))
        return;
    table_add(&g->spent->memory, &g->found.instances, key, sizeof *key + size);
    const literals *effects = &g->domain->schemas.items[whole->action].effects;
    for (size_t i = 0; i < effects->count; i++)
        if (!effects->items[i].negated)
            reach(g, &effects->items[i], whole->objects);
}

static bool fits(const grounder *g, uint32_t action, uint32_t parameter, uint32_t object)
{
    return is_subtype(g->domain, g->found.problem->objects.items[object].type,
                      g->domain->actions.items[action].parameter_types[parameter]);
}

static bool is_bound(const grounder *g, const literal *atom, const instance *partial)
{
    for (uint32_t i = 0; i < g->domain->predicates.items[atom->predicate].arity; i++)
        if (object_of(atom->arguments[i], partial->objects) == NONE)
            return false;
    return true;
}

/* For a literal that is bound. Whether an atom that changes can be absent is left to the search. */
static bool may_hold(const grounder *g, const literal *condition, const instance *partial)
{
    if (condition->negated && g->domain->predicates.items[condition->predicate].changes)
        return true;
    uint32_t atom = grounding_find(&g->found, condition, partial->objects);
    return condition->negated ? atom == NONE : atom < g->taken_up;
}

static id_array candidates_for(grounder *g, const literal *atom, const instance *partial)
{
    id_array fewest = shelf_of(g, (shelf_key){atom->predicate, NONE, NONE});
    for (uint32_t i = 0; i < g->domain->predicates.items[atom->predicate].arity; i++) {
        shelf_key key = {atom->predicate, i, object_of(atom->arguments[i], partial->objects)};
        id_array shelf = key.object == NONE ? fewest : shelf_of(g, key);
        if (shelf.count < fewest.count)
            fewest = shelf;
    }
    return fewest;
}

static void join(grounder *g, const instance *partial);

static void join_with_atom(grounder *g, instance partial, const literal *pattern, uint32_t atom)
{
    const uint32_t *objects = table_key(&g->found.atoms, atom) + 1;
    budget_spend(g->spent, LOOKUP_WORK);
    for (uint32_t i = 0; i < g->domain->predicates.items[pattern->predicate].arity; i++) {
        argument given = pattern->arguments[i];
        uint32_t bound = object_of(given, partial.objects);
        if (bound == NONE && fits(g, partial.action, given.index, objects[i]))
            partial.objects[given.index] = objects[i];
        else if (bound != objects[i])
            return;
    }
    join(g, &partial);
}

/* A parameter that no positive precondition mentions ranges over all the objects of its type. */
static void join_with_objects(grounder *g, instance partial)
{
    uint32_t arity = g->domain->actions.items[partial.action].arity, open = 0;
    while (open < arity && partial.objects[open] != NONE)
        open++;
    if (open == arity) {
        accept(g, &partial);
        return;
    }
    budget_spend(g->spent, g->found.problem->objects.count);
    for (uint32_t object = 0; object < g->found.problem->objects.count; object++) {
        partial.objects[open] = object;
        if (fits(g, partial.action, open, object))
            join(g, &partial);
    }
}

/* Goes on with the precondition that has the fewest candidates. Each level binds a parameter, so
 * the depth is at most MAX_ARITY. */
static void join(grounder *g, const instance *partial)
{
    const literals *preconditions = &g->domain->schemas.items[partial->action].preconditions;
    const literal *narrowest = NULL;
    id_array candidates = {0};
    budget_spend(g->spent, LOOKUP_WORK * (1 + preconditions->count));
    for (size_t i = 0; i < preconditions->count; i++) {
        const literal *condition = &preconditions->items[i];
        if (is_bound(g, condition, partial)) {
            if (!may_hold(g, condition, partial))
                return;
        } else if (!condition->negated) {
            id_array own = candidates_for(g, condition, partial);
            if (!narrowest || own.count < candidates.count) {
                narrowest = condition;
                candidates = own;
            }
        }
    }
    if (!narrowest)
        join_with_objects(g, *partial);
    for (size_t i = 0; i < candidates.count; i++)
        join_with_atom(g, *partial, narrowest, candidates.items[i]);
}

/* ---- The fixed point ---- */

static instance unbound_instance(uint32_t action)
{
    instance blank = {.action = action};
    memset(blank.objects, 0xff, sizeof blank.objects);
    return blank;
}

static void take_up_next(grounder *g)
{
    uint32_t atom = g->taken_up++;
    const uint32_t *key = table_key(&g->found.atoms, atom);
    const triggers *waiting = &g->triggers[key[0]];
    if (waiting->count == 0)
        return;
    shelve(g, (shelf_key){key[0], NONE, NONE}, atom);
    for (uint32_t i = 0; i < g->domain->predicates.items[key[0]].arity; i++)
        shelve(g, (shelf_key){key[0], i, key[1 + i]}, atom);
    for (size_t i = 0; i < waiting->count; i++)
        join_with_atom(g, unbound_instance(waiting->items[i].action),
                       waiting->items[i].precondition, atom);
}

static void reach_initial_atoms(grounder *g)
{
    static const argument same_twice[] = {{.is_parameter = true}, {.is_parameter = true}};
    const ckit_pddl_problem *problem = g->found.problem;
    for (uint32_t object = 0; object < problem->objects.count; object++)
        reach(g, &(literal){.predicate = EQUALITY, .arguments = same_twice}, &object);
    for (size_t i = 0; i < problem->initial.count; i++)
        reach(g, &problem->initial.items[i], NO_PARAMETERS);
    g->found.initial_count = table_count(&g->found.atoms);
}

/* The first join finds the instances of an action that waits for no atom. */
static void arm_action(grounder *g, uint32_t action)
{
    const literals *preconditions = &g->domain->schemas.items[action].preconditions;
    for (size_t i = 0; i < preconditions->count; i++) {
        const literal *condition = &preconditions->items[i];
        if (!condition->negated)
            APPEND(&g->spent->memory, &g->triggers[condition->predicate],
                   (trigger){action, condition});
    }
    instance blank = unbound_instance(action);
    join(g, &blank);
}

grounding ground(budget *spent, const ckit_pddl_problem *problem)
{
    grounder g = {.spent = spent, .domain = problem->domain, .found.problem = problem};
    g.triggers = pool_allocate(&spent->memory, g.domain->predicates.count, sizeof *g.triggers);
    reach_initial_atoms(&g);
    for (uint32_t action = 0; action < g.domain->actions.count; action++)
        arm_action(&g, action);
    while (g.taken_up < table_count(&g.found.atoms))
        take_up_next(&g);
    return g.found;
}
