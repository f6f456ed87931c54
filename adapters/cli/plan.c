/* `ckit plan`: solves a PDDL problem. */
#include "command.h"
#include "complain.h"

#include <ckit/pddl.h>
#include <inttypes.h>
#include <stdio.h>

enum { DOMAIN_FILE, PROBLEM_FILE };

static enum exit_status blame(const char *path, const ckit_pddl_error *error)
{
    print_diagnostic(&(ckit_diagnostic){.severity = CKIT_ERROR,
                                        .file = path,
                                        .line = error->line,
                                        .column = error->column,
                                        .message = error->message},
                     NULL);
    bool is_bad = error->status == CKIT_PDDL_INVALID || error->status == CKIT_PDDL_UNSUPPORTED;
    return is_bad ? EXIT_BAD_INPUT : EXIT_COULD_NOT_RUN;
}

static void print_plan(const ckit_pddl_plan *plan, const ckit_pddl_options *options)
{
    size_t length = ckit_pddl_plan_length(plan);
    for (size_t i = 0; i < length; i++) {
        const ckit_pddl_step *step = ckit_pddl_plan_step(plan, i);
        printf("(%s", step->action);
        for (size_t a = 0; a < step->argument_count; a++)
            printf(" %s", step->arguments[a]);
        puts(")");
    }
    printf("; %zu step%s%s; ground actions: %" PRIu64 ", states reached: %" PRIu64 "\n", length,
           length == 1 ? "" : "s", options->optimal ? ", the fewest possible" : "",
           options->effort->actions, options->effort->states);
}

static enum exit_status solve(const struct arguments *arguments, const ckit_pddl_problem *problem)
{
    ckit_pddl_effort effort;
    ckit_pddl_options options = {.optimal = arguments->optimal,
                                 .time_limit = arguments->timeout > 0 ? arguments->timeout : 0,
                                 .effort = &effort};
    ckit_pddl_error error;
    ckit_pddl_plan *plan = ckit_pddl_solve(problem, &options, &error);
    bool solved = plan && ckit_pddl_validate(problem, plan, &error);
    if (solved)
        print_plan(plan, &options);
    else
        blame(arguments->operands[PROBLEM_FILE], &error);
    ckit_pddl_plan_free(plan);
    return solved ? EXIT_RAN : EXIT_COULD_NOT_RUN;
}

static enum exit_status plan(const struct arguments *arguments)
{
    const char *domain_path = arguments->operands[DOMAIN_FILE];
    const char *problem_path = arguments->operands[PROBLEM_FILE];
    if (arguments->timeout == 0) {
        fputs("ckit: --timeout must be more than 0; leave it out for no limit\n", stderr);
        return EXIT_BAD_INPUT;
    }
    ckit_pddl_error error;
    ckit_pddl_domain *domain =
        ckit_pddl_domain_read((ckit_pddl_source){.path = domain_path}, &error);
    if (!domain)
        return blame(domain_path, &error);

    ckit_pddl_problem *problem =
        ckit_pddl_problem_read(domain, (ckit_pddl_source){.path = problem_path}, &error);
    enum exit_status status = problem ? solve(arguments, problem) : blame(problem_path, &error);
    ckit_pddl_problem_free(problem);
    ckit_pddl_domain_free(domain);
    return status;
}

const struct command plan_command = {
    .name = "plan",
    .options = " optimal timeout ",
    .operands = {"a domain file", "a problem file"},
    .help = "ckit plan DOMAIN PROBLEM [OPTION]...\n"
            "  Solves a PDDL problem, and prints one step a line. Status 1 if there is no plan.\n"
            "  --optimal       find a shortest plan, which can take far longer\n"
            "  --timeout TIME  give up after this long\n",
    .perform = plan,
};
