/* Writes a problem file, for an outside solver. */
#include "language/problem.h"

static void write_literals(FILE *file, const ckit_pddl_problem *problem, const literals *list)
{
    for (size_t i = 0; i < list->count; i++) {
        const literal *fact = &list->items[i];
        const symbol *predicate = &problem->domain->predicates.items[fact->predicate];
        fprintf(file, "\n    %s(%s", fact->negated ? "(not " : "", predicate->name);
        for (uint32_t a = 0; a < predicate->arity; a++)
            fprintf(file, " %s", problem->objects.items[fact->arguments[a].index].name);
        fputs(fact->negated ? "))" : ")", file);
    }
}

/* A solver that knows no types must not meet a `- object`. */
static void write_objects(FILE *file, const ckit_pddl_problem *problem)
{
    const ckit_pddl_domain *domain = problem->domain;
    for (size_t i = domain->constants.count; i < problem->objects.count; i++) {
        const symbol *object = &problem->objects.items[i];
        fprintf(file, "\n    %s", object->name);
        if (domain->types.count > 1)
            fprintf(file, " - %s", domain->types.items[object->type].name);
    }
}

void problem_write(FILE *file, const ckit_pddl_problem *problem)
{
    fprintf(file, "(define (problem beliefs)\n  (:domain %s)\n  (:objects", problem->domain->name);
    write_objects(file, problem);
    fputs(")\n  (:init", file);
    write_literals(file, problem, &problem->initial);
    fputs(")\n  (:goal (and", file);
    write_literals(file, problem, &problem->goal);
    fputs(")))\n", file);
}
