/* Reads and solves PDDL that is given as text. */
#ifndef TESTS_PDDL_TEXTS_H
#define TESTS_PDDL_TEXTS_H

#include "text.h"

#include <ckit/pddl.h>
#include <stdio.h>

#define TEXT(string) ((ckit_pddl_source){.text = (string), .size = strlen(string)})

typedef struct outcome {
    ckit_pddl_error error;
    char plan[1024]; /* as in "(a x)(b)" */
    size_t length;
} outcome;

static inline outcome solve_problem(const ckit_pddl_problem *problem,
                                    const ckit_pddl_options *options)
{
    outcome out = {0};
    ckit_pddl_plan *plan = ckit_pddl_solve(problem, options, &out.error);
    if (!plan)
        return out;
    cr_assert(ckit_pddl_validate(problem, plan, &out.error), "%s", out.error.message);
    FILE *text = fmemopen(out.plan, sizeof out.plan - 1, "w");
    for (const ckit_pddl_step *step; (step = ckit_pddl_plan_step(plan, out.length)); out.length++) {
        fprintf(text, "(%s", step->action);
        for (size_t i = 0; i < step->argument_count; i++)
            fprintf(text, " %s", step->arguments[i]);
        fputc(')', text);
    }
    fclose(text);
    ckit_pddl_plan_free(plan);
    return out;
}

static inline outcome solve(const char *domain_text, const char *problem_text,
                            const ckit_pddl_options *options)
{
    outcome out = {0};
    ckit_pddl_domain *domain = ckit_pddl_domain_read(TEXT(domain_text), &out.error);
    ckit_pddl_problem *problem =
        domain ? ckit_pddl_problem_read(domain, TEXT(problem_text), &out.error) : NULL;
    if (problem)
        out = solve_problem(problem, options);
    ckit_pddl_problem_free(problem);
    ckit_pddl_domain_free(domain);
    return out;
}

static inline void assert_plan(outcome out, const char *expected)
{
    cr_assert_eq(out.error.status, CKIT_PDDL_OK, "%s", out.error.message);
    cr_assert_str_eq(out.plan, expected, "the plan is %s", out.plan);
}

static inline void assert_error(outcome out, ckit_pddl_status status, const char *message)
{
    assert_has(out.error.message, message);
    cr_assert_eq(out.error.status, status, "%s", out.error.message);
}

#define ROADS                                                                   \
    "(define (domain roads) (:requirements :strips :typing)\n"                  \
    "  (:types place car) (:predicates (at ?p - place) (road ?a ?b - place))\n" \
    "  (:action go :parameters (?a ?b - place)\n"                               \
    "    :precondition (and (at ?a) (road ?a ?b)) :effect (and (at ?b) (not (at ?a)))))"
#define TRIP(goal)                                                           \
    "(define (problem p) (:domain roads) (:objects a b c d - place v - car)" \
    "  (:init (at a) (road a b) (road b c) (road a d) (road d b)) (:goal " goal "))"

#endif
