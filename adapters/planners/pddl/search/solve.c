/* The built-in solver, from a problem to a plan. */
#include "language/plan.h"
#include "search/search.h"

typedef struct solver {
    budget spent;
    const ckit_pddl_problem *problem;
    grounding found;
    task compiled;
    id_array operations;
} solver;

static void search(void *context)
{
    solver *run = context;
    run->found = ground(&run->spent, run->problem);
    run->compiled = task_create(&run->spent, &run->found);
    bool solved = run->spent.options.optimal ? search_optimally(&run->compiled, &run->operations)
                                             : search_greedily(&run->compiled, &run->operations);
    if (!solved)
        pool_fail(&run->spent.memory, CKIT_PDDL_NO_PLAN, NOWHERE,
                  "no plan exists: the goal holds in no state that can be reached");
}

static void name_steps(ckit_pddl_plan *plan, const void *context)
{
    const solver *run = context;
    for (size_t i = 0; i < run->operations.count; i++) {
        uint32_t instance = run->compiled.operations[run->operations.items[i]].instance;
        const char *names[MAX_ARITY];
        ckit_pddl_step step =
            name_instance(run->problem, table_key(&run->found.instances, instance), names);
        plan_add(plan, &step, NOWHERE);
    }
}

ckit_pddl_plan *ckit_pddl_solve(const ckit_pddl_problem *problem, const ckit_pddl_options *options,
                                ckit_pddl_error *error)
{
    solver run = {.spent = budget_open(options), .problem = problem};
    bool solved = pool_attempt(&run.spent.memory, error, search, &run);
    ckit_pddl_plan *plan = solved ? plan_create(name_steps, &run, error) : NULL;
    budget_close(&run.spent);
    return plan;
}
