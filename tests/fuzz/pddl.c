/* Reads a domain, a problem and a plan, which `%` divides, and solves what can be read. The two
 * searches must agree with each other and with the validator. */
#include <ckit/pddl.h>
#include <stdlib.h>
#include <string.h>

static void require(bool holds)
{
    if (!holds)
        abort();
}

static ckit_pddl_source take_part(ckit_pddl_source *rest)
{
    const char *divider = memchr(rest->text, '%', rest->size);
    ckit_pddl_source part = *rest;
    if (divider)
        part.size = (size_t)(divider - part.text);
    rest->text += part.size + (divider != NULL);
    rest->size -= part.size + (divider != NULL);
    return part;
}

/* The length of a valid plan; SIZE_MAX if there is none. */
static size_t solve(const ckit_pddl_problem *problem, bool optimal, bool *decided)
{
    ckit_pddl_options options = {.optimal = optimal,
                                 .repeatable = true,
                                 .time_limit = CKIT_MILLISECONDS(1),
                                 .memory_limit = 1 << 20};
    ckit_pddl_error error = {0};
    ckit_pddl_plan *plan = ckit_pddl_solve(problem, &options, &error);
    require(plan ? ckit_pddl_validate(problem, plan, NULL) : error.message[0] != '\0');
    *decided &= plan || error.status == CKIT_PDDL_NO_PLAN;
    size_t length = plan ? ckit_pddl_plan_length(plan) : SIZE_MAX;
    ckit_pddl_plan_free(plan);
    return length;
}

static void try_problem(const ckit_pddl_problem *problem, const ckit_pddl_plan *given)
{
    bool decided = true;
    size_t greedy = solve(problem, false, &decided), shortest = solve(problem, true, &decided);
    bool valid = given && ckit_pddl_validate(problem, given, &(ckit_pddl_error){0});
    if (!decided)
        return;
    require(shortest <= greedy && (shortest == SIZE_MAX) == (greedy == SIZE_MAX));
    require(!valid || shortest <= ckit_pddl_plan_length(given));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ckit_pddl_source rest = {.text = size ? (const char *)data : "", .size = size};
    ckit_pddl_source domain_text = take_part(&rest), problem_text = take_part(&rest);
    ckit_pddl_error error = {0};
    ckit_pddl_domain *domain = ckit_pddl_domain_read(domain_text, &error);
    ckit_pddl_problem *problem =
        domain ? ckit_pddl_problem_read(domain, problem_text, &error) : NULL;
    require(problem || (error.line > 0 && error.message[0] != '\0'));
    ckit_pddl_plan *given = ckit_pddl_plan_read(rest, &error);
    if (problem)
        try_problem(problem, given);
    ckit_pddl_plan_free(given);
    ckit_pddl_problem_free(problem);
    ckit_pddl_domain_free(domain);
    return 0;
}
