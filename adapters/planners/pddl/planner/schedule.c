/* A plan in the kit's terms. */
#include "planner/schedule.h"

#include "planner/vocabulary.h"

/* ---- Making it ---- */

typedef struct builder {
    schedule *out;
    const snapshot *taken;
    const ckit_pddl_plan *plan;
    table keys; /* of the atoms: a predicate and then its objects */
} builder;

static const ckit_term *keep_term(const builder *b, const symbol *name, const uint32_t *objects)
{
    ckit *kit = b->out->held->kit;
    const ckit_term *arguments[MAX_ARITY];
    for (uint32_t i = 0; i < name->arity; i++)
        arguments[i] = b->taken->terms.items[objects[i]];
    const ckit_term *made = kit_term(kit, name, arguments);
    if (!made)
        pool_fail(&b->out->memory, CKIT_PDDL_INVALID, NOWHERE, "%s", ckit_last_error(kit)->message);
    return ckit_keep(made);
}

static claim claim_of(builder *b, const literal *stated, const uint32_t *parameters)
{
    const settings *given = b->out->held->given;
    const symbol *predicate = &given->domain->predicates.items[stated->predicate];
    uint32_t key[1 + MAX_ARITY] = {stated->predicate};
    for (uint32_t i = 0; i < predicate->arity; i++)
        key[1 + i] = object_of(stated->arguments[i], parameters);
    uint32_t number =
        table_add(&b->out->memory, &b->keys, key, (1 + predicate->arity) * sizeof *key);
    if (number == b->out->atoms.count)
        APPEND(&b->out->memory, &b->out->atoms,
               (atom){.fact = keep_term(b, predicate, key + 1),
                      .kind = given->predicates[stated->predicate].kind,
                      .predicate = stated->predicate});
    return (claim){number, !stated->negated};
}

/* No belief can change what is equal. */
static claims list_needs(builder *b, const literals *condition, const uint32_t *parameters)
{
    claims needs = {0};
    for (size_t i = 0; i < condition->count; i++)
        if (condition->items[i].predicate != EQUALITY)
            APPEND(&b->out->memory, &needs, claim_of(b, &condition->items[i], parameters));
    return needs;
}

/* An atom that is both added and deleted is added. */
static claims list_effects(builder *b, const literals *stated, const uint32_t *parameters)
{
    claims effects = {0};
    for (size_t i = 0; i < stated->count; i++) {
        claim made = claim_of(b, &stated->items[i], parameters);
        size_t same = 0;
        while (same < effects.count && effects.items[same].atom != made.atom)
            same++;
        if (same == effects.count)
            APPEND(&b->out->memory, &effects, made);
        else
            effects.items[same].holds |= made.holds;
    }
    return effects;
}

static void add_step(builder *b, const ckit_pddl_step *words)
{
    const ckit_pddl_problem *problem = b->taken->problem;
    uint32_t parameters[MAX_ARITY] = {0};
    for (size_t i = 0; i < words->argument_count; i++)
        parameters[i] = symbols_find(&problem->objects, words->arguments[i]);
    step made = {.action = symbols_find(&problem->domain->actions, words->action)};
    const schema *action = &problem->domain->schemas.items[made.action];
    made.needs = list_needs(b, &action->preconditions, parameters);
    made.effects = list_effects(b, &action->effects, parameters);
    RESERVE(&b->out->memory, &b->out->steps, b->out->steps.count + 1);
    made.task = keep_term(b, &problem->domain->actions.items[made.action], parameters);
    APPEND(&b->out->memory, &b->out->steps, made);
}

static void build(void *context)
{
    builder *b = context;
    for (size_t i = 0; i < ckit_pddl_plan_length(b->plan); i++)
        add_step(b, ckit_pddl_plan_step(b->plan, i));
    b->out->goal = list_needs(b, &b->taken->problem->goal, NO_PARAMETERS);
}

bool schedule_fill(schedule *made, const snapshot *taken, const ckit_pddl_plan *plan,
                   ckit_pddl_error *error)
{
    builder b = {.out = made, .taken = taken, .plan = plan};
    return pool_attempt(&made->memory, error, build, &b);
}

void schedule_clear(schedule *made)
{
    for (size_t i = 0; i < made->atoms.count; i++)
        ckit_release(made->held->kit, made->atoms.items[i].fact);
    for (size_t i = 0; i < made->steps.count; i++)
        ckit_release(made->held->kit, made->steps.items[i].task);
    pool_free(&made->memory);
}

/* ---- Soundness ---- */

ckit_truth schedule_test(const schedule *made, claim tested)
{
    const atom *about = &made->atoms.items[tested.atom];
    ckit_truth truth = about->kind != PRIVATE ? beliefs_test(made->held, about->fact)
                       : term_set_has(&made->wanted->notes, about->fact) ? CKIT_TRUE
                                                                         : CKIT_FALSE;
    if (tested.holds || truth == CKIT_UNKNOWN)
        return truth;
    return truth == CKIT_TRUE ? CKIT_FALSE : CKIT_TRUE;
}

bool schedule_holds(const schedule *made, const claims *tested)
{
    for (size_t i = 0; i < tested->count; i++)
        if (schedule_test(made, tested->items[i]) != CKIT_TRUE)
            return false;
    return true;
}

static const claim *first_unexpected(const schedule *made, const claims *needs)
{
    for (size_t i = 0; i < needs->count; i++)
        if (made->atoms.items[needs->items[i].atom].expected != needs->items[i].holds)
            return &needs->items[i];
    return NULL;
}

const claim *schedule_find_flaw(schedule *made)
{
    for (uint32_t i = 0; i < made->atoms.count; i++)
        made->atoms.items[i].expected = schedule_test(made, (claim){i, true}) == CKIT_TRUE;
    for (size_t i = 0; i < made->steps.count; i++) {
        const step *next = &made->steps.items[i];
        const claim *flaw = next->state < RUNNING ? first_unexpected(made, &next->needs) : NULL;
        if (flaw)
            return flaw;
        for (size_t e = 0; next->state != OVER && e < next->effects.count; e++)
            made->atoms.items[next->effects.items[e].atom].expected = next->effects.items[e].holds;
    }
    return first_unexpected(made, &made->goal);
}

/* ---- Independence ---- */

static bool clashes(const atom *atoms, const step *later)
{
    for (size_t i = 0; i < later->needs.count; i++)
        if (atoms[later->needs.items[i].atom].written)
            return true;
    for (size_t i = 0; i < later->effects.count; i++)
        if (atoms[later->effects.items[i].atom].written || atoms[later->effects.items[i].atom].read)
            return true;
    return false;
}

void schedule_find_free(schedule *made)
{
    atom *atoms = made->atoms.items;
    for (size_t i = 0; i < made->atoms.count; i++)
        atoms[i].read = atoms[i].written = false;
    for (size_t i = 0; i < made->steps.count; i++) {
        step *next = &made->steps.items[i];
        if (next->state == OVER)
            continue;
        next->is_free = !clashes(atoms, next);
        for (size_t n = 0; n < next->needs.count; n++)
            atoms[next->needs.items[n].atom].read = true;
        for (size_t e = 0; e < next->effects.count; e++)
            atoms[next->effects.items[e].atom].written = true;
    }
}
