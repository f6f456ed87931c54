/* Between the kit's terms and the solver's names. */
#include "planning.h"

#include <stdlib.h>
#include <strings.h>

typedef struct translation {
    ckit *kit;
    const question *asked;
    size_t object_count, fact_count, word_count;
    ckit_pddl_object *objects;
    const ckit_term **terms; /* of each object */
    ckit_pddl_fact *facts;
    const char **words; /* the facts' arguments */
} translation;

static size_t count_arguments(const ckit_term *facts)
{
    size_t count = 0;
    for (size_t i = 0; i < count_of(facts); i++)
        count += count_of(item(facts, i));
    return count;
}

/* The solver folds case. Gives the count of objects if there is none. */
static size_t find_object(const translation *made, const char *name)
{
    size_t i = 0;
    while (i < made->object_count && strcasecmp(made->objects[i].name, name) != 0)
        i++;
    return i;
}

static const char *add_object(translation *made, const ckit_term *term, const char *type)
{
    const char *name = ckit_text(made->kit, term);
    if (type || find_object(made, name) == made->object_count) {
        made->terms[made->object_count] = term;
        made->objects[made->object_count++] = (ckit_pddl_object){name, type};
    }
    return name;
}

static void add_facts(translation *made, const ckit_term *facts, bool negated)
{
    for (size_t i = 0; i < count_of(facts); i++) {
        const ckit_term *fact = item(facts, i);
        made->facts[made->fact_count++] =
            (ckit_pddl_fact){word(fact), made->words + made->word_count, count_of(fact), negated};
        for (size_t a = 0; a < count_of(fact); a++)
            made->words[made->word_count++] = add_object(made, item(fact, a), NULL);
    }
}

/* Call translation_free() afterwards, even if it fails. */
static ckit_pddl_problem *pose(translation *made, const library *known, ckit_pddl_error *error)
{
    const question *asked = made->asked;
    const ckit_term *types = library_list(known, "object");
    size_t facts = count_of(asked->state) + count_of(asked->wanted) + count_of(asked->unwanted);
    size_t words = count_arguments(types) + count_arguments(asked->state) +
                   count_arguments(asked->wanted) + count_arguments(asked->unwanted);
    made->objects = calloc(words + 1, sizeof *made->objects);
    made->terms = calloc(words + 1, sizeof *made->terms);
    made->words = calloc(words + 1, sizeof *made->words);
    made->facts = calloc(facts + 1, sizeof *made->facts);
    if (!made->objects || !made->terms || !made->words || !made->facts || !types || !asked->state) {
        *error = (ckit_pddl_error){.status = CKIT_PDDL_NO_MEMORY, .message = "out of memory"};
        return NULL;
    }
    for (size_t i = 0; i < count_of(types); i++)
        for (size_t a = 0; a < count_of(item(types, i)); a++)
            add_object(made, item(item(types, i), a), word(item(types, i)));
    add_facts(made, asked->state, false);
    add_facts(made, asked->wanted, false);
    add_facts(made, asked->unwanted, true);
    size_t held = count_of(asked->state);
    ckit_pddl_situation situation = {.objects = made->objects,
                                     .object_count = made->object_count,
                                     .state = made->facts,
                                     .state_count = held,
                                     .goal = made->facts + held,
                                     .goal_count = facts - held};
    return ckit_pddl_problem_create(known->domain, &situation, error);
}

static void translation_free(const translation *made)
{
    free(made->objects);
    free(made->terms);
    free(made->words);
    free(made->facts);
}

static const ckit_term *step_as_term(const translation *made, const ckit_pddl_step *step)
{
    const ckit_term *arguments[CKIT_MAX_PDDL_PARAMETERS];
    for (size_t i = 0; i < step->argument_count; i++) {
        size_t found = find_object(made, step->arguments[i]);
        arguments[i] = found < made->object_count ? made->terms[found]
                                                  : ckit_string(made->kit, step->arguments[i]);
    }
    return ckit_compound(made->kit, step->action, step->argument_count, arguments);
}

static bool allows(const ckit_pddl_step *step, void *context)
{
    const translation *made = context;
    const ckit_term *term = step_as_term(made, step);
    return any_matches(made->kit, made->asked->allowed, term) &&
           !contains(made->asked->barred, term);
}

bool planning_admits(const library *known, const ckit_term *facts, ckit_pddl_error *error)
{
    translation made = {.kit = known->text.kit, .asked = &(question){.state = facts}};
    ckit_pddl_problem *problem = pose(&made, known, error);
    bool is_admitted = problem != NULL;
    ckit_pddl_problem_free(problem);
    translation_free(&made);
    return is_admitted;
}

const ckit_term *planning_solve(const library *known, const question *asked, ckit_time time_limit,
                                ckit_pddl_error *error)
{
    translation made = {.kit = known->text.kit, .asked = asked};
    ckit_pddl_options options = {.optimal = true,
                                 .repeatable = !ckit_loop_of(made.kit),
                                 .time_limit = time_limit,
                                 .allows = allows,
                                 .context = &made};
    ckit_pddl_problem *problem = pose(&made, known, error);
    ckit_pddl_plan *plan = problem ? ckit_pddl_solve(problem, &options, error) : NULL;
    builder steps = {.failed = !plan};
    for (size_t i = 0; plan && i < ckit_pddl_plan_length(plan); i++)
        builder_add(&steps, step_as_term(&made, ckit_pddl_plan_step(plan, i)));
    ckit_pddl_plan_free(plan);
    ckit_pddl_problem_free(problem);
    translation_free(&made);
    return builder_finish(&steps, made.kit, NULL);
}
