/* Checks a plan by playing it on the problem as it was read. It knows nothing of search/, so a
 * fault in grounding or in searching cannot hide from it. */
#include "language/model.h"

#include <inttypes.h>

typedef struct rehearsal {
    pool memory;
    const ckit_pddl_problem *problem;
    const ckit_pddl_plan *plan;
    table atoms;       /* all that have been mentioned */
    ARRAY(bool) truth; /* of each of them */
    uint32_t parameters[MAX_ARITY];
} rehearsal;

static bool *truth_of(rehearsal *play, const literal *atom)
{
    uint32_t arity = play->problem->domain->predicates.items[atom->predicate].arity;
    uint32_t key[1 + MAX_ARITY] = {atom->predicate};
    for (uint32_t i = 0; i < arity; i++)
        key[1 + i] = object_of(atom->arguments[i], play->parameters);
    uint32_t number = table_add(&play->memory, &play->atoms, key, (1 + arity) * sizeof *key);
    if (number == play->truth.count)
        APPEND(&play->memory, &play->truth, atom->predicate == EQUALITY && key[1] == key[2]);
    return &play->truth.items[number];
}

static const literal *first_false(rehearsal *play, const literals *condition)
{
    for (size_t i = 0; i < condition->count; i++)
        if (*truth_of(play, &condition->items[i]) == condition->items[i].negated)
            return &condition->items[i];
    return NULL;
}

/* Deletions come first, so a fact that is both deleted and added holds afterwards. */
static void apply(rehearsal *play, const literals *effects)
{
    for (size_t i = 0; i < effects->count; i++)
        if (effects->items[i].negated)
            *truth_of(play, &effects->items[i]) = false;
    for (size_t i = 0; i < effects->count; i++)
        if (!effects->items[i].negated)
            *truth_of(play, &effects->items[i]) = true;
}

#define REJECT(play, index, format, ...)                                               \
    pool_fail(&(play)->memory, CKIT_PDDL_INVALID, (play)->plan->steps.items[index].at, \
              "step %zu: " format, (index) + 1, __VA_ARGS__)

static void bind_parameters(rehearsal *play, size_t index, const symbol *action)
{
    const ckit_pddl_step *step = ckit_pddl_plan_step(play->plan, index);
    const ckit_pddl_problem *problem = play->problem;
    if (step->argument_count != action->arity)
        REJECT(play, index, "\"%.60s\" takes %" PRIu32 " argument%s, but here it has %zu",
               action->name, action->arity, action->arity == 1 ? "" : "s", step->argument_count);
    for (uint32_t i = 0; i < action->arity; i++) {
        uint32_t object = symbols_find(&problem->objects, step->arguments[i]);
        uint32_t type = action->parameter_types[i];
        if (object == NONE)
            REJECT(play, index, "the problem has no object \"%.60s\"", step->arguments[i]);
        if (!is_subtype(problem->domain, problem->objects.items[object].type, type))
            REJECT(play, index, "\"%.60s\" is not of type %.60s", step->arguments[i],
                   problem->domain->types.items[type].name);
        play->parameters[i] = object;
    }
}

static void take_step(rehearsal *play, size_t index)
{
    const ckit_pddl_domain *domain = play->problem->domain;
    const char *name = ckit_pddl_plan_step(play->plan, index)->action;
    uint32_t action = symbols_find(&domain->actions, name);
    if (action == NONE)
        REJECT(play, index, "the domain has no action \"%.60s\"", name);
    bind_parameters(play, index, &domain->actions.items[action]);
    const literal *unmet = first_false(play, &domain->schemas.items[action].preconditions);
    if (unmet)
        REJECT(play, index, "\"%.60s\" needs %s, which does not hold", name,
               describe_literal(play->problem, unmet, play->parameters).text);
    apply(play, &domain->schemas.items[action].effects);
}

static void rehearse(void *context)
{
    rehearsal *play = context;
    apply(play, &play->problem->initial);
    for (size_t i = 0; i < ckit_pddl_plan_length(play->plan); i++)
        take_step(play, i);
    const literal *unmet = first_false(play, &play->problem->goal);
    if (unmet)
        pool_fail(&play->memory, CKIT_PDDL_INVALID, NOWHERE,
                  "the goal %s does not hold at the end of the plan",
                  describe_literal(play->problem, unmet, play->parameters).text);
}

bool ckit_pddl_validate(const ckit_pddl_problem *problem, const ckit_pddl_plan *plan,
                        ckit_pddl_error *error)
{
    rehearsal play = {.problem = problem, .plan = plan};
    bool valid = pool_attempt(&play.memory, error, rehearse, &play);
    pool_free(&play.memory);
    return valid;
}
