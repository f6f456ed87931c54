/* Reads, solves and validates problems, and prints a row for each. With no arguments, the heading.
 * Usage: bench_pddl greedy|optimal DOMAIN PROBLEM... */
#include <ckit/pddl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

static bool measure(const char *search, const char *domain_path, const char *path)
{
    ckit_pddl_effort effort;
    ckit_pddl_options options = {
        .optimal = strcmp(search, "optimal") == 0, .repeatable = true, .effort = &effort};
    ckit_pddl_error error;
    clock_t began = clock();
    ckit_pddl_domain *domain =
        ckit_pddl_domain_read((ckit_pddl_source){.path = domain_path}, &error);
    ckit_pddl_problem *problem =
        domain ? ckit_pddl_problem_read(domain, (ckit_pddl_source){.path = path}, &error) : NULL;
    ckit_pddl_plan *plan = problem ? ckit_pddl_solve(problem, &options, &error) : NULL;
    bool valid = plan && ckit_pddl_validate(problem, plan, &error);
    if (valid)
        printf("%-38s %-8s %6zu %8" PRIu64 " %9.1f %12.1f\n", path, search,
               ckit_pddl_plan_length(plan), effort.states,
               (double)(clock() - began) * 1e3 / CLOCKS_PER_SEC, (double)effort.time / 1e6);
    else
        fprintf(stderr, "%s: %s\n", path, error.message);
    ckit_pddl_plan_free(plan);
    ckit_pddl_problem_free(problem);
    ckit_pddl_domain_free(domain);
    return valid;
}

int main(int argc, char **argv)
{
    if (argc == 1)
        printf("%-38s %-8s %6s %8s %9s %12s\n", "PDDL task", "search", "steps", "states", "CPU ms",
               "reckoned ms");
    for (int i = 3; i < argc; i++)
        if (!measure(argv[1], argv[2], argv[i]))
            return 1;
    return 0;
}
