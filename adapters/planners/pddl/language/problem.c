/* Makes problems, from a file or from data. */
#include "language/problem.h"

#include "language/formula.h"

#include <stdlib.h>

typedef struct filling {
    ckit_pddl_problem *problem;
    void (*fill)(ckit_pddl_problem *problem, void *context);
    void *context;
} filling;

static void fill_problem(void *context)
{
    const filling *call = context;
    const symbols *constants = &call->problem->domain->constants;
    for (size_t i = 0; i < constants->count; i++)
        symbols_add(&call->problem->memory, &call->problem->objects, constants->items[i]);
    call->fill(call->problem, call->context);
}

ckit_pddl_problem *problem_create(const ckit_pddl_domain *domain,
                                  void (*fill)(ckit_pddl_problem *problem, void *context),
                                  void *context, ckit_pddl_error *error)
{
    filling call = {calloc(1, sizeof *call.problem), fill, context};
    if (!call.problem) {
        error_no_memory(error);
        return NULL;
    }
    call.problem->domain = domain;
    if (pool_attempt(&call.problem->memory, error, fill_problem, &call))
        return call.problem;
    ckit_pddl_problem_free(call.problem);
    return NULL;
}

void ckit_pddl_problem_free(ckit_pddl_problem *problem)
{
    if (problem)
        pool_free(&problem->memory);
    free(problem);
}

static scope scope_of(ckit_pddl_problem *problem, bool asserts)
{
    return (scope){&problem->memory, problem->domain, &problem->objects, NULL, asserts};
}

/* What is not listed is false, so a negated initial fact is checked and then dropped. */
static void drop_negated(literals *initial)
{
    size_t kept = 0;
    for (size_t i = 0; i < initial->count; i++)
        if (!initial->items[i].negated)
            initial->items[kept++] = initial->items[i];
    initial->count = kept;
}

/* ---- From a file ---- */

typedef struct reader {
    scope names;
    ckit_pddl_problem *problem;
    bool has_goal;
} reader;

static void read_domain_name(void *context, const node *section)
{
    const scope *in = &((reader *)context)->names;
    const node *name = expect_name(in->memory, section->first->next, section, "the domain's name");
    expect_end(in->memory, name);
    if (!is_word(name, in->domain->name))
        pool_fail(in->memory, CKIT_PDDL_INVALID, name->at,
                  "the problem is for the domain \"%.60s\", but the one given is \"%.60s\"",
                  name->word, in->domain->name);
}

static void read_own_objects(void *context, const node *section)
{
    reader *in = context;
    read_objects(in->names.memory, in->names.domain, section, &in->problem->objects);
}

static void read_initial(void *context, const node *section)
{
    reader *in = context;
    for (const node *fact = section->first->next; fact; fact = fact->next)
        formula_read(&in->names, fact, &in->problem->initial);
}

static void read_goal(void *context, const node *section)
{
    reader *in = context;
    pool *memory = in->names.memory;
    const node *goal = expect_list(memory, section->first->next, section, "a goal in brackets");
    if (goal->next || in->has_goal)
        pool_fail(memory, CKIT_PDDL_INVALID, goal->next ? goal->next->at : goal->at,
                  "this is a second goal; join them with (and ...)");
    in->names.asserts = false;
    in->has_goal = true;
    formula_read(&in->names, goal, &in->problem->goal);
}

static void read_problem(ckit_pddl_problem *problem, void *context)
{
    static const section_kind kinds[] = {
        {":domain", read_domain_name},
        {":objects", read_own_objects},
        {":init", read_initial},
        {":goal", read_goal},
        {":length", NULL}, /* an obsolete hint to the planner */
        {0},
    };
    pool *memory = &problem->memory;
    reader in = {.names = scope_of(problem, true), .problem = problem};
    definition opened = definition_open(memory, *(const ckit_pddl_source *)context, "problem");
    definition_read(memory, &opened, kinds, "a section: :domain, :objects, :init or :goal", &in);
    if (!in.has_goal)
        pool_fail(memory, CKIT_PDDL_INVALID, opened.whole->at,
                  "the problem has no goal; add (:goal ...)");
    drop_negated(&problem->initial);
}

ckit_pddl_problem *ckit_pddl_problem_read(const ckit_pddl_domain *domain, ckit_pddl_source source,
                                          ckit_pddl_error *error)
{
    return problem_create(domain, read_problem, &source, error);
}

/* ---- From data ---- */

static void copy_facts(scope in, const ckit_pddl_fact *facts, size_t count, literals *out)
{
    for (size_t i = 0; i < count; i++) {
        node atom = {.first = syntax_make_word(in.memory, facts[i].predicate)}, *last = atom.first;
        for (size_t a = 0; a < facts[i].argument_count; a++)
            last = last->next = syntax_make_word(in.memory, facts[i].arguments[a]);
        APPEND(in.memory, out, formula_read_atom(&in, &atom, facts[i].negated));
    }
}

static void copy_situation(ckit_pddl_problem *problem, void *context)
{
    const ckit_pddl_situation *given = context;
    pool *memory = &problem->memory;
    for (size_t i = 0; i < given->object_count; i++) {
        ckit_pddl_object object = given->objects[i];
        const node *name = syntax_make_word(memory, object.name);
        const node *type = syntax_make_word(memory, object.type ? object.type : "object");
        declare_object(memory, problem->domain, name, type, &problem->objects);
    }
    copy_facts(scope_of(problem, true), given->state, given->state_count, &problem->initial);
    copy_facts(scope_of(problem, false), given->goal, given->goal_count, &problem->goal);
    drop_negated(&problem->initial);
}

ckit_pddl_problem *ckit_pddl_problem_create(const ckit_pddl_domain *domain,
                                            const ckit_pddl_situation *situation,
                                            ckit_pddl_error *error)
{
    ckit_pddl_situation given = *situation;
    return problem_create(domain, copy_situation, &given, error);
}
